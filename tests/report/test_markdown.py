import pytest

from conform.report.markdown import render
from tests.report.documents import arm, cell, document, everything, large, seen


def test_it_leads_with_what_changed():
    output = render(document(cell("width", "fail")), previous=document(cell("width")))
    assert output.index("Newly false") < output.index("| Claim |")
    assert "What changed" not in render(document(cell("width", "fail")))


def test_it_says_when_nothing_changed():
    assert "No verdict or sentence has changed." in render(everything(), previous=everything())


def test_a_report_that_just_fits_is_whole():
    whole = render(everything())
    assert render(everything(), limit=len(whole.encode())) == whole
    assert "Shortened" in render(everything(), limit=len(whole.encode()) - 1)


@pytest.mark.parametrize("limit", range(0, 4000, 173))
def test_it_is_cut_at_whole_lines_within_the_limit(limit):
    output = render(everything(), limit=limit, full_report="https://example.org/full")
    assert len(output.encode()) <= limit
    if limit:
        *kept, pointer = output.splitlines()
        assert "[the full report](https://example.org/full)" in pointer
        assert set(kept) <= set(render(everything()).splitlines())


def test_a_shortened_report_keeps_failures_and_their_evidence_before_passes():
    results = document(
        *large(1500, 1).results[1:7], *(cell(f"p{n}") for n in range(1500)), cell("last", "fail")
    )
    output = render(results, limit=65536)
    assert "Shortened" in output
    assert output.index("### `last`: fail (inert)") < output.index("`p0`")


def test_not_measured_names_each_limit():
    section = render(everything()).partition("## Not measured")[2]
    for part in (
        "Sets the cache.",
        "needs the network",
        "Trims the text",
        "but 1.0.0",
        "port but `npm:pad`",
        "pad.cjs",
        "9 options",
    ):
        assert part in section


def test_a_pass_on_the_default_alone_does_not_vouch_for_the_sentence():
    default = arm(observed="  ab", contrast=seen({"width": 9}, "ab"))
    output = render(document(cell("width", arms=(default,)), cell("fill")))
    assert "**default only:** `width` in pad: the documented default was checked" in output


def test_punctuation_stays_outside_a_name_that_is_set_as_code():
    assert "Needs (`@scope/a`), `b@1.2`." in render(document(cell(says="Needs (@scope/a), b@1.2.")))


def test_many_changes_and_an_earlier_suite_do_not_crowd_out_a_new_failure():
    known = [cell(f"k{n}", "fail", suite="a", known="reported") for n in range(300)]
    output = render(document(*known, cell("last", "fail", suite="z")), previous=document(), limit=20_000)
    assert "Added (301)" in output
    assert "### `last`: fail (inert)" in output
