"""Child processes that cannot outlive conform, however it ends."""

import contextlib
import os
import signal
import subprocess
from typing import Any


class ProcessGroup:
    """A command and all that it starts.

    The group's leader is a shell that waits on a pipe from us. Even SIGKILL closes that pipe,
    and the shell then kills the group.
    """

    def __init__(self, command: list[str], **popen: Any) -> None:
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", "read _; kill -s KILL 0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={},
            process_group=0,
        )
        try:
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, process_group=self._watchdog.pid, **popen
            )
        except BaseException:
            self._watchdog.communicate()
            raise

    def kill(self) -> None:
        """Signals only, so any thread may call it."""
        if self._watchdog.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._watchdog.pid, signal.SIGKILL)
        self.process.kill()

    def close(self) -> None:
        self.kill()
        for process in (self.process, self._watchdog):
            with process:
                pass


def run_command(command: list[str], timeout: float, **popen: Any) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end and captures its output. Raises `subprocess.TimeoutExpired`."""
    group = ProcessGroup(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **popen)
    try:
        out, err = (text.decode(errors="replace") for text in group.process.communicate(timeout=timeout))
        return subprocess.CompletedProcess(command, group.process.returncode, out, err)
    finally:
        group.close()
