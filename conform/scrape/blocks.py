"""The one tree that every format becomes."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from conform.scrape.text import plain

Kind: TypeAlias = Literal[
    "section",  # `text` is the title or signature
    "paragraph",
    "code",  # `text` is verbatim
    "list",
    "item",  # `text` is the term, in a definition or field list
    "table",  # the first row is the header
    "row",
    "cell",
    "note",  # a quotation, admonition or tab; `text` is its title
    "component",  # `text` is the tag, `props` its attributes
    "field",  # a parameter by the format's own syntax: `text` is the name, `props` has type and default
]
Prop: TypeAlias = "str | list[Block] | Block"  # marked text, an array, or an object (a nameless component)
PROSE_PROPS = ("description", "desc", "details", "doc", "summary", "content")


class Block(Struct, gc=False):  # a tree has no cycles
    kind: Kind
    line: int
    text: str = ""
    children: list["Block"] = []
    level: int = 0  # of a heading that has yet to take in the blocks after it
    anchor: str | None = None
    language: str | None = None
    owner: str | None = None  # where the format itself says what is being documented
    props: dict[str, Prop] = {}
    lines: tuple[int, ...] = ()  # of each line of code, where a highlighter has laid them out otherwise

    def line_of(self, index: int) -> int:
        return self.lines[index] if self.lines else self.line + index

    def prop(self, *names: str) -> str | None:
        """The first of these attributes that is text."""
        return next((value for name in names if isinstance(value := self.props.get(name), str)), None)


SectionKey: TypeAlias = tuple[str, int, str]


def key_of(block: Block) -> SectionKey:
    """What tells a section from the others on its page, and stays the same in a copy."""
    return block.kind, block.line, block.text


def nest(blocks: list[Block]) -> list[Block]:
    """Moves the blocks that follow each heading into its section."""
    top: list[Block] = []
    open_sections: list[Block] = []
    for block in blocks:
        while block.level and open_sections and open_sections[-1].level >= block.level:
            open_sections.pop()
        (open_sections[-1].children if open_sections else top).append(block)
        if block.level:
            open_sections.append(block)
    return top


def descend(blocks: list[Block]) -> Iterator[Block]:
    """Every block, in reading order."""
    stack = blocks[::-1]
    while stack:
        block = stack.pop()
        yield block
        stack += block.children[::-1]


def prose_of(block: Block) -> str:
    return " ".join(inner.text for inner in descend([block]) if inner.kind in ("paragraph", "code"))


def slug(title: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", plain(title).lower()).replace(" ", "-")
