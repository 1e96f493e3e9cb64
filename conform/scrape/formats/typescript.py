"""The JSDoc of declaration files, and of TypeScript and JavaScript sources."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from conform.scrape import limits
from conform.scrape.blocks import Block, Prop
from conform.scrape.formats.jsdoc import Comment, read_comment
from conform.scrape.formats.syntax import is_optional, line_of, parse, text_of

_TYPES = ("interface_declaration", "type_alias_declaration")
_CLASSES = ("class_declaration", "abstract_class_declaration", "class")
_SCOPES = ("program", "module", "internal_module", "statement_block", "class_body", "ERROR")
_WRAPPERS = (
    "export_statement",
    "ambient_declaration",
    "expression_statement",
    "lexical_declaration",
    "variable_declaration",
)
_BODIES = ("object_type", "interface_body")
_SIGNATURES = ("method_signature", "call_signature", "construct_signature")
_FOR_INPUT = re.compile(
    r"(?:opt(?:ion)?s?|config(?:uration)?|settings|param(?:eter)?s|props|args|init)(?![a-z])", re.I
)
_STATES_DEFAULT = re.compile(rb"\b[Dd]efaults?(?: to|:| is) ")
_FOR_OUTPUT = re.compile(
    r"(?:Results?|Response|Return\w*|Output|Event|Error|Info|Stats|State|Context|Instance)$"
)


def read(text: str, name: str) -> list[Block]:
    root = parse(text, "typescript")
    return [
        Block(
            "note",
            1,
            children=list(_Reader(root).scope(root, None, 0)),
            language="js" if name.endswith("js") else "ts",
        )
    ]


def _documented(parent: Node) -> Iterator[tuple[Node | None, Comment]]:
    """Each child with the comment before it. A comment that stands alone comes with None."""
    comment = None
    for node in parent.named_children:
        if node.type == "comment":
            if (source := text_of(node)).startswith("/**"):
                if comment:
                    yield None, comment
                comment = read_comment(source, line_of(node))
        elif node.type != "decorator":
            yield node, comment or Comment()
            comment = None
    if comment:
        yield None, comment


def _outermost(node: Node, kinds: tuple[str, ...], skipping: tuple[str, ...] = ()) -> Iterator[Node]:
    stack = node.named_children[::-1]
    while stack:
        inner = stack.pop()
        if inner.type in kinds:
            yield inner
        elif inner.type not in skipping:
            stack += inner.named_children[::-1]


def _type_names(node: Node | None) -> set[str]:
    """The types that a value of this type is made of, leaving out what its callbacks are given."""
    found = _outermost(node, ("type_identifier",), ("function_type", *_SIGNATURES)) if node else ()
    return set(map(text_of, found))


class _Reader:
    def __init__(self, root: Node) -> None:
        """Learns which types go into the file's functions and which come out."""
        self._inputs: set[str] = set()
        self._outputs: set[str] = set()
        for parameters in _outermost(root, ("formal_parameters",), ("property_signature",)):
            self._inputs |= _type_names(parameters)
            self._outputs |= _type_names(
                parameters.parent and parameters.parent.child_by_field_name("return_type")
            )
        for node in _outermost(root, _TYPES):
            if _FOR_INPUT.search(text_of(node.child_by_field_name("name"))):
                self._inputs |= _type_names(node)

    def scope(self, parent: Node, outer: str | None, depth: int) -> Iterator[Block]:
        if depth > limits.DEPTH:
            raise limits.too_deep(line_of(parent))
        for node, comment in _documented(parent):
            while node and node.type in _WRAPPERS and node.named_children:
                node = node.child_by_field_name("declaration") or node.named_children[0]
            if node is None or comment.defines:
                if comment.parameters and comment.defines and not _FOR_OUTPUT.search(comment.defines):
                    line = comment.parameters[0].line
                    yield Block(
                        "section",
                        line,
                        comment.defines,
                        comment.body + comment.parameters,
                        owner=comment.defines,
                    )
                comment = Comment()
            if node and node.type in _SCOPES:
                yield from self.scope(node.child_by_field_name("body") or node, outer, depth + 1)
            elif node:
                yield from self._declaration(node, comment, outer, depth)

    def _declaration(self, node: Node, comment: Comment, outer: str | None, depth: int) -> Iterator[Block]:
        name = text_of(
            node.child_by_field_name("name")
            or node.child_by_field_name("left")
            or node.child_by_field_name("key")
        )
        owner = outer if name in ("constructor", "") else f"{outer}.{name}" if outer else name
        blocks = comment.body + comment.parameters
        body = node.child_by_field_name("body")
        if node.type in _CLASSES and body:
            blocks += self.scope(body, owner, depth + 1)
        elif node.type in _TYPES:
            bodies = list(_outermost(node, _BODIES, ("function_type", "type_parameters")))
            for inner in bodies:
                blocks += self._members(inner, owner, self._is_input(name, bodies), depth + 1)
        elif node.type == "variable_declarator" and (kind := node.child_by_field_name("type")):
            for inner in _outermost(kind, _BODIES, ("function_type",)):
                blocks += self._members(inner, owner, False, depth + 1)
        elif parameters := node.child_by_field_name("parameters"):
            for parameter, about in _documented(parameters):
                if parameter:
                    blocks += self._field(parameter, about, owner, depth + 1)
        if blocks:
            yield Block("section", line_of(node), name, blocks, owner=owner or "default")

    def _is_input(self, name: str, bodies: list[Node]) -> bool:
        if _FOR_OUTPUT.search(name):
            return False
        source = b"".join(body.text or b"" for body in bodies)
        if _FOR_INPUT.search(name) or b"@default" in source:
            return True
        members = [member for body in bodies for member in body.named_children if member.type != "comment"]
        if sum(member.type in _SIGNATURES for member in members) * 2 > len(members):
            return False
        if b"@param" not in source and len(_STATES_DEFAULT.findall(source)) >= max(3, len(members) / 4):
            return True
        mostly_optional = sum(map(is_optional, members)) * 2 > len(members)
        return name not in self._outputs and (name in self._inputs or mostly_optional)

    def _members(self, body: Node, owner: str | None, is_input: bool, depth: int) -> Iterator[Block]:
        if depth > limits.DEPTH:
            raise limits.too_deep(line_of(body))
        for node, comment in _documented(body):
            if (
                node
                and is_input
                and (
                    node.type == "property_signature"
                    or (node.type == "method_signature" and is_optional(node))
                )
            ):
                yield from self._field(node, comment, owner, depth)
            elif node:
                yield from self._declaration(node, comment, owner, depth)

    def _field(self, node: Node, comment: Comment, owner: str | None, depth: int) -> Iterator[Block]:
        named = node.child_by_field_name("name") or node.child_by_field_name("pattern")
        name, kind = text_of(named).strip("'\"."), node.child_by_field_name("type")
        bodies = list(_outermost(kind, _BODIES, ("function_type",))) if kind else []
        nested = [field for body in bodies for field in self._members(body, owner, True, depth + 1)]
        if not re.fullmatch(r"[\w$-]+", name):
            yield from nested  # a destructured parameter has no name of its own
        elif comment.body or nested:
            written = (
                "object"
                if nested
                else re.sub(r"/\*.*?\*/|\s//.*?$", "", text_of(kind)[:5000], flags=re.S | re.M)
            )
            props: dict[str, Prop] = {"written_type": written.lstrip(":").strip().lstrip("| ")}
            if comment.default:
                props |= {"default": comment.default, "labelled": f"@default {comment.default}"}
            yield Block("field", line_of(node), name, comment.body + nested, props=props)
