"""The options of functions, classes and types, from declarations and from destructured parameters."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import UNSET
from msgspec.structs import replace
from tree_sitter import Node

from conform.code.files import Source, tree
from conform.code.model import Parameter, Signature
from conform.scrape.formats.syntax import is_optional, line_of, text_of
from conform.values import Json

_TYPES = ("interface_declaration", "type_alias_declaration")
_CLASSES = ("class_declaration", "abstract_class_declaration", "class")
_HOLDERS = (
    *("program", "export_statement", "ambient_declaration", "module", "internal_module", "statement_block"),
    *("expression_statement", "lexical_declaration", "variable_declaration"),
)
_COMPOSED = (
    *("type_annotation", "union_type", "intersection_type", "parenthesized_type"),
    *("extends_type_clause", "type_arguments"),
)
_SAME_KEYS = ("Partial", "Readonly", "Required", "NonNullable")
_EXPORTED = re.compile(rb"(?:\bexport\s+default\s+|\bexports?\s*=\s*)([\w$]+)\s*(?:;|$)", re.M)
_HIDDEN = re.compile(r"@(?:internal|private|deprecated|hidden|ignore)\b")
_DEEPEST = 12


def definitions(source: Source, name: str | None, everything: Sequence[Source]) -> Iterator[Signature]:
    """Those with this name, or all. `default` is the default export, whatever it is called."""
    names = {name, *map(bytes.decode, _EXPORTED.findall(source.data))} if name == "default" else {name}
    for owner, node in _walk(tree(source), "", 0):
        is_default = bool(node.parent and any(each.type == "default" for each in node.parent.children))
        if name is None or owner.rpartition(".")[2] in names or (name == "default" and is_default):
            for taker in [node] if node.type in _TYPES else _callables(node):
                reader = _Reader(everything)
                parameters = {(each.name, each.keyword): each for each in reader.taken(source, taker)}
                if parameters:
                    # Nothing stops plain JavaScript from reading a key that it does not destructure.
                    is_open = reader.open or not source.name.endswith("ts")
                    yield Signature(owner, tuple(parameters.values()), is_open, source.name, line_of(taker))


def _field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def _walk(parent: Node, path: str, depth: int) -> Iterator[tuple[str, Node]]:
    for node in parent.named_children if depth < _DEEPEST else ():
        if node.type in _HOLDERS:
            yield from _walk(node, path, depth + 1)
            continue
        name = re.sub(r"^(?:module\.)?exports\.?|\.prototype", "", text_of(_field(node, "name", "left")))
        if name != "constructor" and node.type not in ("comment", "import_statement"):
            owner = f"{path}.{name}".strip(".") or "default"
            yield owner, node
            if node.type in (*_CLASSES, "interface_declaration") and (body := _field(node, "body")):
                yield from _walk(body, owner, depth + 1)


def _callables(node: Node) -> list[Node]:
    """The node's own parameter list, its constructors', or that of the function that it holds."""
    if node.type == "type_annotation":
        return [each for inner in node.named_children for each in _callables(inner)]
    if node.type in _CLASSES and (body := _field(node, "body")):
        return [each for each in body.named_children if text_of(_field(each, "name")) == "constructor"]
    if node.type == "object_type":
        return [each for each in node.named_children if each.type == "call_signature"]
    if _field(node, "parameters"):
        return [node]
    inner = _field(node, "value", "right", "type")
    return _callables(inner) if inner and inner.type != "assignment_expression" else []


class _Reader:
    def __init__(self, everything: Sequence[Source]) -> None:
        self._everything = everything
        self._followed: set[str] = set()
        self.open = False

    def taken(self, source: Source, node: Node) -> Iterator[Parameter]:
        if node.type in _TYPES:
            yield from self._members(source, node, 0)
            return
        listed = _field(node, "parameters")
        parameters = [each for each in listed.named_children if _field(each, "pattern")] if listed else []
        for parameter in parameters:
            pattern, kind = _field(parameter, "pattern"), _field(parameter, "type")
            if pattern and pattern.type == "object_pattern" and not kind:
                yield from _destructured(source, pattern)
            elif pattern and pattern.type == "identifier":
                yield replace(self._parameter(source, parameter, text_of(pattern)), keyword=False)
            # An object in the middle is data, unless its name says otherwise.
            if kind and (parameter == parameters[-1] or re.search("(?i)opt|conf|sett", text_of(parameter))):
                yield from self._members(source, kind, 0)

    def _members(self, source: Source, node: Node, depth: int) -> Iterator[Parameter]:
        if depth > 4 * _DEEPEST:
            self.open = True
        elif node.type in ("object_type", "interface_body"):
            for member in node.named_children:
                self.open |= member.type == "index_signature"
                if member.type == "property_signature" or (
                    member.type == "method_signature" and is_optional(member)
                ):
                    yield self._parameter(source, member, text_of(_field(member, "name")).strip("'\""))
        elif node.type in (*_COMPOSED, *_TYPES):
            skipped = (_field(node, "name"), _field(node, "type_parameters"))
            for inner in node.named_children:
                yield from () if inner in skipped else self._members(source, inner, depth + 1)
        elif node.type == "generic_type":
            yield from self._generic(source, node, depth + 1)
        elif node.type in ("type_identifier", "nested_type_identifier"):
            if (name := text_of(node)) not in self._followed:
                self._followed.add(name)
                declared = self._declared(source, name)
                self.open |= not declared
                for its_source, declaration in declared:
                    yield from self._members(its_source, declaration, depth + 1)
        elif node.type not in ("literal_type", "comment", "function_type", "array_type"):
            self.open |= text_of(node) not in ("string", "number", "boolean", "undefined", "void")

    def _generic(self, source: Source, node: Node, depth: int) -> Iterator[Parameter]:
        name, arguments = node.named_children[0], node.named_children[-1].named_children
        if text_of(name) in _SAME_KEYS and arguments:
            for member in self._members(source, arguments[0], depth):
                yield replace(member, required=member.required and text_of(name) != "Partial")
        elif text_of(name) in ("Omit", "Pick") and len(arguments) == 2:
            keys = list(self._listed(source, arguments[1], 0))
            self.open |= not keys
            for member in self._members(source, arguments[0], depth) if keys else ():
                if (member.name in keys) == (text_of(name) == "Pick"):
                    yield member
        else:
            yield from self._members(source, name, depth)

    def _declared(self, source: Source, name: str) -> list[tuple[Source, Node]]:
        """The type in this file, else in the only other one that has it."""
        name = name.rpartition(".")[2]
        opening = re.compile(rb"(?:interface|type) %b\b\s*[<={e]" % re.escape(name.encode()))
        homes = [source]
        if not opening.search(source.data):
            homes = [each for each in self._everything if each.is_declaration and opening.search(each.data)]
        return [
            (home, node)
            for home in (homes if len(homes) == 1 else ())
            for owner, node in _walk(tree(home), "", 0)
            if node.type in _TYPES and owner == name
        ]

    def _parameter(self, source: Source, node: Node, name: str) -> Parameter:
        kind, default, before = _field(node, "type"), _field(node, "value"), node.prev_named_sibling
        marked = bool(before and before.type == "comment" and _HIDDEN.search(text_of(before)))
        return Parameter(
            name,
            source.name,
            line_of(node),
            text_of(kind).lstrip(": "),
            tuple(self._listed(source, kind, 0)) if kind else (),
            literal(default),
            required=not (default or is_optional(node)),
            hidden=marked or name.startswith(("_", "[")) or text_of(kind).lstrip(": ") == "never",
        )

    def _listed(self, source: Source, node: Node, aliases: int) -> Iterator[Json]:
        waiting = [node]
        while waiting:
            node = waiting.pop()
            if text_of(node) == "boolean":
                yield from (True, False)
            elif node.type == "literal_type" and (value := literal(node)) not in (UNSET, None):
                yield value
            elif node.type in ("type_annotation", "union_type", "parenthesized_type"):
                waiting += node.named_children[::-1]
            elif node.type == "type_identifier" and aliases < 2:
                for home, alias in self._declared(source, text_of(node)):
                    if inner := _field(alias, "value"):
                        yield from self._listed(home, inner, aliases + 1)


def _destructured(source: Source, pattern: Node) -> Iterator[Parameter]:
    for node in pattern.named_children:
        if node.type not in ("rest_pattern", "comment"):
            name = text_of(_field(node, "left", "key") or node)
            default = _field(_field(node, "value") or node, "right")
            yield Parameter(
                name, source.name, line_of(node), default=literal(default), hidden=name.startswith("_")
            )


def literal(node: Node | None) -> Json:
    text = text_of(node)
    if re.fullmatch(r"'[^'\\]*'|`[^`\\$]*`", text):
        return text[1:-1]
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, RecursionError):
        return UNSET
