from xml.etree import ElementTree

import pytest
from junitparser import JUnitXml

from conform.report import badge, junit
from tests.report.documents import cell, document, everything, finding


def test_a_case_is_red_when_its_cell_bears_on_the_exit_status():
    cells, findings = JUnitXml.fromstring(junit.render(everything()).encode())
    assert {case.name: [type(each).__name__ for each in case.result] for case in cells} == {
        "fill": [],
        "width": ["Failure"],
        "side": ["Skipped"],
        "tabs": ["Failure"],
        "locale": ["Error"],
        "ellipsis": ["Failure"],
        "strict": ["Failure"],
        "cache": ["Skipped"],
        "agent": ["Skipped"],
    }
    assert (cells.tests, cells.failures, cells.errors, cells.skipped) == (9, 4, 1, 3)
    assert (findings.failures, findings.skipped) == (1, 1)


def test_a_failure_carries_its_evidence():
    ((case,),) = JUnitXml.fromstring(junit.render(document(cell("width", "fail"))).encode())
    (failure,) = case.result
    assert (case.classname, failure.type) == ("pad on npm:pad@1.0.0", "inert")
    assert failure.message == "fail (inert): Sets the width."
    assert "documented  observed  control" in failure.text


@pytest.mark.parametrize(
    ("results", "title", "colour"),
    [
        (document(cell("a"), cell("b")), "2 true", "#1a7f37"),
        (document(cell("a"), cell("b", "fail")), "1 true, 1 false", "#cf222e"),
        (document(cell("a"), cell("a", "fail", "npm:pad@2", known="reported")), "1 false", "#9a6700"),
        (document(cell("a"), cell("b", "stale")), "1 true, 1 unsettled", "#9a6700"),
        (document(cell("a"), cell("b", "error")), "check failed", "#59636e"),
        (document(cell("a", "untested")), "not checked", "#59636e"),
        (document(findings=[finding(), finding(False)]), "1 found", "#cf222e"),
    ],
)
def test_the_badge_counts_sentences(results, title, colour):
    svg = badge.render(results)
    assert ElementTree.fromstring(svg)[0].text == f"docs: {title}"
    assert colour in svg
