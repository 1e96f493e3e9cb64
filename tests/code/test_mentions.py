from conform.code.mentions import occurs, source_mentions

GATE = """\
class Gate {
  constructor(options) {
    // onlyBefore and commented are only talked about here
    this.before = new Set(options.onlyBefore);
    this.beforehand = options["quoted"];
  }
  check() {
    const inner = () => this.before.size;
    throw new Error("onlyBefore is wrong" + inner());
  }
  run() { return this.beforehand; }
}
class Other { run() { return this.before; } }
"""


def places(mentions):
    return [(each.file, each.line, each.function, each.name) for each in mentions]


def test_an_option_is_followed_into_its_field_in_one_build(project, installed):
    files = {"dist/cjs/gate.js": GATE, "dist/esm/gate.js": GATE, "dist/esm/gate.min.js": GATE}
    files["index.d.ts"] = "interface Options { onlyBefore?: string[] }"
    target = installed(project.npm_package("", files=files))
    assert places(source_mentions(target, "limits.onlyBefore")) == [
        ("dist/esm/gate.js", 4, "constructor", "onlyBefore"),
        ("dist/esm/gate.js", 4, "constructor", "this.before"),
        ("dist/esm/gate.js", 8, "check.inner", "this.before"),
    ]


def test_python_mentions_leave_out_docstrings(project, installed):
    source = '''\
        class Gate:
            def __init__(self, only_before=None):
                """only_before: é"""
                self._before = set(only_before)
            def reset(self):
                self._before.clear()
    '''
    found = source_mentions(installed(project.python_package(source)), "only_before")
    assert [place[1:] for place in places(found)] == [
        (2, "__init__", "only_before"),
        (4, "__init__", "only_before"),
        (4, "__init__", "self._before"),
        (6, "reset", "self._before"),
    ]
    assert found[-1].text == "self._before.clear()"


def test_a_name_in_comments_types_or_docs_alone_does_not_occur(project, installed):
    files = {"index.d.ts": "interface O { typed?: 1 }", "README.md": "prose"}
    target = installed(project.npm_package(GATE, files=files))
    names = ["onlyBefore", "quoted", "commented", "typed", "prose", "only"]
    assert [name for name in names if occurs(target, name)] == ["onlyBefore", "quoted"]


def test_a_name_in_a_dependency_occurs(project, installed):
    target = installed(project.npm_package("", dependencies={"picomatch": "4.0.7"}))
    assert occurs(target, "nobrace")
    assert source_mentions(target, "nobrace") == ()
