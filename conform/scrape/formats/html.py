"""Built HTML, and the HTML inside Markdown."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, UnusualUsageWarning
from bs4.element import NavigableString, PageElement, Tag

from conform.scrape import limits
from conform.scrape.blocks import Block, Kind, nest
from conform.scrape.formats.elements import (
    anchor_of,
    attribute,
    code_block,
    field_head,
    is_code,
    is_hidden,
    tab_languages,
)
from conform.scrape.formats.sphinx import described_object
from conform.scrape.text import BREAK, TAG_MARKS, light_markup

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS: dict[str, Kind] = {"ul": "list", "ol": "list", "li": "item", "blockquote": "note"}
_BLOCK = re.compile(
    r"p|div|section|article|main|aside|header|body|html|details|summary|figure|figcaption|hr|pre|table|tr|td"
    r"|th|dl|dt|dd|form|center|h[1-6]|ul|ol|li|blockquote"
)
# For each start tag, the open elements that it ends: HTML lets pages leave those end tags out.
_ENDS = {
    "li": {"li"},
    **{name: {"dt", "dd"} for name in ("dt", "dd")},
    **{name: {"td", "th"} for name in ("td", "th")},
    "tr": {"td", "th", "tr"},
    **{name: {"td", "th", "tr", "thead", "tbody"} for name in ("tbody", "tfoot")},
    "body": {"head"},
    "option": {"option"},
}


class _Soup(BeautifulSoup):
    def handle_starttag(self, name: str, *args: Any, **kwargs: Any) -> Tag | None:
        ended = _ENDS.get(name, set()) | ({"p"} if _BLOCK.fullmatch(name) or name in _ENDS else set())
        while self.tagStack[-1].name in ended:
            self.endData()
            self.popTag()
        if len(self.tagStack) > limits.HTML_DEPTH:
            raise limits.too_deep(kwargs.get("sourceline"), limits.HTML_DEPTH)
        return super().handle_starttag(name, *args, **kwargs)


def read(text: str, name: str) -> list[Block]:
    soup = _parse(text)
    main = soup.find("main") or soup.find(role="main")
    tabs = tab_languages(soup) if "tabpanel" in text else {}
    return nest(_Reader(0, tabs, markdown=False).blocks(main if isinstance(main, Tag) else soup))


def fragment(text: str, line: int) -> list[Block]:
    return _Reader(line - 1, {}, markdown=True).blocks(_parse(text))


def _parse(text: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        # html.parser gives up on `<![` that opens no known section; browsers read on.
        return _Soup(text.replace("<![", "<!-["), "html.parser", multi_valued_attributes=None)


class _Reader:
    def __init__(self, above: int, tabs: dict[int, str], *, markdown: bool) -> None:
        self._above = above
        self._tabs = tabs
        self._markdown = markdown

    def blocks(self, parent: Tag) -> list[Block]:
        blocks: list[Block] = []
        run: list[PageElement] = []
        for child in [*parent.contents, None]:
            is_block = isinstance(child, Tag) and (_BLOCK.fullmatch(child.name) or _wraps_blocks(child))
            if child is not None and not is_block:
                run.append(child)
                continue
            if text := self._text(run):
                first = next((node for node in run if isinstance(node, Tag)), parent)
                blocks.append(Block("paragraph", self._line(first if parent.name != "p" else parent), text))
            run = []
            if isinstance(child, Tag) and not is_hidden(child):
                blocks += self._block(child)
        return blocks

    def _line(self, tag: Tag) -> int:
        return self._above + (tag.sourceline or 1)

    def _text(self, nodes: list[PageElement]) -> str:
        text = re.sub("⟫⟪|⟧⟦|⟪⟫|⟦⟧|\u200b", "", "".join(map(_inline, nodes))).strip()
        return light_markup(text) if self._markdown else text

    def _block(self, tag: Tag) -> list[Block]:
        line = self._line(tag)
        if level := _HEADINGS.get(tag.name):
            return [Block("section", line, self._title(tag), level=level, anchor=anchor_of(tag))]
        if language := self._tabs.get(id(tag)):
            return [Block("note", line, children=nest(self.blocks(tag)), language=language)]
        first = next((child for child in tag.contents if isinstance(child, Tag)), None)
        if first and (head := field_head(first)):
            anchor = attribute(first.extract(), "id") or None
            return [Block("field", line, head[0], self.blocks(tag), anchor=anchor, props=head[1])]
        if is_code(tag):
            return [code_block(tag, line)]
        if tag.name == "table":
            return self._table(tag)
        if tag.name == "dl":
            return self._definitions(tag)
        if kind := _CONTAINERS.get(tag.name):
            children = self.blocks(tag)
            if kind == "list" and any(inner.level for item in children for inner in item.children):
                # Items that have headings are sections.
                return [inner for child in children for inner in child.children or [child]]
            return [Block(kind, line, children=children, anchor=attribute(tag, "id") or None)]
        if re.search(r"\b(?:admonition|callout|version(?:added|changed))\b", attribute(tag, "class")):
            body = [block for block in self.blocks(tag) if " " in block.text or block.kind != "paragraph"]
            return [Block("note", line, children=nest(body))]
        return self.blocks(tag)

    def _title(self, tag: Tag) -> str:
        text = " ".join(self._text(tag.contents).split())
        # Only a style sheet parts a name from the badge after it.
        return re.sub(r"(?<=\w)⟦(?=[A-Za-z]+⟧$)", " ⟦", text)

    def _table(self, table: Tag) -> list[Block]:
        rows = []
        for row in _parts(table, ["tr"], ["thead", "tbody"]):
            cells = [cell for cell in row.find_all(["td", "th"], recursive=False) if not is_hidden(cell)]
            blocks = [Block("cell", self._line(cell), children=nest(self.blocks(cell))) for cell in cells]
            rows.append(Block("row", self._line(row), children=blocks))
        if len(rows) == 1 and len(rows[0].children) == 1:
            return rows[0].children[0].children  # a frame around numbered code
        return [Block("table", self._line(table), children=rows)]

    def _definitions(self, definitions: Tag) -> list[Block]:
        items: list[Block] = []
        kinds = attribute(definitions, "class").split()
        waiting: list[Block] = []  # terms in a row share the definition after them
        for part in _parts(definitions, ["dt", "dd"], ["div"]):
            if part.name == "dt":
                anchor = attribute(part, "id") or None
                item = Block("item", self._line(part), self._title(part), anchor=anchor)
                items.append(described_object(kinds[1] if kinds[1:] else "".join(kinds), item, anchor))
                waiting = [item] if item.kind == "section" else [*waiting[-5:], item]
            elif items:
                body = nest(self.blocks(part))
                for item in (
                    waiting if all(block.kind == "paragraph" for block in body) and waiting else items[-1:]
                ):
                    item.children += body
                waiting = []
        if any(item.kind == "section" for item in items):
            return items
        return [Block("list", self._line(definitions), children=items)]


def _parts(parent: Tag, names: list[str], groups: list[str]) -> Iterator[Tag]:
    """The children with these names, in order, looking inside any that only group them."""
    for child in parent.find_all(names + groups, recursive=False):
        yield from child.find_all(names, recursive=False) if child.name in groups else [child]


def _wraps_blocks(tag: Tag) -> bool:
    """Whether an inline or custom element holds blocks, or stands for a paragraph."""
    return (
        attribute(tag, "data-as") == "p"
        or "-" in tag.name
        or any(isinstance(child, Tag) and _BLOCK.fullmatch(child.name) for child in tag.contents)
    )


def _inline(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return str(node) if type(node) is NavigableString else ""
    if node.name == "br":
        return BREAK
    if is_hidden(node):
        return ""
    marks = TAG_MARKS.get(node.name, "")
    text = node.get_text() if marks == "⟦⟧" else "".join(map(_inline, node.contents))
    classes = attribute(node, "class")
    if "classifier" in classes.split():
        return f" : {text}"  # a style sheet draws the colon
    if re.search(r"(?:tag|badge|flag|label)\b", classes, re.I) and text.strip().isalpha():
        return f" ⟪{text.strip()}⟫ "
    if not marks or not text.strip():
        return f" {text} " if _BLOCK.fullmatch(node.name) else text
    return marks[0] + re.sub("[⟪⟫]", "", text) + marks[1]
