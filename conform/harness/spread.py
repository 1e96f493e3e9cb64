"""Shares a list of work among the pool's threads, in batches that suit its cost."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from conform.harness.pool import Pool

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_BATCH_SECONDS = 0.05
# So much work that a second worker is started before the first has shown what an item costs.
_PLENTY = 1000


class Spread(Generic[Item, Outcome]):
    """`work` does a batch and returns its outcomes with the seconds that it spent starting workers.

    Another thread joins only while what is left would take longer than `joining_cost()`.
    `warm` threads start at once, having workers that wait for them.
    """

    def __init__(
        self,
        pool: Pool,
        items: Sequence[Item],
        work: Callable[[Sequence[Item]], tuple[list[Outcome], float]],
        joining_cost: Callable[[], float],
        warm: int,
    ) -> None:
        self._pool = pool
        self._items = items
        self._work = work
        self._joining_cost = joining_cost
        self._lock = threading.Lock()
        self._batches: dict[int, list[Outcome]] = {}
        self._taken = self._done = self._threads = 0
        self._item_cost = 0.0
        self.future: Future[list[Outcome]] = Future()
        if not items:
            self.future.set_result([])
            return
        with self._lock:
            for _ in range(min(pool.jobs, len(items), max(warm, 1 + len(items) // _PLENTY))):
                self._add_thread()

    def _add_thread(self) -> None:
        self._threads += 1
        self._pool.executor.submit(self._drain)

    def _drain(self) -> None:
        try:
            size = 1
            while size := self._do_batch(size):
                pass
        except BaseException as error:
            with self._lock:
                self._taken = len(self._items)
                if not self.future.done():
                    self.future.set_exception(error)

    def _do_batch(self, size: int) -> int:
        """The size for the next batch, or 0 when nothing is left."""
        with self._lock:
            start = self._taken
            batch = self._items[start : start + size]
            self._taken += len(batch)
        if not batch:
            return 0
        began = time.monotonic()
        outcomes, starting = self._work(batch)
        cost = max(time.monotonic() - began - starting, 1e-6) / len(batch)
        with self._lock:
            self._batches[start] = outcomes
            self._done += len(batch)
            if self._done == len(self._items):
                self.future.set_result([each for key in sorted(self._batches) for each in self._batches[key]])
            left = len(self._items) - self._taken
            # A first call is slow while code is compiled, and any one batch may have been unlucky.
            steady, self._item_cost = min(cost, self._item_cost or cost / 4), cost
            if self._threads < self._pool.jobs and left * steady / self._threads > self._joining_cost():
                self._add_thread()
        return max(1, min(int(_BATCH_SECONDS / cost), size * 8))
