import pytest

from conform.claims.format import ClaimSpec
from conform.drift.check import GONE, check_claims
from conform.scrape import read_docs
from conform.scrape.model import Drift
from tests.drift.project import page

LOW, HIGH = "The smallest width is 1 column.", "The largest width is 80 columns."


@pytest.fixture
def check(project):
    def checked(docs, *claims):
        project.write(docs)
        found = check_claims(claims, read_docs("api.md", base=project.folder))
        drifts = {name: place.now for name, place in found.found.items() if isinstance(place, Drift)}
        return drifts, [sentence for _, sentence in found.unclaimed]

    return checked


def claim(name, says, **more):
    return ClaimSpec(name, "width", says, **more)


def test_sentences_that_no_claim_quotes_are_listed(check):
    assert check(page({"width": f"{LOW} {HIGH}", "min": LOW}), claim("a", LOW)) == ({}, [HIGH, LOW])


def test_a_claim_may_quote_several_sentences(check):
    assert check(page({"width": f"{LOW} {HIGH}"}), claim("a", f"{LOW} {HIGH}")) == ({}, [])


def test_a_sentence_inside_a_claimed_one_is_still_unclaimed(check):
    docs = page({"width": "Deprecated in favour of size. Deprecated."})
    assert check(docs, claim("a", "Deprecated in favour of size.")) == ({}, ["Deprecated."])


def test_a_new_wording_is_not_unclaimed_and_serves_each_claim_that_quoted_the_old(check):
    now = LOW.replace("1", "2")
    assert check(page({"width": now}), claim("a", LOW), claim("b", LOW)) == ({"a": now, "b": now}, [])


def test_a_removed_sentence_is_not_reworded_into_its_neighbour(check):
    claims = claim("a", LOW), claim("b", HIGH)
    assert check(page({"width": LOW}), *claims) == ({"b": None}, [])
    now = LOW.replace("1", "2")
    assert check(page({"width": now}), *claims) == ({"a": now, "b": None}, [])


def test_an_option_that_one_owner_lost_does_not_stand_on_anothers_sentence(check):
    claims = claim("a", LOW, owner="pad"), claim("b", LOW, owner="wrap")
    assert check(page({"width": LOW}) + page({"width": LOW}, "wrap"), *claims) == ({}, [])
    assert check(page({"width": LOW}), *claims) == ({"b": None}, [])


def test_a_renamed_owner_keeps_its_claims(check):
    assert check(page({"width": LOW}, "padStart"), claim("a", LOW, owner="pad")) == ({}, [])


def test_a_retired_claim_leaves_a_like_sentence_to_a_new_claim(check):
    assert check(page({"width": HIGH}), claim("a", LOW, skip=GONE)) == ({"a": None}, [HIGH])
