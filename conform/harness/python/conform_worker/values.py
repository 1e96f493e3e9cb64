"""Python values to JSON data and back. What JSON lacks gets a tagged form; docs/probes.md lists them."""

import datetime
import enum
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

TAG = "$conform"
_MAX_DEPTH = 100
_MAX_SIZE = 8 << 20
_SURROGATE = re.compile("[\ud800-\udfff]")
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class TooLarge(Exception):
    pass


def encode(value: Any) -> Any:
    return _Encoder().value(value)


def _is_key(key: Any) -> bool:
    return isinstance(key, str) and key != TAG and not _SURROGATE.search(key)


class _Encoder:
    def __init__(self) -> None:
        self._ancestors: list[int] = []
        self._size = 0

    def value(self, item: Any) -> Any:
        self._size += 2 + (len(item) if isinstance(item, str | bytes) else 0)
        if self._size > _MAX_SIZE:
            raise TooLarge(f"the observation is larger than {_MAX_SIZE >> 20} MiB")
        if isinstance(item, str):
            return (
                item
                if item.isascii() or not _SURROGATE.search(item)
                else self._tag("string", json.dumps(item))
            )
        if isinstance(item, float):
            return item if math.isfinite(item) else self._tag("number", json.dumps(item))
        if item is None or isinstance(item, int):
            return item
        if id(item) in self._ancestors:
            return self._tag("cycle", len(self._ancestors) - self._ancestors.index(id(item)))
        self._ancestors.append(id(item))
        if len(self._ancestors) > _MAX_DEPTH:
            raise TooLarge(f"the observation is nested deeper than {_MAX_DEPTH}")
        data = self._container(item)
        self._ancestors.pop()
        return data

    def _tag(self, tag: str, inner: Any) -> Any:
        return {TAG: tag, "value": self.value(inner)}

    def _list(self, items: Iterable[Any]) -> list[Any]:
        return [self.value(item) for item in items]

    def _container(self, item: Any) -> Any:
        if isinstance(item, list | tuple):
            return self._list(item)
        if isinstance(item, Mapping):
            if all(map(_is_key, item)):
                return {self.value(key): self.value(inner) for key, inner in item.items()}
            return self._tag(
                "object" if all(isinstance(key, str) for key in item) else "map", list(item.items())
            )
        if isinstance(item, set | frozenset):
            return {TAG: "set", "value": sorted(self._list(item), key=json.dumps)}
        if isinstance(item, bytes | bytearray | memoryview):
            return self._tag("bytes", item.hex())
        if isinstance(item, datetime.date):
            return self._tag("date", item.isoformat())
        if isinstance(item, re.Pattern):
            return self._tag("regexp", repr(item))
        if isinstance(item, type | FunctionType | BuiltinFunctionType | MethodType | ModuleType):
            return self._tag("function", _ADDRESS.sub("", repr(item)))
        return self._instance(item, f"instance {type(item).__name__}")

    def _instance(self, item: Any, tag: str) -> Any:
        if isinstance(item, Iterator):
            return {TAG: tag, "value": self._list(item)}
        if hasattr(item, "tolist"):  # arrays shorten their repr
            return self._tag(tag, item.tolist())
        slots = [name for owner in type(item).__mro__ for name in getattr(owner, "__slots__", ())]
        names = [name for name in [*getattr(item, "__dict__", ()), *slots] if not str(name).startswith("__")]
        fields = {name: getattr(item, name) for name in names if _is_key(name) and hasattr(item, name)}
        if not fields or isinstance(item, enum.Enum | BaseException):
            return self._tag(tag, _ADDRESS.sub("", repr(item)))
        return {TAG: tag, **self.value(fields)}


def _hashable(item: Any) -> Any:
    return tuple(map(_hashable, item)) if isinstance(item, list) else item


def _date(text: str) -> datetime.date:
    return (datetime.datetime if "T" in text else datetime.date).fromisoformat(text)


_REVIVERS: dict[str, Callable[[Any], Any]] = {
    "bigint": int,
    "bytes": bytes.fromhex,
    "date": _date,
    "map": lambda entries: {_hashable(key): inner for key, inner in entries},
    "number": float,
    "object": dict,
    "set": lambda items: set(map(_hashable, items)),
    "string": json.loads,
    "tuple": tuple,
}


def revive(item: Any) -> Any:
    """The value that a claim file means by tagged forms."""
    if isinstance(item, list):
        return [revive(inner) for inner in item]
    if not isinstance(item, dict):
        return item
    if TAG not in item:
        return {key: revive(inner) for key, inner in item.items()}
    if item[TAG] not in _REVIVERS:
        raise ValueError(f'a claim file cannot pass a "{item[TAG]}" to Python')
    if item[TAG] in ("map", "set", "tuple") and not isinstance(item["value"], list):
        raise ValueError(f'{json.dumps(item)} is no "{item[TAG]}" value')
    return _REVIVERS[item[TAG]](revive(item["value"]))
