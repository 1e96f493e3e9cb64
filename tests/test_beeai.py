"""The bundled beeai-framework suites, on the real packages."""

import shutil

import pytest

from conform.claims.load import load_suite
from conform.targets import install, parse_target
from tests.support import ROOT, Run, conform

TS, PY = "claims/beeai-ts.yaml", "claims/beeai-py.yaml"
TRUE = [
    "targetTool",
    "name",
    "onlyAfter",
    "minInvocations",
    "forceAtStep",
    "priority",
    "forcePreventStop",
    "customChecks",
]
IN_TYPESCRIPT = dict.fromkeys(TRUE, "pass") | {
    "onlyBefore": "fail inert",
    "forceAfter": "fail interaction",
    "onlySuccessInvocations": "fail scope",
    "maxInvocations": "fail contradicted",
    "consecutiveAllowed": "fail contradicted",
    "enabled": "fail contradicted",
}


def run(*args):
    return Run(conform("run", *args, "--json"))


@pytest.fixture(scope="module")
def typescript():
    return run(TS)


def test_the_typescript_column(typescript):
    assert typescript.verdicts == IN_TYPESCRIPT
    assert typescript.status == 0
    assert not typescript.document["suites"][0]["docs_checked"]
    mentions = typescript.results["onlyBefore"]["mentions"]
    assert sum("before" in mention["name"] for mention in mentions) == 8
    assert not any("_run" in mention["function"] for mention in mentions)
    workarounds = [
        way
        for result in typescript.results.values()
        for arm in result["arms"]
        for way in arm.get("workarounds", ())
    ]
    assert [way["works"] for way in workarounds] == [True] * 5


def test_the_python_column():
    python = run(PY)
    assert python.verdicts == IN_TYPESCRIPT | {
        "onlyBefore": "fail contradicted",
        "forceAfter": "pass",
        **dict.fromkeys(["include", "exclude", "always_allow", "handler"], "pass"),
        **dict.fromkeys(["remember_choices", "hide_disallowed"], "fail contradicted"),
    }
    assert python.status == 0


def test_an_edited_copy_changes_the_verdicts_and_no_claim(tmp_path):
    spec = load_suite(ROOT / TS).spec
    copy = shutil.copytree(install(parse_target(spec.targets[0], ROOT), spec.beside).home, tmp_path / "copy")
    code = copy / "dist/agents/requirement/requirements/conditional.cjs"
    mend = "if (steps.some((step) => this.before.has(step.tool?.name))) return resolve(false);\n"
    text = code.read_text().replace("if (this.after.size > 0) {", mend + "if (this.after.size > 0) {")
    code.write_text(text.replace("options.minInvocations ?? 0", "0"))
    edited = run(TS, "--target", f"npm:{copy}", "--claim", "onlyBefore", "--claim", "minInvocations")
    assert edited.verdicts == {"onlyBefore": "pass", "minInvocations": "fail inert"}
    assert edited.status == 1
