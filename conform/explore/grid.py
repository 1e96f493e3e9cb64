"""One probe's observations of no option, single options and pairs, on every input or a seeded sample."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, zip_longest
from math import comb, isqrt
from random import Random
from typing import TypeAlias

import msgspec

from conform.explore.site import LARGE, Site
from conform.explore.space import Combination, Setting, Space, canonical
from conform.explore.subjects import Subject
from conform.observations import Call
from conform.report.wording import count

Row: TypeAlias = dict[int, int]  # codes by input, in the inputs' order

# Rows are filled in stages, so that a value that hangs or crashes costs a few time-outs and no more.
_STAGES = (2, 10, 1 << 62)
_MOST_FAULTS = 2
_MOST_PAIRED = 300
_LEAST_INPUTS = 8


def refuses(row: Row, reference: Row) -> bool:
    """Whether the row throws wherever the reference returns."""
    codes = [code for input, code in row.items() if reference.get(input, 0) > 0]
    return any(code < 0 for code in codes) and not any(code > 0 for code in row.values())


def moves(row: Row, reference: Row) -> Iterator[int]:
    """The inputs on which both return, and differ."""
    return (input for input, code in row.items() if code > 0 and 0 < reference.get(input, 0) != code)


def flips(row: Row, reference: Row) -> Iterator[int]:
    """The inputs on which one returns and the other throws."""
    return (input for input, code in row.items() if code * reference.get(input, 0) < 0)


class Grid:
    def __init__(self, site: Site, space: Space, budget: int, seed: int) -> None:
        self.site = site
        self.space = space
        self.rows: dict[Combination, Row] = {}
        self.unreached: list[str] = []
        self.sampled = False
        self._seed = seed
        self._spelling = {ours: theirs for theirs, ours in site.plan.suite.renames.items()}
        self._encoded = [msgspec.json.encode(input) for input in space.inputs]
        self._broken: set[Combination] = set()
        self._fatal: set[int] = set()
        self._wanted_pairs = self._wanted_singles = 0
        if space.inputs:
            self._search(budget)
        self._beside: dict[Subject, list[tuple[Setting, Setting, Row]]] = {}
        for one, other, row in self.pairs():
            self._beside.setdefault(one.subject, []).append((one, other, row))
            self._beside.setdefault(other.subject, []).append((other, one, row))

    @property
    def base(self) -> Row:
        return self.rows.get((), {})

    def singles(self, subject: Subject | None = None) -> Iterator[tuple[Setting, Row]]:
        for its in [self.space.settings.get(subject, [])] if subject else self.space.settings.values():
            yield from ((setting, self.rows[setting,]) for setting in its if (setting,) in self.rows)

    def pairs(self) -> Iterator[tuple[Setting, Setting, Row]]:
        return ((key[0], key[1], row) for key, row in self.rows.items() if len(key) == 2)

    def beside(self, subject: Subject) -> Iterator[tuple[Setting, Setting, Row]]:
        """The pairs with this option, which comes first."""
        return iter(self._beside.get(subject, ()))

    def call(self, combination: Iterable[Setting], input: int) -> Call:
        """The very call that filled a cell, in whichever order the settings come."""
        key = tuple(combination)
        return self.space.call(key if key in self.rows else key[::-1], input)

    def key(self, combination: Combination) -> tuple[tuple[str, bytes], ...]:
        """The same on every target and binding."""
        return tuple(sorted((self._spelling.get(s.name, s.name), canonical(s.value)) for s in combination))

    def covered(self) -> str:
        singles, pairs = list(self.singles()), [row for _, _, row in self.pairs()]
        options = count(len({setting.subject for setting, _ in singles}), "option")
        inputs = _share(len(self.base), len(self.space.inputs), "input")
        text = f"{_share(len(singles), self._wanted_singles, 'value')} of {options} on {inputs}"
        widest = max(map(len, pairs), default=0)
        if self._wanted_pairs:
            text += f", and {_share(len(pairs), self._wanted_pairs, 'pair')}"
            text += f", each on {widest:,} of these inputs" if 0 < widest < len(self._usable()) else ""
        return (
            f"{text} (a sample with seed {self._seed}; raise the budget for more)" if self.sampled else text
        )

    def _usable(self) -> list[int]:
        """An input on which the plain call hangs or crashes would do so with every option."""
        return [input for input in self.base if input not in self._fatal]

    def _search(self, budget: int) -> None:
        # Each option's first value comes before any option's second.
        settings = [s for rank in zip_longest(*self.space.settings.values()) for s in rank if s]
        self._wanted_singles = len(settings)
        settings = settings[: max(budget - 1, 1)]
        rows = 1 + len(settings)
        everything = (rows + sum(1 for _ in islice(_pairs(settings), budget))) * len(self.space.inputs)
        share = budget if everything <= budget or len(self.space.settings) < 2 else budget // 2
        inputs = self._some_inputs(max(share // rows, 1))
        self.sampled = len(inputs) < len(self.space.inputs) or len(settings) < self._wanted_singles

        if min(everything, budget) >= LARGE:
            self.site.start_two_workers(self.space.call((), inputs[0]))
        observations = self.site.observe([self.space.call((), input) for input in inputs])
        self.rows[()] = {i: self.site.codes[each] for i, each in zip(inputs, observations, strict=True)}
        self._fatal = {i for i, each in zip(inputs, observations, strict=True) if each.data is None}
        if lost := [each for each in observations if not self.site.codes[each]]:
            why = lost[0].error or lost[0].unclear or "a connection was blocked"
            self.unreached.append(
                f"{count(len(lost), 'input')} gave nothing that counts without options: {why}"
            )
        if not (inputs := self._usable()):
            return
        self._fill({(setting,): inputs for setting in settings})
        left = budget - sum(map(len, self.rows.values()))
        order = {subject: index for index, subject in enumerate(self.space.settings)}
        fit = sorted(filter(self._is_fit, settings), key=lambda setting: order[setting.subject])
        self._fill(self._some_pairs(self._listed_pairs(fit, budget), inputs, left))

    def _is_fit(self, setting: Setting) -> bool:
        row = self.rows[setting,]
        if (setting,) in self._broken or not any(row.values()):
            return False
        if setting.origin == "placeholder":
            return any(moves(row, self.base))
        return not self.site.seen(self.call([setting], next(iter(row)))).refused

    def _some_inputs(self, most: int) -> list[int]:
        inputs = range(len(self.space.inputs))
        if len(inputs) <= most:
            return list(inputs)
        rest = Random(self._seed).sample(inputs, len(inputs))
        # Half are the arms' inputs and the smallest ones, which make the best witnesses.
        best = sorted(inputs, key=lambda input: input not in self.space.favoured)[: (most + 1) // 2]
        return sorted(list(dict.fromkeys([*best, *rest]))[:most])

    def _listed_pairs(self, settings: list[Setting], budget: int) -> list[Combination]:
        """With far more pairs than any budget share could try, those among a sample of the values."""
        most = max(_MOST_PAIRED, isqrt(2 * budget) + 2)
        if len(settings) <= most:
            pairs = list(_pairs(settings))
            self._wanted_pairs = len(pairs)
            return pairs
        alike = Counter(setting.subject for setting in settings).values()
        self._wanted_pairs = comb(len(settings), 2) - sum(comb(number, 2) for number in alike)
        self.sampled = True
        chosen = sorted(Random(self._seed).sample(range(len(settings)), most))
        return list(_pairs([settings[index] for index in chosen]))

    def _some_pairs(
        self, pairs: list[Combination], inputs: list[int], left: int
    ) -> dict[Combination, Sequence[int]]:
        if len(pairs) * len(inputs) <= max(left, 0):
            return dict.fromkeys(pairs, inputs)
        self.sampled = True
        width = max(left // len(pairs), min(_LEAST_INPUTS, len(inputs)))
        # A pair's lot depends on nothing else, so that targets with other options share most of a sample.
        dice = {pair: f"{self._seed} {self.key(pair)}" for pair in pairs}
        chosen = set(sorted(pairs, key=lambda pair: Random(dice[pair]).random())[: max(left, 0) // width])
        return {pair: sorted(Random(dice[pair]).sample(inputs, width)) for pair in pairs if pair in chosen}

    def _fill(self, wanted: dict[Combination, Sequence[int]]) -> None:
        probe, codes, encoded = self.space.probe, self.site.codes, self._encoded
        heads = {key: b"[%b," % msgspec.json.encode(self.space.options(key)) for key in wanted}
        faults: dict[Combination, list[str]] = {key: [] for key in wanted}
        for start, end in zip((0, *_STAGES), _STAGES, strict=False):
            stage = {key: its[start:end] for key, its in wanted.items() if key not in self._broken}
            calls = [Call(probe, heads[key] + encoded[i] + b"]") for key, its in stage.items() for i in its]
            observations = iter(self.site.observe(calls))
            for key, its in stage.items():
                made = [next(observations) for _ in its]
                self.rows.setdefault(key, {}).update(zip(its, map(codes.__getitem__, made), strict=True))
                faults[key] += [each.error or "" for each in made if each.data is None]
                if len(faults[key]) >= min(_MOST_FAULTS, len(wanted[key])):
                    self._broken.add(key)
                    self.unreached.append(f"{' with '.join(map(str, key))}: {faults[key][0]}")


def _pairs(settings: list[Setting]) -> Iterator[Combination]:
    """An option does not pair with itself, or with one that is nested in it."""
    for one, other in combinations(settings, 2):
        shorter, longer = sorted((f"{one.name}.", f"{other.name}."), key=len)
        if not longer.startswith(shorter):
            yield one, other


def _share(part: int, whole: int, noun: str) -> str:
    return count(whole, noun) if part == whole else f"{part:,} of {count(whole, noun)}"
