"""Watches for a slip in a probe's callback that the library catches and keeps to itself."""

import re
import sys
import threading
from types import FrameType
from typing import Any

from .frames import Code, file_of, file_of_frame, instruction

# These answer by raising, and their callers catch that as a matter of course.
_PROTOCOLS = re.compile(r"__(?!call__|init__)\w+__")


class Callbacks:
    def __init__(self, setup: dict[str, Any]) -> None:
        self._code = Code(setup)
        self._raised: dict[int, Exception] = {}
        sys.settrace(self._entered)
        threading.settrace(self._entered)

    def swallowed(self) -> str | None:
        for error in list(self._raised.values()):
            # A traceback starts at the frame that caught the exception.
            stack = self._code.stack(error)
            if not (stack and self._code.installed(stack[0])):
                continue
            if self._code.misfit(error):
                return f"{type(error).__name__}: {error}"
            if not self._code.is_probes(stack):
                continue
            own = self._code.since_probe(stack)[0]
            if "RAISE" not in instruction(own) and not _PROTOCOLS.fullmatch(own.tb_frame.f_code.co_name):
                return f"{type(error).__name__}: {error} (at {file_of(own)}:{own.tb_lineno})"
        return None

    def _entered(self, frame: FrameType, *_: Any) -> Any:
        frame.f_trace_lines = False
        return self._inside

    def _inside(self, frame: FrameType, event: str, details: Any) -> Any:
        error = details[1] if event == "exception" else None
        if not isinstance(error, Exception) or isinstance(error, StopIteration | StopAsyncIteration):
            return self._inside
        if isinstance(error, TypeError) or self._code.is_probe_file(file_of_frame(frame)):
            self._raised[id(error)] = error
        return self._inside
