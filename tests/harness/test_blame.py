"""Whose making an exception is."""

import pytest

from tests.support import arm, claim

RETURNS = claim("on", arm({"on": True}, None, "on"), id="returns")
THROWS = claim("on", {"options": {"on": True}, "expect": {"throws != null": True}}, id="throws")
LIBRARYS = {"returns": "fail rejected", "throws": "pass"}
OURS = {"returns": "error", "throws": "error"}


def node(project, library, probe, **manifest):
    target = project.npm_package(f"exports.run = {library};", **manifest)
    project.write(
        "probe.cjs", f'const mini = require("mini"); module.exports = (o) => (o.on ? {probe} : "off");'
    )
    project.suite(target, "probe.cjs", [RETURNS, THROWS])
    return project.run().verdicts


def python(project, library, probe):
    project.write(
        "probe.py", f"import mini\ndef own(): pass\ndef observe(o, input): return {probe} if o else 'off'"
    )
    project.suite(project.python_package(library), "probe.py", [RETURNS, THROWS])
    return project.run().verdicts


@pytest.mark.parametrize(
    "library",
    [
        '() => { throw "text"; }',
        "async () => { await 0; throw { code: 1 }; }",
        '() => JSON.parse("{")',
        '() => { const error = new Error("cut"); Error.captureStackTrace(error, Error); throw error; }',
    ],
)
def test_what_a_node_library_throws_is_its_own(project, library):
    assert node(project, library, "mini.run()") == LIBRARYS


@pytest.mark.parametrize(
    ("library", "probe"),
    [
        ("() => {}", '(() => { throw "to do"; })()'),
        ("class extends Error {}", "(() => { throw new mini.run(); })()"),
        ("(f) => f()", "mini.run(() => o.no.such)"),
        (
            "(f) => { try { f(); } catch (cause) { throw new Error('x', { cause }); } }",
            "mini.run(() => o.no.such)",
        ),
        (
            "(f) => { try { f(); } catch (e) { throw Object.assign(Error(), { e }); } }",
            "mini.run(() => nosuch)",
        ),
    ],
)
def test_a_slip_in_a_node_probe_is_never_the_librarys(project, library, probe):
    assert node(project, library, probe) == OURS


def test_a_slip_of_which_the_library_keeps_only_the_text_is_no_finding(project):
    library = "(f) => { try { f(); } catch (error) { throw new Error(error.message); } }"
    assert node(project, library, "mini.run(() => o.no.such)")["returns"] == "error"


def test_a_callback_may_throw_on_purpose(project):
    verdicts = node(project, "(f) => f()", 'mini.run(() => { throw new Error("planned"); })')
    assert verdicts == {"returns": "error", "throws": "pass"}


def test_a_dependency_that_the_library_passes_on_is_the_librarys(project):
    assert node(project, 'require("ms")', "mini.run(null)", dependencies={"ms": "2.1.3"}) == LIBRARYS


def test_a_dependency_that_the_probe_calls_itself_is_not(project):
    assert node(project, "0", 'require("ms")(null)', dependencies={"ms": "2.1.3"}) == OURS


@pytest.mark.parametrize(
    ("library", "probe"),
    [
        ("def run(): pass", "mini.run(**o)"),
        ("def run(on=1, /): pass", "getattr(mini, 'run')(**o)"),
        ("class Run:\n    def go(self): pass", "mini.Run().go(**o)"),
        ("import asyncio\ndef run(): raise asyncio.CancelledError", "mini.run()"),
    ],
)
def test_what_a_python_library_throws_or_refuses_is_its_own(project, library, probe):
    assert python(project, library, probe) == LIBRARYS


@pytest.mark.parametrize(
    ("library", "probe"),
    [
        ("def own(): pass", "own(**o)"),
        ("def run(): pass", "mini.run(1)"),
        ("def run(f): f()", "mini.run(lambda: o.no)"),
        (
            "def run(f):\n    try: f()\n    except Exception: raise ValueError from None",
            "mini.run(lambda: o.no)",
        ),
        (
            "def run(f):\n    try: f()\n    except Exception as e: k = e\n    raise ExceptionGroup('', [k])",
            "mini.run(lambda: o.no)",
        ),
    ],
)
def test_a_slip_in_a_python_probe_is_never_the_librarys(project, library, probe):
    assert python(project, library, probe) == OURS


def test_refusing_another_option_is_no_finding(project):
    typo = claim("upper", arm({"upper": True, "typo": 1}, "a", "A", control={"options": {}}))
    target = project.python_package("def shout(text, upper=False): return text")
    project.suite(target, {"module": "mini", "export": "shout"}, [typo])
    assert project.run().verdicts == {"upper": "error"}
