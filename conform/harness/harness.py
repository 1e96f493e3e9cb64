"""One probe against one target: warm, repeated and fresh observations."""

import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import TypeAlias

from msgspec.structs import replace

from conform.harness.pool import Pool
from conform.harness.replies import Replies
from conform.harness.setup import SMALL_BATCH, Setup
from conform.harness.spread import Spread
from conform.harness.worker import Worker
from conform.observations import Call, Observation

Repeats: TypeAlias = dict[Call, Sequence[Observation]]

_MOST_ROUNDS = 10
_CHEAP_SECONDS = 0.05


class Harness:
    """Every method returns at once; `observed` counts the calls made so far."""

    def __init__(self, pool: Pool, setup: Setup) -> None:
        self._pool = pool
        self._setup = setup
        self._unloadable: Observation | None = None
        self.replies = Replies(setup)
        self.load_seconds = 0.0
        self.observed = 0

    def observe(self, calls: Sequence[Call]) -> Future[list[Observation]]:
        """Each call once, in warm workers."""
        return Spread(self._pool, calls, self._warm, self._joining_cost, self._pool.idle(self)).future

    def repeat(self, pairs: Sequence[tuple[Call, Call, int]]) -> Future[list[Repeats]]:
        """Each pair in alternating order, warm: as often as asked, and up to ten times if that is cheap."""
        return Spread(self._pool, pairs, self._alternate, self._joining_cost, self._pool.idle(self)).future

    def traces(self, *, threw: bool, accused: bool) -> bool:
        """Whether a fresh call is worth tracing. `threw` is what it did before."""
        return (threw and self._setup.traces_exceptions) or (accused and self._setup.can_trace)

    def fresh(self, call: Call, *, trace: bool) -> Future[Observation]:
        """The call as the first and only one of a new process."""
        return self._pool.executor.submit(self._fresh, call, trace)

    def release(self) -> None:
        while worker := self._pool.take(self):
            self._pool.executor.submit(self._pool.end, worker)

    def _joining_cost(self) -> float:
        return 0 if self._pool.idle(self) else self.load_seconds

    def _alternate(self, pairs: Sequence[tuple[Call, Call, int]]) -> tuple[list[Repeats], float]:
        repeats: list[Repeats] = []
        all_starting = 0.0
        for one, other, least in pairs:
            order = [other, one, one, other] * (_MOST_ROUNDS // 2)
            seen: list[Observation] = []
            spent, more = 0.0, 2 * least
            while more > 0:
                began = time.monotonic()
                observations, starting = self._warm(order[len(seen) : len(seen) + more])
                seen += observations
                all_starting += starting
                spent += time.monotonic() - began - starting
                affordable = int((_CHEAP_SECONDS - spent) / spent * len(seen))
                more = min(affordable, len(order) - len(seen)) // 2 * 2
            made = list(zip(order, seen, strict=False))
            repeats.append({call: [each for asked, each in made if asked == call] for call in (one, other)})
        return repeats, all_starting

    def _warm(self, calls: Sequence[Call]) -> tuple[list[Observation], float]:
        observations: list[Observation] = []
        starting = 0.0
        suspect, size = False, len(calls)
        while len(observations) < len(calls):
            worker: Worker | Observation | None = None if suspect else self._pool.take(self)
            if worker is None:
                began = time.monotonic()
                worker = self._start(replace(self._setup, warm=True))
                starting += time.monotonic() - began
            if isinstance(worker, Observation):
                return observations + [worker] * (len(calls) - len(observations)), starting
            batch = calls[len(observations) : len(observations) + size]
            observations += worker.observe(batch)
            # An earlier call may have left what broke the worker, so this one gets a try of its own.
            if suspect := worker.broken and (worker.served > 1 or len(batch) > SMALL_BATCH):
                observations.pop()
                size = SMALL_BATCH
            self._pool.keep(self, worker)
        self.observed += len(calls)
        return observations, starting

    def _fresh(self, call: Call, trace: bool) -> Observation:
        """An exception is observed with tracing, which shows whose it is."""
        plain = None if trace else self._alone(call, self._setup)
        if plain and not (plain.threw and self._setup.traces_exceptions):
            observation = plain
        elif (observation := self._alone(call, replace(self._setup, trace=True))).data is None:
            # The tracer may be what made it too slow.
            observation = plain or self._alone(call, self._setup)
        self.observed += 1
        return observation

    def _alone(self, call: Call, setup: Setup) -> Observation:
        worker = self._start(setup)
        if isinstance(worker, Observation):
            return worker
        (observation,) = worker.observe([call])
        self._pool.end(worker)
        return observation

    def _start(self, setup: Setup) -> Worker | Observation:
        """A loaded worker, or why there is none. A probe that has never loaded is not tried again."""
        if self._unloadable:
            return self._unloadable
        began = time.monotonic()
        worker = self._pool.start(setup, self.replies)
        if failure := worker.load():
            self._pool.end(worker)
            if not self.load_seconds:
                self._unloadable = failure
            return failure
        self.load_seconds = time.monotonic() - began
        return worker
