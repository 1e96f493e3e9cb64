"""Observables: JMESPath expressions over an observation."""

import contextlib
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult
from jmespath.visitor import TreeInterpreter

from conform.errors import suggestion
from conform.observations import Observation
from conform.values import TAG, Json, same

UNREADABLE: Json = {TAG: "unreadable"}
WHOLE = "@"

_RETURNED = Observation({"value": None})
# In these nodes only the first child sees the observation; the rest see what it yields.
_CHAINS = {"subexpression", "index_expression", "projection", "filter_projection", "value_projection", "pipe"}

_YIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    kind: result
    for kinds, result in {
        "comparator not_expression contains starts_with ends_with": ((bool,), "true or false"),
        "length sum": ((int, float), "a number"),
        "type join to_string": ((str,), "text"),
        "projection filter_projection value_projection keys values sort map": ((list,), "a list"),
    }.items()
    for kind in kinds.split()
}


@cache
def _compiled(observable: str) -> ParsedResult:
    return jmespath.compile(observable)


def syntax_error(observable: str) -> str | None:
    try:
        _compiled(observable)
    except (JMESPathError, RecursionError) as error:
        return str(error).split("\n")[0].rstrip(":")
    return None


@lru_cache(maxsize=8192)
def read(observable: str, observation: Observation) -> Json:
    try:
        return _compiled(observable).search(observation.data)
    # The library lets Python's own errors through, as when it orders a string and a number.
    except (ValueError, TypeError, OverflowError):
        return UNREADABLE


@lru_cache(maxsize=8192)
def unfound(observable: str, *observations: Observation, among_items: bool = False) -> str | None:
    """A key that the observable looks for and none of the observations has, which may be a typing mistake.

    `among_items` asks only about the keys of a projection, a filter or an `&` expression.
    """
    if not (keys := _needed_keys(observable, among_items)):
        return None
    looks = _Looks()
    for observation in observations:
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            looks.visit(_compiled(observable).parsed, observation.data)
    return next((key for key in keys if looks.found.get(key) is False), None)


class _Looks(TreeInterpreter):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, bool] = {}

    def visit_field(self, node: Any, value: Any) -> Any:
        if value is not None:
            key = node["value"]
            self.found[key] = self.found.get(key) or (isinstance(value, dict) and key in value)
        return super().visit_field(node, value)


@cache
def _needed_keys(observable: str, among_items: bool) -> list[str]:
    def walk(node: Any, needed: bool) -> Iterator[str]:
        if node["type"] == "field" and needed and node["value"] not in ("value", "throws"):
            yield node["value"]
        for index, child in enumerate(node["children"] if node["type"] != "slice" else ()):
            per_item = node["type"] == "expref" or (node["type"].endswith("projection") and index > 0)
            # In a selection, an absent key reads as null beside the others and hides nothing.
            selected = among_items and node["type"].startswith("multi_select")
            yield from walk(child, per_item or (needed and not selected and not _allows_absence(node)))

    return list(walk(_compiled(observable).parsed, not among_items))


def _allows_absence(node: Any) -> bool:
    """As `a || b`, `!a`, `not_null(a, b)` and `a == null` do."""
    if node["type"] == "comparator":
        return any(side.get("value", "") in (None, "null") for side in node["children"])
    return node["type"] in ("or_expression", "not_expression") or node.get("value") == "not_null"


def _paths(node: Any) -> Iterator[tuple[str, str | None]]:
    """The first two steps of each path that starts at the observation."""
    if node["type"] == "field":
        yield node["value"], None
    elif node["type"] in _CHAINS:
        first, second = node["children"][:2]
        if first["type"] == "current":
            yield from _paths(second)
        elif node["type"] == "subexpression" and first["type"] == second["type"] == "field":
            yield first["value"], second["value"]
        else:
            yield from _paths(first)
    elif node["type"] not in ("expref", "slice"):
        for child in node["children"]:
            yield from _paths(child)


def _nodes(node: Any) -> Iterator[Any]:
    if isinstance(node, dict):
        yield node
        for child in node["children"]:
            yield from _nodes(child)


@cache
def reads_exception(observable: str) -> bool:
    return any(root == "throws" for root, _ in _paths(_compiled(observable).parsed))


def expects_exception(expect: dict[str, Json]) -> bool:
    """Whether only a call that throws can meet these expectations."""
    return any(
        (reads_exception(observable) and not same(value, read(observable, _RETURNED)))
        or (observable == WHOLE and isinstance(value, dict) and "throws" in value)
        for observable, value in expect.items()
    )


@cache
def slip(observable: str) -> str | None:
    """What is mistyped in an observable that JMESPath would quietly evaluate to null."""
    tree = _compiled(observable).parsed
    for node in _nodes(tree):
        for side in node["children"] if node["type"] in ("comparator", "function_expression") else ():
            if side["type"] == "field" and side["value"] in ("true", "false", "True", "False"):
                return f"JMESPath reads {side['value']} as a key. Put it in backticks, in lower case."
    for root, step in _paths(tree):
        if root not in ("value", "throws", "null"):
            hint = suggestion(root, ["value", "throws"]) or "Start with one of those. "
            return f"An observation has `value` or `throws`, and no `{root}`. {hint}".strip()
        if root == "throws" and step not in (None, "name", "message"):
            return f"An exception has `name` and `message`, and no `{step}`."
    return None


def impossible(observable: str, expected: Json) -> str | None:
    """Why the observable can never have this value, whatever is observed."""
    node = _compiled(observable).parsed
    while node["type"] in ("pipe", "subexpression"):
        node = node["children"][-1]
    kind = node["value"] if node["type"] == "function_expression" else node["type"]
    if expected is None:
        return None
    if kind in _YIELDS and type(expected) not in _YIELDS[kind][0]:
        return f"It is always {_YIELDS[kind][1]}."
    if kind.endswith("projection") and None in expected:
        return "A projection leaves out nulls. Use map(&key, list) to keep them."
    return None
