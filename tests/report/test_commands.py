"""`conform report`, `diff` and `merge`, and the folder that they write."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from conform.cli import conform
from conform.report import folder, page
from conform.results.model import Shard
from conform.results.store import to_json
from tests.report.documents import cell, document, everything

FILES = ["badge.svg", "index.html", "junit.xml", "matrix.md", "results.json"]


def run(*arguments):
    return CliRunner().invoke(conform, list(map(str, arguments)), catch_exceptions=False)


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.fixture
def save(tmp_path):
    def save_(results, name="results.json"):
        (tmp_path / name).write_bytes(to_json(results))
        return tmp_path / name

    return save_


def test_report_writes_the_same_bytes_in_every_process(save, tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "conform", "report", save(everything()), "--out", tmp_path / seed]
        subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": seed})
    assert sorted(contents(tmp_path / "1")) == FILES
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_a_failure_to_render_leaves_the_earlier_report_whole(tmp_path, monkeypatch):
    folder.write_reports(document(cell()), tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(page, "render", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        folder.write_reports(everything(), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("terminal", "The pad"),
        ("markdown", "# "),
        ("html", "<!doctype"),
        ("junit", "<?xml"),
        ("badge", "<svg"),
        ("json", "{"),
    ],
)
def test_report_prints_a_format_and_exits_0_whatever_the_verdicts(save, name, start):
    done = run("report", save(everything()), "--format", name)
    assert (done.exit_code, done.stdout[: len(start)]) == (0, start)


def test_report_writes_only_the_formats_asked_for(save, tmp_path):
    run("report", save(everything()), "--format", "html", "--out", tmp_path / "site")
    assert list(contents(tmp_path / "site")) == ["index.html"]


def test_report_names_a_file_that_is_not_results_and_a_folder_that_cannot_be_made(save, tmp_path):
    (tmp_path / "notes").write_text("{}")
    wrong = run("report", tmp_path / "notes")
    assert (wrong.exit_code, "is not a results document" in wrong.stderr) == (2, True)
    blocked = run("report", save(everything()), "--out", tmp_path / "notes" / "site")
    assert (blocked.exit_code, "cannot be written" in blocked.stderr) == (2, True)


def test_the_json_of_a_diff_keeps_its_text_and_commands_no_runner(save):
    says = "##[error] \x9b é"
    printed = run("diff", save(document(), "old"), save(document(cell(says=says)), "new"), "--json").stdout
    assert "##[" not in printed and "\x9b" not in printed
    assert json.loads(printed)["added"][0]["new"]["says"] == says


def test_diff_exits_1_only_for_a_newly_false_sentence(save):
    true, false = save(document(cell()), "true"), save(document(cell(verdict="fail")), "false")
    worse, better = run("diff", true, false), run("diff", false, true, "--json")
    assert (worse.exit_code, worse.stdout.splitlines()[0]) == (1, "Newly false (1)")
    assert better.exit_code == 0
    assert [change["claim"] for change in json.loads(better.stdout)["mended"]] == ["width"]
    assert json.loads(better.stdout)["newly_false"] == []


def test_merge_writes_the_whole_run_and_exits_with_its_status(save, tmp_path):
    cells = [cell(), cell(verdict="fail", target="npm:pad@2")]
    files = [
        save(replace(document(each), shard=Shard(n + 1, 2, "plan", (n,))), str(n))
        for n, each in enumerate(cells)
    ]
    done = run("merge", *files, "--json", "--out", tmp_path / "out")
    assert done.exit_code == 1
    assert done.stdout_bytes == (tmp_path / "out" / "results.json").read_bytes() == to_json(document(*cells))
    assert run("merge", files[0], "--out", tmp_path / "part").exit_code == 2
    assert not (tmp_path / "part").exists()
