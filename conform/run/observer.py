"""Answers the judge's requests from real workers, many inquiries at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from conform.claims.format import BuiltinProbe
from conform.claims.model import Suite
from conform.harness.harness import Harness
from conform.harness.pool import Pool
from conform.harness.setup import Settings, Setup
from conform.judge.requests import Answer, Conclusion, Fresh, Inquiry, Repeat, Request, Warm
from conform.observations import Call, Observation
from conform.progress import Progress
from conform.targets import Installed

_CHEAP_LOAD_SECONDS = 0.08


def settings_of(suite: Suite, timeout: float | None = None) -> Settings:
    return Settings(timeout or suite.spec.timeout, suite.spec.network, suite.spec.env, suite.spec.confined)


class Observer:
    """One target's observations. A warm or fresh observation that was made is never made again."""

    def __init__(
        self,
        pool: Pool,
        target: Installed,
        probes: Mapping[str, Path | BuiltinProbe],
        settings: Settings,
        progress: Progress,
    ) -> None:
        self._label = target.label
        self._progress = progress
        self._harnesses = {
            name: Harness(pool, Setup(target, probe, settings)) for name, probe in probes.items()
        }
        self._warm: dict[Call, Observation] = {}
        self._fresh: dict[tuple[Call, bool], list[Future[Observation]]] = defaultdict(list)

    @property
    def blocked(self) -> list[str]:
        """The connections that were attempted and refused."""
        return sorted(
            {address for harness in self._harnesses.values() for address in harness.replies.blocked}
        )

    @property
    def missing(self) -> list[str]:
        """An explanation for each module that could not be imported."""
        return sorted({text for harness in self._harnesses.values() for text in harness.replies.missing})

    def release(self) -> None:
        for harness in self._harnesses.values():
            harness.release()

    def observe(self, calls: Sequence[Call]) -> list[Observation]:
        self._answer([Warm(calls)])
        return [self._warm[call] for call in calls]

    def pursue(self, inquiries: Iterable[Inquiry[Conclusion]]) -> list[Conclusion]:
        """Runs inquiries to their conclusions in step, so that their requests share batches and cores."""
        waiting = dict(enumerate(inquiries))
        answers: list[Any] = [None] * len(waiting)
        conclusions: dict[int, Conclusion] = {}
        while waiting:
            requests = []
            for (index, inquiry), answer in zip(list(waiting.items()), answers, strict=True):
                try:
                    requests.append(inquiry.send(answer))
                except StopIteration as stop:
                    conclusions[index] = stop.value
                    del waiting[index]
            answers = self._answer(requests)
        return [conclusions[index] for index in sorted(conclusions)]

    def _answer(self, requests: Sequence[Request]) -> list[Answer]:
        new: dict[str, dict[Call, None]] = defaultdict(dict)
        pairs: dict[str, dict[tuple[Call, Call, int], None]] = defaultdict(dict)
        for request in requests:
            if isinstance(request, Warm):
                for call in request.calls:
                    if call not in self._warm:
                        new[call.probe][call] = None
            elif isinstance(request, Repeat):
                pairs[request.calls[0].probe][*request.calls, request.least] = None
        before = self._observed()
        warm = {probe: self._harnesses[probe].observe(list(calls)) for probe, calls in new.items()}
        repeats = {probe: self._harnesses[probe].repeat(list(each)) for probe, each in pairs.items()}
        fresh = {
            index: self._start_fresh(each) for index, each in enumerate(requests) if isinstance(each, Fresh)
        }
        processes = {
            future for started in fresh.values() for futures in started.values() for future in futures
        }
        total = sum(map(len, new.values())) + sum(not future.done() for future in processes)
        total += 2 * sum(map(len, pairs.values()))
        self._wait([*warm.values(), *repeats.values(), *processes], lambda: self._observed() - before, total)

        for probe, calls in new.items():
            self._warm.update(zip(calls, warm[probe].result(), strict=True))
        repeated = {
            pair: seen
            for probe in pairs
            for pair, seen in zip(pairs[probe], repeats[probe].result(), strict=True)
        }
        answers: list[Answer] = []
        for index, request in enumerate(requests):
            if isinstance(request, Warm):
                answers.append({call: (self._warm[call],) for call in request.calls})
            elif isinstance(request, Repeat):
                answers.append(repeated[*request.calls, request.least])
            else:
                answers.append(
                    {call: [each.result() for each in made] for call, made in fresh[index].items()}
                )
        return answers

    def _start_fresh(self, request: Fresh) -> dict[Call, list[Future[Observation]]]:
        started = {}
        for call in request.calls:
            harness = self._harnesses[call.probe]
            count = 0 if request.if_cheap and harness.load_seconds > _CHEAP_LOAD_SECONDS else request.count
            threw = call in self._warm and self._warm[call].threw
            trace = harness.traces(threw=threw, accused=call in request.accused)
            made = self._fresh[call, trace]
            made += [harness.fresh(call, trace=trace) for _ in range(count - len(made))]
            started[call] = made[:count]
        return started

    def _observed(self) -> int:
        return sum(harness.observed for harness in self._harnesses.values())

    def _wait(self, futures: list[Future[Any]], done: Callable[[], int], total: int) -> None:
        while wait(futures, timeout=0.2).not_done:
            self._progress.count(f"observing {self._label}", min(done(), total), total)
