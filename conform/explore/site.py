"""One suite on one target, and its observations as numbers that compare quickly."""

import re
from collections import Counter
from collections.abc import Sequence

from conform.explore.space import canonical
from conform.judge.evidence import Evidence
from conform.judge.requests import Fresh, Inquiry, Repeat, Request, Warm
from conform.observations import Call, Observation
from conform.run.observer import Observer
from conform.run.plan import SuitePlan
from conform.targets import Installed
from conform.values import Json

LARGE = 10_000  # calls in a search
_WHOLE_FLOAT = re.compile(rb"\d\.0[,\]}]")


class Codes(dict[Observation, int]):
    """Equal observations get one number: above 0 for a value, below 0 for the library's exception.

    0 counts for nothing: a fault, a blocked or denied call, or an exception that may be our own.
    """

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def __missing__(self, observation: Observation) -> int:
        code = 0
        if not (observation.error or observation.unclear or observation.blocked):
            text = canonical(observation.data)
            if _WHOLE_FLOAT.search(text):
                text = canonical(_with_integers(observation.data))
            code = self._numbers.setdefault(text, len(self._numbers) + 1)
        self[observation] = code = -code if observation.threw else code
        return code


def _with_integers(value: Json) -> Json:
    """In JSON, 1.0 is 1."""
    if isinstance(value, dict):
        return {key: _with_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_integers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**63 else value


class Site:
    def __init__(self, plan: SuitePlan, target: Installed, observer: Observer, codes: Codes) -> None:
        self.plan = plan
        self.target = target
        self.observer = observer
        self.codes = codes
        self.calls: Counter[str] = Counter()  # by probe
        self.leaky = False  # an observation has failed to repeat
        self.steady: dict[tuple[Call, Call], bool] = {}  # whether a pair repeated in a warm worker

    def observe(self, calls: Sequence[Call]) -> list[Observation]:
        """Calls of one probe, which count towards what its search covered."""
        if calls:
            self.calls[calls[0].probe] += len(calls)
        return self.observer.observe(calls)

    def seen(self, call: Call) -> Observation:
        """The observation of a call that was made before."""
        return self.observer.observe([call])[0]

    def repeat(self, pairs: Sequence[tuple[Call, Call]], afresh: Sequence[Call], accused: set[Call]) -> None:
        """Fills in `steady`, and in the same round makes the fresh observations, which the observer keeps."""
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self.steady]
        # A call that throws is traced, which is slow, so it starts first.
        fresh = Fresh(sorted(afresh, key=lambda call: not self.seen(call).threw), accused=accused)
        *answers, _ = self.observer.pursue([*(self._is_steady(*pair) for pair in new), _asking(fresh)])
        self.steady.update(zip(new, answers, strict=True))

    def _is_steady(self, one: Call, other: Call) -> Inquiry[bool]:
        evidence = Evidence()
        evidence.seen = {call: self.seen(call) for call in (one, other)}
        return evidence.steady(one, other)

    def start_two_workers(self, call: Call) -> None:
        """Requests of two kinds run side by side, so the second worker loads while its core is idle."""
        self.observer.pursue([_asking(Warm([call])), _asking(Repeat((call, call)))])


def _asking(request: Request) -> Inquiry[bool]:
    yield request
    return True
