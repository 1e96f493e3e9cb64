"""Audits of miniature Python packages: docstrings against signatures, bodies and calls."""

import textwrap


def function(name, signature, parameters, body, *, example=None, more="", decorator=""):
    listed = "".join(f"{each}\n    About it.\n" for each in parameters)
    examples = f"\nExamples\n--------\n>>> {example}\n" if example else ""
    docstring = f'"""Does it.\n{more}\nParameters\n----------\n{listed}{examples}"""\n'
    return f"{decorator}\ndef {name}({signature}):\n{textwrap.indent(docstring + body, '    ')}\n\n"


WRAPPERS = """
import functools

def renaming(function):
    @functools.wraps(function)
    def wrapper(*args, old=None, **keywords):
        return function(*args, **keywords)
    return wrapper

class Graph:
    def __init__(self):
        self.edges = []
    def add_edge(self, *edge):
        self.edges.append(edge)
"""


def test_faults_in_docstrings_are_proven_with_or_without_an_example(project, audit):
    source = WRAPPERS + "".join(
        [
            function("a", "x, rounds=5", ["x : int", "rounds : int (default=1)"], "return x * rounds"),
            function("f", "x, side='both'", ["side : {'left', 'both'}, default 'left'"], "return x, side"),
            function("b", "x, widths=1", ["x : int", "width : int"], "return x * widths"),
            function(
                "c",
                "graph, root=None",
                ["graph : Graph", "root : node"],
                "return graph.edges",
                example="g = Graph()\n>>> g.add_edge(1, 2)\n>>> c(g)",
            ),
            function(
                "d",
                "x, maxwidths=1",
                ["x : int"],
                "return x * maxwidths",
                example="d(2, maxwidths=3)",
                more="\nUse the parameter `maxwidth` to widen it.\n",
            ),
            function("e", "x, colour=1", ["x : int"], "return x * colour", example="e(2, color=3)"),
        ]
    )
    done = audit(project.python_package(source))
    assert set(done.proven) == {
        ("default", "rounds"),
        ("default", "side"),
        ("rejected", "width"),
        ("inert", "root"),
        ("rejected", "maxwidth"),
        ("rejected", "color"),
    }
    assert done.proven["default", "rounds"]["witness"] == []
    assert done.proven["inert", "root"]["witness"][0]["call"]["observation"] == {"value": [[1, 2]]}
    assert (
        done.proven["rejected", "color"]["witness"][0]["call"]["observation"]["throws"]["name"] == "TypeError"
    )


def test_sentinels_wrappers_and_handed_on_keywords_prove_nothing(project, audit):
    x = "x : int"
    source = WRAPPERS + "".join(
        [
            function("a", "x, n=None", [x, "n : int (default=3)"], "return x * (n or 3)", example="a(2)"),
            function("b", "x, n=-1", [x, "n : int (default=3)"], "return a(x, max(n, 0))"),
            function("c", "x, n=7", [x, "n : int (default=3)"], "n = 3 if n == 7 else n\nreturn n * x"),
            function("d", "x, n=5000", [x, "n : int (default 5 seconds)"], "return n * x"),
            function("e", "x, code='utf8'", [x, "code : str (default='UTF-8')"], "return x, code"),
            function("f", "x, n=1", [x, "n : int", "old : int"], "return x * n", decorator="@renaming"),
            function("g", "x, n=1", [x, "n : int", "old : int"], "return x * n") + "g = renaming(g)\n",
            function("h", "x, n=1", [x, "n : int"], "return '{n}{x}'.format(**locals()) and dict(locals())"),
            function("i", "x, n=1", [x, "n : int"], "raise NotImplementedError"),
            function("q", "graph, n=1", ["G : graph", "n : int"], "return graph * n"),
            function("r", "x, n=1", [x, "n : int\n    It will be ignored by this algorithm."], "return x"),
            function("s", "x, n=1", [x, "n : int\n    Only here for a uniform interface."], "return x"),
            function(
                "t", "x, band='low'", [x, "band : {'lowpass', 'high'}, default 'lowpass'"], "return x, band"
            ),
            function("u", "x, ink='k'", [x, "ink : str (default='green')"], "return x, ink"),
            function("v", "x=0, y=1", ["x, y : int, default 0, 1"], "return x, y"),
            function(
                "w",
                "x=0, y=1",
                ["x, y : int\n    One (defaults to 0), and two (defaults to 1)."],
                "return x, y",
            ),
            function("z", "x, as_=1", [x, "as : int"], "return x, as_"),
            function("j", "*args", [x, "y : int"], "return args"),
            function("k", "x, n=1", [x, "n : int, deprecated"], "return x"),
            function(
                "m",
                "x, how=a, **more",
                [x, "how : function"],
                "return how(x, **more)",
                example="m(2)\n>>> m(2, how=lambda x, power: x, power=2)",
            ),
            function("o", "x", [x], "return x", example="o(1, typo=2)\nTraceback (most recent call last):"),
            function(
                "p",
                "x, mode='a'",
                [x, "mode : str"],
                "return {'a': x}[mode]",
                example="p(1)",
            ),
        ]
    )
    done = audit(project.python_package(source))
    assert (done.status, list(done.proven)) == (0, [])


def test_a_namesake_in_another_module_is_not_held_to_these_docs(project, audit):
    listed = ["x : int", "n : int (default=2)"]
    other = function("scale", "x, n=2", listed, "return x * n", example="import mini\n>>> mini.scale(3)")
    source = "def scale(x, n=5):\n    return x * n\n"
    assert not audit(project.python_package(source, files={"other.py": other})).document["findings"]


