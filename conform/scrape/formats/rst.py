"""reStructuredText. No directive runs: each is read as a title, options and a body."""

import re
from typing import Any

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Directive, Parser, directives, roles
from docutils.utils import new_document

from conform.errors import ConformError
from conform.scrape import limits
from conform.scrape.blocks import Block, Kind
from conform.scrape.formats.indented import doctest_code
from conform.scrape.formats.sphinx import described_object, parameter_fields
from conform.scrape.languages import KNOWN, canonical
from conform.scrape.text import BREAK, reference_label

_TABLES = ("list-table", "csv-table", "table")  # docutils' own, which read no file with our settings
_CODE = ("code", "code-block", "sourcecode", "doctest", "testcode", "ipython")
_NO_TEXT = (
    "raw",
    "include",
    "literalinclude",
    "image",
    "toctree",
    "contents",
    "math",
    "index",
    "role",
    "meta",
)
_VERSION_NOTES = ("versionadded", "versionchanged", "deprecated", "seealso")
_NOTES = ("note", "warning", "tip", "hint", "important", "caution", "attention", "danger")
_CONTAINERS: dict[str, Kind] = {
    **dict.fromkeys(["bullet_list", "enumerated_list", "definition_list"], "list"),
    "list_item": "item",
    "table": "table",
    "row": "row",
    "entry": "cell",
}
_MARKS = {"literal": "⟦⟧", "title_reference": "⟦⟧", "strong": "⟪⟫", "emphasis": "⟪⟫"}


class _AnyDirective(Directive):
    has_content = True

    def run(self) -> list[nodes.Node]:
        kind = self.name.lower().rpartition(":")[2]
        lines = self.content
        has_argument = bool(self.block_text.partition("\n")[0].partition("::")[2].strip())
        argument = lines[0] if has_argument and lines and kind not in _NOTES else ""
        start = int(bool(argument))
        if kind in _CODE:
            while start < len(lines) and (lines[start].startswith(":") or not lines[start].strip()):
                start += 1
            code = nodes.literal_block("", "\n".join(lines[start:]), language=argument.strip())
            code.line = self.content_offset + start + 1
            return [code]
        node = nodes.container(kind=kind, argument=argument)
        node.line = self.lineno
        if kind not in _NO_TEXT:
            self.state.nested_parse(lines[start:], self.content_offset + start, node, match_titles=False)
        return [node]


def _any_role(name: str, source: str, text: str, *_: Any, **__: Any) -> tuple[list[nodes.Node], list[Any]]:
    label = reference_label(text.replace("\0", ""))
    return [nodes.inline("", label) if name in ("ref", "doc", "term") else nodes.literal("", label)], []


def read(text: str, name: str) -> list[Block]:
    for directive in set(re.findall(r"\.\. +(?:\|[^|\n]*\| +)?(\w[\w:.+-]{0,60}?) ?::", text)):
        if directive.lower() not in _TABLES:
            directives.register_directive(directive.lower(), _AnyDirective)
    for role in set(re.findall(r":(\w[\w:.+-]{0,60}):`", text)):
        roles.register_local_role(role, _any_role)  # type: ignore[arg-type]
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > settings.line_length_limit:
            cause = f"has a line of more than {settings.line_length_limit:,} characters"
            raise ConformError(cause, "Wrap it.", line=number)
    document = new_document(name, settings)
    Parser().parse(text, document)
    return _blocks(document, 1, 0)


def _blocks(parent: nodes.Element, line: int, depth: int) -> list[Block]:
    if depth > limits.DEPTH:
        raise limits.too_deep(line)
    blocks = []
    for node in parent.children:
        if isinstance(node, nodes.Element):
            line = _line(node) or line
            blocks += _block(node, line, depth + 1)
    return blocks


def _line(node: nodes.Element) -> int | None:
    """docutils numbers paragraphs reliably, and a title by its underline."""
    if isinstance(node, nodes.section):
        return (node[0].line or 2) - 1
    if isinstance(node, nodes.row | nodes.entry | nodes.list_item):
        return next((inner.line for inner in node.findall(nodes.paragraph)), None)
    return node.line


def _block(node: nodes.Element, line: int, depth: int) -> list[Block]:
    if isinstance(node, nodes.paragraph | nodes.line_block | nodes.rubric):
        return [Block("paragraph", line, _inline(node))]
    if isinstance(node, nodes.literal_block | nodes.doctest_block):
        text = node.astext()
        if text.startswith(">>>"):
            return [Block("code", line, doctest_code(text.split("\n")), language="py")]
        return [Block("code", line, text, language=canonical(node.get("language", "")))]
    if isinstance(
        node,
        nodes.Invisible
        | nodes.system_message
        | nodes.title
        | nodes.term
        | nodes.classifier
        | nodes.field_name,
    ):
        return []
    children = _blocks(node, line, depth)
    if isinstance(node, nodes.section):
        title = _inline(node[0])
        return [Block("section", line, title, children, anchor=next(iter(node["ids"]), None))]
    if isinstance(node, nodes.definition_list_item | nodes.field):
        terms = [
            part
            for part in node.children
            if isinstance(part, nodes.term | nodes.classifier | nodes.field_name)
        ]
        return [Block("item", line, " : ".join(map(_inline, terms)), children)]
    if isinstance(node, nodes.field_list):
        return parameter_fields(children)
    if isinstance(node, nodes.container) and "kind" in node:
        return [_directive(node["kind"], node["argument"], line, children)]
    kind = _CONTAINERS.get(node.tagname)
    return [Block(kind, line, children=children)] if kind else children


def _directive(kind: str, argument: str, line: int, children: list[Block]) -> Block:
    block = described_object(kind, Block("note", line, argument, children))
    if kind in ("describe", "envvar", "option"):
        block.kind, block.text = "section", f"⟦{argument}⟧"
    elif "tab" in kind:
        block.language = KNOWN.get(argument.lower())
    elif kind in _VERSION_NOTES:
        block.props = {"aside": kind}
    return block


def _inline(node: nodes.Node) -> str:
    if not isinstance(node, nodes.Element):
        return node.astext()
    if isinstance(node, nodes.footnote_reference | nodes.citation_reference | nodes.system_message):
        return ""
    text = (BREAK if isinstance(node, nodes.line_block) else "").join(map(_inline, node.children))
    marks = _MARKS.get(node.tagname)
    return marks[0] + text + marks[1] if marks else text
