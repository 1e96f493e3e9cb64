"""What is searched, and what keeps a broken probe from becoming a finding."""

import json

import pytest

from conform.claims.load import build_suite
from conform.claims.read import parse_content
from conform.explore.engine import explore
from conform.harness.pool import Pool
from conform.progress import Progress
from conform.run.column import Workshop
from conform.run.plan import plan_suites
from tests.support import arm, claim

UPPER = "return o.upper ? text.toUpperCase() : text;"
DOCS = {"upper": "Capitals. Default: true.", "trim": "Trims."}


@pytest.mark.parametrize(
    ("probe", "cause"),
    [
        ("(o, text) => 1", "no option changed"),
        ("(o, text) => shape(text, {})", "no option changed"),
        ("(o, text) => shape(null, { upper: true })", "no call returned"),
        ("(o, text) => shap(text, o)", "the probe itself threw ReferenceError"),
        ("(o, text) => shape(text, o) + Math.random()", "do not repeat"),
        ("require('absent')", "did not load"),
    ],
)
def test_a_probe_that_is_not_live_gives_an_error_and_no_findings(project, library, search, probe, cause):
    project.write("probe.cjs", f"const {{ shape }} = require('mini'); module.exports = {probe};")
    library(UPPER, DOCS, {"trim": [True]}, probe="probe.cjs")
    found = search()
    assert (found.status, found.findings) == (2, {})
    assert cause in found.searches[0]["error"]


def test_state_left_by_one_call_makes_no_finding(library, search):
    body = "if (o.loud) state = 1; return (o.upper ? text.toUpperCase() : text) + (state ? '!' : '');"
    library(body, {"upper": "Capitals. Default: false.", "loud": "Shouts. Default: false."})
    found = search()
    assert (found.status, found.findings) == (0, {})


def test_a_value_that_hangs_is_dropped_and_named(library, search):
    inputs = [str(number) for number in range(30)] + ["a"]
    library(
        f"while (o.spin); {UPPER}",
        {"upper": "Capitals.", "spin": "Spins."},
        {"upper": [True], "spin": [1]},
        inputs,
    )
    found = search("--timeout", "0.5")
    assert (found.status, found.findings) == (0, {})
    assert found.searches[0]["unreached"][0].startswith("`spin: 1`: timed out")


def test_arms_give_values_inputs_and_a_base_and_their_expectations_are_not_read(project, search):
    source = "exports.shape = (text, o) => (o.upper ? text.toUpperCase() : text).repeat(o.times.n);"
    target, outputs = project.npm_package(source), []
    for value in ("A", "wrong"):
        claims = [claim(name, arm({name: True, "times": {"n": 1}}, "a", value)) for name in ("upper", "trim")]
        project.suite(target, {"module": "mini", "export": "shape"}, claims)
        outputs.append(search())
    assert outputs[0].stdout == outputs[1].stdout
    assert outputs[0].calls("inert:trim")[1] == ({"times": {"n": 1}}, "a")


def test_sequences_are_searched_and_the_shortest_is_the_witness(library, search):
    body = "const n = text.steps.filter((s) => o.all || s !== 'b').length; return n >= (o.most ?? 9);"
    sequences = {"of": ["a", "b"], "up_to": 4, "as": {"steps": "$sequence"}}
    library(
        body,
        {"most": "Caps.", "all": "Counts."},
        {"most": [2], "all": [True]},
        [],
        more={"sequences": sequences},
    )
    found = search()
    assert "on 31 inputs" in found.searches[0]["covered"]
    assert found.calls("beside:all+most")[0][1] == {"steps": ["a", "b"]}


def test_a_sample_keeps_its_budget_and_depends_on_the_seed_alone(library, search):
    names = [f"o{number}" for number in range(12)]
    body = "return [text, ...Object.keys(o).filter((key) => key !== 'o3').sort()];"
    library(body, dict.fromkeys(names, "Marks."), {name: [1] for name in names}, range(200))
    one, again, other = (search("--budget", 600, *args) for args in (["-j1"], ["-j4"], ["--seed", 5]))
    assert one.stdout == again.stdout != other.stdout
    assert list(one.findings) == ["inert:o3"] and one.searches[0]["calls"] <= 600 + 80
    assert one.searches[0]["covered"].startswith(
        "12 values of 12 options on 23 of 200 inputs, and 37 of 66 pairs, each on 8 of these inputs (a sample"
    )


def test_a_sentence_that_has_left_the_docs_accuses_nobody(project, library, search):
    library(UPPER, {"upper": "Capitals. Default: true.", "trim": "Trims."}, {"trim": [True], "upper": [True]})
    project.write("suite.md", "# Options\n\n- `upper`: Writes the text in upper case.\n- `trim`: Trims.\n")
    found = search()
    assert "default:upper" not in found.findings
    assert "`upper`: the sentence is not in the docs" in found.searches[0]["unreached"][0]


