"""The report in a terminal."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence

from conform.report import changes, findings, stories, tally, wording
from conform.report.grid import Grid, grids
from conform.report.plaintext import GAP, Pen, cells, cut, pad
from conform.results.diff import Diff, compare
from conform.results.model import Result, Results
from conform.values import printable

_NAME_WIDTH = 56  # an id that is cut cannot be given to --claim
_LEAST_NAME_WIDTH = 18
_LEAST_SENTENCE_WIDTH = 24
_MARK_WIDTH = 5
# For a matrix too wide for whole verdicts: each tone's mark, and its meaning unless that is plain.
_MARKS = {
    "error": ("ERROR", ""),
    "fail": ("FAIL", ""),
    "outdated": ("pass!", "passes and is still marked known"),
    "stale": ("stale", ""),
    "inconclusive": ("?", "inconclusive"),
    "known": ("fail*", "a known failure"),
    "untested": ("-", "untested"),
    "skipped": ("skip", ""),
    "pass": ("pass", ""),
}


def screen() -> Pen:
    """The width and colour that suit standard output."""
    if not sys.stdout.isatty():
        return Pen(80)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Pen(min(shutil.get_terminal_size().columns, 140), not plain)


def render_diff(diff: Diff, pen: Pen) -> str:
    return "\n".join(pen.draw(changes.blocks(diff))).lstrip("\n") + "\n"


def render(
    results: Results,
    *,
    verbose: bool = False,
    width: int = 80,
    colour: bool = False,
    previous: Results | None = None,
) -> str:
    """The whole report, ending in a newline."""
    pen = Pen(max(width, 50), colour)
    lines: list[str] = []
    if previous:
        lines += pen.draw([changes.section(compare(previous, results))])
    for grid in grids(results):
        lines += ["", *pen.text(grid.title, "strong"), *_matrix(grid, pen)]
        lines += pen.draw(stories.stories(grid, verbose=verbose))
    lines += pen.draw(
        [
            *findings.sections(results),
            *findings.searches(results.searches),
            *stories.unclaimed(results, verbose=verbose),
            *stories.target_notes(results),
        ]
    )
    lines += ["", *pen.text(tally.summary(results), "strong")]
    return "\n".join(lines[1:]) + "\n"


def _matrix(grid: Grid, pen: Pen) -> Iterator[str]:
    """Whole verdicts under the targets' names if they fit, or else marks under numbers."""
    room = pen.width - len(GAP)
    name_width = min(
        _NAME_WIDTH, max(len("claim"), *(cells(printable(row.first.claim)) for row in grid.rows))
    )
    labels = [printable(heading.label) for heading in grid.headings]
    texts = [[wording.verdict(cell) if cell else "" for cell in row.cells] for row in grid.rows]
    widths = [max(cells(label), *map(len, column)) for label, *column in zip(labels, *texts, strict=True)]
    spare = room - sum(widths) - len(GAP) * len(widths)
    whole = spare >= min(name_width, _LEAST_NAME_WIDTH)
    yield from pen.draw(stories.setting(grid, numbered=not whole), GAP)
    yield ""
    if whole:
        yield from _table(grid, pen, min(name_width, spare), range(len(labels)), labels, texts, GAP)
    else:
        yield from _marks(grid, pen, name_width)


def _marks(grid: Grid, pen: Pen, name_width: int) -> Iterator[str]:
    room, total = pen.width - len(GAP), len(grid.headings)
    at_once = min(total, (room - min(name_width, _LEAST_NAME_WIDTH)) // (_MARK_WIDTH + 1))
    name_width = min(name_width, room - at_once * (_MARK_WIDTH + 1))
    numbers = [f"[{index + 1}]" for index in range(total)]
    marks = [[_MARKS[wording.tone(cell)][0] if cell else "" for cell in row.cells] for row in grid.rows]
    for start in range(0, total, at_once):
        if start:
            yield ""
        yield from _table(grid, pen, name_width, range(total)[start : start + at_once], numbers, marks, " ")
    used = {mark for row in marks for mark in row}
    if key := [f"{mark} = {meaning}" for mark, meaning in _MARKS.values() if meaning and mark in used]:
        yield from pen.text("; ".join(key), "quiet", GAP)


def _table(
    grid: Grid,
    pen: Pen,
    name_width: int,
    shown: range,
    labels: list[str],
    texts: Sequence[list[str]],
    gap: str,
) -> Iterator[str]:
    widths = {index: max(cells(labels[index]), *(len(row[index]) for row in texts)) for index in shown}
    spare = pen.width - len(GAP) - name_width - sum(widths.values()) - len(gap) * (len(shown) + 1)
    beside = spare >= _LEAST_SENTENCE_WIDTH
    header = [pad("claim", name_width), *(pad(labels[index], widths[index]) for index in shown)]
    yield GAP + pen.paint(gap.join(header + ["sentence"] * beside).rstrip(), "quiet")
    for row, verdicts in zip(grid.rows, texts, strict=True):
        parts = [pad(cut(row.first.claim, name_width), name_width)]
        parts += [_cell(pen, row.cells[index], verdicts[index], widths[index]) for index in shown]
        if beside:
            parts.append(cut(row.first.says, spare))
        yield GAP + gap.join(parts).rstrip()
        if not beside and shown.start == 0:
            yield 2 * GAP + pen.paint(cut(row.first.says, pen.width - 2 * len(GAP)), "quiet")


def _cell(pen: Pen, result: Result | None, text: str, width: int) -> str:
    return pen.paint(text, wording.tone(result) if result else "") + " " * (width - len(text))
