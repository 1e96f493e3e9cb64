"""Where two versions, or two language bindings, give different results for the same call."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import UNSET

from conform.explore.grid import Grid
from conform.explore.space import Combination, canonical
from conform.explore.steering import lenders_probe
from conform.explore.subjects import Subject
from conform.explore.suspects import MOST_TRIES, Clue, Suspect, Witness
from conform.explore.words import listed
from conform.options import value_of

# An option that is in this many diverging pairs is taken for their one cause.
_HUB = 3


def divergences(ours: Sequence[Grid], theirs: Sequence[Grid]) -> Iterator[Suspect]:
    """`theirs` are of the same suite, or of one that borrows its arms."""
    found: dict[frozenset[str], tuple[tuple[Subject, ...], list[Witness]]] = {}
    for one in ours:
        for other in theirs:
            suite, probe = other.site.plan.suite, other.space.probe
            if one.space.probe == (probe if suite is one.site.plan.suite else lenders_probe(suite, probe)):
                for combination, witness in _differences(one, other):
                    subjects = tuple(setting.subject for setting in combination) or _new_default(one, other)
                    names = frozenset(subject.name for subject in subjects)
                    found.setdefault(names, (subjects, []))[1].append(witness)
    # A pair says nothing new if one of its options diverges alone.
    clues = [
        Clue(subjects, tuple(sorted(witnesses, key=lambda each: len(each[0][1].arguments))[:MOST_TRIES]))
        for names, (subjects, witnesses) in found.items()
        if len(names) < 2 or not any(frozenset([name]) in found for name in names)
    ]
    while clues:
        counts = Counter(subject for each in clues for subject in each.subjects)
        hub = next((subject for subject, times in counts.most_common(1) if times >= _HUB), None)
        group = [each for each in clues if hub in each.subjects] or clues[:1]
        clues = [each for each in clues if each not in group]
        yield _suspect(group, hub)


def _suspect(group: list[Clue], hub: Subject | None) -> Suspect:
    labels = " and ".join(f"`{site.target.label}`" for site, _ in group[0].witnesses[0])

    def summary(held: Sequence[Subject]) -> str:
        if hub:
            when = f"for `{hub.name}` beside {listed([each for each in held if each is not hub], 'or')}"
        else:
            when = f"for {listed(held, 'beside')}" if held else "with no option set"
            _, call = group[0].witnesses[0][0]
            if held and value_of(call.unpack()[0], held[0].name) is UNSET:
                when = f"when {listed(held)} is left out, and the same when it is given"
        return f"{labels} give different results {when}."

    return Suspect("divergence", tuple(group), summary)


def _new_default(one: Grid, other: Grid) -> tuple[Subject, ...]:
    """The option with a value that is one target's default, and makes the other give the same."""
    if one.space.inputs != other.space.inputs:
        return ()
    theirs = {other.key((setting,)): row for setting, row in other.singles()}
    for setting, row in one.singles():
        if row == theirs.get(one.key((setting,))) and row in (one.base, other.base):
            return (setting.subject,)
    return ()


def _differences(one: Grid, other: Grid) -> Iterator[tuple[Combination, Witness]]:
    """Combinations that diverge on an input on which no part of them does."""
    places = {canonical(input): index for index, input in enumerate(other.space.inputs)}
    inputs = {i: places[key] for i, each in enumerate(one.space.inputs) if (key := canonical(each)) in places}
    twins = {other.key(combination): combination for combination in other.rows}
    across = one.site.target.registry != other.site.target.registry
    unlike: dict[Combination, set[int]] = {}
    for combination, row in one.rows.items():
        if (twin := twins.get(one.key(combination))) is None:
            continue
        its = other.rows[twin]
        cells = ((i, code, its.get(inputs[i], 0)) for i, code in row.items() if i in inputs)
        # Across languages, only whether a call threw can be compared.
        differing = [i for i, a, b in cells if a != b and a and b and not (across and a < 0 and b < 0)]
        parts = [(), *((setting,) for setting in combination)]
        explained = set().union(*(unlike.get(part, ()) for part in parts))
        unlike[combination] = set(differing)
        for input in [i for i in differing if i not in explained][:MOST_TRIES]:
            calls = one.call(combination, input), other.call(twin, inputs[input])
            yield combination, ((one.site, calls[0]), (other.site, calls[1]))
