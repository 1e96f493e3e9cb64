"""The docstrings of a Python file, read from its text: nothing is imported."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from conform.scrape import limits
from conform.scrape.blocks import Block, descend
from conform.scrape.formats.docstring import read_docstring
from conform.scrape.formats.indented import Line, indent_of, prose
from conform.scrape.formats.syntax import line_of, parse, text_of

_STRING = re.compile(r"(?P<prefix>[rRuUfF]{0,2})(?P<quote>\"\"\"|'''|\"|')(?P<text>.*)(?P=quote)", re.S)
_HOLDS_DEFINITIONS = re.compile(r"block|decorated_definition|(?:if|try|with)_statement|\w+_clause|ERROR")
_RECORD = re.compile(
    r"dataclass|define|attr|frozen|BaseModel|TypedDict|NamedTuple|Struct|Config|Settings|Options"
)


def read(text: str, name: str) -> list[Block]:
    """`name` is the module's dotted name."""
    root = parse(text, "python")
    body = read_docstring(_docstring(root)) + list(_definitions(root, name, 0))
    return [Block("section", 1, name, body, language="py", owner=name)]


def _statements(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def _docstring(body: Node | None) -> list[Line]:
    statements = _statements(body)
    return _string_lines(statements[0]) if statements else []


def _string_lines(statement: Node) -> list[Line]:
    is_string = statement.type == "expression_statement" and statement.children[0].type == "string"
    found = _STRING.fullmatch(text_of(statement.children[0])) if is_string else None
    if not found:
        return []
    text = found["text"]
    if "r" not in found["prefix"].lower():
        text = re.sub(r"\A\\(?=\n)|\\([\\'\"])", lambda escape: escape[1] or "", text)
    first, *rest = enumerate(text.expandtabs().split("\n"), line_of(statement))
    # The closing quotes show the margin even where all the text is indented under the first line.
    margin = min(map(indent_of, [line for line in rest if line[1].strip()] + rest[-1:]), default=0)
    return [(first[0], " " * margin + first[1].strip()), *((number, line.rstrip()) for number, line in rest)]


def _definitions(parent: Node, path: str, depth: int) -> Iterator[Block]:
    if depth > limits.DEPTH:
        raise limits.too_deep(line_of(parent))
    for node in parent.named_children:
        if node.type in ("function_definition", "class_definition"):
            name, body = text_of(node.child_by_field_name("name")), node.child_by_field_name("body")
            # A constructor's parameters are passed to the class.
            owner = path if name in ("__init__", "__new__") else f"{path}.{name}".lstrip(".")
            if node.type == "class_definition" and body:
                blocks = _class_docs(node, body) + list(_definitions(body, owner, depth + 1))
            else:
                blocks = read_docstring(_docstring(body))
            if blocks:
                yield Block("section", line_of(node), name, blocks, owner=owner)
        elif _HOLDS_DEFINITIONS.fullmatch(node.type):
            yield from _definitions(node, path, depth + 1)


def _class_docs(node: Node, body: Node) -> list[Block]:
    """A record class, such as a dataclass, documents its parameters as attributes."""
    docstring = _docstring(body)
    blocks = read_docstring(docstring)
    outer = node.parent if node.parent and node.parent.type == "decorated_definition" else node
    heading = (outer.text or b"")[: body.start_byte - outer.start_byte].decode(errors="replace")
    if not _RECORD.search(heading) or b"def __init__" in (body.text or b""):
        return blocks
    if any(block.kind == "field" for block in descend(blocks)):
        return blocks
    blocks = read_docstring(docstring, with_attributes=True)
    statements = _statements(body)
    for statement, following in pairwise(statements):
        assignment = statement.children[0] if statement.children else statement
        kind = assignment.child_by_field_name("type") if assignment.type == "assignment" else None
        if kind and (lines := _string_lines(following)):
            name = text_of(assignment.child_by_field_name("left"))
            blocks.append(
                Block("field", line_of(statement), name, prose(lines), props={"type": text_of(kind)})
            )
    return blocks
