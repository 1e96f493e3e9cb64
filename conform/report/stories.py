"""What stands under a matrix: each cell that needs telling, told once for all the targets that share it."""

import re
import shlex
from collections import defaultdict

import msgspec

from conform.report import evidence, tally, wording
from conform.report.blocks import Block, Code, Fact, Items, Line, Paragraph, Section, fact, prose
from conform.report.grid import Grid
from conform.results.model import Result, Results

_FEW_SENTENCES = 5
_NAMED = re.compile(r"`[^`\n]*`")


def setting(grid: Grid, *, numbered: bool = False) -> list[Block]:
    """The docs and the targets that a matrix compares. Several targets each get a count of their verdicts."""
    sources = wording.docs(suite for suite in grid.suites if suite.source)
    distinct = len({each.column.target for each in grid.headings}) == len(grid.headings)
    facts: dict[str, list[Line]] = {"docs": list(sources), "on": []}
    for index, each in enumerate(grid.headings):
        name: Line = (Code(each.column.target), "" if distinct else f" in {each.suite.name}")
        counts = f": {tally.verdicts(filter(None, (row.cells[index] for row in grid.rows)))}"
        facts["on"].append((f"[{index + 1}] " * numbered, *name, counts * bool(grid.headings[1:])))
    if runtimes := wording.names(filter(None, (each.column.runtime for each in grid.headings))):
        facts["runtime"] = [(runtimes,)]
    return [Fact(label, tuple(lines)) for label, lines in facts.items() if lines]


def stories(grid: Grid, *, verbose: bool = False) -> list[Section]:
    """Worst first. With `verbose`, every cell that has arms is told, with all of them."""
    alike: dict[object, list[Result]] = defaultdict(list)
    for index, row in enumerate(grid.rows):
        for heading, cell in zip(grid.headings, row.cells, strict=True):
            if cell is None:
                continue
            if verbose and cell.arms:
                alike[index, cell.suite, cell.target].append(cell)
            elif cell.verdict == "skipped":
                alike[cell.verdict, cell.reason].append(cell)
            elif cell.verdict == "error":
                # A failed install or import is much the same error in every row and on every release.
                pattern = _NAMED.sub("", cell.reason or "").replace(heading.column.version, "")
                alike[cell.verdict, pattern].append(cell)
            elif cell.status or cell.verdict == "fail":
                grounds = msgspec.json.encode(evidence.grounds(cell))
                alike[index, cell.claim, cell.verdict, grounds].append(cell)
    told = [_story(cells, verbose) for cells in alike.values()]
    return sorted(told, key=lambda section: wording.TONES.index(section.tone))


def _story(cells: list[Result], verbose: bool) -> Section:
    first = cells[0]
    claims = list(dict.fromkeys(cell.claim for cell in cells))
    on = Fact("on", tuple((Code(target),) for target in dict.fromkeys(cell.target for cell in cells)))
    blocks: list[Block]
    if len(claims) > 1 or any(cell.reason != first.reason for cell in cells):
        title: Line = (f"{wording.count(len(claims), 'claim')}: {first.verdict}",)
        blocks = [on, Fact("claims", ((wording.names(claims),),)), *fact("reason", first.reason)]
        named = [name for cell in cells for name in _NAMED.findall(cell.reason or "")]
        blocks += fact("likewise", wording.names(each for each in named if each not in (first.reason or "")))
        return Section(title, tuple(blocks), first.verdict)
    quote, *grounds = evidence.grounds(first, observed=verbose)
    blocks = [quote, on, *grounds]
    if any(cell.mentions != first.mentions for cell in cells):
        blocks += evidence.mentions(first.mentions, of=first.target)
    else:
        blocks += evidence.mentions(first.mentions, quoted=verbose)
    deciding = evidence.deciding_arm(first)
    for arm in first.arms if verbose else ():
        if arm is not deciding:
            blocks += evidence.arm_blocks(arm, observed=True)
    return Section((Code(first.claim), f": {wording.verdict(first)}"), tuple(blocks), wording.tone(first))


def target_notes(results: Results, *, whole: bool = False) -> list[Section]:
    """What it took to install each target, and its refused connections. Unless `whole`, no error again."""
    told = (
        "" if whole else "\n".join({cell.reason or "" for cell in results.results if cell.verdict == "error"})
    )
    notes: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for suite in results.suites:
        for column in suite.columns:
            for note in column.notes:
                if note not in told:
                    notes["Install notes", note][column.target] = None
            if column.blocked:
                notes["Blocked connections", wording.names(column.blocked)][column.target] = None
    lines: dict[str, list[Line]] = defaultdict(list)
    for (title, note), targets in notes.items():
        lines[title].append((Code(wording.names(targets)), ": ", *prose(note)))
    return [Section((title,), (Items(tuple(found)),)) for title, found in lines.items()]


def unclaimed(results: Results, *, verbose: bool) -> list[Section]:
    """Many of them would bury the verdicts, so only their options are named unless `verbose`."""
    found = []
    for suite in results.suites:
        if not (sentences := tally.unclaimed(suite)):
            continue
        listed: Block = Paragraph((f"About {wording.names(each.option for each in sentences)}.",))
        if verbose or len(sentences) <= _FEW_SENTENCES:
            listed = Items(
                tuple((Code(e.option), f": “{e.says}” ", *wording.place(e.place)) for e in sentences)
            )
        sync = Code(shlex.join(["conform", "sync", suite.file]), ticked=True)
        remedy = Paragraph((sync, " adds them." if sentences[1:] else " adds it."))
        title = f"{wording.count(len(sentences), 'sentence')} with no claim in {suite.name}"
        found.append(Section((title,), (listed, remedy) if suite.file else (listed,)))
    return found
