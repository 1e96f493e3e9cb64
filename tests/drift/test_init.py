import json
import re

import pytest
from msgspec import UNSET

from tests.drift.project import page

DOCS = page({"left": "Pads on the left. Defaults to `false`.", "wait": "Defaults to 5 seconds."})
PACKAGES = {
    "npm": {
        "package.json": '{"name": "pad", "version": "1.0.0", "main": "index.js"}',
        "index.js": 'module.exports = (text, { left }) => (left ? " " + text : text + " ");',
    },
    "pypi": {
        "pyproject.toml": '[project]\nname = "pad"\nversion = "1.0.0"\n',
        "pad.py": 'def function(text, left=False):\n    return " " + text if left else text + " "\n',
    },
}


@pytest.fixture
def started(project):
    def start(registry="npm", docs=DOCS, source="api.md"):
        (package := project.folder / "pad").mkdir()
        for name, text in (PACKAGES[registry] | {"README.md": docs}).items():
            (package / name).write_text(text)
        project.write(docs)
        target = () if source.startswith("npm:") else ("--target", f"{registry}:./pad")
        return project.conform("init", source, *target)

    return start


def verdicts(project):
    return [result["verdict"] for result in json.loads(project.conform("run", "--json").stdout)["results"]]


def test_each_sentence_becomes_a_claim_with_its_place(project, started):
    assert started().exit_code == 0
    assert [(c.id, c.says, c.owner, c.file, c.line, c.default) for c in project.claims.values()] == [
        ("left", "Pads on the left.", "pad", None, 5, UNSET),
        ("left-2", "Defaults to false.", "pad", None, 5, False),
        ("wait", "Defaults to 5 seconds.", "pad", None, 6, UNSET),
    ]
    assert "source: ../api.md\ntargets: [npm:../pad]\n" in project.text
    assert project.text.count("# Documented default: 5") == 1
    assert project.conform("sync").stdout == "claims/pad.yaml: up to date\n"


def test_owners_pages_and_nesting_tell_like_options_apart(project):
    (folder := project.folder / "docs").mkdir()
    (folder / "a.md").write_text(page({"left": "Pads.", "options.edge.fill": "Fills."}))
    (folder / "b.md").write_text(page({"left": "Pads."}, "wrap"))
    project.conform("init", "docs", "--target", "npm:pad@1")
    assert [(claim.id, claim.option, claim.file) for claim in project.claims.values()] == [
        ("pad.left", "left", "../docs/a.md"),
        ("edge.fill", "edge.fill", "../docs/a.md"),
        ("wrap.left", "left", "../docs/b.md"),
    ]
    assert project.conform("sync").stdout == "claims/pad.yaml: up to date\n"


def test_a_package_alone_gives_its_own_docs(project, started):
    started(source="npm:./pad")
    assert "source: package:README.md\ntargets: [npm:../pad]\n" in project.text


def test_a_registry_package_is_pinned(project):
    project.conform(
        "init", "npm:picomatch@~4.0.2", "--section", "Picomatch options", "--out", str(project.file)
    )
    assert re.search(r"targets: \[npm:picomatch@4\.0\.\d+\]", project.text)
    assert project.claims["dot"].option == "dot"


@pytest.mark.parametrize("registry", PACKAGES)
def test_the_example_arm_gives_a_verdict_only_once_the_probe_is_finished(project, started, registry):
    started(registry)
    assert verdicts(project) == ["untested"] * 3
    filled = re.sub(r"(?m)^    # (?=arms|  )", "    ", project.text)
    project.file.write_text(filled.replace("INPUT", "a").replace("RESULT", '" a"'))
    assert verdicts(project)[0] == "error"
    (probe,) = project.file.parent.glob("*.probe.*")
    probe.write_text(
        re.sub(r"(//|#) (?=import|return)", "", probe.read_text())
        .replace("the_package", "pad")
        .replace("the-package", "pad")
    )
    assert verdicts(project)[0] == "pass"


def test_nothing_is_overwritten(project, started):
    started()
    probe = project.file.with_name("pad.probe.mjs")
    probe.write_text("mine")
    project.file.write_text("mine")
    again = project.conform("init", "api.md", "--target", "npm:./pad")
    assert (again.exit_code, project.text, "already exists" in again.stderr) == (2, "mine", True)
    project.file.unlink()
    assert project.conform("init", "api.md", "--target", "npm:./pad").exit_code == 0
    assert probe.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["api.md"], "Add --target"),
        (["api.md", "--target", "npm:pad"], "describes no options"),
        (["apo.md", "--target", "npm:pad"], "Did you mean `api.md`?"),
        (["api.md", "--target", "npm:pad", "--out", "claims"], "ends in .yaml"),
    ],
)
def test_a_failed_start_says_why_and_writes_nothing(project, arguments, message):
    project.write("# Pad\n\nIt pads.\n")
    result = project.conform("init", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert list(project.folder.iterdir()) == [project.docs]
