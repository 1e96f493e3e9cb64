"""The literals in a component's attribute: text, arrays and objects. Nothing is evaluated."""

import html
import re
from collections.abc import Callable

from tree_sitter import Node

from conform.scrape import limits
from conform.scrape.blocks import PROSE_PROPS, Block, Prop
from conform.scrape.formats.mdx import tag_mark
from conform.scrape.formats.syntax import line_of, parse, text_of

_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})(?<![dD][89a-fA-F]..)|(.))", re.S)
_VERBATIM = re.compile(r"default|initial", re.I)


def literal(name: str, source: str, line: int, marked: Callable[[str], str]) -> Prop:
    statements = parse(f"({source}\n)", "tsx").named_children
    if not statements or not statements[0].named_children:
        return source
    return _Reader(line - 1, marked).value(name, statements[0].named_children[0], 0)


class _Reader:
    def __init__(self, above: int, marked: Callable[[str], str]) -> None:
        self._above = above
        self._marked = marked

    def value(self, name: str, node: Node, depth: int) -> Prop:
        line = self._above + line_of(node)
        if depth > limits.DEPTH:
            raise limits.too_deep(line)
        parts = [child for child in node.named_children if child.type != "comment"]
        if node.type in ("parenthesized_expression", "as_expression") and parts:
            return self.value(name, parts[0], depth + 1)
        if node.type == "array" and not _VERBATIM.match(name):
            values = [self.value("description", part, depth + 1) for part in parts]
            return [self._element(value, part) for value, part in zip(values, parts, strict=True)]
        if node.type == "object" and (not _VERBATIM.match(name) or "description" in text_of(node)):
            props = {}
            for pair in parts:
                key, value = pair.child_by_field_name("key"), pair.child_by_field_name("value")
                if key and value:
                    label = text_of(key).strip("'\"")
                    props[label] = self.value(label, value, depth + 1)
            return Block("component", line, props=props)
        text = _text(node)
        return self._marked(text) if name in PROSE_PROPS and not node.type.startswith("jsx") else text

    def _element(self, value: Prop, node: Node) -> Block:
        line = self._above + line_of(node)
        if isinstance(value, str):
            return Block("paragraph", line, value)
        return value if isinstance(value, Block) else Block("component", line, children=value)


def _text(node: Node) -> str:
    source = text_of(node)
    if node.type in ("string", "template_string"):
        return _ESCAPE.sub(_unescaped, source[1:-1])
    if node.type == "binary_expression" and node.children[1].type == "+" and source[0] in "'\"`":
        return "".join(map(_text, node.named_children))
    if node.type in ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element"):
        return tag_mark(source).replace(source, "")
    if node.type in ("jsx_element", "jsx_expression"):
        pieces, end = [], node.start_byte
        for child in node.named_children:
            pieces += [" " * (child.start_byte > end and node.type == "jsx_element"), _text(child)]
            end = child.end_byte
        return "".join(pieces)
    return html.unescape(source) if node.type == "html_character_reference" else source


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "t": " ", "\n": ""}.get(escape[2], escape[2])
