"""What warm observations suggest, and its confirmation. Nothing is reported that does not repeat."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, zip_longest
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from conform.explore.site import LARGE, Site
from conform.explore.subjects import Subject
from conform.judge.evidence import Evidence
from conform.judge.requests import Fresh, Inquiry
from conform.observations import Call
from conform.results.model import Mention

# The telling call first, then those that it is compared with.
Witness: TypeAlias = tuple[tuple[Site, Call], ...]

MOST_TRIES = 3


class Clue(Struct, frozen=True, eq=False):
    """Options that are seen to misbehave together."""

    subjects: tuple[Subject, ...]
    witnesses: tuple[Witness, ...]  # the smallest first
    note: str = ""


class Suspect(Struct, frozen=True, eq=False):
    """The clues that have one cause."""

    cause: str  # the first word of the finding's id
    clues: tuple[Clue, ...]
    summary: Callable[[Sequence[Subject]], str]  # of the options whose clues held
    proven: bool = False
    evidence: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()


def clue(site: Site, subjects: Iterable[Subject], calls: Iterable[Sequence[Call]], note: str = "") -> Clue:
    witnesses = tuple(tuple((site, call) for call in its) for its in islice(calls, MOST_TRIES))
    return Clue(tuple(subjects), witnesses, note)


def confirmed(suspects: Sequence[Suspect], *, fresh: bool = True) -> list[Suspect | None]:
    """Each suspect with the clues that hold. The first has one witness, which fresh processes gave too.

    Fresh processes are dear. Further clues, and all without `fresh`, get them only where the package wavers.
    """
    tries = {suspect: _tries(suspect) for suspect in suspects}
    leading: dict[Suspect, tuple[Clue, Witness]] = {}
    for turn in range(MOST_TRIES):
        asked = {each: its[turn] for each, its in tries.items() if each not in leading and turn < len(its)}
        soon = [] if turn else [each.witnesses[0] for suspect in suspects for each in suspect.clues]
        accused = {call for each, (_, witness) in asked.items() if each.proven for _, call in witness}
        held = _holding([witness for _, witness in asked.values()], accused, fresh=fresh, soon=soon)
        leading |= {each: tried for each, tried in asked.items() if tried[1] in held}
    further = {
        suspect: [each for each in suspect.clues if each is not first]
        for suspect, (first, _) in leading.items()
    }
    held = _holding([each.witnesses[0] for its in further.values() for each in its], set(), fresh=False)

    def kept(suspect: Suspect) -> Suspect:
        first, witness = leading[suspect]
        others = [each for each in further[suspect] if each.witnesses[0] in held]
        return replace(suspect, clues=(replace(first, witnesses=(witness,)), *others))

    return [kept(suspect) if suspect in leading else None for suspect in suspects]


def _tries(suspect: Suspect) -> list[tuple[Clue, Witness]]:
    by_clue = ([(each, witness) for witness in each.witnesses] for each in suspect.clues)
    return [tried for rank in zip_longest(*by_clue) for tried in rank if tried]


def _holding(
    witnesses: list[Witness], accused: set[Call], *, fresh: bool, soon: Sequence[Witness] = ()
) -> set[Witness]:
    """Those that will be asked about `soon` get their warm repeats now, so that no core waits for another."""
    held, later = set(witnesses), _by_site(soon)
    for site, its in _by_site(witnesses).items():
        # The first two calls decide, as an arm and its control do. A large search confirms only those.
        afresh = None if site.leaky or (fresh and site.calls.total() < LARGE) else 2 if fresh else 0
        pairs = [pair for calls in (*its.values(), *later[site].values()) for pair in _in_pairs(calls)]
        site.repeat(pairs, [call for calls in its.values() for call in calls[:afresh]], accused)
        answers = site.observer.pursue(
            _repeats(calls, afresh, accused, doubted=not all(site.steady[pair] for pair in _in_pairs(calls)))
            for calls in its.values()
        )
        held -= {witness for witness, repeats in zip(its, answers, strict=True) if not repeats}
        site.leaky |= not all(answers)
    return held


def _by_site(witnesses: Iterable[Witness]) -> dict[Site, dict[Witness, list[Call]]]:
    parts: dict[Site, dict[Witness, list[Call]]] = defaultdict(lambda: defaultdict(list))
    for witness in dict.fromkeys(witnesses):
        for site, call in witness:
            parts[site][witness].append(call)
    return parts


def _in_pairs(calls: list[Call]) -> Iterable[tuple[Call, Call]]:
    return zip_longest(calls[::2], calls[1::2], fillvalue=calls[0])


def _repeats(calls: list[Call], afresh: int | None, accused: set[Call], *, doubted: bool) -> Inquiry[bool]:
    """Whether fresh processes agree with the warm worker on the first `afresh` calls; at a doubt, on all."""
    evidence = Evidence()
    yield from evidence.observe(calls)
    warm, asked = dict(evidence.seen), calls if doubted else calls[:afresh]
    # One that differs settles it, where a verdict would go on to find out what the fresh result is.
    first = yield Fresh(asked, accused=accused)
    if not all(warm[call].agrees(first[call][0]) for call in asked):
        return False
    if not (yield from evidence.confirm(asked, doubted=doubted, accused=accused)):
        return False
    return all(warm[call].agrees(evidence.seen[call]) and not evidence.seen[call].error for call in calls)
