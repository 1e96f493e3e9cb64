"""Loads a probe, so that nothing beside it can stand in for the target."""

import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType
from typing import Any


class _BesideTheProbe:
    """Finds modules in the probe's folder: last, for the probe's own imports, and never the target."""

    def __init__(self, folder: str, target: str) -> None:
        self._folder = folder
        self._target = target.lower().replace("-", "_")

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        importer: FrameType | None = sys._getframe(1)
        while importer and "importlib" in importer.f_code.co_filename:
            importer = importer.f_back
        file = importer.f_code.co_filename if importer else ""
        by_probe = file.startswith(self._folder + os.sep) and not file.startswith(sys.prefix)
        if path or not by_probe or name.lower() == self._target:
            return None
        return PathFinder.find_spec(name, [self._folder])


def load_probe(path: str, target: str) -> Callable[[Any, Any], Any]:
    sys.meta_path.append(_BesideTheProbe(path.rpartition(os.sep)[0], target))
    spec = importlib.util.spec_from_file_location("conform_probe", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    observe: Callable[[Any, Any], Any] | None = getattr(module, "observe", None)
    if not callable(observe):
        raise LookupError("the probe defines no function `observe(options, input)`")
    return observe
