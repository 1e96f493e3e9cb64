"""Which claim borrows which arms, and under which names."""

import pytest

from conform.claims.load import load_suite
from conform.errors import ConformError
from tests.support import arm, claim


@pytest.fixture
def borrowed(project):
    """The options of each borrower's arms, by its id."""

    def load(lenders, borrowers):
        project.suite("npm:a", {"module": "a"}, lenders)
        path = project.suite("npm:a", {"module": "a"}, borrowers, name="other", arms_from="suite.yaml")
        return {each.spec.id: [its.options for its in each.spec.arms] for each in load_suite(path).claims}

    return load


def lending(*options):
    return [claim(option, arm({option: option}, None, 1)) for option in options]


def test_equal_ids_pair_before_those_that_are_only_alike(borrowed):
    assert borrowed(lending("fileName", "filename"), [claim("file_name"), claim("filename")]) == {
        "file_name": [{"file_name": "fileName"}],
        "filename": [{"filename": "filename"}],
    }
    assert borrowed(lending("x"), [claim("x"), claim("X")]) == {"x": [{"x": "x"}], "X": []}


@pytest.mark.parametrize(("lenders", "borrowers"), [(["aB", "ab"], ["a_b"]), (["aB"], ["ab", "a_b"])])
def test_a_match_that_could_go_two_ways_is_refused(borrowed, lenders, borrowers):
    with pytest.raises(ConformError, match=r"other\.yaml:\d+: `a_b` could borrow the arms of `aB`"):
        borrowed(lending(*lenders), list(map(claim, borrowers)))


def test_an_option_of_two_owners_is_spelled_as_each_owner_spells_it(borrowed):
    lenders = [
        claim("wait", arm({"wait": 1}, None, 1), id="get", owner="get"),
        claim("tries", arm({"tries": 2, "wait": 1}, None, 1), owner="get"),
        claim("wait", arm({"wait": 3}, None, 1), id="put", owner="put"),
    ]
    assert borrowed(lenders, [claim("wait_ms", id="get"), claim("tries"), claim("wait", id="put")]) == {
        "get": [{"wait_ms": 1}],
        "tries": [{"tries": 2, "wait_ms": 1}],
        "put": [{"wait": 3}],
    }
