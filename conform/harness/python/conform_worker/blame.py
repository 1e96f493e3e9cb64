"""Reports an exception, with the facts that tell whose making it is."""

import gc
import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from types import BuiltinFunctionType, FunctionType, TracebackType
from typing import Any

_REFUSAL = re.compile(
    r"(?P<function>[\w.<>]+)\(\) got an unexpected keyword argument '(?P<name>\w+)'"
    r"|'(?P<native_name>\w+)' is an invalid keyword argument for (?P<native>\w+)\(\)"
)
_STANDARD_LIBRARY = os.__file__.removesuffix("os.py")
_WORKER = __file__.removesuffix("blame.py")


def blame(error: Exception, setup: dict[str, Any]) -> dict[str, Any]:
    code, root = tuple(setup["code"]), setup["root"] + os.sep
    reply: dict[str, Any] = {
        "throws": {"name": type(error).__name__, "message": str(error)},
        "origin": "probe",
    }
    stack = _stack(error, root)
    if any(_within(_file(entry), code) for entry in stack):
        reply["origin"] = "library" if _file(stack[-1]).startswith(root) else "unclear"
    elif isinstance(error, TypeError) and (refusal := _REFUSAL.match(str(error))):
        if _only_in_target(refusal["function"] or refusal["native"], code):
            reply |= {"origin": "library", "refused": refusal["name"] or refusal["native_name"]}
    elif stack and _stopped_in_a_call(stack[-1]) and _has_native_code(code):
        reply["origin"] = "unclear"  # native code leaves no frame
    own = [entry for entry in stack if not _file(entry).startswith((root, _WORKER))]
    if own and reply["origin"] != "library":
        reply["at"] = f"{_file(own[-1])}:{own[-1].tb_lineno}"
    for cause in _causes(error):
        source = _stack(cause, root)[-1:]
        by_library = bool(source) and _file(source[0]).startswith(root)
        if cause is not error:
            reply["because"] = f"{type(cause).__name__}: {cause}"
            # The library has only wrapped what the probe's callback threw.
            if source and not by_library and reply["origin"] == "library":
                reply |= {"origin": "unclear", "at": f"{_file(source[0])}:{source[0].tb_lineno}"}
        if isinstance(cause, MemoryError):
            reply["fault"] = "ran out of memory"
        elif isinstance(cause, ImportError):
            reply["origin"] = "probe"
            if isinstance(cause, ModuleNotFoundError) and cause.name:
                importer = _file(source[0]) if by_library else None
                reply |= {"missing": cause.name, "importer": importer}
    return reply


def _entries(error: BaseException) -> Iterator[TracebackType]:
    entry = error.__traceback__
    while entry:
        yield entry
        entry = entry.tb_next


def _stack(error: BaseException, root: str) -> list[TracebackType]:
    return [entry for entry in _entries(error) if _file(entry).startswith(root) or _is_probe(entry)]


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error:
            yield error
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _file(entry: TracebackType) -> str:
    return entry.tb_frame.f_code.co_filename


def _is_probe(entry: TracebackType) -> bool:
    """Neither the standard library nor generated code, which act for whoever calls them."""
    return _file(entry).startswith(_WORKER) or not _file(entry).startswith((_STANDARD_LIBRARY, "<"))


def _within(file: str, code: tuple[str, ...]) -> bool:
    return any(file == path or file.startswith(path + os.sep) for path in code)


def _module_file(name: object) -> str:
    return getattr(sys.modules.get(str(name)), "__file__", None) or ""


@cache
def _only_in_target(name: str, code: tuple[str, ...]) -> bool:
    """Whether the function that refused a keyword is the library's: the message gives only its name."""
    files = {
        _module_file(found.__module__)
        for found in gc.get_objects()
        if type(found) in (FunctionType, BuiltinFunctionType) and found.__qualname__ == name
    }
    return any(_within(file, code) for file in files) and _module_file("conform_probe") not in files - {""}


def _stopped_in_a_call(entry: TracebackType) -> bool:
    import dis

    return "CALL" in dis.opname[entry.tb_frame.f_code.co_code[entry.tb_lasti]]


def _has_native_code(code: tuple[str, ...]) -> bool:
    files = map(_module_file, list(sys.modules))
    return any(file.endswith(".so") and _within(file, code) for file in files)
