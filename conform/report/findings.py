"""What searches turned up, and what they covered."""

from collections.abc import Iterable

from conform.report import evidence, wording
from conform.report.blocks import Block, Calls, Code, Fact, Paragraph, Quote, Section, fact, prose
from conform.results.model import Finding, Results, Search

_LEADS = "A search saw these and could not prove that the docs are wrong. Read each before you report it."


def sections(results: Results) -> list[Section]:
    proven = tuple(section(finding) for finding in results.findings if finding.proven)
    leads = tuple(section(finding) for finding in results.findings if not finding.proven)
    found = []
    if proven:
        found.append(Section(("Proven findings",), proven))
    if leads:
        found.append(Section(("Leads",), (Paragraph((_LEADS,)), *leads)))
    return found


def searches(made: Iterable[Search]) -> list[Section]:
    told = tuple(map(_search, made))
    return [Section(("Searches",), told)] if told else []


def with_broken_searches(results: Results) -> list[Section]:
    """For a format whose "Not measured" tells what the other searches covered."""
    return [*searches(each for each in results.searches if each.error), *sections(results)]


def section(finding: Finding) -> Section:
    passed = {name for sighting in finding.witness for name in sighting.call.options}
    blocks: list[Block] = [
        Quote(each.says, wording.place(each.place))
        for index, each in enumerate(finding.sentences)
        # A lead may gather many options, of which its witness shows two.
        if finding.proven or not index or each.option.partition(".")[0] in passed
    ]
    if summary := finding.summary or (wording.KINDS[finding.kind] if finding.proven else ""):
        blocks.append(Paragraph(prose(summary)))
    seen_on = dict.fromkeys(sighting.target for sighting in finding.witness)
    if targets := finding.targets or tuple(seen_on):
        blocks.append(Fact("on", tuple((Code(target),) for target in targets)))
    calls = tuple(
        (sighting.target if len(seen_on) > 1 else "against" if index else "witness", sighting.call)
        for index, sighting in enumerate(finding.witness)
    )
    if calls:
        blocks.append(Calls(calls))
    blocks += fact("evidence", "\n".join(finding.evidence))
    blocks += evidence.mentions(finding.mentions)
    if finding.id:
        blocks.append(Fact("id", ((Code(finding.id),),)))
    standing = f"{finding.kind} (proven)" if finding.proven else f"possibly {finding.kind} (lead)"
    title = (Code(" + ".join(finding.options) or "no options"), f": {standing}")
    return Section(title, tuple(blocks), "fail" if finding.proven else "inconclusive")


def _search(search: Search) -> Section:
    blocks = [
        Fact("on", ((Code(search.target),),)),
        *fact("covered", search.covered),
        *fact("calls", f"{search.calls:,}" if search.calls else None),
        *fact("error", search.error),
        *fact("not reached", "\n".join(search.unreached)),
    ]
    title = (Code(search.suite), ", probe ", Code(search.probe))
    return Section(title, tuple(blocks), "error" if search.error else "")
