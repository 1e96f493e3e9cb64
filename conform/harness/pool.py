"""The threads and worker processes of one run, shared by all its harnesses."""

import contextlib
import os
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Self

from conform.harness.replies import Replies
from conform.harness.setup import Setup
from conform.harness.worker import MARKER, Worker

# Real packages leak and slow down as they do, so a worker that has grown by its share is replaced.
_SHARED_GROWTH = 400 << 20
_MOST_GROWTH = 160 << 20
_MAX_IDLE_BYTES = 400 << 20
_MOST_JOBS_BY_DEFAULT = 4


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_JOBS_BY_DEFAULT)


class Pool:
    """At most `jobs` workers are busy at once. On leaving, no process that a probe started is left."""

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = jobs or default_jobs()
        self.executor = ThreadPoolExecutor(self.jobs)
        self._growth = min(_MOST_GROWTH, _SHARED_GROWTH // min(self.jobs, _MOST_JOBS_BY_DEFAULT))
        self._marker = os.urandom(8).hex()
        self._lock = threading.Lock()
        self._live: set[Worker] = set()
        self._idle: dict[Worker, tuple[object, int]] = {}  # owner and size, oldest first
        self._closed = False
        self._used = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, setup: Setup, replies: Replies) -> Worker:
        with self._lock:
            if self._closed:
                raise CancelledError
            self._used = True
            worker = Worker(setup, replies, self._marker)
            self._live.add(worker)
            return worker

    def take(self, owner: object) -> Worker | None:
        with self._lock:
            worker = next((idle for idle, (its, _) in reversed(self._idle.items()) if its is owner), None)
            if worker:
                del self._idle[worker]
            return worker

    def idle(self, owner: object) -> int:
        with self._lock:
            return sum(its is owner for its, _ in self._idle.values())

    def keep(self, owner: object, worker: Worker) -> None:
        """Keeps a worker warm for its owner, if it is fit and memory allows."""
        size = worker.size()
        if worker.broken or size - worker.loaded_size > self._growth:
            self.end(worker)
            return
        surplus = []
        with self._lock:
            self._idle[worker] = (owner, size)
            while (
                len(self._idle) > self.jobs and sum(its for _, its in self._idle.values()) > _MAX_IDLE_BYTES
            ):
                surplus.append(next(iter(self._idle)))
                del self._idle[surplus[-1]]
        for oldest in surplus:
            self.end(oldest)

    def end(self, worker: Worker) -> None:
        with self._lock:
            self._live.remove(worker)
        worker.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._live:
                worker.kill()
        # Queued work is not cancelled: it fails at once, and so tells whoever waits for it.
        self.executor.shutdown()
        if self._used:
            self._kill_strays()
        for worker in list(self._live):
            self.end(worker)

    def _kill_strays(self) -> None:
        """A child that left its process group still has its parent's environment or working folder."""
        import psutil

        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if self._marker in process.cwd() or process.environ().get(MARKER) == self._marker:
                    process.kill()
