"""The report as Markdown, for a repository, a job summary or an issue."""

from collections.abc import Iterable, Iterator

from conform.report import changes, findings, markup, stories, tally, unmeasured, wording
from conform.report.blocks import (
    Block,
    Calls,
    Code,
    Comparisons,
    Fact,
    Items,
    Line,
    Link,
    Paragraph,
    Quote,
    Section,
)
from conform.report.evidence import call_facts
from conform.report.grid import Grid, Row, grids
from conform.results.diff import compare
from conform.results.model import Result, Results
from conform.values import is_url

# The report is made of pieces, and can be cut after any of them. One that opens a block starts with this.
_BREAK = "\n\n"
_CHANGES_WHEN_SHORT = 25


def render(
    results: Results,
    *,
    previous: Results | None = None,
    limit: int | None = None,
    full_report: str | None = None,
) -> str:
    """At most `limit` bytes of UTF-8. `full_report` is the address or name to point to if it is shortened."""
    if limit is None:
        return "".join(_pieces(results, previous, worst_first=False)) + "\n"
    whole = _within(_pieces(results, previous, worst_first=False), limit - 1)
    if whole[-1] is not None:
        return "".join(filter(None, whole)) + "\n"
    pointer = f"{_BREAK}**Shortened to fit.** The rest is in {_pointer(full_report)}.\n"
    if (room := limit - len(pointer.encode())) < 0:
        return ""
    kept = list(filter(None, _within(_pieces(results, previous, worst_first=True), room)))
    while kept and kept[-1].startswith(f"{_BREAK}#"):
        kept.pop()
    return ("".join(kept) + pointer).lstrip()


def _within(pieces: Iterable[str], room: int) -> list[str | None]:
    """The pieces that fit, and then None if there were more."""
    kept: list[str | None] = []
    for piece in pieces:
        if (room := room - len(piece.encode())) < 0:
            return [*kept, None]
        kept.append(piece)
    return kept


def _pointer(full_report: str | None) -> str:
    if full_report and is_url(full_report):
        return markup.link("the full report", full_report)
    return f"the full report, {markup.code(full_report or 'index.html')}"


def _pieces(results: Results, previous: Results | None, *, worst_first: bool) -> Iterator[str]:
    """With `worst_first`, rows that need no telling come last, where a cut loses least."""
    yield f"# {wording.TITLE}{_BREAK}**{markup.text(tally.summary(results))}**"
    if previous:
        most = _CHANGES_WHEN_SHORT if worst_first else None
        yield from draw([changes.section(compare(previous, results), most)], 2)
    later = []
    for grid in sorted(grids(results), key=lambda grid: grid.rank if worst_first else 0):
        rows = grid.rows
        if worst_first:
            later.append((grid, [row for row in rows if not _telling(row)]))
            rows = tuple(sorted(filter(_telling, rows), key=lambda row: row.rank))
        if rows:
            yield from _matrix(grid, rows, grid.title)
            yield from draw(stories.stories(grid), 3)
    yield from draw([*findings.with_broken_searches(results), *stories.target_notes(results)], 2)
    for grid, quiet in later:
        if quiet:
            yield from _matrix(grid, quiet, f"{grid.title}: nothing unexpected")
    yield from draw([Section(("Not measured",), tuple(unmeasured.blocks(results)))], 2)


def _telling(row: Row) -> bool:
    return any(cell.status or cell.verdict == "fail" for cell in row.results)


def _matrix(grid: Grid, rows: Iterable[Row], title: str) -> Iterator[str]:
    yield f"{_BREAK}## {markup.text(title)}"
    yield from draw(stories.setting(grid), 3)
    head = markup.table(["Claim", "Sentence", *(markup.code(each.label) for each in grid.headings)], [])
    for number, row in enumerate(rows):
        first = row.first
        url = first.place.url if first.place else None
        name = markup.code(first.claim)
        cells = [markup.linked(name, url), markup.text(first.says), *map(_verdict, row.cells)]
        yield f"{'' if number else _BREAK + head}\n{markup.row(cells)}"


def _verdict(result: Result | None) -> str:
    if result is None:
        return ""
    text = wording.verdict(result)
    return f"**{text}**" if result.status or result.verdict == "fail" else text


def _inline(line: Line) -> str:
    return markup.join(
        markup.code(span.text)
        if isinstance(span, Code)
        else markup.link(span.text, span.url)
        if isinstance(span, Link)
        else markup.text(span)
        for span in line
    ).strip()


def draw(blocks: Iterable[Block], level: int) -> Iterator[str]:
    start = _BREAK  # facts that follow each other are one list
    for block in blocks:
        match block:
            case Section():
                yield f"{_BREAK}{'#' * level} {_inline(block.title)}"
                yield from draw(block.blocks, level + 1)
            case Paragraph():
                yield _BREAK + _inline(block.line)
            case Quote():
                source = f"\n>\n> — {_inline(block.source)}" if block.source else ""
                yield f"{_BREAK}> {markup.text(block.text)}{source}"
            case Items():
                yield from (
                    f"{chr(10) if n else _BREAK}- {_inline(line)}" for n, line in enumerate(block.lines)
                )
            case Fact() | Calls():
                for each in call_facts(block) if isinstance(block, Calls) else [block]:
                    yield from _fact(each, start)
                    start = "\n"
                continue
            case Comparisons():
                yield _BREAK + _comparisons(block)
        start = _BREAK


def _fact(fact: Fact, start: str) -> Iterator[str]:
    lead = f"{start}- **{markup.text(fact.label.strip())}:**"
    if len(fact.lines) == 1:
        yield f"{lead} {_inline(fact.lines[0])}"
        return
    for line in fact.lines:
        yield f"{lead}\n  - {_inline(line)}"
        lead = ""


def _comparisons(block: Comparisons) -> str:
    return markup.table(
        ["Observable", "Documented", "Observed", "Control", "Outcome"],
        (
            [
                *map(markup.code, (row.observable, row.documented, row.observed, row.control)),
                "met" if row.met else "**missed**",
            ]
            for row in block.rows
        ),
    )
