"""The page's rows, and the panels of evidence that their cells open."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct

from conform.report import evidence, wording
from conform.report.blocks import Block, Calls
from conform.report.grid import Grid, Heading, Row
from conform.results.model import ArmResult, Result

# A browser stays quick with this much evidence. What is worst gets its panel first.
_BUDGET = 6_000_000
_OTHER_ARMS = 12
_ARMS_IN_A_SMALL_RUN = 3_000


class Panel(Struct, frozen=True):
    """The evidence of a row's cells that tell the same story."""

    anchor: str
    row_anchor: str
    cells: list[Result]
    blocks: list[Block]
    commands: list[str]
    other_arms: list[ArmResult]
    arms_left_out: int


class PageRow(Struct):
    row: Row
    headings: tuple[Heading, ...]
    anchor: str
    opens: dict[int, str] = {}  # the anchor of each column's panel, if it has one
    panels: list[str] = []


class Anchors:
    """Readable ids that stay the same from run to run."""

    def __init__(self) -> None:
        self._taken: dict[str, int] = defaultdict(int)

    def new(self, *parts: str) -> str:
        anchor = "--".join(re.sub(r"[^\w.-]+", "-", part, flags=re.ASCII)[:80] for part in parts)
        self._taken[anchor] += 1
        return anchor if (number := self._taken[anchor]) == 1 else f"{anchor}~{number}"


def page_rows(grids: Sequence[Grid], draw: Callable[[Panel], str]) -> list[list[PageRow]]:
    """Each grid's rows, worst first."""
    anchors = Anchors()
    tables = [
        [PageRow(row, grid.headings, anchors.new(row.first.suite, row.first.claim)) for row in grid.rows]
        for grid in grids
    ]
    rows = [row for table in tables for row in table]
    small = sum(len(cell.arms) for each in rows for cell in each.row.results) <= _ARMS_IN_A_SMALL_RUN
    room = _BUDGET
    for each in sorted(rows, key=_rank):
        if room <= 0:
            break
        for columns in _alike(each.row, small):
            panel = _panel(each, columns, anchors, small)
            each.opens.update(dict.fromkeys(columns, panel.anchor))
            each.panels.append(draw(panel))
            room -= len(each.panels[-1])
    return [sorted(table, key=_rank) for table in tables]


def _rank(each: PageRow) -> int:
    return each.row.rank


def _blocks(cell: Result, small: bool) -> list[Block]:
    """Whole observations are long, so the calls follow the rest of the grounds."""
    grounds = sorted(evidence.grounds(cell), key=lambda block: isinstance(block, Calls))
    return [*grounds, *evidence.mentions(cell.mentions, quoted=small)]


def _other_arms(cell: Result, small: bool) -> list[ArmResult]:
    deciding = evidence.deciding_arm(cell)
    others = [arm for arm in cell.arms if arm is not deciding] if small else []
    return sorted(others, key=lambda arm: arm.outcome == "met")[:_OTHER_ARMS]


def _alike(row: Row, small: bool) -> list[dict[int, Result]]:
    stories: dict[bytes, dict[int, Result]] = defaultdict(dict)
    for index, cell in enumerate(row.cells):
        if cell:
            story = (cell.claim, cell.verdict, _blocks(cell, small), _other_arms(cell, small), len(cell.arms))
            stories[msgspec.json.encode(story)][index] = cell
    return list(stories.values())


def _panel(each: PageRow, columns: dict[int, Result], anchors: Anchors, small: bool) -> Panel:
    cells = list(columns.values())
    first = cells[0]
    others = _other_arms(first, small)
    suites = [each.headings[index].suite for index in columns]
    return Panel(
        anchors.new(first.suite, first.claim, first.target),
        each.anchor,
        cells,
        _blocks(first, small),
        [
            wording.repeat_command(cell, suite)
            for cell, suite in zip(cells, suites, strict=True)
            if suite.file
        ],
        others,
        len(first.arms) - len(others) - (evidence.deciding_arm(first) is not None),
    )
