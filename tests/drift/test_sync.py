import random
import re
import subprocess
import sys
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conform.drift.check import GONE
from tests.drift.project import Project, page

OPTIONS = {"left": "Pads on the left side, à gauche.", "trim": "Trims the text first. Defaults to true."}
SUITE = """\
# 日本語
format: 1
docs: {source: ../api.md}
targets: [npm:./pad]
probe: {module: pad}
claims:
  - id: mine   # keep
    option: left
    says: 'Pads on the left side, à gauche.'
    line: 5
    arms:
      - {options: {left: true},   expect: {value: " a"}}
  - {id: trim, option: trim, says: Trims the text first.}
  - id: trim-2
    option: trim
    says: Defaults to true.
    default: true
    arms:
    - input: " a"
"""
REWORDED = OPTIONS | {"left": "Pads on the right side, à gauche."}
SAYS = "says: 'Pads on the left side, à gauche.'\n"


def test_docs_that_are_restyled_and_rewrapped_change_nothing(project):
    project.write(page(OPTIONS | {"trim": "Trims **the**\n  `text` first. Defaults to `true`."}), SUITE)
    assert project.conform("sync", "--check").exit_code == 0
    assert project.conform("sync").stdout == "claims/pad.yaml: up to date\n"
    assert project.text == SUITE


def test_a_move_is_recorded_and_is_not_drift(project):
    project.write("Intro.\n\n" + page(OPTIONS), SUITE)
    assert project.conform("sync", "--check").exit_code == 0
    project.conform("sync")
    assert project.text == SUITE.replace("line: 5", "line: 7\n    anchor: options")


def test_a_new_sentence_arrives_untested_under_a_free_id(project):
    project.write(page(OPTIONS | {"trim": "Tabs count. " + OPTIONS["trim"]}), SUITE)
    assert (project.conform("sync", "--check").exit_code, project.text) == (1, SUITE)
    assert project.conform("sync").exit_code == 0
    assert project.text.startswith(SUITE + "  - id: trim-3\n    option: trim\n    says: Tabs count.\n")
    assert project.claims["trim-3"].arms == ()
    assert project.conform("sync", "--check").exit_code == 0


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_reworded_sentence_is_drift_until_it_is_accepted(project, saved):
    project.write(saved(page(REWORDED)), saved(SUITE))
    assert f"was:  {OPTIONS['left']}\n    now:  {REWORDED['left']}" in project.conform("sync").stdout
    assert project.text == saved(SUITE.replace(SAYS, f"{SAYS}    reworded: {REWORDED['left']}\n"))
    assert project.conform("sync", "--check").exit_code == 1
    assert project.conform("accept").exit_code == 0
    assert project.text == saved(SUITE.replace(SAYS, f"says: {REWORDED['left']}\n"))
    assert project.conform("sync", "--check").exit_code == 0


@pytest.mark.parametrize("changed", [REWORDED | {"trim": "Trims the text last."}, {"fill": "Fills."}])
def test_marks_go_when_the_old_wording_returns(project, changed):
    project.write(page(changed), SUITE)
    project.conform("sync")
    assert project.claims["trim-2"].removed
    project.write(page(OPTIONS | {"fill": "Fills."}))
    assert project.conform("sync", "--check").exit_code == 1
    project.conform("sync")
    assert project.text.startswith(SUITE)


@pytest.mark.parametrize("skip", ["", "    skip: Needs a terminal.\n"])
def test_an_accepted_removal_keeps_its_arms_and_is_undone_if_the_sentence_returns(project, skip):
    suite = SUITE.replace(SAYS, SAYS + skip)
    project.write(page({"trim": OPTIONS["trim"]}), suite)
    arms = project.claims["mine"].arms
    project.conform("sync")
    assert project.conform("sync", "--check").exit_code == 1
    project.conform("accept", "claims/pad.yaml")
    mine = project.claims["mine"]
    assert (mine.skip.startswith(GONE), mine.removed, mine.arms) == (True, False, arms)
    assert project.conform("sync", "--check").exit_code == 0
    project.write(page(OPTIONS))
    project.conform("sync")
    assert project.text == suite


def test_accepting_one_claim_leaves_the_others_marked(project):
    project.write(page(REWORDED | {"trim": "Trims the text last. Defaults to true."}), SUITE)
    project.conform("sync")
    mistyped = project.conform("accept", "--claim", "mien")
    assert (mistyped.exit_code, "Did you mean `mine`?" in mistyped.stderr) == (2, True)
    project.conform("accept", "--claim", "mine")
    assert [name for name, claim in project.claims.items() if claim.reworded] == ["trim"]


def test_an_accepted_default_replaces_the_old_one(project):
    project.write(page(OPTIONS | {"trim": "Trims the text first. Defaults to false."}), SUITE)
    project.conform("sync")
    assert project.claims["trim-2"].default is True
    assert "`default` is now false" in project.conform("accept").stdout
    assert project.claims["trim-2"].default is False


def test_a_default_that_is_no_longer_plain_is_dropped_on_accepting(project):
    suite = SUITE.replace('- input: " a"', "- {options: {trim: false}, expect: {value: 1}}")
    project.write(page(OPTIONS | {"trim": "Trims the text first. Defaults to true on Linux."}), suite)
    project.conform("sync")
    project.conform("accept")
    assert project.text == suite.replace("true.\n    default: true", "true on Linux.")


