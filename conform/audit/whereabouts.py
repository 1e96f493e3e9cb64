"""A probe that says where a Python package's names are imported from and defined. It calls none of them."""

import importlib
from typing import Any


def observe(_options: Any, input: Any) -> Any:
    module, path = input
    found: Any = importlib.import_module(module)
    inside: list[str] = []
    for step in path:
        if not hasattr(found, step):
            importlib.import_module(f"{found.__name__}.{step}")
        found = getattr(found, step)
        module, inside = (
            (found.__name__, []) if isinstance(found, type(importlib)) else (module, [*inside, step])
        )
    return [module, inside, f"{getattr(found, '__module__', '')}.{getattr(found, '__qualname__', '')}"]