def test_an_option_of_another_function_is_not_put_to_the_probe(project, search):
    source = (
        "def shape(text, upper=False): return text.upper() if upper else text\ndef pad(text, width=0): ..."
    )
    claims = [claim("upper", arm({"upper": True}, "a", "A"), owner="shape"), claim("width", owner="pad")]
    project.suite(project.python_package(source), {"module": "mini", "export": "shape"}, claims)
    found = search()
    assert (found.status, found.findings) == (0, {})
    assert "no probe is known to call pad" in found.searches[0]["unreached"][0]


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ({"probes": {"mini:shap": {}}}, "Did you mean `mini:shape`?"),
        ({"sequences": {"of": [1, 2, 3], "up_to": 40}}, "limit of 200,000 sequences"),
        ({"sequences": {"of": [1], "up_to": 1, "as": {"steps": []}}}, "`as` lacks $sequence"),
    ],
)
def test_a_mistake_in_the_section_has_its_line(project, library, section, message):
    library(UPPER, DOCS, more=section)
    done = project.conform("explore", "suite.yaml")
    assert done.returncode == 2 and message in done.stderr
    assert done.stderr.removeprefix("error: suite.yaml:")[0].isdigit()


def test_a_suite_in_memory_is_searched_confined_with_a_probe_for_each_function(project):
    source = """\
        exports.trim = (text, o) => ((o.left ?? true) ? text.trimStart() : text);
        exports.pad = (text, o) => { if (o.log) require("fs").writeFileSync(__filename + ".log", ""); return o.left ? " " + text : text; };
    """  # noqa: E501
    options = [("trim", "left"), ("pad", "left"), ("pad", "log")]
    claims = [
        {"id": f"{owner}.{name}", "option": name, "owner": owner, "says": "Acts.", "default": False}
        | {"probe": {"module": "mini", "export": owner}}
        for owner, name in options
    ]
    spec = {
        "format": 1,
        "docs": {"source": "https://docs.invalid/"},
        "targets": [project.npm_package(source)],
    }
    spec |= {"claims": claims, "confined": True, "search": {"inputs": [" a", "b"]}}
    path = project.folder / "unwritten.yaml"
    plans = plan_suites([build_suite(path, parse_content(json.dumps(spec), path))])
    with Pool() as pool:
        results = explore(plans, Workshop(pool, Progress(quiet=True)))
    assert [(each.id, each.proven) for each in results.findings] == [("default:left@trim", True)]
    assert [each.probe for each in results.searches] == ["mini:trim", "mini:pad"]
    assert "denied" in results.searches[1].unreached[0]


def test_among_very_many_options_a_sample_is_paired_and_says_so(project):
    source = "module.exports = (text, o) => text + Object.keys(o).filter((key) => o[key]).length;"
    claims = [{"id": f"o{n}", "option": f"o{n}", "says": "Counts."} for n in range(400)]
    search = {"inputs": ["a"], "values": {each["id"]: [True] for each in claims}, "listed_only": True}
    project.suite(project.npm_package(source), {"module": "mini"}, claims, search=search)
    document = json.loads(project.conform("explore", "suite.yaml", "--json", "--budget", "1000").stdout)
    assert document["findings"] == []
    assert "of 79,800 pairs" in document["searches"][0]["covered"]


@pytest.mark.parametrize(
    ("prelude", "thrown"),
    [("", "'Unknown option: old'"), ("Error.stackTraceLimit = 0;", "new Error('Unknown option: old')")],
)
def test_an_exception_without_a_stack_is_traced_to_the_library(project, search, prelude, thrown):
    body = f"if ('old' in o) throw {thrown}; {UPPER}"
    target = project.npm_package(f"{prelude} exports.shape = (text, o) => {{ {body} }};")
    project.write("probe.cjs", "const { shape } = require('mini'); module.exports = (o, s) => shape(s, o);")
    claims = [claim("upper", arm({"upper": True}, "a", "A")), claim("old", arm({"old": True}, "a", "a"))]
    project.suite(target, "probe.cjs", claims)
    assert search().proven == ["rejected:old"]


def test_an_option_that_works_in_a_fresh_process_is_not_inert(project, search):
    body = "const done = (o.trim ? s.trim() : s) + (o.loud ?? ''); return (memo[[s, o.loud]] ??= done);"
    target = project.npm_package(f"const memo = {{}}; exports.shape = (s, o) => {{ {body} }};")
    claims = [claim("loud", arm({"loud": "!"}, "b", "b!")), claim("trim", arm({"trim": True}, " a ", "a"))]
    project.suite(target, {"module": "mini", "export": "shape"}, claims)
    found = search("--jobs=1")
    assert (found.status, found.findings) == (0, {})
