"""What options do to each other without a word in the docs, merged so that one cause is one finding."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct

from conform.code.mentions import source_mentions
from conform.explore.grid import Grid, Row, flips, moves
from conform.explore.space import Setting, canonical
from conform.explore.subjects import Subject
from conform.explore.suspects import MOST_TRIES, Clue, Suspect
from conform.explore.words import listed

_Edge: TypeAlias = tuple[Subject, Subject]  # the option that does it, and the one that it is done to
_CLASH = "Pairs of these options work apart and throw together. The library may refuse them on purpose."


class _Cell(Struct, frozen=True):
    grid: Grid
    doer: Setting
    other: Setting
    input: int

    def size(self) -> int:
        return len(canonical([self.grid.space.inputs[self.input], self.doer.value, self.other.value]))


def _clue(cells: list[_Cell], *, with_base: bool = True) -> Clue:
    """The calls are: both options, the other alone, the doer alone, neither."""
    cells = sorted(cells, key=_Cell.size)[:MOST_TRIES]
    witnesses = tuple(
        tuple(
            (cell.grid.site, cell.grid.call(settings, cell.input))
            for settings in ([cell.doer, cell.other], [cell.other], [cell.doer], [])[: 3 + with_base]
        )
        for cell in cells
    )
    return Clue((cells[0].doer.subject, cells[0].other.subject), witnesses)


def _both_ways(grids: Iterable[Grid]) -> Iterator[tuple[Grid, Setting, Setting, Row]]:
    for grid in grids:
        for one, other, row in grid.pairs():
            if one.subject.sentences or other.subject.sentences:
                yield grid, one, other, row
                yield grid, other, one, row


def _is_documented(one: Subject, other: Subject) -> bool:
    return one.names(other) or other.names(one)


def interactions(grids: Sequence[Grid], alone: set[Subject]) -> Iterator[Suspect]:
    edges = _modifications(grids)
    groups: dict[Subject, list[Subject]] = defaultdict(list)
    for doer, other in _oriented(edges, alone):
        groups[doer].append(other)
    for doer, others in groups.items():
        if unsaid := [other for other in others if not _is_documented(doer, other)]:
            clues = sorted((_clue(edges[doer, other]) for other in unsaid), key=_size)
            named = [other for its, other in edges if its is doer and doer.names(other)]
            yield _modifier(edges[doer, unsaid[0]][0].grid, tuple(clues), named, doer in alone)
    yield from _cancellations(grids, edges)
    yield from _clashes(grids)


def _size(clue: Clue) -> int:
    return len(clue.witnesses[0][0][1].arguments)


def _modifications(grids: Sequence[Grid]) -> dict[_Edge, list[_Cell]]:
    """B modifies A on an input where B alone changes nothing, and yet it changes what A gives."""
    edges: dict[_Edge, list[_Cell]] = {}
    for grid, doer, other, row in _both_ways(grids):
        base, its = grid.base, grid.rows[doer,]
        if inputs := [i for i in moves(row, grid.rows[other,]) if 0 < base[i] == its.get(i)]:
            cells = [_Cell(grid, doer, other, input) for input in inputs[:MOST_TRIES]]
            edges.setdefault((doer.subject, other.subject), []).extend(cells)
    return edges


def _oriented(edges: dict[_Edge, list[_Cell]], alone: set[Subject]) -> Iterator[_Edge]:
    """A pair that shows from both sides is put down to the option that is more of a modifier."""
    reach = Counter(doer for doer, _ in edges)
    order = {doer: index for index, doer in enumerate(reach)}

    def rank(doer: Subject, other: Subject) -> tuple[bool, int, int, int]:
        return doer not in alone, reach[doer], len(edges[doer, other]), -order[doer]

    for doer, other in edges:
        if (other, doer) not in edges or rank(doer, other) > rank(other, doer):
            yield doer, other


def _modifier(grid: Grid, clues: tuple[Clue, ...], named: list[Subject], acts_alone: bool) -> Suspect:
    doer = clues[0].subjects[0]
    name = f"`{doer.name}`"
    if named:
        said = f"The docs of {name} name {listed(named)}"
        return Suspect("scope", clues, lambda held: f"{said}, and it also changed what {_do(held[1:])}.")
    if acts_alone:
        said = "on inputs where it does nothing alone. Neither's docs name the other"
        return Suspect("modifies", clues, lambda held: f"{name} changed what {_do(held[1:])}, {said}.")
    said = "Its docs name no such condition"
    mentions = source_mentions(grid.site.target, doer.name, [each.name for each in grid.space.values])
    return Suspect(
        "beside",
        clues,
        lambda held: f"{name} had an effect only beside {listed(held[1:], 'or')}, and none alone. {said}.",
        mentions=mentions,
    )


def _do(subjects: Sequence[Subject]) -> str:
    return f"{listed(subjects)} {'do' if len(subjects) > 1 else 'does'}"


def _cancellations(grids: Sequence[Grid], modified: dict[_Edge, list[_Cell]]) -> Iterator[Suspect]:
    """A value that always has an effect of its own modifies nothing by that rule, yet may undo an option."""
    cells: dict[tuple[Subject, bytes], dict[Subject, list[_Cell]]] = defaultdict(lambda: defaultdict(list))
    refuted: set[tuple[Subject, bytes, Subject]] = set()
    for grid, doer, other, row in _both_ways(grids):
        key, base = (doer.subject, canonical(doer.value)), grid.base
        its, theirs = grid.rows[doer,], grid.rows[other,]
        if len(row) < len(theirs) or [*moves(row, its), *flips(row, its)]:
            refuted.add((*key, other.subject))
        # Where both give the same alone, neither needs to undo the other.
        elif inputs := [i for i in moves(theirs, base) if 0 < row[i] == its.get(i) != theirs[i]]:
            cells[key][other.subject] += [_Cell(grid, doer, other, input) for input in inputs[:MOST_TRIES]]
    groups: dict[Subject, dict[Subject, list[_Cell]]] = defaultdict(dict)
    for (subject, value), by_other in cells.items():
        for its_other, its_cells in by_other.items():
            known = (subject, its_other) in modified or (its_other, subject) in modified
            if not (known or (subject, value, its_other) in refuted or _is_documented(subject, its_other)):
                groups[subject].setdefault(its_other, its_cells)
    for group in groups.values():
        values = ", ".join(dict.fromkeys(str(its[0].doer) for its in group.values()))
        yield _cancels(values, tuple(sorted(map(_clue, group.values()), key=_size)))


def _cancels(values: str, clues: tuple[Clue, ...]) -> Suspect:
    said = "had no effect on any input tried, unlike alone. Neither's docs name the other."
    return Suspect("cancels", clues, lambda held: f"Beside {values}, {listed(held[1:])} {said}")


def _clashes(grids: Sequence[Grid]) -> Iterator[Suspect]:
    """One lead for each owner, since libraries often refuse combinations on purpose."""
    pairs: dict[str | None, dict[frozenset[Subject], list[_Cell]]] = defaultdict(lambda: defaultdict(list))
    for grid in grids:
        for one, other, row in grid.pairs():
            if {one.origin, other.origin} & {"guess", "placeholder"}:
                continue
            ours, theirs = grid.rows[one,], grid.rows[other,]
            inputs = [i for i, code in row.items() if code < 0 < min(ours.get(i, 0), theirs.get(i, 0))]
            if inputs and not _is_documented(one.subject, other.subject):
                cells = [_Cell(grid, one, other, input) for input in inputs[:MOST_TRIES]]
                owner = one.subject.owner or other.subject.owner
                pairs[owner][frozenset((one.subject, other.subject))] += cells
    for by_pair in pairs.values():
        clues = sorted((_noted(_clue(cells, with_base=False)) for cells in by_pair.values()), key=_size)
        yield Suspect("clash", tuple(clues), lambda _: _CLASH)


def _noted(clue: Clue) -> Clue:
    site, call = clue.witnesses[0][0]
    message = site.seen(call).data["throws"]["message"].partition("\n")[0][:160]
    return Clue(clue.subjects, clue.witnesses, f"{listed(clue.subjects, 'with')}: {message}")
