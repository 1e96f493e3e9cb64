"""An option that the code gives a default or stores in a field, and never looks at again."""

from collections.abc import Iterator
from itertools import islice

from tree_sitter import Node

from conform.audit.findings import finding, sentence_of, unless
from conform.audit.values import idle_by_design, is_disowned
from conform.code.files import ancestors, nodes_named, own_sources
from conform.code.mentions import occurs, source_mentions
from conform.results.model import Finding
from conform.scrape.formats.syntax import text_of
from conform.scrape.model import Entry
from conform.targets import Installed

_MOST_WRITES = 8
_LITERALS = ("true", "false", "null", "undefined", "number", "string", "array", "object")


def stored_findings(
    owner: str, entry: Entry, package: Installed, shown: Finding | None = None
) -> Iterator[Finding]:
    """`shown` is an example that passes the option alone, to no effect, and prints another result."""
    if is_disowned(entry) or idle_by_design(entry) or not _is_only_written(entry.option, package):
        return
    if package.registry == "npm" and occurs(package, entry.option, own=False):
        return
    yield finding(
        "inert",
        owner,
        sentence_of(entry),
        f"The package's code stores `{entry.option}`, and nowhere reads it by name.",
        doubts=[unless(shown, "the user, or code that goes through all the keys, may read it")],
        evidence=[shown.summary] if shown else (),
        witness=shown.witness if shown else (),
        mentions=source_mentions(package, entry.option),
    )


def _is_only_written(name: str, package: Installed) -> bool:
    nodes = _nodes(name, package)
    fields = {_field_of(node) for node in nodes if not _is_declared(node)}
    return (
        0 < len(nodes) < _MOST_WRITES
        and (bool(fields) or package.registry == "npm")
        and all(field and _is_never_read(field, package) for field in fields)
    )


def _nodes(name: str, package: Installed) -> list[Node]:
    sources = (source for source in own_sources(package) if not source.is_declaration)
    return list(islice((node for source in sources for node in nodes_named(source, name)), _MOST_WRITES))


def _is_never_read(field: str, package: Installed) -> bool:
    nodes = _nodes(field, package)
    # In `this.other = this.field ? 1 : 2` the field is read, though only to be stored again.
    return len(nodes) < _MOST_WRITES and all(_is_declared(node) or _field_of(node) == field for node in nodes)


def _is_declared(node: Node) -> bool:
    """As a Python parameter, a destructured name, or a key in a table of defaults."""
    outer = node.parent or node
    if node.type == "shorthand_property_identifier_pattern":
        return True
    if (
        outer.type == "pair"
        and outer.child_by_field_name("key") == node
        and node.type == "property_identifier"
    ):
        return (outer.child_by_field_name("value") or outer).type in _LITERALS
    return outer.type.endswith("default_parameter") and outer.child_by_field_name("name") == node


def _field_of(node: Node) -> str | None:
    """`field`, where the node stands in `this.field = name` or `this.field = options.name ?? 1`."""
    for outer in islice(ancestors(node), 3):
        if outer.type in ("assignment", "assignment_expression"):
            holder, _, field = text_of(outer.child_by_field_name("left")).partition(".")
            is_plain = "(" not in text_of(outer) and field.isidentifier()
            return field if holder in ("this", "self") and is_plain else None
    return None
