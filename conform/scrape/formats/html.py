"""Built HTML, and the HTML inside Markdown."""

import re
import warnings
from typing import Any

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag, UnusualUsageWarning

from conform.scrape import limits
from conform.scrape.blocks import Block, Kind, nest
from conform.scrape.formats.sphinx import described_object
from conform.scrape.languages import KNOWN, canonical
from conform.scrape.text import BREAK, light_markup

_HIDDEN = frozenset(
    ["script", "style", "nav", "footer", "button", "svg", "template", "head", "select", "noscript"]
)
_HIDDEN_CLASS = re.compile(
    r"(?:^| )(?:\S*(?:sidebar|breadcrumbs?|linenos|gutter|line-?number|viewcode-link|headerlink|sr-only)"
    r"|toc|toctree-wrapper|\S*-index-\S*)(?: |$)",
    re.I,
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS: dict[str, Kind] = {"ul": "list", "ol": "list", "li": "item", "blockquote": "note"}
_BLOCKS = frozenset(
    [
        "p",
        "div",
        "section",
        "article",
        "main",
        "aside",
        "header",
        "body",
        "html",
        "details",
        "summary",
        "figure",
        "figcaption",
        "hr",
        "pre",
        "table",
        "tr",
        "td",
        "th",
        "dl",
        "dt",
        "dd",
        "form",
        "center",
    ]
).union(_HEADINGS, _CONTAINERS)
_MARKS = {
    **dict.fromkeys(["code", "tt", "kbd", "samp"], "⟦⟧"),
    **dict.fromkeys(["b", "strong", "i", "em", "var", "cite"], "⟪⟫"),
}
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
_LANGUAGE = re.compile(r"(?:language|lang|highlight(?:-source)?)-([\w+#]+)")
_PERMALINK = re.compile(r"[\s#¶§🔗\u200b\ue000-\uf8ff]*")


class _Soup(BeautifulSoup):
    def handle_starttag(self, name: str, *args: Any, **kwargs: Any) -> Tag | None:
        ended = _ENDS.get(name, set()) | ({"p"} if name in _BLOCKS or name in _ENDS else set())
        while self.tagStack[-1].name in ended:
            self.endData()
            self.popTag()
        if len(self.tagStack) > limits.HTML_DEPTH:
            raise limits.too_deep(kwargs.get("sourceline"), limits.HTML_DEPTH)
        return super().handle_starttag(name, *args, **kwargs)


def read(text: str, name: str) -> list[Block]:
    soup = _parse(text)
    main = soup.find("main") or soup.find(role="main")
    return nest(_Reader(0, markdown=False).blocks(main if isinstance(main, Tag) else soup))


def fragment(text: str, line: int) -> list[Block]:
    return _Reader(line - 1, markdown=True).blocks(_parse(text))


def _parse(text: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        # html.parser gives up on `<![` that opens no known section; browsers read on.
        return _Soup(text.replace("<![", "<!-["), "html.parser", multi_valued_attributes=None)


def _attribute(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name) or "")


def _is_hidden(tag: Tag) -> bool:
    if (
        tag.name in _HIDDEN
        or _attribute(tag, "role") in ("navigation", "tablist")
        or _attribute(tag, "id") == "toc"
    ):
        return True
    if tag.name == "a" and _attribute(tag, "href").startswith("#") and _PERMALINK.fullmatch(tag.get_text()):
        return True
    # Layout classes such as `has-sidebar` sit on wrappers of the whole page.
    return _HIDDEN_CLASS.search(_attribute(tag, "class")) is not None and not tag.find(["h1", "h2", "code"])


class _Reader:
    def __init__(self, above: int, *, markdown: bool) -> None:
        self._above = above
        self._markdown = markdown

    def blocks(self, parent: Tag) -> list[Block]:
        blocks: list[Block] = []
        run: list[PageElement] = []
        for child in [*parent.contents, None]:
            is_block = isinstance(child, Tag) and (child.name in _BLOCKS or _wraps_blocks(child))
            if child is not None and not is_block:
                run.append(child)
                continue
            if text := self._text(run):
                # A description that a generator wraps in <p> goes on from the name before it.
                first = next((node for node in run if isinstance(node, Tag)), parent)
                blocks.append(Block("paragraph", self._line(first if parent.name != "p" else parent), text))
            run = []
            if isinstance(child, Tag) and not _is_hidden(child):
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
            return [Block("section", line, self._title(tag), level=level, anchor=_anchor(tag))]
        if tag.name == "pre":
            return [_code(tag, line)]
        if tag.name == "table":
            return self._table(tag)
        if tag.name == "dl":
            return self._definitions(tag)
        if kind := _CONTAINERS.get(tag.name):
            children = self.blocks(tag)
            if kind == "list" and any(child.level for child in descend_once(children)):
                return [inner for child in children for inner in child.children or [child]]
            return [Block(kind, line, children=children, anchor=_attribute(tag, "id") or None)]
        if re.search(r"\b(?:admonition|callout|version(?:added|changed))\b", _attribute(tag, "class")):
            body = [block for block in self.blocks(tag) if " " in block.text or block.kind != "paragraph"]
            return [Block("note", line, children=nest(body))]
        return self.blocks(tag)

    def _title(self, tag: Tag) -> str:
        text = " ".join(self._text(tag.contents).split())
        return re.sub(r"(?<=\w)⟦(?=[A-Za-z]+⟧$)", " ⟦", text)

    def _table(self, table: Tag) -> list[Block]:
        groups = [table, *table.find_all(["thead", "tbody"], recursive=False)]
        rows = []
        for row in (row for group in groups for row in group.find_all("tr", recursive=False)):
            cells = [cell for cell in row.find_all(["td", "th"], recursive=False) if not _is_hidden(cell)]
            blocks = [Block("cell", self._line(cell), children=nest(self.blocks(cell))) for cell in cells]
            rows.append(Block("row", self._line(row), children=blocks))
        if len(rows) == 1 and len(rows[0].children) == 1:
            return rows[0].children[0].children  # a frame around numbered code
        return [Block("table", self._line(table), children=rows)]

    def _definitions(self, definitions: Tag) -> list[Block]:
        items: list[Block] = []
        kinds = _attribute(definitions, "class").split()
        parts = (
            part
            for child in definitions.find_all(["dt", "dd", "div"], recursive=False)
            for part in (child.find_all(["dt", "dd"], recursive=False) if child.name == "div" else [child])
        )
        for part in parts:
            if part.name == "dt":
                anchor = _attribute(part, "id") or None
                item = Block("item", self._line(part), self._title(part), anchor=anchor)
                items.append(described_object(kinds[1] if kinds[1:] else "".join(kinds), item, anchor))
            elif items:
                items[-1].children += nest(self.blocks(part))
        if any(item.kind == "section" for item in items):
            return items
        return [Block("list", self._line(definitions), children=items)]


def descend_once(blocks: list[Block]) -> list[Block]:
    return [inner for block in blocks for inner in block.children]


def _wraps_blocks(tag: Tag) -> bool:
    """Whether an inline or custom element holds blocks, or stands for a paragraph."""
    return (
        _attribute(tag, "data-as") == "p"
        or "-" in tag.name
        or any(isinstance(child, Tag) and child.name in _BLOCKS for child in tag.contents)
    )


def _inline(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return str(node) if type(node) is NavigableString else ""
    if node.name == "br":
        return BREAK
    if _is_hidden(node):
        return ""
    marks = _MARKS.get(node.name, "")
    text = node.get_text() if marks == "⟦⟧" else "".join(map(_inline, node.contents))
    classes = _attribute(node, "class")
    if "classifier" in classes.split():
        return f" : {text}"  # a style sheet draws the colon
    if re.search(r"(?:tag|badge|flag|label)\b", classes, re.I) and text.strip().isalpha():
        return f" ⟪{text.strip()}⟫ "
    if not marks or not text.strip():
        return f" {text} " if node.name in _BLOCKS else text
    return marks[0] + re.sub("[⟪⟫]", "", text) + marks[1]


def _anchor(heading: Tag) -> str | None:
    before = heading.find_previous_sibling()
    candidates = [
        heading,
        heading.find(id=True),
        heading.parent if before is None or not before.contents else None,
        before if before and not before.contents else None,
    ]
    return next(
        (found for tag in candidates if isinstance(tag, Tag) and (found := _attribute(tag, "id"))), None
    )


def _code(pre: Tag, line: int) -> Block:
    text = _code_text(pre)
    if text.startswith("\n"):
        text, line = text[1:], line + 1
    language = None
    for tag in [pre, pre.find("code"), *pre.find_parents(limit=3)]:
        if isinstance(tag, Tag) and not language:
            classes = _attribute(tag, "class")
            named = _LANGUAGE.search(classes)
            language = _attribute(tag, "data-language") or _attribute(tag, "language") or (named and named[1])
            language = language or next((word for word in classes.split() if word in KNOWN), None)
    language = None if language in ("default", "none") else canonical(language or "")
    return Block("code", line, text, language=language, folded="\n" not in pre.get_text().strip())


def _code_text(tag: Tag) -> str:
    """Highlighters end a line with a newline, a <br> or the end of an element."""
    pieces: list[str] = []
    for index, node in enumerate(tag.contents):
        if not isinstance(node, Tag):
            pieces.append(str(node) if type(node) is NavigableString else "")
        elif node.name == "br":
            pieces.append("\n")
        elif node.name == "code" or not _is_hidden(node):
            text = _code_text(node)
            is_line = node.name == "div" or re.search(r"(?:^|[ -])line(?: |$)", _attribute(node, "class"))
            ends = "".join(
                str(following)[:1]
                for following in tag.contents[index + 1 : index + 2]
                if not isinstance(following, Tag)
            )
            pieces.append(text + "\n" * bool(is_line and not text.endswith("\n") and ends != "\n"))
    return "".join(pieces)
