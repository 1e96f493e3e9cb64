"""Whether a missed observable is live: is the option doing nothing, or is the probe blind?"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice

from msgspec import Struct

from conform.claims.model import Arm, Claim
from conform.judge.assess import differs
from conform.judge.evidence import Evidence
from conform.judge.requests import Fresh, Inquiry, Warm
from conform.observables import UNREADABLE, WHOLE, expects_exception, read, reads_exception, unfound
from conform.observations import Call, Observation
from conform.results.model import Liveness

_MOST_TRIES = 8


class _Pair(Struct, frozen=True):
    """Two calls that differ in their options alone."""

    claim: str
    arm: Arm
    one: Call
    other: Call


def _moves(observable: str, one: Observation, other: Observation) -> bool:
    if not (one.sound and other.sound and differs(observable, one, other)) or unfound(observable, one, other):
        return False
    if observable == WHOLE or reads_exception(observable):
        return True
    # An exception blanks every value, also that of a probe which returns a constant.
    return not (one.threw or other.threw) and UNREADABLE not in (
        read(observable, one),
        read(observable, other),
    )


class Witnesses:
    """Finds witnesses among all of a suite's arms, whichever claims are being judged."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._claims = list(claims)
        self._pairs: dict[str, list[_Pair]] = {}
        self._moved: dict[str, list[tuple[_Pair, Observation, Observation]]] = {}

    def witness(self, claim: str, arm: Arm, observable: str, evidence: Evidence) -> Inquiry[Liveness | None]:
        observed, control = evidence.seen[arm.call], evidence.seen[arm.control]
        if read(observable, control) is UNREADABLE:
            return None
        if differs(observable, observed, control) and not unfound(observable, observed, control):
            # Another input moves things even for a probe that drops its options.
            if not arm.same_input and not (yield from self._find(arm.call.probe, WHOLE)):
                return None
            return Liveness(
                claim, arm.name, observable, read(observable, observed), read(observable, control)
            )
        awaited = observable in arm.expect and expects_exception({observable: arm.expect[observable]})
        return (
            yield from self._find(arm.call.probe, WHOLE if awaited and not observed.threw else observable)
        )

    def _find(self, probe: str, observable: str) -> Inquiry[Liveness | None]:
        yield from self._survey(probe)
        moved = (pair for pair, one, other in self._moved[probe] if _moves(observable, one, other))
        if found := (yield from _first_confirmed(islice(moved, _MOST_TRIES), observable)):
            return found
        # State left in a warm worker can hide a witness, as it can fake one.
        likely = _first_by(self._pairs[probe], lambda pair: observable in pair.arm.expect)
        fresh = yield Fresh([call for pair in likely for call in (pair.one, pair.other)])
        hidden = [pair for pair in likely if _moves(observable, fresh[pair.one][0], fresh[pair.other][0])]
        return (yield from _first_confirmed(hidden, observable))

    def _survey(self, probe: str) -> Inquiry[None]:
        """Observes all the probe's pairs, once however many claims ask."""
        if probe in self._pairs:
            while probe not in self._moved:
                yield Warm(())
            return
        pairs = self._pairs[probe] = [
            _Pair(claim.spec.id, arm, arm.contrast or arm.call, arm.control)
            for claim in self._claims
            for arm in claim.arms
            if arm.call.probe == probe and arm.same_input
        ]
        seen = yield Warm([call for pair in pairs for call in (pair.one, pair.other)])
        alike: dict[tuple[Observation, Observation], list[_Pair]] = defaultdict(list)
        for pair in pairs:
            alike[seen[pair.one][0], seen[pair.other][0]].append(pair)
        self._moved[probe] = [
            (group[0], one, other) for (one, other), group in alike.items() if not one.agrees(other)
        ]


def _first_by(pairs: list[_Pair], preferred: Callable[[_Pair], bool]) -> list[_Pair]:
    chosen = list(islice(filter(preferred, pairs), _MOST_TRIES))
    return chosen + [pair for pair in pairs[:_MOST_TRIES] if not preferred(pair)][: _MOST_TRIES - len(chosen)]


def _first_confirmed(pairs: Iterable[_Pair], observable: str) -> Inquiry[Liveness | None]:
    for pair in pairs:
        evidence = Evidence()
        yield from evidence.observe((pair.one, pair.other))
        if (yield from evidence.establish(pair.one, pair.other)):
            one, other = evidence.seen[pair.one], evidence.seen[pair.other]
            if _moves(observable, one, other):
                return Liveness(
                    pair.claim, pair.arm.name, observable, read(observable, one), read(observable, other)
                )
    return None