def test_a_default_behind_a_constant_is_proven_by_calls_and_the_saved_suite_fails(project, audit):
    listed = ["x : list", "n : int (default=2)"]
    source = "N = 3\n" + function("scale", "x, n=N", listed, "return list(x) * n", example="scale(range(2))")
    done = audit(project.python_package(source), "--save", "suite.yaml")
    assert list(done.proven) == [("default", "n")]
    assert project.run().verdicts["mini.scale.n.default"] == "fail default"


def test_what_only_the_code_suggests_is_a_lead(project, audit):
    listed = ["size : int", "before : int"]
    body = "self.size = size\nself.limit = before"
    methods = function("__init__", "self, size=1, before=0", listed, body)
    methods += function(
        "grow", "self, by=1, twice=False", ["by : int", "twice : bool"], "return self.size + by"
    )
    source = "class Box:\n" + textwrap.indent(methods, "    ")
    source += function("scale", "x, n=1", ["x : int"], "return x * n", example="scale(load(), factor=2)")
    done = audit(project.python_package(source))
    assert not done.proven
    assert set(done.leads) == {("inert", "before"), ("inert", "twice"), ("rejected", "factor")}


def test_other_docs_are_held_against_the_signature(project, audit):
    project.write(
        "api.md",
        """\
        # mini

        ## mini.cut(text, longest)

        - `longest` (int, default: `80`): The most characters.

        ```python
        import mini
        mini.cut("short")
        ```
        """,
    )
    target = project.python_package("def cut(text, longest=100):\n    return text[:longest]\n")
    done = audit(target, "--docs", "api.md", "--save", "claims/mini.yaml")
    assert done.proven["default", "longest"]["sentences"][0]["place"] == {"file": "api.md", "line": 5}
    assert project.run(suite="claims/mini.yaml").verdicts == {"mini.cut.longest": "untested"}


def test_a_doctest_whose_result_is_off_is_a_lead_and_one_that_holds_passes(project, audit):
    source = "".join(
        function(name, "x, times=1", ["x : int", "times : int"], "return x * times", example=example)
        for name, example in [
            ("right", "right(2, times=3)\n6"),
            ("wrong", "wrong(2, times=3)\n7"),
            ("wrapped", "str(wrapped(2, times=3))\n'6'"),
            ("skipped", "skipped(2, times=3)  # doctest: +SKIP\n7"),
        ]
    )
    done = audit(project.python_package(source))
    assert (done.proven, list(done.leads)) == ({}, [("contradicted", "times")])
    assert done.leads["contradicted", "times"]["id"].endswith("mini.wrong")
    assert [(each["claim"], each["verdict"]) for each in done.document["results"]] == [
        ("mini.right.times", "pass")
    ]


def constructor(heading, signature, parameters, body, *, new="", **more):
    init = function("__init__", f"self, {signature}", parameters, body, **more)
    return f"class {heading}:\n" + textwrap.indent(init + new, "    ")


def test_what_new_a_base_class_or_a_metaclass_may_read_proves_nothing(project, audit):
    listed, body = ["x : int", "size : int (default=3)"], "self.x = x"
    new = "def __new__(cls, x, size=3):\n    print(size)\n    return object.__new__(cls)\n"
    source = "".join(
        [
            "class Meta(type):\n def __call__(cls, x, size=3):\n  return super().__call__(x, size)\n",
            constructor("Own", "x, size=3", listed, body, new=new, example="Own(1)"),
            constructor("Heir(Own)", "x, size=3", listed, body, example="Heir(1)"),
            constructor("Other(Own)", "x, size=5", listed, body),
            constructor("Made(metaclass=Meta)", "x, size=5", listed, "self.x = x * size"),
        ]
    )
    assert not audit(project.python_package(source)).proven


def test_constructors_are_held_to_their_docs(project, audit):
    source = "".join(
        [
            constructor(
                "A", "width=88", ["width : int (default=100)"], "self.width = width\nprint(self.width)"
            ),
            constructor(
                "B", "*columns, redirect_out=1", ["column : str", "redirect_ot : int"], "print(locals())"
            ),
            constructor("C", "api_key=None", ["api_key : str"], "print(api_key)", example="C(apikey=load())"),
        ]
    )
    done = audit(project.python_package(source))
    assert set(done.proven) == {("default", "width"), ("rejected", "redirect_ot"), ("rejected", "apikey")}


def test_lines_that_only_look_like_parameters_prove_nothing(project, audit):
    docstrings = [
        "Arguments:\n- `x`: a value\n- `n`: a count\n\n>>> a(None)\nTraceback:\nValueError: no value",
        "Args:\n    x: A value.\n    n: A count.\n\n>>> print(b(1))\n    total: 1",
        "Arguments:\n\nx -- a value\n\nn -- how often it is\nrepeated (as in a list). More.",
        "Args:\n    x: A value.\n    n: A count.\n    Note: Both are needed.",
        "It multiplies, unless:\n\n* ``x=None``, which is an error;\n* ``n=2``, in which case it doubles.",
        "Parameters\n----------\nx : int\n    A value.\nn : number >= 0 [scalar]\n    A count.",
        ":param x: A value.\n:param n: A count.\n:param type: int",
        "Args:\n    x: A value.\n    n: A count.\n    gone: The one mistake.",
    ]
    source = "".join(
        f"def {name}(x, n=1):\n" + textwrap.indent(f'"""Does it.\n\n{text}\n"""\nreturn x * n\n', "    ")
        for name, text in zip("abcdefgh", docstrings, strict=True)
    )
    method = function("grow", "self, n=1, m=1", ["box : Box", "n : int", "m : int"], "return n * m")
    source += "class Box:\n" + textwrap.indent(method, "    ")
    assert list(audit(project.python_package(source)).proven) == [("rejected", "gone")]
