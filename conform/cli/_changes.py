"""How `sync` and `accept` show what has changed."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from conform.drift.sync import Change
from conform.values import printable


def show_changes(path: Path, changes: list[Change], verb: str = "") -> None:
    counts = Counter(change.kind for change in changes)
    summary = ", ".join(f"{count:,} {kind}" for kind, count in sorted(counts.items()))
    lines = [f"{path}: {verb}{summary or 'up to date'}"]
    width = min(shutil.get_terminal_size().columns, 100)
    for change in changes:
        if change.kind != "moved":
            lines += _lines(change, width)
    click.echo("\n".join(map(printable, lines)))


def _lines(change: Change, width: int) -> Iterator[str]:
    yield f"  {change.kind:9}{change.claim.id}"
    label = "was:  " if change.kind in ("reworded", "removed") else "says: "
    for lead, text in ((label, change.claim.says), ("now:  ", change.now), ("", change.remark)):
        yield from textwrap.wrap(
            text or "",
            width,
            initial_indent=f"    {lead}",
            subsequent_indent=" " * (4 + len(lead)),
            break_on_hyphens=False,
        )
