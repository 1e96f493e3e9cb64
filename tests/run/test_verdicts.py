"""The verdict rules, on deliberately wrong miniature packages in real Node."""

import pytest

from tests.support import arm, claim

SHOUT = """
    module.exports = function shout(text, options) {
      if (options.strict) throw new RangeError("strict is not supported");
      if (options.check && !text) throw new TypeError("no text");
      if (options.upper) text = text.toUpperCase();
      if (options.trim && !options.upper) text = text.trim();
      if (options.suffix) text = text + options.suffix + options.suffix;
      return text.repeat(options.times ?? 2).slice(0, options.times ? undefined : text.length);
    };
"""
PROBE = 'module.exports = (options, input) => require("mini")(input, options);'
UPPER = claim("upper", arm({"upper": True}, "a", "A"))
REVERSE = claim("reverse", arm({"reverse": True}, "ab", "ba"))


def throws(options, input, name):
    return {"options": options, "input": input, "expect": {"throws.name": name}}


def judge(project, claims, *args, package=SHOUT, probe=PROBE):
    project.write("probe.cjs", probe)
    project.suite(project.npm_package(package), "probe.cjs", claims)
    return project.run(*args)


def test_each_verdict_and_kind(project):
    run = judge(
        project,
        [
            UPPER,
            REVERSE,
            claim("check", throws({"check": True}, "", "TypeError")),
            claim("failEmpty", throws({"failEmpty": True}, "", "Error")),
            claim("strict", arm({"strict": True}, "a", "a")),
            claim("suffix", arm({"suffix": "!"}, "a", "a!")),
            claim("trim", arm({"trim": True}, " a", "a"), arm({"trim": True, "upper": True}, " a", "A")),
            claim("times", {"options": {"times": 3}, "input": "a"}, default=2),
            claim("times", {"options": {"times": 3}, "input": "a"}, default=1, id="once"),
            claim("upper", arm({"upper": True}, "a", "A", unchanged=["contains(value, 'a')"]), id="wide"),
            claim("upper", arm({"upper": False}, "a", "a"), id="vacuous"),
            claim("later", arm({"later": 1}, "a", "b"), since="2.0"),
            claim("odd", arm({"odd": 1}, "a", "b"), skip="needs a printer"),
            claim("bare"),
        ],
    )
    assert run.verdicts == {
        "upper": "pass",
        "reverse": "fail inert",
        "check": "pass",
        "failEmpty": "fail inert",
        "strict": "fail rejected",
        "suffix": "fail contradicted",
        "trim": "fail interaction",
        "times": "fail default",
        "once": "pass",
        "wide": "fail scope",
        "vacuous": "inconclusive",
        "later": "skipped",
        "odd": "skipped",
        "bare": "untested",
    }
    assert run.results["reverse"]["liveness"]["claim"] == "upper"
    assert run.results["reverse"]["arms"][0]["confirmed"]
    assert run.status == 1


@pytest.mark.parametrize(
    "body",
    [
        '"A"',
        'require("mini")(input, {})',
        '{ throw new Error("bug"); }',
        'require("mini")(input, { strict: true })',
        "Math.random()",
        'Math.random() < 0.5 ? "A" : "ba"',
        "(globalThis.calls = (globalThis.calls ?? 0) + 1)",
        'require("absent")',
        '{ require("mini")(input, options); return "A"; }',
    ],
)
def test_a_broken_probe_gives_no_pass_and_no_fail(project, body):
    other_input = claim("reverse", arm({"reverse": True}, "ab", "ba", control={"input": "ba"}), id="other")
    claims = [UPPER, REVERSE, other_input, claim("suffix", arm({"suffix": "!", "strict": False}, "a", "a!"))]
    run = judge(project, claims, probe=f"module.exports = (options, input) => {body};")
    assert set(run.verdicts.values()) <= {"inconclusive", "error"}
    assert run.status != 0


@pytest.mark.parametrize(
    "expect",
    [
        {"value.lenght": 1},
        {"valeu": "A"},
        {"valeu": None},
        {"length(value.missing)": 1},
        {"throws.nme": "Error"},
        {"value == true": True},
        {"nosuch(value)": 1},
        {"contains(value, '!')": "true"},
        {"[value, throws][*]": ["a!", None]},
    ],
)
def test_a_mistyped_observable_is_inconclusive(project, expect):
    mistyped = claim("suffix", {"options": {"suffix": "!"}, "input": "a", "expect": expect})
    assert judge(project, [UPPER, mistyped]).verdicts == {"upper": "pass", "suffix": "inconclusive"}


