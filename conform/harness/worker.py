"""One worker process, and the limits that it runs under."""

import contextlib
import os
import selectors
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence

import msgspec

from conform.harness.replies import Replies
from conform.harness.setup import Setup
from conform.observations import Call, Observation
from conform.processes import ProcessGroup

MAX_OUTPUT = 16_000_000
MAX_MEMORY = 2 << 30
MARKER = "CONFORM_RUN"
# Loading a package takes longer than calling it, and a short time-out is meant for the calls.
_LEAST_LOAD_SECONDS = 30
_TAIL = 1500
_TICK = 0.1
_READ = 1 << 16
# Each worker has its own scratch folder, which must not make two results differ.
_ANY_SCRATCH = b"/tmp/conform-scratch-0"


class _Fault(Exception):
    pass


class Worker:
    """Used by one thread at a time; `kill` may come from any."""

    def __init__(self, setup: Setup, replies: Replies, marker: str) -> None:
        self._setup = setup
        self._replies = replies
        self._scratch = os.path.realpath(tempfile.mkdtemp(prefix=f"conform-scratch-{marker}"))
        their_requests, self._requests = os.pipe()
        self._answers, their_answers = os.pipe()
        self._output, their_output = os.pipe()
        self._selector = selectors.PollSelector()
        try:
            self._group = ProcessGroup(
                [*setup.command(self._scratch), str(their_requests), str(their_answers)],
                pass_fds=(their_requests, their_answers),
                stdout=their_output,
                stderr=their_output,
                cwd=self._scratch,
                env=setup.environment(self._scratch) | {MARKER: marker},
            )
        finally:
            for descriptor in (their_requests, their_answers, their_output):
                os.close(descriptor)
        for descriptor in (self._requests, self._answers, self._output):
            os.set_blocking(descriptor, False)
        for descriptor in (self._answers, self._output):
            self._selector.register(descriptor, selectors.EVENT_READ)
        self._tail = b""
        self._printed = 0
        self._partial = bytearray()
        self.served = 0
        self.broken = False
        self.loaded_size = 0

    def load(self) -> Observation | None:
        """What kept the probe from loading, if anything did."""
        seconds = max(_LEAST_LOAD_SECONDS, self._setup.settings.timeout)
        (reply,) = self._exchange(self._setup.greeting(), 1, seconds)
        if reply.error or reply.threw:
            self.broken = True
            cause = reply.error or reply.exception
            cause = cause.removeprefix("the probe itself threw ")
            return Observation(None, f"the probe did not load against this target: {cause}")
        self._replies.blocked_on_load = reply.blocked
        self.loaded_size = self.size()
        return None

    def observe(self, calls: Sequence[Call]) -> list[Observation]:
        """An observation for each call, up to and including one that breaks the worker."""
        request = b"[%b]" % b",".join([call.arguments for call in calls])
        observations = self._exchange(request, len(calls), self._setup.settings.timeout)
        self.served += len(observations)
        return observations

    def size(self) -> int:
        import psutil

        try:
            return psutil.Process(self._group.process.pid).memory_info().rss
        except psutil.Error:
            return 0

    def kill(self) -> None:
        self._group.kill()

    def close(self) -> None:
        self._group.close()
        self._selector.close()
        for descriptor in (self._requests, self._answers, self._output):
            os.close(descriptor)
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _exchange(self, request: bytes, expected: int, timeout: float) -> list[Observation]:
        observations: list[Observation] = []
        self._tail, self._printed = b"", 0
        try:
            self._converse(memoryview(request + b"\n"), observations, expected, timeout)
        except _Fault as fault:
            self.broken = True
            self.kill()
            self._drain_output()
            tail = self._tail.decode(errors="replace").strip()
            text = f"{fault}. The end of its output:\n{tail}" if tail else str(fault)
            observations.append(Observation(None, self._replies.scrub(text)))
        return observations[:expected]

    def _converse(
        self, unsent: memoryview, observations: list[Observation], expected: int, timeout: float
    ) -> None:
        answered = checked = time.monotonic()
        while len(observations) < expected:
            if unsent:
                # Never blocks: a worker that is busy printing reads nothing until we have read that.
                with contextlib.suppress(BlockingIOError, BrokenPipeError):
                    unsent = unsent[os.write(self._requests, unsent) :]
            ready = {key.fd for key, _ in self._selector.select(0.001 if unsent else _TICK)}
            if self._output in ready:
                self._drain_output()
            now = time.monotonic()
            if self._answers in ready and self._take_replies(observations):
                answered, self._printed = now, 0
                if len(observations) < expected - 20 and ready == {self._answers} and not self._partial:
                    time.sleep(0.002)  # reading many replies at once leaves the cores to the workers
            elif self._printed > MAX_OUTPUT:
                raise _Fault(f"printed more than {MAX_OUTPUT // 10**6} MB")
            elif now - answered > timeout:
                raise _Fault(f"timed out after {timeout:g} s (the claim file's `timeout` sets the limit)")
            elif now - checked >= _TICK and self._answers not in ready:
                checked = now
                if self._group.process.poll() is not None and not self._selector.select(0):
                    raise self._ended()
                if self.size() > MAX_MEMORY:
                    raise _Fault(f"ran out of memory: it used more than {MAX_MEMORY >> 30} GiB")

    def _take_replies(self, observations: list[Observation]) -> bool:
        chunk = os.read(self._answers, _READ)
        if not chunk:
            raise self._ended()
        self._partial += chunk
        if b"\n" not in chunk:
            return False
        *lines, rest = bytes(self._partial).replace(os.fsencode(self._scratch), _ANY_SCRATCH).split(b"\n")
        self._partial = bytearray(rest)
        try:
            observations.extend(map(self._replies.read, lines))
        except msgspec.MsgspecError as error:
            raise _Fault(f"wrote into the worker's own channel: {error}") from error
        return True

    def _drain_output(self) -> None:
        with contextlib.suppress(BlockingIOError):
            chunk = os.read(self._output, _READ)
            if not chunk and self._output in self._selector.get_map():
                self._selector.unregister(self._output)
            self._printed += len(chunk)
            self._tail = (self._tail + chunk)[-_TAIL:]

    def _ended(self) -> _Fault:
        try:
            status = self._group.process.wait(1)
        except subprocess.TimeoutExpired:
            return _Fault("closed the worker's own channel")
        if status >= 0:
            return _Fault(f"the process exited with status {status}")
        return _Fault(f"the process was ended by a signal: {signal.strsignal(-status)}")
