"""Options that the types or the signature accept, and the docs omit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from conform.claims.format import BuiltinProbe
from conform.code.signatures import Parameter, Signature
from conform.explore.grid import Grid
from conform.explore.space import completed
from conform.explore.subjects import Subject, last_step
from conform.explore.suspects import Clue, Suspect, clue
from conform.explore.words import listed
from conform.observations import Call
from conform.results.model import Mention

if TYPE_CHECKING:
    from conform.scrape.docs import Docs

_MOST_INPUTS = 8


def undocumented(grids: Sequence[Grid], docs: Docs | None) -> Iterator[Suspect]:
    done: set[tuple[str, int]] = set()
    for grid in grids:
        if (signature := grid.space.signature) and (signature.file, signature.line) not in done:
            done.add((signature.file, signature.line))
            if omitted := _omitted(grid, signature, docs):
                yield _suspect(grid, signature, omitted, docs)


def _omitted(grid: Grid, signature: Signature, docs: Docs | None) -> list[Parameter]:
    suite = grid.site.plan.suite
    named = {step for claim in suite.claims for step in claim.spec.option.split(".")}
    entered = {
        step for each in (docs.entries if docs else ()) for step in (each.path or each.option).split(".")
    }
    has_entries = 2 * len(named & entered) > len(named)

    def is_told_in_prose(name: str) -> bool:
        """Beside a list of entries, a plain word or one outside the chosen section may mean anything."""
        doubtful = has_entries and bool(suite.spec.docs.section or (name.isalpha() and name.islower()))
        return bool(docs and docs.mentions(name)) and not doubtful

    return [
        each
        for each in signature.parameters[_by_position(grid) :]
        if each.keyword and not (each.hidden or each.required)
        if not (each.name in named or each.name in entered or is_told_in_prose(each.name))
    ]


def _by_position(grid: Grid) -> int:
    """How many of a Python function's parameters the built-in probe fills with its input."""
    probe = grid.site.plan.suite.probes[grid.space.probe]
    if grid.site.target.registry != "pypi" or not isinstance(probe, BuiltinProbe):
        return 0
    spread = max((len(each) for each in grid.space.inputs if isinstance(each, list)), default=0)
    slots = probe.args if isinstance(probe.args, list) else ["$input"]
    return sum(spread if slot == "$inputs" else 1 for slot in slots)


def _suspect(grid: Grid, signature: Signature, omitted: list[Parameter], docs: Docs | None) -> Suspect:
    owner = next((subject.owner for subject in grid.space.settings if subject.owner), None)
    clues = [_tried(grid, Subject(each.name, owner), each) for each in omitted]
    lack = "the docs have no entry for that" if docs else "the suite quotes no sentence on that"
    name = last_step(signature.owner)
    return Suspect(
        "undocumented",
        tuple(sorted((each for each in clues if each.witnesses), key=lambda each: not each.note)),
        lambda held: f"`{name}` is declared to take {listed(held)}, and {lack}.",
        mentions=tuple(
            Mention(each.file, each.line, name, each.name, f"{each.name}: {each.type}".rstrip(": "))
            for each in omitted
        ),
    )


def _tried(grid: Grid, subject: Subject, parameter: Parameter) -> Clue:
    """A call in which the option has an effect; else one that accepts it; else one without it."""
    inputs = [input for input, code in grid.base.items() if code > 0][:_MOST_INPUTS]
    settings = [each for each in completed(subject, [], parameter) if each.origin != "placeholder"]
    cells = [(setting, input) for input in inputs for setting in settings]
    seen = grid.site.observe([grid.space.call([setting], input) for setting, input in cells])
    codes = dict(zip(cells, map(grid.site.codes.__getitem__, seen), strict=True))
    accepted = [cell for cell in cells if codes[cell] > 0]
    moved = [cell for cell in accepted if codes[cell] != grid.base[cell[1]]]
    calls: list[tuple[Call, ...]] = [(grid.space.call([s], i), grid.call([], i)) for s, i in moved]
    calls = calls or [(grid.space.call([setting], input),) for setting, input in accepted]
    note = f"{moved[0][0]} changes the result." if moved else ""
    return clue(grid.site, [subject], calls or [(grid.call([], input),) for input in inputs], note)
