"""Standard streams whose failure cannot pass for a verdict."""

import io
import os
import sys
from pathlib import Path
from typing import Any, TextIO

from conform.errors import ConformError


class _Outlet(io.FileIO):
    """Drops what follows a failed write. A reader that has left, as `head` does, is no error."""

    failed = False
    holds_result = False

    def write(self, data: Any) -> int:
        if not self.failed:
            try:
                return super().write(data)
            except OSError as error:
                self.failed = True
                if self.holds_result and not isinstance(error, BrokenPipeError):
                    cause = f"standard output cannot be written: {error.strerror}"
                    raise ConformError(cause, "Send it somewhere else.") from error
        return len(data)


def _guarded(stream: Any, *, holds_result: bool) -> TextIO:
    if stream is None:  # it was closed before conform started
        return Path(os.devnull).open("w", encoding="utf-8", errors="replace")
    outlet = _Outlet(stream.fileno(), "w", closefd=False)
    outlet.holds_result = holds_result
    # Docs and observations hold characters that the terminal's encoding may lack.
    return io.TextIOWrapper(
        io.BufferedWriter(outlet), stream.encoding, errors="backslashreplace", line_buffering=True
    )


def guard_streams() -> None:
    """Left to itself, click would stop the work at a closed pipe and exit with 1."""
    sys.stdout = _guarded(sys.stdout, holds_result=True)
    sys.stderr = _guarded(sys.stderr, holds_result=False)
