"""Whose code each frame of a traceback is."""

import gc
import os
import re
import sys
from collections.abc import Iterator
from types import FrameType, FunctionType, ModuleType, TracebackType
from typing import Any

_STANDARD_LIBRARY = os.__file__.removesuffix("os.py")
_WORKER = __file__.removesuffix("frames.py")
_LEADING_NAME = re.compile(r"[\s(]*(?:await\s+)?(\w+)")
_MISFIT = re.compile(r"(\S+)\(\) (?:missing|takes|got) ")
_BUILT_IN = (bytes, dict, float, int, list, set, str, tuple)


def file_of(entry: TracebackType) -> str:
    return file_of_frame(entry.tb_frame)


def file_of_frame(frame: FrameType) -> str:
    """Cython's frames name a source file that is relative to where the module was built."""
    name = frame.f_code.co_filename
    return name if name.startswith((os.sep, "<")) else str(frame.f_globals.get("__file__") or "<native>")


def instruction(entry: TracebackType) -> str:
    import dis

    return "".join(dis.opname[each] for each in entry.tb_frame.f_code.co_code[entry.tb_lasti :][:1])


class Code:
    def __init__(self, setup: dict[str, Any]) -> None:
        self._root = setup["root"] + os.sep
        self._target = setup["code"]

    def stack(self, error: BaseException) -> list[TracebackType]:
        """Outermost first, without the standard library and generated code, which act for their callers."""
        return [
            entry
            for entry in _entries(error)
            if file_of(entry).startswith((self._root, _WORKER))
            or not file_of(entry).startswith((_STANDARD_LIBRARY, "<"))
        ]

    def installed(self, entry: TracebackType) -> bool:
        return file_of(entry).startswith(self._root)

    def probe(self, entry: TracebackType) -> bool:
        return self.is_probe_file(file_of(entry))

    def is_probe_file(self, file: str) -> bool:
        return not file.startswith((self._root, _WORKER, _STANDARD_LIBRARY, "<"))

    def since_probe(self, stack: list[TracebackType]) -> list[TracebackType]:
        """The probe's innermost frame and what it called; nothing if it has no frame."""
        own = [index for index, entry in enumerate(stack) if self.probe(entry)]
        return stack[own[-1] :] if own else []

    def is_probes(self, stack: list[TracebackType]) -> bool:
        """Whether the probe raised, or a package that the probe itself called, even from a callback."""
        since = self.since_probe(stack)
        return bool(since) and not self.reached_library(since)

    def misfit(self, error: BaseException) -> bool:
        """Whether a function of the probe's does not take what it was given. That leaves no frame of it."""
        found = isinstance(error, TypeError) and _MISFIT.match(str(error))
        functions = (each for each in gc.get_objects() if type(each) is FunctionType) if found else ()
        return any(
            found and each.__qualname__ == found[1] and self.is_probe_file(each.__code__.co_filename)
            for each in functions
        )

    def owns(self, kind: type) -> bool:
        return self._in_target(_file_of_module(kind.__module__))

    def reached_library(self, stack: list[TracebackType]) -> bool:
        entered = next((entry for entry in stack if self.installed(entry)), None)
        if any(self._in_target(file_of(entry)) for entry in stack):
            return True
        return entered is not None and self._passed_on(entered.tb_frame.f_globals.get("__name__"), stack)

    def called_library(self, stack: list[TracebackType]) -> bool:
        """Whether the innermost frame stopped at a call of something of the library's."""
        if not stack or "CALL" not in instruction(stack[-1]):
            return False
        callee = _leading_object(stack[-1])
        name = callee.__name__ if isinstance(callee, ModuleType) else getattr(callee, "__module__", None)
        file = _file_of_module(name or type(callee).__module__)
        return self._in_target(file) or (file.startswith(self._root) and self._passed_on(name, stack))

    def defines(self, qualname: str, stack: list[TracebackType]) -> bool:
        """Whether a function that an error names is the library's, where the call does not show whose."""
        name = qualname.partition(".")[0]
        if not stack or getattr(_leading_object(stack[-1]), "__name__", None) == name:
            return False
        modules = [vars(module) for module in list(sys.modules.values()) if isinstance(module, ModuleType)]
        return any(name in names and self._in_target(names.get("__file__") or "") for names in modules)

    def _in_target(self, file: str) -> bool:
        return any(file == path or file.startswith(path + os.sep) for path in self._target)

    def _passed_on(self, module: object, stack: list[TracebackType]) -> bool:
        """A dependency that the probe does not import itself is one that the library has passed on."""
        import linecache

        imports = re.compile(rf"^\s*(?:from|import)\s+(?:\w+,\s*)*{str(module).partition('.')[0]}\b")
        files = {file_of(entry) for entry in stack if self.probe(entry)}
        return not any(imports.match(line) for file in files for line in linecache.getlines(file))


def _file_of_module(name: str) -> str:
    return getattr(sys.modules.get(name), "__file__", None) or ""


def _entries(error: BaseException) -> Iterator[TracebackType]:
    entry = error.__traceback__
    while entry:
        yield entry
        entry = entry.tb_next


def _leading_object(entry: TracebackType) -> Any:
    """What the name stands for with which the frame's current expression starts."""
    name = _LEADING_NAME.match(_expression(entry))
    return name and {**entry.tb_frame.f_globals, **entry.tb_frame.f_locals}.get(name[1])


def may_call_a_built_in(entry: TracebackType) -> bool:
    """Whether the frame is at a call like `lib.words(text).index("b")`, which may be of a list's method."""
    import ast

    owner = method = getattr(_node(entry), "func", None)
    while isinstance(owner, ast.Attribute):
        owner = owner.value
    name = getattr(method, "attr", "")
    return not isinstance(owner, ast.Name) and any(hasattr(kind, name) for kind in _BUILT_IN)


def spells_a_key(entry: TracebackType) -> bool:
    """Whether the frame is at a look-up like `result.size` or `result["size"]`, which may be mistyped."""
    import ast

    is_literal = isinstance(getattr(_node(entry), "slice", None), ast.Constant)
    return is_literal or instruction(entry) in ("LOAD_ATTR", "LOAD_METHOD")


def _node(entry: TracebackType) -> object:
    import ast

    try:
        return ast.parse(f"({_expression(entry)})", mode="eval").body
    except SyntaxError:
        return None


def _expression(entry: TracebackType) -> str:
    import linecache

    first, last, start, end = list(entry.tb_frame.f_code.co_positions())[entry.tb_lasti // 2]
    lines = [linecache.getline(file_of(entry), n).encode() for n in range(first or 0, (last or 0) + 1)]
    return b"".join([*lines[:-1], lines[-1][:end]])[start:].decode(errors="replace")
