"""What changed between two results documents.

Only a step from `pass` to `fail` is a regression and only the reverse is a mend. A claim that was
removed, or that could not be checked on either side, is neither.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from conform.results.model import Column, Kind, Result, Results, Verdict

_DECIDED = ("pass", "fail")


class State(Struct, frozen=True):
    """A claim on one side of the comparison."""

    target: str
    verdict: Verdict
    kind: Kind | None
    says: str
    known: str | None
    reason: str | None
    now: str | None


class Change(Struct, frozen=True):
    suite: str
    claim: str
    option: str
    old: State | None
    new: State | None


class Diff(Struct, frozen=True):
    newly_false: tuple[Change, ...] = ()
    mended: tuple[Change, ...] = ()
    reworded: tuple[Change, ...] = ()
    unchecked: tuple[Change, ...] = ()  # could not be checked this time
    checked: tuple[Change, ...] = ()  # has a pass or a fail, and had neither
    added: tuple[Change, ...] = ()
    removed: tuple[Change, ...] = ()

    @property
    def changed(self) -> bool:
        return self != Diff()

    @property
    def status(self) -> int:
        return int(bool(self.newly_false))


def compare(old: Results, new: Results) -> Diff:
    found = defaultdict(list)
    compared = set()
    for before, result in _pairs(old, new):
        compared.add(id(before))
        for heading in _headings(before, result) if before else ["added"]:
            found[heading].append(_change(result, before, result))
    found["removed"] = [_change(gone, gone, None) for gone in old.results if id(gone) not in compared]
    return Diff(**{heading: tuple(changes) for heading, changes in found.items()})


def carried_on(old: Results, new: Results) -> Results:
    """What the next run is compared with: `new`, with the last verdict in place of each `error`."""
    cells: dict[tuple[str, str, str], Result] = {}
    carried = set()
    for before, cell in _pairs(old, new):
        if cell.verdict == "error" and before and before.verdict != "error":
            cells.setdefault((before.suite, before.target, before.claim), before)
            carried.add((before.suite, before.target))
        else:
            cells[cell.suite, cell.target, cell.claim] = cell
    earlier = _columns(old)
    suites = []
    for suite in new.suites:
        columns = {column.target: column for column in suite.columns}
        for target, column in earlier[suite.name].items():
            if (suite.name, target) in carried:
                # Docs that could not be read this time list no sentences.
                now = columns.get(target, column)
                columns[target] = replace(column, unclaimed=now.unclaimed or column.unclaimed)
        suites.append(replace(suite, columns=tuple(columns.values())))
    return replace(new, results=tuple(cells.values()), suites=tuple(suites))


def _pairs(old: Results, new: Results) -> Iterator[tuple[Result | None, Result]]:
    """Each new cell with the one it follows. Two claims' last verdicts may be on two releases."""
    earlier: dict[tuple[str, str], dict[str, Result]] = defaultdict(dict)
    for cell in old.results:
        earlier[cell.suite, cell.claim][cell.target] = cell
    then, now = _columns(old), _columns(new)

    @cache
    def partner(suite: str, target: str, among: tuple[str, ...]) -> str:
        return _partner(now[suite][target], {each: then[suite][each] for each in among}, now[suite])

    for cell in new.results:
        cells = earlier[cell.suite, cell.claim]
        yield cells.get(partner(cell.suite, cell.target, tuple(cells))), cell


def _columns(results: Results) -> dict[str, dict[str, Column]]:
    recorded = {(suite.name, column.target): column for suite in results.suites for column in suite.columns}
    columns: dict[str, dict[str, Column]] = defaultdict(dict)
    for suite, target in dict.fromkeys((result.suite, result.target) for result in results.results):
        columns[suite][target] = recorded.get((suite, target)) or Column(target, target)
    return columns


def _partner(column: Column, old: dict[str, Column], new: dict[str, Column]) -> str:
    """The label of the old column that this one follows, or "" if there is none."""
    if column.target in old:
        return column.target
    for each in old.values():
        if each.requested == column.requested:
            return each.target
    kin = [
        e for e in old.values() if e.package and (e.registry, e.package) == (column.registry, column.package)
    ]
    if lower := [each for each in kin if _release(each) <= _release(column)]:
        return max(lower, key=_release).target
    # An older release that joins the others follows none of them; one that replaces another does.
    replaced = [each for each in kin if each.target not in new]
    return min(replaced, key=_release).target if replaced else ""


def _release(column: Column) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,18}", column.version)]


def _headings(old: Result, new: Result) -> Iterator[str]:
    if (old.verdict, new.verdict) == ("pass", "fail"):
        yield "newly_false"
    elif (old.verdict, new.verdict) == ("fail", "pass"):
        yield "mended"
    elif new.verdict in _DECIDED and old.verdict not in _DECIDED:
        yield "checked"
    elif new.verdict not in (*_DECIDED, "stale", old.verdict) and (new.status or old.verdict in _DECIDED):
        yield "unchecked"
    if old.says != new.says or (new.verdict == "stale" and (old.verdict, old.now) != ("stale", new.now)):
        yield "reworded"


def _change(result: Result, old: Result | None, new: Result | None) -> Change:
    return Change(result.suite, result.claim, result.option, _state(old), _state(new))


def _state(of: Result | None) -> State | None:
    return State(of.target, of.verdict, of.kind, of.says, of.known, of.reason, of.now) if of else None
