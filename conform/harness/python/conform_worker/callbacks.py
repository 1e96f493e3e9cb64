"""Watches for a slip in a probe's callback that the library catches and keeps to itself."""

import sys
import threading
from types import FrameType
from typing import Any

from .frames import Code, file_of, instruction

_SLIPS = (AttributeError, NameError, TypeError)


class Callbacks:
    def __init__(self, setup: dict[str, Any]) -> None:
        self._code = Code(setup)
        self._raised: list[BaseException] = []
        sys.settrace(self._entered)
        threading.settrace(self._entered)

    def swallowed(self) -> str | None:
        for error in self._raised:
            # A traceback starts at the frame that caught the exception.
            stack = self._code.stack(error)
            is_caught = stack and self._code.installed(stack[0])
            if is_caught and self._code.is_probes(stack) and "RAISE" not in instruction(stack[-1]):
                own = self._code.since_probe(stack)[0]
                return f"{type(error).__name__}: {error} (at {file_of(own)}:{own.tb_lineno})"
        return None

    def _entered(self, frame: FrameType, *_: Any) -> Any:
        if not self._code.is_probe_file(frame.f_code.co_filename):
            return None
        frame.f_trace_lines = False
        return self._in_probe

    def _in_probe(self, _: FrameType, event: str, details: Any) -> Any:
        if event == "exception" and isinstance(details[1], _SLIPS):
            self._raised.append(details[1])
        return self._in_probe
