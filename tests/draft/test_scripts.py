"""A script is as small as its probe allows, is really run, and is guarded as a worker is."""

import datetime
import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conform.audit.writers import PythonWriter
from conform.draft import literals
from conform.draft.scenes import one_scene
from conform.harness.python.conform_worker.values import revive
from tests.draft.reading import (
    LOUD,
    MUMBLES,
    SHOUT,
    WORKS,
    Drafts,
    drafted,
    edit_results,
    follow,
    output,
    script,
    top,
)
from tests.support import ROOT, Project, claim

BODY = "(text, { loud }) => (loud ? text + '?' : text)"
PYTHON = "def shout(text, loud=False):\n    return text + '?' if loud else text\n"
PRINTED = 'actual: "a?"\ncontrol: "a"\n'


def test_the_built_in_probe_becomes_a_plain_call(project):
    project.suite(project.npm_package(MUMBLES), SHOUT, [LOUD])
    draft = drafted(project).only
    assert script(draft).splitlines() == [
        'const lib = require("mini");',
        "",
        'console.log("actual: %j", lib.shout("a", { loud: true }));',
        'console.log("control: %j", lib.shout("a", {}));',
    ]
    assert output(draft) == PRINTED


@pytest.mark.parametrize(
    ("source", "export", "kind"),
    [
        (f"module.exports = {BODY};", "default", "commonjs"),
        (f"exports.default = {BODY};", "default", "commonjs"),
        (f"exports.shout = async {BODY}; setInterval(() => {{}}, 1000);", "shout", "commonjs"),
        (f"export default {{ shout: {BODY} }};", "shout", "module"),
        (f"await 0; export const shout = {BODY};", "shout", "module"),
    ],
)
def test_every_shape_of_export_is_called(project, source, export, kind):
    project.suite(project.npm_package(source, type=kind), {"module": "mini", "export": export}, [LOUD])
    drafts = drafted(project)
    assert (drafts.done.returncode, output(drafts.only)) == (0, PRINTED)


def test_a_class_and_values_that_json_lacks_are_shown_as_they_are(project):
    source = "exports.shout = class { constructor(text, { loud }) { this.size = loud ? NaN : 1; } };"
    wanted = claim("loud", {"options": {"loud": True}, "expect": {"value.size": 2}})
    project.suite(project.npm_package(source), SHOUT, [wanted])
    drafts = drafted(project)
    assert (drafts.done.returncode, output(drafts.only)) == (
        0,
        "actual: { size: NaN }\ncontrol: { size: 1 }\n",
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.cjs", "exports.observe = (o, i) => require('../shared/call.cjs')(i, o);"),
        ("p.js", "// The export below is CommonJS.\nmodule.exports = (o, i) => require('mini').shout(i, o);"),
        ("module/p.js", "import { shout } from 'mini'; export default (o, i) => shout(i, o);"),
        ("p.mjs", "import { shout } from 'mini';\nexport default (o, i) => shout(i, o);"),
        (
            "p.mjs",
            "import { shout } from 'mini';\nexport async function observe(o, i) { return shout(i, o); }",
        ),
    ],
)
def test_a_probe_file_is_shown_with_its_helpers_and_runs_without_conform(project, name, text):
    project.write(f"probes/{name}", text)
    project.write("probes/module/package.json", '{"type": "module"}')
    project.write("shared/call.cjs", "module.exports = require('mini').shout;")
    project.suite(project.npm_package(MUMBLES), f"probes/{name}", [LOUD])
    draft = drafted(project).only
    assert script(draft).startswith(text)
    assert follow(draft, project.folder) == output(draft) == PRINTED


@pytest.mark.parametrize(
    ("source", "expected", "printed"),
    [
        (PYTHON, {"value": "A"}, "actual: 'a?'\ncontrol: 'a'\n"),
        (f"async {PYTHON}", {"value": "A"}, "actual: 'a?'\ncontrol: 'a'\n"),
        (PYTHON.replace("return", "yield"), {"value.value": ["A"]}, "actual: ['a?']\ncontrol: ['a']\n"),
    ],
)
def test_python_calls_are_awaited_or_listed_as_they_need(project, source, expected, printed):
    wanted = claim("loud", {"options": {"loud": True}, "input": "a", "expect": expected})
    project.suite(project.python_package(source), SHOUT, [wanted])
    drafts = drafted(project)
    assert (drafts.done.returncode, output(drafts.only)) == (0, printed)


def test_a_checkout_around_its_claim_file_is_installed_by_the_drafts_instructions(project):
    project.npm_package(MUMBLES, folder="reader/checkout")
    Project(project.folder / "reader/checkout/claims").suite("npm:../", SHOUT, [LOUD])
    project.conform("run", "reader/checkout/claims", "--out", "out")
    assert follow(Drafts(project).only, project.folder / "reader") == PRINTED


def test_an_exception_is_printed_and_the_control_still_runs(project):
    source = "exports.shout = (text, { loud }) => { if (loud) throw new RangeError('no'); return text; };"
    project.suite(project.npm_package(source), SHOUT, [LOUD])
    drafts = drafted(project)
    assert (drafts.done.returncode, output(drafts.only)) == (
        0,
        'actual: threw RangeError: no\ncontrol: "a"\n',
    )


