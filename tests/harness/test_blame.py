"""Whose making an exception is."""

import pytest

from conform.harness.pool import Pool
from conform.harness.replies import Replies
from conform.harness.setup import Settings, Setup
from conform.observations import Call
from conform.targets import install, parse_target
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
        "function run() { const error = new Error(); Error.captureStackTrace(error, run); throw error; }",
    ],
)
def test_what_a_node_library_throws_is_its_own(project, library):
    assert node(project, library, "mini.run()") == LIBRARYS


@pytest.mark.parametrize(
    ("library", "probe"),
    [
        ("() => {}", '(() => { throw "to do"; })()'),
        ("class extends Error {}", "(() => { throw new mini.run(); })()"),
        (
            "class A extends Error { constructor() { super(); Error.captureStackTrace(this, A); } }",
            "(() => { throw new mini.run(); })()",
        ),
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


@pytest.mark.parametrize("slip", ["o.no.such", 'JSON.parse("{")', 'require("fs").readFileSync("absent")'])
def test_a_slip_of_which_the_library_keeps_only_the_text_is_no_finding(project, slip):
    library = "(f) => { try { f(); } catch (error) { throw new Error(error.message); } }"
    assert node(project, library, f"mini.run(() => {slip})")["returns"] == "error"


@pytest.mark.parametrize(
    ("callback", "verdict"),
    [
        ("() => o.no.such", "error"),
        ("() => JSON.parse(o.no)", "error"),
        ("async () => { await 0; o.no.such; }", "error"),
        ("() => { try { o.no.such; } finally { o.done = 1; } }", "error"),
        ("() => { try { new URL('x'); } catch { return null; } }", "fail contradicted"),
        ("() => { throw new TypeError('meant'); }", "fail contradicted"),
        ("() => Promise.reject(new Error('meant'))", "fail contradicted"),
    ],
)
def test_a_slip_that_a_node_library_swallows_is_no_finding(project, callback, verdict):
    library = "async (f) => { try { return await f(); } catch { return null; } }"
    assert node(project, library, f"mini.run({callback})")["returns"] == verdict


@pytest.mark.parametrize("callback", ["lambda x: o.no_such", "lambda x: o['no such']", "own"])
@pytest.mark.parametrize("caught", ["Exception", "OSError"])
def test_a_slip_in_a_python_callback_is_no_finding_even_if_swallowed(project, callback, caught):
    library = f"def run(f):\n    try: return f(1)\n    except {caught}: return None"
    assert python(project, library, f"mini.run({callback})")["returns"] == "error"


def test_a_librarys_own_exception_after_a_callbacks_is_its_own(project):
    library = "(f) => { try { f(); } catch {} throw new RangeError('gave up'); }"
    assert node(project, library, "mini.run(() => { throw new Error('meant'); })") == LIBRARYS


def test_what_compiled_code_throws_is_the_librarys(project):
    strict = {"options": {"strict_map_key": True}, "input": {"$conform": "bytes", "value": "810102"}}
    strict |= {"expect": {"throws.name": "ValueError"}, "control": {"options": {"strict_map_key": False}}}
    project.suite(
        "pypi:msgpack==1.1.2", {"module": "msgpack", "export": "unpackb"}, [claim("strict_map_key", strict)]
    )
    assert project.run().verdicts == {"strict_map_key": "pass"}


def test_what_the_library_swallows_of_its_own_is_still_a_finding(project):
    library = "(f) => { try { return f().no.such; } catch { return null; } }"
    assert node(project, library, "mini.run(() => 1)")["returns"] == "fail contradicted"
    library = "def run(f):\n    try: return f().no_such\n    except Exception: return None"
    assert python(project, library, "mini.run(lambda: 1)")["returns"] == "fail contradicted"


def test_a_probe_may_pass_on_the_librarys_exception(project):
    probe = "(() => { try { mini.run(); } catch (error) { throw error; } })()"
    assert node(project, '() => { throw new TypeError("no"); }', probe) == LIBRARYS


def test_a_package_that_a_callback_calls_itself_is_not_the_library(project):
    probe = 'mini.run(() => require("ms")(null))'
    assert node(project, "(f) => f()", probe, dependencies={"ms": "2.1.3"})["returns"] == "error"


@pytest.mark.parametrize(
    ("library", "probe"),
    [
        ("def run(): return []", "mini.run().index('b')"),
        ("class Run:\n    def __getattr__(self, name): raise AttributeError(name)", "mini.Run().mesage"),
        ("class Run:\n    def __getitem__(self, key): raise KeyError(key)", "mini.Run()['mesage']"),
    ],
)
def test_a_python_probes_misuse_of_a_result_is_no_finding(project, library, probe):
    assert python(project, library, probe)["returns"] == "error"


CUT = 'const error = new Error("cut"); Error.captureStackTrace(error, Error); throw error;'


def in_a_large_batch(project, library, probe):
    """What call 50 of 100 gives, in a worker that has thrown nothing before."""
    target = project.npm_package(f"let made = 0; exports.run = {library};")
    file = project.write("probe.cjs", f"module.exports = (o, n) => (n === 50 ? {probe} : n);")
    setup = Setup(install(parse_target(target, project.folder)), file, Settings(), warm=True)
    with Pool(1) as pool:
        worker = pool.start(setup, Replies(setup))
        assert worker.load() is None
        seen = worker.observe([Call("probe", b'[{"left": [1]}, %d]' % n) for n in range(100)])
    assert [each.data for each in seen if not each.threw] == [{"value": n} for n in range(100) if n != 50]
    return seen[50]


def test_a_cut_stack_is_the_librarys_in_a_large_batch_too(project):
    seen = in_a_large_batch(project, f"(o) => {{ if (o.left.pop()) {{ {CUT} }} }}", 'require("mini").run(o)')
    assert (seen.exception, seen.error) == ("Error: cut", None)


def test_asking_whose_an_exception_is_never_turns_it_into_a_value(project):
    seen = in_a_large_batch(project, f"() => {{ if (!made++) {{ {CUT} }} }}", 'require("mini").run()')
    assert "nothing shows who threw" in seen.error


def test_a_cut_stack_of_the_probes_is_not_the_librarys_in_a_large_batch(project):
    assert "the probe itself threw" in in_a_large_batch(project, "0", f"(() => {{ {CUT} }})()").error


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
    ],
)
def test_a_python_librarys_refusal_is_its_own_but_no_promised_exception(project, library, probe):
    assert python(project, library, probe) == {"returns": "fail rejected", "throws": "inconclusive"}


def test_what_a_python_library_throws_is_its_own(project):
    library = "import asyncio\ndef run(): raise asyncio.CancelledError"
    assert python(project, library, "mini.run()") == LIBRARYS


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
