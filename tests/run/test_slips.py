"""Mistakes in a probe or an arm that look like a fault of the library, or like a pass."""

import pytest

from conform.run.supplies import may_supply
from tests.support import arm, claim

RUN = {"module": "mini", "export": "run"}


def expecting(option, expect, **more):
    return claim(option, {"options": {option: True}, "input": "a", "expect": expect}, **more)


def test_a_key_that_no_item_has_gives_neither_fail_nor_pass(project):
    target = project.npm_package("exports.run = (s, o) => (o.warn ? { all: [{ level: 'error' }] } : {});")
    observables = {
        "projection": {"value.all[*].levl": ["error"]},
        "map": {"map(&levl, value.all || `[]`)": ["error"]},
        "filter": {"value.all[?levl == 'error']": []},
        "selection": {"value.all[0].[levl]": ["error"]},
        "true": {"value.all[?!hidden].level": ["error"]},
        "fallback": {"value.all[*].not_null(alias, level)": ["error"]},
        "beside": {"value.all[?line == null].[level, line]": [["error", None]]},
        "false": {"value.all[*].level": ["warning"]},
    }
    project.suite(target, RUN, [expecting("warn", its, id=name) for name, its in observables.items()])
    doubted = dict.fromkeys(["projection", "map", "filter", "selection"], "inconclusive")
    passed = dict.fromkeys(["true", "fallback", "beside"], "pass")
    assert project.run().verdicts == doubted | passed | {"false": "fail contradicted"}


@pytest.mark.parametrize("run", ["run = say", "def run(*args, **more): return say(*args, **more)"])
def test_refusing_the_options_name_is_not_the_promised_exception(project, run):
    target = project.python_package(f"def say(text): return text\n{run}")
    named = {"contains(throws.message || '', 'unexpected keyword')": True}
    claims = [expecting("strict", {"throws.name": "TypeError"}), expecting("gone", named)]
    project.suite(target, RUN, claims)
    assert project.run().verdicts == {"strict": "inconclusive", "gone": "pass"}


def test_a_misspelt_companion_behind_a_wrapper_is_an_error(project):
    source = """
        def say(text, upper=False): return text.upper() if upper else text
        def run(*args, **keywords): return say(*args, **keywords)
    """
    beside = arm({"upper": True, "padd": 1}, "a", "A.", control={"options": {"upper": True}})
    project.suite(
        project.python_package(source), RUN, [claim("upper", arm({"upper": True}, "a", "A"), beside)]
    )
    assert project.run().verdicts == {"upper": "error"}


@pytest.mark.parametrize("passed", ["options.get('trim')", "options.get('trim', True)"])
def test_a_default_is_not_judged_through_a_probe_that_supplies_one(project, passed):
    target = project.python_package("def run(text, trim=True): return text.strip() if trim else text")
    project.write("probe.py", f"import mini\ndef observe(options, input): return mini.run(input, {passed})")
    project.suite(
        target, "probe.py", [claim("trim", {"options": {"trim": False}, "input": " a"}, default=True)]
    )
    assert project.run().verdicts == {"trim": "inconclusive"}
    assert project.conform("explore", "suite.yaml").returncode == 0