def test_accepting_refuses_to_leave_an_arm_that_expects_nothing(project):
    project.write(page(OPTIONS | {"trim": "Trims the text first. Defaults to true on Linux."}), SUITE)
    project.conform("sync")
    marked, result = project.text, project.conform("accept")
    assert (result.exit_code, project.text) == (2, marked)
    assert "the claim `trim-2` (this arm expects nothing)" in result.stderr


def test_docs_at_a_url_are_fetched_and_a_missing_page_is_an_error(project):
    handler = partial(SimpleHTTPRequestHandler, directory=project.folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            suite = SUITE.replace("../api.md", f"http://127.0.0.1:{server.server_port}/api.md")
            project.write(page(REWORDED), suite)
            assert project.conform("sync", "--check").exit_code == 1
            project.docs.unlink()
            result = project.conform("sync")
        finally:
            server.shutdown()
    assert (result.exit_code, project.text, "404" in result.stderr) == (2, suite, True)


@pytest.mark.parametrize("docs", [None, "", "# Not found\n\nThis page has moved.\n"])
def test_a_missing_or_empty_source_is_an_error_that_spares_other_suites(project, docs):
    project.write(docs or "", SUITE)
    if docs is None:
        project.docs.unlink()
    (project.folder / "other.md").write_text(page(REWORDED))
    (project.file.parent / "z.yaml").write_text(SUITE.replace("api.md", "other.md"))
    result = project.conform("sync")
    assert (result.exit_code, project.text) == (2, SUITE)
    assert "claims/pad.yaml: ../api.md" in result.stderr
    assert "reworded:" in (project.file.parent / "z.yaml").read_text()


def test_a_claim_that_borrows_its_arms_is_synced_and_keeps_them(project):
    borrower = re.sub(r"    (arms:|  - \{|- input).*\n", "", SUITE) + "arms_from: ../lender.yaml\n"
    (project.folder / "lender.yaml").write_text(SUITE)
    project.write(page(REWORDED), borrower)
    project.conform("sync")
    project.conform("accept")
    assert (project.claims["mine"].says, len(project.claims["mine"].arms)) == (REWORDED["left"], 1)
    assert (project.folder / "lender.yaml").read_text() == SUITE


def test_package_docs_come_from_the_first_target_or_the_given_one(project):
    for name, options in (("pad", OPTIONS), ("next", REWORDED)):
        (folder := project.folder / name).mkdir()
        (folder / "package.json").write_text('{"name": "pad", "version": "1.0.0"}')
        (folder / "README.md").write_text(page(options))
    project.write("", SUITE.replace("../api.md", "package:README.md").replace("./pad", "../pad, npm:../next"))
    assert project.conform("sync", "--check").exit_code == 0
    result = project.conform("sync", "--check", "--target", "npm:./next")
    assert (result.exit_code, "Run: conform sync --target npm:./next" in result.stdout) == (1, True)


SENTENCES = [
    *("Pads on the left side, à gauche.", "Pads on the right side, à gauche.", "Pads on the left."),
    *("Trims the text first.", "Trims the text last.", "Defaults to true.", "Defaults to 3.", "No: #1, [a]."),
]
descriptions = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join)
sections = st.dictionaries(st.sampled_from(["left", "trim", "fill"]), descriptions, min_size=1)
pages = st.dictionaries(st.sampled_from(["pad", "wrap"]), sections, min_size=1).map(
    lambda owners: "".join(page(options, owner) for owner, options in owners.items())
)
MARKS = r"\n    (reworded|removed|line|anchor): .*|, removed: true|, reworded: (\"[^\"]*\"|[^}]*)"


@settings(max_examples=100)
@given(st.lists(pages, min_size=1, max_size=3))
def test_sync_is_idempotent_loses_no_arm_and_keeps_all_other_bytes(tmp_path_factory, history):
    project = Project(tmp_path_factory.mktemp("sync"))
    project.write("", SUITE)
    arms = {name: claim.arms for name, claim in project.claims.items()}
    for docs in history:
        before = project.text
        project.write(docs)
        assert project.conform("sync").exit_code == 0
        once = project.text
        project.conform("sync")
        assert project.text == once
        assert re.sub(MARKS, "", once).startswith(re.sub(MARKS, "", before))
    assert project.conform("accept").exit_code == 0
    assert project.conform("sync", "--check").exit_code == 0
    assert arms.items() <= {name: claim.arms for name, claim in project.claims.items()}.items()


def test_a_killed_or_doubled_sync_leaves_the_old_file_or_the_new(project):
    project.write(page(REWORDED | {f"o{n}": f"Does thing {n}." for n in range(200)}), SUITE)

    def start():
        command = [sys.executable, "-m", "conform", "sync"]
        return subprocess.Popen(command, cwd=project.folder, stdout=subprocess.DEVNULL)

    began = time.monotonic()
    assert start().wait() == 0
    took, synced = time.monotonic() - began, project.text
    chance = random.Random(1)
    for _ in range(5):
        project.file.write_bytes(SUITE.encode())
        process = start()
        time.sleep(took * chance.uniform(0.6, 1))
        process.kill()
        process.wait()
        assert project.text in (SUITE, synced)
    project.file.write_bytes(SUITE.encode())
    assert 0 in [process.wait() for process in (start(), start())]
    assert project.text == synced != SUITE


def test_a_check_asks_only_for_the_steps_that_are_left(project):
    project.write(page(REWORDED), SUITE)
    assert "Run: conform sync" in project.conform("sync", "--check").stdout
    project.conform("sync")
    advice = project.conform("sync", "--check").stdout
    assert "conform accept" in advice
    assert "conform sync" not in advice
