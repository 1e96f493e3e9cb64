"""The built-in probe: one call of one export."""

import importlib
from collections.abc import Callable
from typing import Any

from .values import revive


def builtin_probe(settings: dict[str, Any]) -> Callable[[Any, Any], Any]:
    callee: Any = importlib.import_module(settings["module"])
    for step in settings["export"].split("."):
        callee = getattr(callee, step, None)
    if not callable(callee):
        raise LookupError(f"this version of {settings['module']} has no function `{settings['export']}`")
    slots = settings.get("args", ["$input"])

    def observe(options: Any, input: Any) -> Any:
        arguments: list[Any] = []
        for slot in slots:
            if slot == "$inputs":
                if not isinstance(input, list):
                    raise TypeError("$inputs needs a list as the input")
                arguments += input
            else:
                arguments.append(
                    options if slot == "$options" else input if slot == "$input" else revive(slot)
                )
        return callee(*arguments, **({} if "$options" in slots else options))

    return observe
