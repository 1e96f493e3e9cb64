"""An audit in a terminal: proven findings in full, a line for each lead, and what was not reached."""

from conform.report import findings, stories, tally, wording
from conform.report.blocks import Block, Code, Items, Line, Paragraph, Section, prose
from conform.report.plaintext import Pen
from conform.results.model import Finding, Results


def briefly(results: Results, pen: Pen) -> str:
    proven = tuple(findings.section(each) for each in results.findings if each.proven)
    leads = tuple(_lead(each) for each in results.findings if not each.proven)
    whole = results.searches[-1]
    blocks: list[Block] = []
    if proven:
        blocks.append(Section(("Proven findings",), proven))
    if leads:
        about = Paragraph(("These do not prove that the docs are wrong. -v prints their witnesses.",))
        blocks.append(Section(("Leads",), (about, Items(leads))))
    if whole.unreached:
        blocks.append(Section(("Not reached",), (Items(tuple(map(prose, whole.unreached))),)))
    counts = f"{wording.count(len(proven), 'proven finding')}, {wording.count(len(leads), 'lead')}"
    checks = f" Derived checks: {tally.verdicts(results.results)}." if results.results else ""
    lines = [
        *pen.draw([*blocks, *stories.target_notes(results)]),
        "",
        *pen.text(f"{whole.target}: {counts}", "strong"),
        *pen.text(f"Covered {whole.covered}.{checks}"),
    ]
    return "\n".join(lines).lstrip("\n")


def _lead(finding: Finding) -> Line:
    place = wording.place(finding.sentences[0].place) if finding.sentences else ()
    return (Code(finding.id), ": ", *prose(finding.summary), *((" ", *place) if place else ()))
