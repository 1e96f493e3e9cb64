"""Files that a released conform wrote or read. Add a folder for each new format, and edit none."""

import json
from pathlib import Path

import pytest

from conform.results.store import read_results, to_json
from tests.support import Run, conform

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_stored_results_open_whole(folder):
    assert json.loads(to_json(read_results(folder))) == json.loads((folder / "results.json").read_text())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_stored_claim_file_gives_the_verdicts_that_it_gave(folder):
    run = Run(conform("run", "suite.yaml", "--json", cwd=folder))
    stored = {result.claim: result.verdict for result in read_results(folder).results}
    assert {name: result["verdict"] for name, result in run.results.items()} == stored
