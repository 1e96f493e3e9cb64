"""What changed since an earlier run, in words."""

import re
from collections import defaultdict

from conform.report import wording
from conform.report.blocks import Block, Code, Items, Line, Paragraph, Section, prose
from conform.results.diff import Change, Diff, State

_HEADINGS = {
    "newly_false": ("Newly false", "fail"),
    "unchecked": ("Could not be checked", "error"),
    "mended": ("Mended", "pass"),
    "reworded": ("Reworded", "stale"),
    "checked": ("Checked now and not before", ""),
    "added": ("Added", ""),
    "removed": ("Removed", ""),
}


def section(diff: Diff, most: int | None = None) -> Section:
    return Section(("What changed",), tuple(blocks(diff, most)))


def blocks(diff: Diff, most: int | None = None) -> list[Block]:
    """Each heading counts all its changes, and lists `most` of them."""
    found: list[Block] = []
    for field, (title, tone) in _HEADINGS.items():
        alike: dict[Line, list[Change]] = defaultdict(list)
        for change in getattr(diff, field):
            alike[(Code(change.claim), f" in {change.suite}: ", *_account(field, change))].append(change)
        if lines := tuple(
            (*line, " On ", Code(wording.names(map(_move, same))), ".") for line, same in alike.items()
        ):
            found.append(Section((f"{title} ({len(lines):,})",), (Items(lines[:most]),), tone))
    return found or [Paragraph(("No verdict or sentence has changed.",))]


def _account(field: str, change: Change) -> Line:
    old, new = change.old, change.new
    if not (old and new):
        only = old or new
        assert only
        return (f"“{only.says}” {'Was' if old else 'Now'} {wording.verdict(only)}.",)
    if field != "reworded":
        # The cause alone. The remedy that follows it is told under the matrix.
        cause = re.split(r"\n|\.(?: |$)", new.reason or "")[0] if field == "unchecked" else ""
        step = f"“{new.says}” Was {wording.verdict(old)}, now {wording.verdict(new)}"
        return (step, *prose(f": {cause}." if cause else "."))
    return (f"was “{old.says}”, {_wording_now(new)}.",)


def _wording_now(new: State) -> str:
    if new.verdict != "stale":
        return f"now “{new.says}”"
    return "now gone from the docs" if new.now is None else f"now “{new.now}”"


def _move(change: Change) -> str:
    return " → ".join(dict.fromkeys(state.target for state in (change.old, change.new) if state))
