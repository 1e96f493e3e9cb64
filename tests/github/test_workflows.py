"""Our workflows, those that the manual shows, and the actions, under actionlint and zizmor."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import ROOT

ACTIONS = ("action.yml", "weekly/action.yml")
MANUAL = (ROOT / "docs/ci.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)


def lint(program, *arguments, folder, ours):
    """`ours` replaces the manual's placeholder for this project's actions."""
    if not (found := shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)):
        pytest.skip(f"{program} is not installed")
    shutil.copytree(ROOT / ".github", folder / ".github")
    (folder / ".git").mkdir()
    (folder / "weekly").mkdir()
    for action in ACTIONS:
        shutil.copy(ROOT / action, folder / action)
    for number, example in enumerate(EXAMPLES):
        text = re.sub(r"OWNER/conform(/\w+)?@COMMIT", ours, example)
        (folder / f".github/workflows/manual-{number}.yml").write_text(text)
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_actionlint_passes_them_and_their_use_of_our_inputs(tmp_path):
    lint("actionlint", folder=tmp_path, ours=lambda found: f".{found[1] or '/'}")


def test_zizmor_passes_them(tmp_path):
    arguments = ("--offline", "--strict-collection", ".github", *ACTIONS)
    lint("zizmor", *arguments, folder=tmp_path, ours=rf"owner/conform\1@{'0' * 40}")


def test_the_first_example_is_ten_lines():
    assert len(EXAMPLES[0].splitlines()) == 10


@pytest.mark.parametrize("file", ACTIONS)
def test_the_manual_lists_every_input_and_output(file):
    action = yaml.safe_load((ROOT / file).read_text())
    assert [name for name in (*action["inputs"], *action["outputs"]) if f"`{name}`" not in MANUAL] == []
