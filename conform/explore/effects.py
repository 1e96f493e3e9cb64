"""Which options have an effect, and so which probes are live and which options look inert."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec import UNSET

from conform.code.mentions import occurs, source_mentions
from conform.explore.grid import Grid, Row, flips, moves, refuses
from conform.explore.space import Setting, canonical
from conform.explore.subjects import Subject
from conform.explore.suspects import MOST_TRIES, Clue, Suspect, clue
from conform.observations import Call
from conform.options import value_of, with_value, without
from conform.report.wording import count
from conform.values import TAG, same, show

_Comparison = tuple[Call, Call]  # with the option, and without

# An option that the grids show no effect of gets this many more comparisons on each probe.
_MOST_ARMS = 20
_MOST_VISITS = 40
_SAID_TO_DO_NOTHING = re.compile(
    r"(?i)\bdeprecated\b|\bno-?op\b|\bunused\b|^(?:ignored|reserved)\b"
    r"|\b(?:has no effect|does nothing)\W*(?:\.|$)"
)


class Effects:
    """What the options do on all the probes of one target."""

    def __init__(self, grids: Sequence[Grid]) -> None:
        self._grids = grids
        self.alone: set[Subject] = set()
        self.acting: set[Subject] = set()
        self._moved: dict[Grid, list[Clue]] = defaultdict(list)
        self._flipped: dict[Grid, list[Clue]] = defaultdict(list)
        self._idle: dict[Subject, dict[Grid, list[_Comparison]]] = defaultdict(lambda: defaultdict(list))
        for grid in grids:
            self._read(grid)
        for follow_up in (_in_arms, _visits):
            for grid in grids:
                quiet = [subject for subject in grid.space.values if subject not in self.acting]
                self._compare(grid, {subject: follow_up(grid, subject) for subject in quiet})
        for grid in grids:
            dependent = [each for each in grid.space.values if each in self.acting and each not in self.alone]
            self._compare(grid, {subject: _visits(grid, subject, only_alone=True) for subject in dependent})
            if not self._moved[grid]:
                self._compare(grid, {subject: _in_arms(grid, subject) for subject in grid.space.values})

    def liveness(self, grid: Grid, suspects: Sequence[Suspect] = ()) -> Suspect:
        """A change of options alone that moves the probe. It has no clues if there is none.

        A suspect's witness that shows one comes first, because it gets fresh processes anyway.
        """
        pairs = ([call for _, call in each.clues[0].witnesses[0][:2]] for each in suspects)
        lent = [clue(grid.site, (), [pair]) for pair in pairs if _is_a_move(grid, pair)]
        return Suspect("live", (*lent[:1], *(self._moved[grid] or self._flipped[grid])[:MOST_TRIES]), str)

    def _read(self, grid: Grid) -> None:
        site = grid.site
        for setting, row in grid.singles():
            # A value that always throws is merely refused. One that throws on some inputs is at work.
            flipped = () if refuses(row, grid.base) else flips(row, grid.base)
            for found, inputs in ((self._moved, moves(row, grid.base)), (self._flipped, flipped)):
                seen = clue(site, (), ((grid.call([setting], i), grid.call([], i)) for i in inputs))
                if seen.witnesses:
                    found[grid].append(seen)
                    self.alone.add(setting.subject)
        self.acting |= self.alone
        for first, second, row in grid.pairs():
            for one, other in ((first, second), (second, first)):
                if one.subject in self.acting and self._moved[grid]:
                    continue
                reference = grid.rows[other,]
                if moved := list(moves(row, reference)):
                    calls = ((grid.call([one, other], i), grid.call([other], i)) for i in moved)
                    self._moved[grid].append(clue(site, (), calls))
                if moved or any(row[input] > 0 for input in flips(row, reference)):
                    self.acting.add(one.subject)

    def _compare(self, grid: Grid, wanted: dict[Subject, list[_Comparison]]) -> None:
        calls = list(dict.fromkeys(call for its in wanted.values() for pair in its for call in pair))
        codes = dict(zip(calls, map(grid.site.codes.__getitem__, grid.site.observe(calls)), strict=True))
        for subject, comparisons in wanted.items():
            for pair in comparisons:
                ours, theirs = codes[pair[0]], codes[pair[1]]
                if ours > 0 and ours == theirs:
                    self._idle[subject][grid].append(pair)
                elif ours > 0 and theirs:
                    self.acting.add(subject)
                    self.alone.update([subject] if same(pair[1].unpack()[0], grid.space.base) else [])
                    (self._moved if theirs > 0 else self._flipped)[grid].append(clue(grid.site, (), [pair]))

    def inert(self, live: Sequence[Grid], explained: set[Subject]) -> Iterator[Suspect]:
        """A probe that sees only exceptions, or nothing, cannot tell that an option does nothing."""
        seeing = [grid for grid in live if self._moved[grid]]
        for subject in dict.fromkeys(subject for grid in seeing for subject in grid.space.values):
            hosts = [grid for grid in self._grids if grid.space.probe in subject.probes]
            if subject in self.acting or not subject.sentences or _SAID_TO_DO_NOTHING.search(subject.text):
                continue
            # The scraper leaves out tags such as `@deprecated`, which the types still have.
            if subject in explained or any(p.hidden for g in hosts if (p := g.space.parameter(subject.name))):
                continue
            if all(grid in seeing for grid in hosts) and (suspect := self._inert(subject, hosts, seeing)):
                yield suspect

    def _inert(self, subject: Subject, hosts: list[Grid], seeing: list[Grid]) -> Suspect | None:
        for grid in hosts:
            for setting, row in grid.singles(subject):
                if any(not code and grid.base[input] > 0 for input, code in row.items()):
                    grid.unreached.append(f"{setting}: some calls gave nothing that counts.")
                    return None
                if isinstance(setting.value, bool) and refuses(row, grid.base):
                    return None
        idle = [(grid, pair) for grid in seeing for pair in self._idle[subject][grid]]
        idle += [(grid, pair) for grid in seeing for pair in _idle_cells(grid, subject)]
        telling = [(grid, pair) for grid, pair in idle if _is_telling(grid, subject, pair[0])]
        if not telling:
            hosts[0].unreached.append(f"`{subject.name}`: no value to try. List some under `search.values`.")
            return None
        site = hosts[0].site
        tried = [(grid.space.probe, *pair[0].unpack()) for grid, pair in telling]
        values = dict.fromkeys(show(value_of(options, subject.name), 60) for _, options, _ in tried)
        inputs = count(len({(probe, canonical(input)) for probe, _, input in tried}), "input")
        others = {other.subject for grid in seeing for _, other, _ in grid.beside(subject)}
        company = f", alone or beside {count(len(others), 'other option')}" if others else ""
        probes = ", ".join(f"`{probe}`" for probe in dict.fromkeys(probe for probe, _, _ in tried))
        evidence = [f"Tried {', '.join(f'`{value}`' for value in values)} on {probes}."]
        mentions = source_mentions(site.target, subject.name, [s.name for s in hosts[0].space.values])
        if not mentions and not occurs(site.target, subject.name):
            evidence.append("The name occurs nowhere in the code of the package or of its dependencies.")
        summary = f"`{subject.name}` had no effect on {inputs}{company}. Other values or inputs may show one."
        # The option's own arms come first, since someone chose them to show it at work.
        own = [
            arm.call for claim in site.plan.claims if claim.spec.option == subject.name for arm in claim.arms
        ]
        rank = {call: index - len(own) for index, call in reversed(list(enumerate(own)))}
        # One witness only: if fresh processes refute it, the option is not inert, whatever others show.
        seen = clue(
            site, [subject], [min((pair for _, pair in telling), key=lambda pair: rank.get(pair[0], 0))]
        )
        return Suspect("inert", (seen,), lambda _: summary, False, tuple(evidence), mentions)


def _is_a_move(grid: Grid, calls: Sequence[Call]) -> bool:
    codes = {grid.site.codes[grid.site.seen(call)] for call in calls}
    places = {(call.probe, canonical(call.unpack()[1])) for call in calls}
    return len(codes) == 2 and min(codes) > 0 and [probe for probe, _ in places] == [grid.space.probe]


def _is_telling(grid: Grid, subject: Subject, call: Call) -> bool:
    """A default is bound to change nothing, and a placeholder may not be of the right type."""
    value, parameter = value_of(call.unpack()[0], subject.name), grid.space.parameter(subject.name)
    idle = [None, {TAG: "undefined"}, subject.default, parameter.default if parameter else UNSET]
    idle += [each.value for each in grid.space.values[subject] if each.origin == "placeholder"]
    return not any(same(value, each) for each in idle)


def _idle_cells(grid: Grid, subject: Subject) -> Iterator[_Comparison]:
    for setting, row in grid.singles(subject):
        yield from ((grid.call([setting], i), grid.call([], i)) for i in _equal(row, grid.base))
    if not any(code > 0 for code in grid.base.values()):
        for one, other, row in grid.beside(subject):
            yield from (
                (grid.call([one, other], i), grid.call([other], i)) for i in _equal(row, grid.rows[other,])
            )


def _equal(row: Row, reference: Row) -> Iterator[int]:
    return (input for input, code in row.items() if 0 < code == reference.get(input))


def _in_arms(grid: Grid, subject: Subject) -> list[_Comparison]:
    """An arm may bring together more than two options."""
    passing = (
        (call, Call.of(call.probe, without(options, subject.name), input))
        for call in grid.space.arms
        for options, input in [call.unpack()]
        if value_of(options, subject.name) is not UNSET and subject.name not in grid.space.base
    )
    return list(islice(passing, _MOST_ARMS))


def _visits(grid: Grid, subject: Subject, *, only_alone: bool = False) -> list[_Comparison]:
    """Values that the grid lacks or only sampled: alone, and beside each option where that one is at work."""
    tried = {
        canonical(setting.value)
        for setting, row in grid.singles(subject)
        if only_alone or not grid.sampled or not any(row.values())
    }
    untried: list[Setting] = [s for s in grid.space.values[subject] if canonical(s.value) not in tried]
    at_work = (
        grid.call([other], input)
        for other, row in grid.singles()
        if other.subject is not subject
        for input in islice(moves(row, grid.base), 1)
    )
    plain = (grid.call([], input) for input, code in grid.base.items() if code > 0)
    visits = (
        (Call.of(host.probe, with_value(options, subject.name, setting.value), input), host)
        for host in chain(islice(plain, 4), *(() if only_alone else (at_work, plain)))
        for options, input in [host.unpack()]
        for setting in untried
    )
    return list(islice(visits, _MOST_VISITS)) if untried and subject.sentences else []
