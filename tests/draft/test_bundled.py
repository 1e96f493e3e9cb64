"""The bundled suites' drafts, followed to the letter in an empty folder."""

import json

from tests.draft.reading import follow, output, script, top
from tests.support import ROOT, conform


def draft_of(suite, claim, tmp_path):
    conform("run", f"claims/{suite}.yaml", "--claim", claim, "--out", tmp_path / "out")
    done = conform("draft", tmp_path / "out", "--no-fetch")
    assert done.returncode == 0, done.stdout
    assert str(ROOT) not in done.stdout
    (tmp_path / "empty").mkdir()
    return done.stdout


def test_the_only_before_draft_reproduces_its_fault_by_its_own_instructions(tmp_path):
    draft = draft_of("beeai-ts", "onlyBefore", tmp_path)
    assert "> Disable target_tool after any of these tools are called" in draft
    assert "The live sentence was not checked" in top(draft)

    printed = follow(draft, tmp_path / "empty")
    assert printed == output(draft)
    calls = dict(line.split(": ", 1) for line in printed.splitlines())
    offered = {label: "beta" in json.loads(text)["turns"][1]["offered"] for label, text in calls.items()}
    assert offered == {"actual": True, "control": True, "workaround": False}


def test_a_python_draft_reproduces_its_fault_by_its_own_instructions(tmp_path):
    draft = draft_of("tabulate", "disable_numparse", tmp_path)
    assert draft.startswith(
        "# tabulate: `disable_numparse` does not work as documented beside `maxcolwidths`"
    )
    assert script(draft).startswith("import tabulate\n")
    printed = follow(draft, tmp_path / "empty")
    assert printed == output(draft)
    assert printed.startswith("actual: raised ValueError")
