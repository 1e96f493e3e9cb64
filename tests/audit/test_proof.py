"""A docstring proves a fault only on narrow evidence. What falls short of that is a lead."""

import textwrap


def function(signature, docstring, body, *, decorator=""):
    """Named after its last parameter."""
    name = signature.rpartition(", ")[2].partition("=")[0].strip("_")
    text = textwrap.indent(f'"""Does it.\n\n{docstring}\n"""\n{body}\n', "    ")
    return f"{decorator}\ndef with_{name}({signature}):\n{text}\n"


def args(*entries):
    return "Args:\n" + textwrap.indent("\n".join(["x: A value.", *entries]), "    ")


def default(name, real, says, body="", **more):
    return function(f"x, {name}={real}", args(f"{name}: {says}"), f"{body}\nreturn x, {name}", **more)


def noted(name, note):
    return function(f"x, {name}=1", f"{note}\n\n{args()}", f"return x, {name}")


def names(findings):
    return {name for _, name in findings}


def test_each_plain_wording_of_a_default_is_proven(project, audit):
    wordings = {
        "a": "A count. Defaults to 3.",
        "b": "A count (default: 3).",
        "c": "A count. The default value is 3.",
        "d": "A count, by default 3.",
        "e": "A count. By default it is set to 3.",
    }
    source = "".join(default(name, 7, says) for name, says in wordings.items())
    assert names(audit(project.python_package(source)).proven) == set(wordings)


def test_a_default_that_may_be_something_else_is_a_lead(project, audit):
    source = "def use_defaults(function):\n    return function\n" + "".join(
        [
            default("subject", 7, "A count. The server's timeout defaults to 3."),
            default("percent", 0.05, "A share. Defaults to 5."),
            default("octal", "0o644", "A mode. Defaults to 644."),
            default("marker", 999, "A count. Defaults to 3.", "x = x[:3] if marker == 999 else x"),
            default("offset", 2, "A count. Defaults to 3.", "offset += 1"),
            default("either", False, "A flag. Defaults to True.", "x = either or x.either"),
            default("supplied", 7, "A count. Defaults to 3.", decorator="@use_defaults"),
            function(
                "x, size=3, merged=7",
                args("merged: A count.\n    size: A size. Defaults to 3."),
                "return x, size, merged",
            ),
            function(
                "x, foreign=7",
                args("foreign: A count. Defaults to 3.", "red: A.", "green: B.", "blue: C."),
                "return x, foreign",
            ),
        ]
    )
    done = audit(project.python_package(source))
    assert not done.proven
    assert names(done.leads) >= {"percent", "octal", "marker", "offset", "either", "supplied", "foreign"}


def test_a_result_that_holds_a_sentinel_proves_no_default(project, audit):
    docstring = args("jobs: A count. Defaults to 4.") + "\n\n>>> with_jobs(1)"
    source = function("x, jobs=-1", docstring, "return {'x': x, 'jobs': jobs}")
    done = audit(project.python_package(source))
    assert (done.proven, list(done.leads)) == ({}, [("default", "jobs")])


def test_an_unread_parameter_is_proven_only_if_it_alone_is_and_its_entry_promises_an_effect(project, audit):
    source = "".join(
        [
            function(
                "x, init=False", args("init: Always False; it is present for type checkers."), "return x"
            ),
            function("x, event=None", args("event: What happened."), "return 1"),
            function("x, loud=False", args("loud: Use capitals."), "return x"),
        ]
    )
    done = audit(project.python_package(source))
    assert (names(done.proven), names(done.leads)) == ({"loud"}, {"init", "event"})


def test_a_name_that_the_signature_lacks_is_proven_only_as_the_one_stray_of_todays_docs(project, audit):
    source = "".join(
        [
            noted("n_samples", ".. versionchanged:: 7\n    The `nsamples` parameter went."),
            noted("n_rounds", "The `nrounds` parameter is now `n_rounds`."),
            noted("n_columns", "This was the `ncolumns` parameter."),
            function("x, type_=1", args("type: A type."), "return x, type_"),
            function(
                "x, y, z, keys", args("y: B.", "z: C.", "keys: Of these:", "red: A.", "blue: B."), "pass"
            ),
            function("x, wal=True", ":param int x: A value.\n:param wal bool: A flag.", "return x, wal"),
            function("x, m=1", args("int (m): A count."), "return x, m"),
            function("x, n=1", args("n: A count.", "gone: The one mistake."), "return x, n"),
        ]
    )
    done = audit(project.python_package(source))
    assert names(done.proven) == {"gone"}
    assert names(done.leads) == {"nsamples", "nrounds", "ncolumns", "type", "red", "blue", "bool", "int"}


def test_a_list_of_parameters_inside_an_example_proves_nothing(project, audit):
    sample = "Keyword Arguments\n-----------------\nlimit : int\n    A limit."
    examples = {
        "printed": f">>> print(sample)\n{sample}",
        "indented": f">>> help(sample)\nHelp on it:\n<BLANKLINE>\n{textwrap.indent(sample, '    ')}",
        "literal": "It reads docstrings such as::\n\n    :param limit: A limit.",
        "fenced": f"```\n{sample}\n```",
    }
    listed = "Parameters\n----------\nx : int\n    A value.\n{} : int\n    A count.\n\nExamples\n--------\n"
    source = "".join(
        function(f"x, {name}=1", listed.format(name) + example, f"return x, {name}")
        for name, example in examples.items()
    )
    done = audit(project.python_package(source))
    assert not done.proven
    assert "limit" in names(done.leads)
