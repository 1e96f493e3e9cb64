"""What the docs promise without an arm: that an option is accepted, and what its default is.

Only these can be proven, so each test for `proven` leans towards a lead.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import UNSET

from conform.explore.grid import Grid, Row, flips, moves, refuses
from conform.explore.space import Setting
from conform.explore.subjects import Subject
from conform.explore.suspects import MOST_TRIES, Clue, Suspect, clue
from conform.observations import Call
from conform.options import alike_but_for, value_of, with_value, without
from conform.run.supplies import may_supply
from conform.values import TAG, Json, same, show

_SAID_TO_THROW = re.compile(r"(?i)\b(?:throws?|raises?|errors?)\b")
_SAID_TO_BE_GONE = re.compile(
    r"(?i)\b(?:(?:was|been) removed|removed in|deprecated|no longer|(?:added|new) in)\b"
)
_CONDITIONAL = re.compile(
    r"(?i)\b(?:only|requires?|specific|(?:passed|forwarded) (?:on )?to|for the|when using)\b"
)
_MOST = 4 * MOST_TRIES


def broken_promises(grids: Sequence[Grid]) -> Iterator[Suspect]:
    for subject in dict.fromkeys(subject for grid in grids for subject in grid.space.settings):
        hosts = [grid for grid in grids if grid.space.probe in subject.probes]
        wrong = sorted(filter(None, (_default(grid, subject) for grid in hosts)), key=lambda s: not s.proven)
        if rejected := _rejected(hosts, subject):
            yield rejected
        yield from wrong[:1]


def _suspect(cause: str, seen: Clue, summary: str, proven: bool, *evidence: str) -> Suspect:
    return Suspect(cause, (seen,), lambda _: summary, proven, evidence)


def _rejected(hosts: list[Grid], subject: Subject) -> Suspect | None:
    rows = [(grid, setting, row) for grid in hosts for setting, row in grid.singles(subject)]
    every = [(s, row) for _, s, row in rows] + [(s, row) for g in hosts for s, _, row in g.beside(subject)]
    accepted = [setting.value for setting, row in every if any(code > 0 for code in row.values())]
    for grid, setting, row in sorted(rows, key=lambda each: each[1].value is None):
        if not refuses(row, grid.base) or any(same(setting.value, each) for each in accepted):
            continue
        inputs = list(flips(row, grid.base))
        seen = clue(grid.site, [subject], ((grid.call([setting], i), grid.call([], i)) for i in inputs))
        thrown = grid.site.seen(grid.call([setting], inputs[0]))
        if not accepted and thrown.refuses(subject.name):
            # A name in the signature that cannot be a keyword, such as *args, is documented rightly.
            if (parameter := grid.space.parameter(subject.name)) and not parameter.keyword:
                return None
            summary = f"`{subject.name}` is documented, and the call refuses it by name."
            proven = subject.placed and not _SAID_TO_BE_GONE.search(subject.text)
            proven &= not (parameter and parameter.hidden)
            # Past the signature, what refuses a name may have been chosen by another option.
            proven &= bool(thrown.refused) or not _CONDITIONAL.search(subject.text)
            return _suspect("rejected", seen, summary, proven)
        if _SAID_TO_THROW.search(subject.text) or setting.value is None:
            continue
        if not accepted and setting.origin in ("given", "documented", "typed"):
            summary = f"`{subject.name}` made the call throw with every value and input tried."
            return _suspect("rejected", seen, f"{summary} Other values may be accepted.", False)
        if setting.origin == "documented" and not isinstance(setting.value, bool):
            summary = f"The docs list {setting}, and it made the call throw on every input tried."
            return _suspect("rejected", seen, summary, False)
    return None


def _default(grid: Grid, subject: Subject) -> Suspect | None:
    stated = next((s for s, _ in grid.singles(subject) if same(s.value, subject.default)), None)
    if stated is None or value_of(grid.space.base, subject.name) is not UNSET:
        return None
    real = _real_default(grid, subject, stated)
    row = grid.rows[stated,]
    inputs = list(moves(row, grid.base))
    if real and (isinstance(stated.value, bool) or not refuses(row, grid.base)) and stated.value is not None:
        inputs = sorted({*inputs, *flips(row, grid.base)})
    pairs = [(_leaving_out(grid, stated, input), grid.call([stated], input)) for input in inputs[:_MOST]]
    certain = subject.placed
    if not pairs and real and "." not in subject.name:
        # The option may have nothing to do unless another is set, or the other may be a preset.
        rows = [(other, its) for one, other, its in grid.beside(subject) if one is stated]
        beside = [(other, i) for other, its in rows for i in list(moves(its, grid.rows[other,]))[:1]]
        pairs = [(grid.call([other], i), grid.call([stated, other], i)) for other, i in beside[:_MOST]]
        certain &= not any(other.subject.names(subject) for other, _ in beside)
    pairs = [pair for pair in pairs if _truly_differ(grid, pair, subject.name)]
    if not pairs:
        return None
    parameter = grid.space.parameter(subject.name)
    declared = parameter.default if parameter and parameter.default is not None else UNSET
    if stated.value is None:  # often a way to write "nothing", which is not meant to be passed
        certain &= real is not None and same(real.value, declared)
    elif real is None:  # so is an empty value; and an object may differ in fields that are nobody's business
        certain &= stated.value not in ("", [], {})
        certain &= not any(TAG in show(grid.site.seen(call).data) for call in pairs[0])
    summary = f"The documented default is {stated}, and leaving the option out gives another result."
    evidence = [f"Leaving it out gave the same as {real} in every call tried."] if real else []
    if doubt := _spaces_lost(grid, stated, pairs[0]) or _probes_own(grid, stated, declared):
        certain = False
        evidence.append(f"Not proven: {doubt}.")
    if parameter and declared is not UNSET and not same(declared, stated.value):
        evidence.append(
            f"The signature's default is `{show(declared, 60)}` ({parameter.file}:{parameter.line})."
        )
    return _suspect("default", clue(grid.site, [subject], pairs), summary, certain, *evidence)


def _spaces_lost(grid: Grid, stated: Setting, pair: tuple[Call, Call]) -> str | None:
    """A page shows a run of spaces as one, and so does the scraper."""
    if not isinstance(stated.value, str) or " " not in stated.value:
        return None
    options, input = pair[1].unpack()
    spaced = (stated.value.replace(" ", blank) for blank in ("  ", "   ", "    ", "\t"))
    wider = [Call.of(pair[1].probe, with_value(options, stated.name, each), input) for each in spaced]
    left_out, passed = map(grid.site.seen, pair)
    squeezed = {re.sub(" +", " ", show(each.data)) for each in (left_out, passed)}
    is_lost = len(squeezed) == 1 or any(map(left_out.agrees, grid.site.observe(wider)))
    return "the docs may have more spaces in the value than a page shows" if is_lost else None


def _probes_own(grid: Grid, stated: Setting, declared: Json) -> str | None:
    """If the signature has the documented default, only the probe can have made the difference."""
    probe = grid.site.plan.suite.probes[grid.space.probe]
    if isinstance(probe, Path) and (may_supply(probe, stated.name) or same(declared, stated.value)):
        return "the probe may supply a default of its own"
    return None


def _leaving_out(grid: Grid, setting: Setting, input: int) -> Call:
    """A nested option's parent stays, because its presence may switch a feature on."""
    space = grid.space
    return Call.of(space.probe, without(space.options([setting]), setting.name), space.inputs[input])


def _real_default(grid: Grid, subject: Subject, stated: Setting) -> Setting | None:
    """Another value that made no difference to any call."""
    for setting, row in grid.singles(subject):
        rows = [(row, grid.base)]
        rows += [(its, grid.rows[other,]) for one, other, its in grid.beside(subject) if one is setting]
        returns = any(code > 0 for code in row.values())
        if setting is not stated and setting.value is not None and returns and all(map(_alike, rows)):
            return setting
    return None


def _alike(rows: tuple[Row, Row]) -> bool:
    return not [*moves(*rows), *flips(*rows)]


def _truly_differ(grid: Grid, pair: tuple[Call, Call], name: str) -> bool:
    """A result that merely holds the option that it was given, and else lacks it, shows no other default."""
    one, other = map(grid.site.seen, pair)
    if not (one.sound and other.sound) or (one.threw and other.threw):
        return False
    if one.threw or other.threw:
        return True
    return not alike_but_for(name, one.data["value"], other.data["value"])
