import json

import pytest

from tests.support import arm

UPPER = "if (o.upper) text = text.toUpperCase();"
DOCS = {"upper": "Capitals.", "trim": "Trims."}
VALUES = {"upper": [True], "trim": [True]}


@pytest.mark.parametrize(
    ("body", "says", "finding", "verdict"),
    [
        ("return (o.trim ?? true) ? text.trim() : text;", "Default: false.", "default:trim", "fail default"),
        (
            "if ('trim' in o) throw Error('unknown option trim'); return text;",
            "Trims.",
            "rejected",
            "fail rejected",
        ),
        ("return o.trim ? text.trim().toLowerCase() : text;", "Trims.", "modifies:trim", "fail scope"),
        (
            "if (o.trim && o.upper) throw Error('no'); return o.trim ? text.trim() : text;",
            "Trims.",
            "clash",
            "fail rejected",
        ),
    ],
)
def test_a_finding_becomes_an_arm_that_fails(project, library, body, says, finding, verdict):
    library(UPPER + body, {"trim": says, "upper": "Capitals."}, VALUES)
    done = project.conform("adopt", "suite.yaml", finding)
    assert done.returncode == 0, done.stderr
    assert project.run().verdicts == {"trim": verdict, "upper": "untested"}


def test_the_arm_of_an_inert_option_fails_until_the_package_is_mended(project, library):
    path = library(f"{UPPER} return text;", DOCS, VALUES, [" `a` "])
    witness = json.dumps([arm({"upper": True}, " `a` ", " `A` ")])
    path.write_text(path.read_text().replace('"id": "upper",', f'"id": "upper", "arms": {witness},'))
    project.conform("explore", "suite.yaml", "--out", "out")
    assert project.conform("adopt", "suite.yaml", "inert:trim", "--from", "out/results.json").returncode == 0
    once = path.read_text()
    project.conform("adopt", "suite.yaml", "inert:trim", "--from", "out/results.json")
    assert path.read_text() == once
    assert project.run().verdicts["trim"] == "fail inert"
    project.npm_package(f"exports.shape = (text, o) => {{ {UPPER} return o.trim ? text.trim() : text; }};")
    assert project.run().verdicts["trim"] == "pass"


def test_a_divergence_needs_the_value_that_the_docs_promise(project, library):
    source = "exports.shape = (text, o) => o.trim ? text.%s() : text;"
    targets = [project.npm_package(source % name, folder=name.lower()) for name in ("trim", "trimEnd")]
    path = library("", {"trim": "Trims."}, {"trim": [True]}, [" a "], target=targets)
    before = path.read_text()
    refused = project.conform("adopt", "suite.yaml", "divergence")
    assert (refused.returncode, path.read_text()) == (2, before) and "--expect" in refused.stderr
    project.conform("adopt", "suite.yaml", "divergence", "--expect", '"a"')
    assert [each["verdict"] for each in project.run().document["results"]] == ["pass", "fail"]


def test_an_acknowledged_finding_is_quiet_until_it_grows(project, library, search):
    body = "return (o.left ? o.fill ?? ' ' : '') + text + (o.right ? %s : '');"
    docs, values = (
        dict.fromkeys(["left", "right", "fill"], "Pads."),
        {"left": [1], "right": [1], "fill": ["-"]},
    )
    library(body % "' '", docs, values)
    assert project.conform("adopt", "suite.yaml", "beside:fill", "--acknowledge", "meant").returncode == 0
    assert search().findings == {}
    project.npm_package(f"exports.shape = (text, o) => {{ {body % 'o.fill ?? 0'} }};")
    assert list(search().findings) == ["beside:fill+left+right"]


def test_an_acknowledged_proven_finding_exits_0(library, search):
    acknowledged = [{"finding": "default:trim", "why": "reported"}]
    library(
        "return (o.trim ?? true) ? text.trim() : text;",
        {"trim": "Default: false."},
        more={"acknowledged": acknowledged},
    )
    assert search().status == 0


def test_an_unknown_id_lists_the_findings(project, library):
    library(f"{UPPER} return text;", DOCS, VALUES)
    done = project.conform("adopt", "suite.yaml", "scope:trim")
    assert done.returncode == 2 and "inert:trim" in done.stderr