@pytest.mark.parametrize(
    "package",
    [
        "const kept = {}; module.exports = (t, o) => (Object.assign(kept, o).upper ? t.toUpperCase() : t);",
        "const memo = {}; module.exports = (t, o) => (memo[t] ??= o.upper ? t.toUpperCase() : t);",
        "let n = 0; module.exports = (t, o) => (o.upper ? t.toUpperCase() : t) + '+'.repeat(n++);",
        "let used; module.exports = (t, o) => { if (used) throw Error('twice'); used = 1;"
        " return o.upper ? t.toUpperCase() : t; };",
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_package_that_leaks_state_gets_the_right_verdicts(project, package, order):
    run = judge(project, [UPPER, REVERSE][::order], package=package)
    assert run.verdicts == {"upper": "pass", "reverse": "fail inert"}


def test_a_filter_keeps_the_witnesses_of_other_claims(project):
    assert judge(project, [UPPER, REVERSE], "--claim", "reverse").verdicts == {"reverse": "fail inert"}


def test_an_inert_option_without_a_witness_is_inconclusive(project):
    run = judge(project, [REVERSE])
    assert run.verdicts == {"reverse": "inconclusive"}
    assert "not live" in run.results["reverse"]["reason"]


def test_a_bug_in_the_probes_callback_is_not_the_librarys(project):
    package = "module.exports = (text, options) => (options.map ? options.map(text) : text);"
    probe = 'module.exports = (o, input) => require("mini")(input, o.map ? { map: (t) => t.no.such } : {});'
    run = judge(project, [claim("map", arm({"map": True}, "a", "A"))], package=package, probe=probe)
    assert run.verdicts == {"map": "error"}
    assert "probe.cjs:1" in run.results["map"]["reason"]


def test_the_probes_own_exception_never_meets_an_expectation(project):
    probe = 'module.exports = (o, input) => (o.check ? o.no.such : require("mini")(input, o));'
    run = judge(project, [claim("check", throws({"check": True}, "", "TypeError"))], probe=probe)
    assert run.verdicts == {"check": "error"}


def test_controls_must_run_as_expected(project):
    missed = arm({"suffix": "!"}, "a", "a!", control={"expect": {"value": "b"}})
    threw = arm({"upper": True}, "a", "A", control={"options": {"strict": True}})
    required = arm(
        {"check": False}, "", "", control={"options": {"check": True}, "expect": {"!throws": False}}
    )
    run = judge(project, [claim("suffix", missed), claim("upper", threw), claim("check", required)])
    assert run.verdicts == {"suffix": "inconclusive", "upper": "error", "check": "pass"}
    assert run.status == 2


def test_a_control_that_changes_more_than_the_option_gives_no_pass(project):
    loose = arm({"upper": True}, "a", "A", control={"input": "b"})
    assert judge(project, [claim("upper", loose)]).verdicts == {"upper": "inconclusive"}


def test_a_default_needs_an_input_on_which_another_value_differs(project):
    blind = claim("upper", {"input": "1"}, default=False, id="blind")
    run = judge(project, [blind, claim("upper", {"input": "a"}, default=False)])
    assert run.verdicts == {"blind": "inconclusive", "upper": "pass"}


def test_an_arm_that_leaves_the_option_out_states_its_default(project):
    spelled = arm({}, "a", "A", control={"options": {"upper": True}})
    assert judge(project, [claim("upper", spelled)]).verdicts == {"upper": "fail default"}


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ([UPPER], 0),
        ([UPPER, REVERSE | {"known": "reported"}], 0),
        ([UPPER | {"known": "reported"}], 1),
        ([REVERSE | {"known": "reported"}], 1),
        ([UPPER, REVERSE | {"known": {"why": "old", "targets": ["npm:mini@<2"]}}], 0),
        ([UPPER, REVERSE | {"known": {"why": "old", "targets": ["npm:mini@<1"]}}], 1),
        ([claim("bare")], 2),
    ],
)
def test_exit_status(project, claims, status):
    assert judge(project, claims).status == status


def test_workarounds_are_measured(project):
    ways = [{"name": "good", "options": {"upper": True}}, {"name": "bad", "options": {"trim": True}}]
    run = judge(project, [UPPER, claim("caps", arm({"caps": True}, "a", "A", workarounds=ways))])
    measured = run.results["caps"]["arms"][0]["workarounds"]
    assert [(way["name"], way["works"]) for way in measured] == [("good", True), ("bad", False)]


def test_local_docs_are_checked_on_every_run(project):
    judge(project, [UPPER, REVERSE])
    project.write("suite.md", "# Options\n\n- `upper`: About upper, mostly.\n- `lower`: Lowers the text.\n")
    run = project.run()
    assert run.verdicts == {"upper": "stale", "reverse": "stale"}
    assert run.results["upper"]["now"] == "About upper, mostly."
    assert [each["option"] for each in run.document["suites"][0]["columns"][0]["unclaimed"]] == ["lower"]
    assert run.status == 1


def test_kinds_rest_on_evidence(project):
    package = """
        module.exports = (text, { mode, trim, pad, sep = "-", strict = true }) => {
          if (typeof pad === "string" || sep === "" || (strict && !text)) throw new Error("refused");
          text = (trim ? text.trim() : text).replace("_", sep);
          return { upper: text.toUpperCase(), lower: `${text}?` }[mode] ?? text;
        };
    """
    upper, expected = arm({"mode": "upper"}, "a", "A"), {"expect": {"throws.message": "refused"}}
    claims = [
        claim("mode", upper, arm({"mode": "lower", "trim": True}, " A", "a")),
        claim("lenient", arm({"lenient": True}, "", "", control=expected)),
        claim("ghost", arm({}, "a", "A", control={"options": {"ghost": True}})),
        claim("sep", {"options": {"sep": "+"}, "input": "a_b"}, default=""),
        claim("strict", {"input": ""}, default=True),
        claim("mode", arm({"mode": "upper", "pad": "0"}, "a", "A", control={"options": {}}), id="bad arm"),
    ]
    assert judge(project, claims, package=package).verdicts == {
        "mode": "fail contradicted",
        "lenient": "fail inert",
        "ghost": "fail inert",
        "sep": "fail default",
        "strict": "pass",
        "bad arm": "error",
    }
