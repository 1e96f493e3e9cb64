from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from conform.github.annotations import Checkout, annotations
from conform.github.commands import Annotation, set_outputs
from conform.github.outcome import Outcome
from conform.results.model import Place
from tests.github.runner import commands_in
from tests.report.documents import cell, document

HERE = Checkout(Path("/work-space"), Path("/work-space"))


def marked(*cells, checkout=HERE):
    return annotations(Outcome(document(*cells)), checkout)


@given(st.lists(st.sampled_from([*"\r\n%:, \x1b\x85😀", "::", "::error::", "##[error]", "%0A"])).map("".join))
@example("😀" * 9000)
def test_any_text_makes_one_command_of_one_line(text):
    line = str(Annotation("warning", f"t{text}", text, f"f{text}", 3))
    ((level, properties, message),) = commands_in(line)
    assert line.isprintable() and level == "warning"
    assert properties.keys() == {"file", "line", "title"}
    assert len(message.encode("utf-16-le")) <= 2 * 4096


def test_escapes_are_undone_by_the_runner():
    (command,) = commands_in(str(Annotation("error", "a: b, c", "100%0A\nnext", "a,b.md", 1)))
    assert command == ("error", {"file": "a,b.md", "line": "1", "title": "a: b, c"}, "100%0A\nnext")


def test_an_output_cannot_begin_another(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "out"))
    set_outputs(issue_url="a\nstatus=0")
    assert (tmp_path / "out").read_text() == "issue-url=a\\nstatus=0\n"


def test_the_worst_come_first_and_the_rest_are_counted():
    stale = [cell(f"s{number}", "stale") for number in range(20)]
    errors = [cell(f"e{number}", "error", reason="It would not install.") for number in range(20)]
    failures = [cell("f", "fail", target) for target in ("npm:pad@1.0.0", "npm:pad@2.0.0")]
    *shown, rest = marked(*stale, cell("k", "fail", known="reported"), cell("p"), *failures, *errors)
    assert [each.title.split()[0] for each in shown] == ["error:", "fail", *["stale:"] * 7]
    assert "npm:pad@1.0.0, npm:pad@2.0.0" in shown[1].message
    assert (rest.level, rest.message[:7]) == ("notice", "13 more")


@pytest.mark.parametrize(
    ("verdict", "place", "expected"),
    [
        ("fail", Place("docs/a.md", 3), ("docs/a.md", 3)),
        ("fail", Place("package:README.md", 3), ("claims/pad.yaml", 7)),
        ("fail", Place("../outside.md", 3), ("claims/pad.yaml", 7)),
        ("stale", Place("docs/a.md"), ("claims/pad.yaml", 7)),
        ("inconclusive", Place("docs/a.md", 3), ("claims/pad.yaml", 7)),
    ],
)
def test_the_mark_goes_where_the_mending_is_done(verdict, place, expected):
    (mark,) = marked(cell("width", verdict, place=place))
    assert (mark.file, mark.line) == expected


def test_files_are_named_from_the_root_of_a_repository_that_was_checked_out_to_a_path(tmp_path):
    (tmp_path / "lib/.git").mkdir(parents=True)
    (mark,) = marked(cell("width", "fail"), checkout=Checkout(tmp_path, tmp_path / "lib/packages/pad"))
    assert mark.file == "packages/pad/claims/pad.yaml"


def test_nothing_to_check_is_an_error():
    (mark,) = marked(cell("width", "untested"))
    assert mark.level == "error" and "nothing to check" in mark.message
