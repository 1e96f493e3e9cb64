from itertools import product
from typing import get_args

import pytest
from msgspec.structs import asdict

from conform.results.diff import compare
from conform.results.model import Column, Verdict
from tests.report.documents import cell, column, document, everything


def headings(old, new):
    return {name: len(changes) for name, changes in asdict(compare(old, new)).items() if changes}


def test_equal_documents_have_no_changes():
    assert not compare(everything(), everything()).changed


@pytest.mark.parametrize(("old", "new"), list(product(get_args(Verdict), repeat=2)))
def test_only_pass_and_fail_make_a_regression_or_a_mend(old, new):
    diff = compare(document(cell(verdict=old)), document(cell(verdict=new)))
    assert bool(diff.newly_false) == diff.status == ((old, new) == ("pass", "fail"))
    assert bool(diff.mended) == ((old, new) == ("fail", "pass"))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (cell(verdict="fail"), cell(verdict="error"), {"unchecked": 1}),
        (cell(), cell(verdict="skipped"), {"unchecked": 1}),
        (cell(verdict="error"), cell(verdict="fail"), {"checked": 1}),
        (cell(), cell(verdict="stale", now="Other."), {"reworded": 1}),
        (cell(verdict="stale", now="One."), cell(verdict="stale", now="Two."), {"reworded": 1}),
        (cell(verdict="fail"), cell(says="Other."), {"mended": 1, "reworded": 1}),
        (cell("a", "fail"), cell("b", "fail"), {"added": 1, "removed": 1}),
        (cell(), cell(verdict="fail", target="npm:pad@1.1.0"), {"newly_false": 1}),
        (cell(), cell(verdict="fail", target="npm:pad@0.9.0"), {"newly_false": 1}),
        (cell(), cell(verdict="fail", target="npm:other@1.0.0"), {"added": 1, "removed": 1}),
    ],
)
def test_each_change_has_its_heading(old, new, expected):
    assert headings(document(old), document(new)) == expected


def test_a_new_release_follows_the_newest_old_one():
    old = [cell(verdict="fail", target="npm:pad@1.9.0"), cell(target="npm:pad@1.10.0")]
    (change,) = compare(
        document(*old), document(*old, cell(verdict="fail", target="npm:pad@1.11.0"))
    ).newly_false
    assert (change.old.target, change.new.target) == ("npm:pad@1.10.0", "npm:pad@1.11.0")


def test_an_older_release_that_joins_the_matrix_is_no_regression():
    assert headings(document(cell()), document(cell(), cell(verdict="fail", target="npm:pad@0.1.0"))) == {
        "added": 1
    }


def test_a_target_that_would_not_install_is_matched_by_what_was_requested():
    old = document(cell(), columns=[column("npm:pad@1.0.0", requested="npm:pad")])
    new = document(cell(verdict="error", target="npm:pad"), columns=[Column("npm:pad", "npm:pad")])
    assert headings(old, new) == {"unchecked": 1}
    assert headings(new, old) == {"checked": 1}