@pytest.mark.parametrize(
    ("suffix", "source", "supplies"),
    [
        ("cjs", "(o, s) => run(s, { trim: OFF, ...o })", True),
        ("cjs", "(o, s) => run(s, { trim: o.trim })", True),
        ("cjs", "({ trim }, s) => run(s, { trim })", True),
        ("cjs", "({ trim = false }, s) => run(s, trim)", True),
        ("cjs", "const DEFAULTS = { 'trim': false };", True),
        ("cjs", "const filled = (o) => ({ trim: false, ...o });", True),
        ("cjs", "run(s, options.trim ?? true)", True),
        ("cjs", "run(s, o['trim'] ? 1 : 0)", True),
        ("cjs", "o.trim ??= false;", True),
        ("cjs", "if (o.trim === undefined) o.trim = false;", True),
        ("cjs", "run(s, { ...require('./defaults.json'), ...o })", True),
        ("cjs", "(o, s) => run(s, o).trim() || ''", False),
        ("cjs", "(o, s) => run(s, o.trim)", False),
        ("cjs", "let trim = 0; // trim: false or so", False),
        ("cjs", "function f(o) { const { trim } = run(o); return { trim, n: { trim: 1 } }; }", False),
        ("cjs", "if (o.trim) o.trim = TRIMMERS[o.trim];", False),
        ("py", "run(s, options.pop('trim', None))", True),
        ("py", "run(s, 1 if options.get('trim') else 0)", True),
        ("py", "def call(s, trim: bool = False): pass", True),
        ("py", "run(s, **{'trim': False, **options})", True),
        ("py", "def f(o):\n    'trim=False'\n    trim = run(**o)\n    return {'trim': trim}", False),
        ("py", "if options.get('trim'): options['trim'] = TRIMMERS[options['trim']]", False),
    ],
)
def test_the_ways_in_which_a_probe_supplies_an_option(project, suffix, source, supplies):
    project.write("defaults.json", '{"trim": false}')
    helper = project.write(f"helper.{suffix}", source)
    probe = project.write(
        f"probe.{suffix}", "import helper" if suffix == "py" else "require('./helper.cjs');"
    )
    assert (may_supply(helper, "trim"), may_supply(probe, "trim")) == (supplies, supplies)


@pytest.mark.parametrize(
    ("real", "looking_at", "verdict"),
    [(3, "value", "inconclusive"), (3, "value.text", "pass"), (4, "value", "fail default")],
)
def test_a_result_that_holds_its_options_shows_nothing_of_a_default(project, real, looking_at, verdict):
    target = project.npm_package(
        f"exports.run = (s, o) => ({{ options: o, text: s.slice(0, o.width ?? {real}) }});"
    )
    expected = {"value": {"options": {"width": 1}, "text": "a"}, "value.text": "a"}[looking_at]
    narrow = {"options": {"width": 1}, "input": "abcdef", "expect": {looking_at: expected}}
    project.suite(target, RUN, [claim("width", narrow, default=3)])
    assert project.run().verdicts == {"width": verdict}


def test_a_result_may_hold_the_working_folder(project):
    target = project.npm_package("exports.run = (s, o) => (o.whole ? require('path').resolve(s) : s);")
    project.suite(target, RUN, [claim("whole", arm({"whole": True}, "a", "a!"))])
    assert project.run().verdicts == {"whole": "fail contradicted"}


def test_an_arm_that_does_not_repeat_does_not_overturn_a_miss_that_does(project):
    target = project.npm_package("exports.run = (s, o) => ({ n: o.add ? 2 : 0, id: s && Math.random() });")
    arms = [{"options": {"add": True}, "input": s, "expect": {"value.n": n}} for s, n in (("", 1), ("id", 2))]
    project.suite(target, RUN, [claim("add", *arms)])
    assert project.run().verdicts == {"add": "fail contradicted"}


@pytest.mark.parametrize(
    "probe",
    [
        {"module": "querystring", "export": "run"},
        ("probe.cjs", "module.exports = (o) => require('querystring').run(0, o);"),
        ("probe.mjs", "import own from 'querystring'; export default (o) => own.run(0, o);"),
    ],
)
def test_a_target_named_like_a_module_of_nodes_is_the_one_called(project, probe):
    target = project.npm_package("exports.run = (s, o) => Boolean(o.on);", name="querystring")
    probe = probe if isinstance(probe, dict) else project.write(*probe).name
    project.suite(target, probe, [expecting("on", {"value": True})])
    assert project.run().verdicts == {"on": "pass"}


def test_a_tagged_form_that_does_not_fit_its_tag_is_an_error(project):
    forms = {"bytes": "hello", "date": "soon", "number": "many", "set": "ab", "regexp": "a+"}
    claims = [
        claim("on", arm({"on": True}, {"$conform": tag, "value": it}, 0), id=tag) for tag, it in forms.items()
    ]
    project.suite(project.npm_package("exports.run = (s, o) => Boolean(o.on);"), RUN, claims)
    assert project.run().verdicts == dict.fromkeys(forms, "error")
