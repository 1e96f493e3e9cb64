"""The observations that one verdict rests on, and their confirmation in fresh processes."""

from collections.abc import Collection, Iterable

from conform.judge.requests import Fresh, Inquiry, Repeat, Warm
from conform.observations import Call, Observation

# Two fresh results agree half the time if a probe tosses a coin, so doubt buys more of them.
_MOST_FRESH = 8
_MOST_SPOT_CHECKS = 12
# With these repeats, a slow coin toss is accused about once in 4,000 claims.
_LEAST_ACCUSING_ROUNDS = 4


class Evidence:
    def __init__(self) -> None:
        self.seen: dict[Call, Observation] = {}
        self.confirmed: set[Call] = set()
        self.leaky = False  # a fresh process has contradicted a warm one

    def observe(self, calls: Iterable[Call]) -> Inquiry[None]:
        if missing := [call for call in calls if call not in self.seen]:
            for call, (observation,) in (yield Warm(missing)).items():
                self.seen[call] = observation

    def steady(self, one: Call, other: Call, least: int = 1) -> Inquiry[bool]:
        """Whether the pair repeats in a warm worker."""
        again = yield Repeat((one, other), least)
        return all(self.seen[call].agrees(each) for call in again for each in again[call])

    def confirm(
        self,
        calls: Iterable[Call],
        *,
        doubted: bool = False,
        most: int = _MOST_FRESH,
        accused: Collection[Call] = (),
    ) -> Inquiry[bool]:
        """Observes afresh. Fresh results that agree replace the warm one; False if they do not agree."""
        calls = [
            call for call in dict.fromkeys(calls) if doubted or call in accused or call not in self.confirmed
        ]
        fresh = yield Fresh(calls, accused=accused)
        if doubted or not all(self.seen[call].agrees(fresh[call][0]) for call in calls):
            self.leaky = True
            fresh = yield Fresh(calls, 2, accused=accused)
            if all(one.agrees(other) for one, other in fresh.values()):
                fresh = yield Fresh(calls, most, accused=accused)
        repeats = True
        for call in calls:
            first, *others = fresh[call]
            if broken := next((each for each in fresh[call] if each.error), None):
                first = broken
            elif not all(map(first.agrees, others)):
                repeats = False
                continue
            self.seen[call] = first
            self.confirmed.add(call)
        return repeats

    def spot_check(self, calls: Iterable[Call]) -> Inquiry[None]:
        """Looks for leaked state among calls that no rule sends to fresh processes, if that is cheap."""
        unconfirmed = [call for call in dict.fromkeys(calls) if call not in self.confirmed]
        fresh = yield Fresh(unconfirmed[:_MOST_SPOT_CHECKS], if_cheap=True)
        self.leaky |= not all(self.seen[call].agrees(each) for call in fresh for each in fresh[call])

    def establish(self, one: Call, other: Call, *, accusing: bool = False) -> Inquiry[bool]:
        """Confirms a pair that an accusation would rest on: it has to repeat, warm or else fresh."""
        doubted = not (yield from self.steady(one, other, _LEAST_ACCUSING_ROUNDS if accusing else 1))
        return (yield from self.confirm((one, other), doubted=doubted, accused=[one] if accusing else ()))
