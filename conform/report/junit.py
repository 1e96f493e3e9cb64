"""The report as JUnit XML: a test suite for each column and a test case for each cell."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conform.report import evidence, findings, wording
from conform.report.blocks import Block, fact, plain
from conform.report.grid import suites_by_name
from conform.report.plaintext import Pen
from conform.results.model import Finding, Result, Results, Search, SuiteRecord
from conform.values import printable

_PEN = Pen(120)
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render(results: Results) -> str:
    """A red case is a cell that bears on the exit status, a proven finding or a search that broke."""
    records = suites_by_name(results)
    suites = defaultdict(list)
    for result in results.results:
        name = f"{result.suite} on {result.target}"
        suites[name].append(_cell(name, result, records[result.suite]))
    for finding in results.findings:
        suites["findings"].append(_finding(finding))
    for search in results.searches:
        if search.error:
            suites["searches"].append(_broken_search(search))
    root = Element("testsuites", {"name": "conform", **_counts(list(chain(*suites.values())))})
    for name, cases in suites.items():
        SubElement(root, "testsuite", {"name": printable(name), **_counts(cases)}).extend(cases)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _counts(cases: list[Element]) -> dict[str, str]:
    counts = {name: sum(case.find(tag) is not None for case in cases) for name, tag in _COUNTS.items()}
    return {name: str(number) for name, number in {"tests": len(cases), **counts}.items()}


def _cell(suite_name: str, result: Result, suite: SuiteRecord) -> Element:
    case = Element("testcase", classname=printable(suite_name), name=printable(result.claim))
    if suite.file:
        case.set("file", printable(suite.file))
    if result.claim_line is not None:
        case.set("line", str(result.claim_line))
    if wording.tone(result) != "pass":
        blocks = [*evidence.grounds(result), *evidence.mentions(result.mentions)]
        outcome = _outcome(case, ("skipped", "failure", "error")[result.status], blocks)
        outcome.set("message", printable(f"{wording.verdict(result)}: {result.says}"))
        outcome.set("type", result.kind or result.verdict)
    return case


def _finding(finding: Finding) -> Element:
    section = findings.section(finding)
    title = printable(plain(section.title))
    case = Element("testcase", classname="findings", name=printable(finding.id) or title)
    outcome = _outcome(case, "failure" if finding.proven else "skipped", section.blocks)
    outcome.attrib.update(message=title, type=finding.kind)
    return case


def _broken_search(search: Search) -> Element:
    name = f"{search.suite} on {search.target}, probe {search.probe}"
    case = Element("testcase", classname="searches", name=printable(name))
    _outcome(case, "error", fact("error", search.error)).set("message", "the search stopped")
    return case


def _outcome(case: Element, tag: str, blocks: Iterable[Block]) -> Element:
    outcome = SubElement(case, tag)
    outcome.text = "\n".join(_PEN.draw(blocks))
    return outcome
