"""The literals that JavaScript code falls back on where an option is left out."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import UNSET, Struct
from tree_sitter import Node

from conform.code.files import ancestors, nodes_named, own_sources
from conform.code.mentions import is_in_data, mention_of
from conform.code.typescript import literal
from conform.results.model import Mention
from conform.scrape.formats.syntax import text_of
from conform.targets.model import Installed
from conform.values import Json

_MOST_PLACES = 2000
_COMMAND_LINE = re.compile(r"(?:^|/)(?:bin/|cli\b)")
_ASKS_IF_GIVEN = re.compile(r"undefined|void 0|typeof|\bnull\b|\bin\b|hasOwn")
_CHOOSES = re.compile(r"(?i)(?:get(?:value|opt(?:ion)?)?|default\w*|fallback|coalesce)$")
_MERGES = re.compile(r"(?i)(?:assign|extend|merge|defaults)\w*$")


class Fallback(Struct, frozen=True):
    value: Json  # UNSET if it is no literal
    mention: Mention
    table: dict[str, Json] | None = None  # all of an object that may be a preset, and not the defaults


def fallbacks(installed: Installed, name: str) -> list[Fallback]:
    """A flag that is only ever tested falls back on false."""
    sources = (s for s in own_sources(installed) if not s.is_declaration and not _COMMAND_LINE.search(s.name))
    named = ((source, node) for source in sources for node in nodes_named(source, name))
    places = list(islice((place for place in named if text_of(place[1]) == name), _MOST_PLACES))
    if all(_is_tested(node) for _, node in places) and not is_in_data(installed, name):
        return [Fallback(False, mention_of(source, name, node)) for source, node in places]
    return [
        Fallback(value, mention_of(source, name, node), _preset(node))
        for source, node in places
        for value in _values(node, name)
    ]


def _read(node: Node) -> Node:
    """`options.name` or `options["name"]` for `name`, with any brackets around it."""
    while node.parent and (
        node in map(node.parent.child_by_field_name, ("property", "index"))
        or node.parent.type in ("parenthesized_expression", "string")
    ):
        node = node.parent
    return node


def _is_tested(node: Node) -> bool:
    read = _read(node)
    outer = read.parent or read
    is_test = outer.child_by_field_name("condition") == read or _part(outer, "operator") in ("&&", "!")
    return node.type == "property_identifier" and is_test


def _values(node: Node, name: str) -> Iterator[Json]:
    read = _read(node)
    outer = read.parent or read
    field, operator = outer.child_by_field_name, _part(outer, "operator")
    if outer.type == "pair" and field("key") == read:
        value = field("value")
        described = _table(value) if value else {}
        yield described.get("default", described.get("defaultValue", literal(value)))
    elif outer.type == "pair_pattern" and (inner := field("value")) and inner.type == "assignment_pattern":
        yield literal(inner.child_by_field_name("right"))
    elif outer.type == "object_assignment_pattern" and field("left") == read:
        yield literal(field("right"))
    elif node.type == "identifier":  # a variable may be anything of that name
        return
    elif field("left") == read and operator in ("??", "||", "??=", "||="):
        # `a.flag || b` is more often a test than a fallback.
        if (value := literal(field("right"))) is not UNSET or operator != "||":
            yield value
    elif operator in ("!==", "===") and isinstance(compared := literal(field("right")), bool):
        yield not compared
    elif outer.type == "arguments" and outer.named_children[-2:-1] == [read]:
        if outer.parent and _CHOOSES.search(_part(outer.parent, "function")):
            yield literal(outer.named_children[-1])
    elif outer.type == "assignment_expression" and field("left") == read:
        if any(_asks_for(name, each) for each in islice(ancestors(outer), 3)):
            yield literal(field("right"))
    elif outer.type == "ternary_expression" and field("condition") != read and _asks_for(name, outer):
        yield literal(field("alternative") if field("consequence") == read else field("consequence"))


def _asks_for(name: str, branching: Node) -> bool:
    """Whether its condition is that the option was given, or was not."""
    condition = _part(branching, "condition")
    return name in condition and bool(_ASKS_IF_GIVEN.search(condition))


def _preset(key: Node) -> dict[str, Json] | None:
    """The object of this key, unless it is called the defaults or is merged with what follows it."""
    table = key.parent.parent if key.parent and key.parent.type == "pair" else None
    if not table or not (holder := table.parent):
        return None
    label = "".join(_part(holder, each) for each in ("name", "left", "key"))
    is_spread_over = any(each.type == "spread_element" for each in table.named_children[-1:])
    is_merged = (
        table.next_named_sibling and holder.parent and _MERGES.search(_part(holder.parent, "function"))
    )
    return None if "default" in label.lower() or is_spread_over or is_merged else _table(table)


def _table(node: Node) -> dict[str, Json]:
    pairs = (each for each in node.named_children if each.type == "pair")
    return {_part(each, "key").strip("'\""): literal(each.child_by_field_name("value")) for each in pairs}


def _part(node: Node, field: str) -> str:
    return text_of(node.child_by_field_name(field))
