"""Progress on standard error, so that standard output stays the result."""

import sys
import time

from conform.values import printable

_TERMINAL_INTERVAL = 0.2
_LOG_INTERVAL = 5.0


class Progress:
    """Messages and a counter. On a terminal the counter rewrites its line; in a log it is sparse."""

    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet
        self._terminal = sys.stderr.isatty()
        self._interval = _TERMINAL_INTERVAL if self._terminal else _LOG_INTERVAL
        self._shown = time.monotonic()
        self._line_open = False

    def say(self, message: str) -> None:
        self.clear()
        self._write(printable(message) + "\n")

    def count(self, what: str, done: int, total: int) -> None:
        if time.monotonic() - self._shown < self._interval:
            return
        self._shown = time.monotonic()
        text = printable(f"{what}: {done:,} of {total:,}")
        self._line_open = self._terminal
        self._write(f"\r{text[-79:]:79}" if self._terminal else text + "\n")

    def clear(self) -> None:
        if self._line_open:
            self._write("\r" + " " * 79 + "\r")
            self._line_open = False

    def _write(self, text: str) -> None:
        if not self._quiet:
            print(text, end="", file=sys.stderr, flush=True)
