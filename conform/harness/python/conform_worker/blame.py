"""Reports an exception, with the facts that tell whose making it is."""

import re
from types import TracebackType
from typing import Any

from .frames import Code, file_of, instruction, may_call_a_built_in, spells_a_key

_REFUSAL = re.compile(
    r"got an unexpected keyword argument '(\w+)'|'(\w+)' is an invalid keyword argument"
    r"|positional-only arguments passed as keyword arguments: '(\w+)'"
)
# Python checks these before the function starts, so they are about how the probe called it.
_MISCALLED = re.compile(r"\(\) (missing|takes|got multiple values)|is not callable|argument after \*")
_LOOKUPS = ("__getattr__", "__getattribute__", "__getitem__")


def blame(error: BaseException, setup: dict[str, Any]) -> dict[str, Any]:
    code = Code(setup)
    stack, message = code.stack(error), str(error)
    reply: dict[str, Any] = {"throws": {"name": type(error).__name__, "message": message}, "origin": "probe"}
    if code.reached_library(stack):
        reply["origin"] = _of_a_callback(stack[-1]) if code.is_probes(stack) else "library"
        doubtful = _is_a_bad_lookup(error, code.since_probe(stack)) or any(
            map(code.misfit, _causes(error, hidden=True))
        )
        if reply["origin"] == "library" and doubtful:
            reply["origin"] = "unclear"
    # Neither a refused keyword nor native code leaves a frame.
    elif refusal := isinstance(error, TypeError) and _REFUSAL.search(message):
        if code.called_library(stack) or code.defines(message.partition("(")[0], stack):
            reply |= {"origin": "library", "refused": refusal[refusal.lastindex or 0]}
    elif code.called_library(stack) and not (isinstance(error, TypeError) and _MISCALLED.search(message)):
        doubtful = may_call_a_built_in(stack[-1]) and not code.owns(type(error))
        reply["origin"] = "unclear" if doubtful else "library"
    own = [entry for entry in stack if code.probe(entry)]
    for cause in _causes(error, hidden=True)[1:]:
        # The library may only have wrapped what the probe's callback threw.
        inner = code.stack(cause)
        if code.is_probes(inner) and reply["origin"] != "probe":
            reply["origin"], own = _of_a_callback(inner[-1]), code.since_probe(inner)[:1]
    if own and reply["origin"] != "library":
        reply["at"] = f"{file_of(own[-1])}:{own[-1].tb_lineno}"
    for cause in _causes(error, hidden=False):
        if cause is not error:
            reply["because"] = f"{type(cause).__name__}: {cause}"
        if isinstance(cause, MemoryError):
            reply["fault"] = "ran out of memory"
        elif isinstance(cause, ImportError):
            reply["origin"] = "probe"
            if isinstance(cause, ModuleNotFoundError) and cause.name:
                importers = [file_of(entry) for entry in code.stack(cause)[-1:] if code.installed(entry)]
                reply |= {"missing": cause.name, "importer": next(iter(importers), None)}
    return reply


def _of_a_callback(entry: TracebackType) -> str:
    """A callback that means to fail says `raise`; anything else is a slip."""
    return "unclear" if "RAISE" in instruction(entry) else "probe"


def _is_a_bad_lookup(error: BaseException, since_probe: list[TracebackType]) -> bool:
    """A name that the probe mistyped, on an object whose class looks names up itself."""
    asked = any(entry.tb_frame.f_code.co_name.endswith(_LOOKUPS) for entry in since_probe[1:2])
    return isinstance(error, AttributeError | LookupError) and asked and spells_a_key(since_probe[0])


def _causes(error: BaseException, *, hidden: bool) -> list[BaseException]:
    """The error and those that it wraps; `hidden` includes what `from None` hides."""
    found = [error]
    for each in found:
        context = None if each.__suppress_context__ and not hidden else each.__context__
        members = each.exceptions if isinstance(each, BaseExceptionGroup) else ()
        if len(found) < 20:
            found += [inner for inner in (each.__cause__ or context, *members) if inner is not None]
    return found