@pytest.mark.parametrize(
    ("source", "why"), [(WORKS, "its output differs"), ("require('./gone');", "it stopped with Error")]
)
def test_a_script_that_does_not_reproduce_says_so_at_the_top(project, source, why):
    project.suite(project.npm_package(MUMBLES), SHOUT, [LOUD])
    project.conform("run", "suite.yaml", "--out", "out")
    project.npm_package(source)
    drafts = Drafts(project)
    assert drafts.done.returncode == 1
    assert f"The script does not reproduce the fault on mini 1.0.0 (a local build): {why}" in top(drafts.only)
    assert "a?" not in output(drafts.only)


def test_a_script_gets_the_suites_variables_and_none_of_the_users(project):
    source = "exports.shout = (text, { loud }) => (loud ? `${process.env.MODE} ${process.env.TOKEN}` : text);"
    project.suite(project.npm_package(source), SHOUT, [LOUD], env={"MODE": "it's on"})
    draft = drafted(project, env={"TOKEN": "secret"}).only
    assert output(draft).startswith('actual: "it\'s on undefined"')
    assert follow(draft, project.folder) == output(draft)


@pytest.mark.parametrize("language", ["node", "python"])
def test_a_script_is_offline_and_is_confined_if_its_suite_was_or_was_searched(project, site, language):
    outside = json.dumps(str(project.folder / "written"))
    node = f"""exports.shout = async (text, {{ loud }}) => {{
        try {{ require("fs").writeFileSync({outside}, ""); }} catch {{}}
        await new Promise((done) => require("http").get("{site.url}", done).on("error", done));
        return loud ? text + "?" : text;
    }};"""
    python = f"""
        import contextlib, urllib.request
        def shout(text, loud=False):
            with contextlib.suppress(OSError): open({outside}, "w").close()
            with contextlib.suppress(OSError): urllib.request.urlopen("{site.url}")
            return text + "?" if loud else text
    """
    make = project.npm_package if language == "node" else project.python_package
    project.suite(make(MUMBLES if language == "node" else PYTHON), SHOUT, [LOUD])
    project.conform("run", "suite.yaml", "--out", "out")
    make(node if language == "node" else python)

    assert Drafts(project).done.returncode == 0
    (project.folder / "written").unlink()
    edit_results(project, lambda document: document["suites"][0].update(confined=True))
    assert Drafts(project).done.returncode == 0
    assert not (project.folder / "written").exists()
    assert not site.requests


def test_a_script_too_long_for_an_issue_is_attached(project):
    padding = "// padding\n" * 7000
    project.write("p.cjs", f"{padding}module.exports = (o, i) => require('mini').shout(i, o);")
    project.suite(project.npm_package(MUMBLES), "p.cjs", [LOUD])
    draft = drafted(project).only
    assert len(draft.encode()) < 65_536
    assert "Save the attached `repro.cjs`, from `suite-loud/1`." in draft
    assert (project.folder / "drafts/suite-loud/1/repro.cjs").read_text().startswith(padding)
    assert output(draft) == PRINTED


def test_an_audits_python_probe_is_cut_to_one_example_and_the_names_that_it_needs():
    writer = PythonWriter({}, {})
    writer.imports = {("mini", "shout"): "shout", ("mini", "mumble"): "mumble"}
    probe = writer.file({"one": ["it = shout('a', **options)", "return it"], "two": ["return mumble()"]})
    assert one_scene(probe, ["one", "one"]).splitlines() == [
        "from mini import shout",
        "",
        "",
        "def observe(options):",
        "    it = shout('a', **options)",
        "    return it",
    ]
    assert one_scene(probe, ["one", "two"]) is None


SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
)


@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8))
def test_a_python_literal_reads_back_as_its_value(value):
    assert eval(literals.python(value)) == value


def tagged(tag, value):
    return {"$conform": tag, "value": value}


BOTH = [
    tagged("bigint", "12345678901234567890123"),
    tagged("bytes", "00ff"),
    tagged("date", "2020-01-02T03:04:05.000Z"),
    tagged("map", [[[1], {"a": tagged("set", [1, 2])}]]),
    tagged("number", "-Infinity"),
    tagged("object", [["$conform", 1]]),
    tagged("string", '"\\ud800"'),
    {"__proto__": "x", "a b": '"); evil(); ("\n\u2028\\ ${x} `'},
]


def test_tagged_values_are_spelled_as_the_workers_revive_them():
    values = [*BOTH, tagged("tuple", [1]), tagged("date", "2020-01-02")]
    assert eval(literals.python(values), {"datetime": datetime}) == revive(values)

    values = [*BOTH, tagged("regexp", "/a\\/b/i"), {"$conform": "undefined"}]
    worker, text = str(ROOT / "conform/harness/node/values.cjs"), json.dumps(values)
    revived = f"require({json.dumps(worker)}).revive(JSON.parse({json.dumps(text)}))"
    program = f"assert.deepStrictEqual({literals.js(values)}, {revived});"
    done = subprocess.run(["node", "-e", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
