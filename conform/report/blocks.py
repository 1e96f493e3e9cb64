"""The few shapes in which reports say things. They hold raw text: each format escapes as it draws."""

import re
from typing import TypeAlias
from urllib.parse import quote

from msgspec import Struct

from conform.results.model import Seen
from conform.values import is_url


class _Shape(Struct, frozen=True, tag=True):
    pass


class Code(_Shape, frozen=True):
    text: str
    ticked: bool = False  # it stands in a sentence, so plain text keeps its backticks


class Link(_Shape, frozen=True):
    text: str
    url: str


Span: TypeAlias = str | Code | Link
Line: TypeAlias = tuple[Span, ...]


class Paragraph(_Shape, frozen=True):
    line: Line


class Quote(_Shape, frozen=True):
    text: str
    source: Line = ()


class Fact(_Shape, frozen=True):
    label: str
    lines: tuple[Line, ...]


class Items(_Shape, frozen=True):
    lines: tuple[Line, ...]


class Comparison(_Shape, frozen=True):
    """An observable, with its values as they are shown."""

    observable: str
    documented: str
    observed: str
    control: str
    met: bool


class Comparisons(_Shape, frozen=True):
    rows: tuple[Comparison, ...]


class Calls(_Shape, frozen=True):
    """Named calls of a probe, to be read against the first."""

    calls: tuple[tuple[str, Seen], ...]
    observed: bool = True  # false if their observations would only repeat a comparison


class Section(_Shape, frozen=True):
    title: Line
    blocks: tuple["Block", ...]
    tone: str = ""  # a value of `wording.tone`


Block: TypeAlias = Paragraph | Quote | Fact | Items | Comparisons | Calls | Section


def prose(text: str) -> Line:
    """One of conform's own sentences, in which backticks mark code."""
    parts = re.split(r"(?<!`)`([^`]+)`(?!`)", text)
    return tuple(Code(part, ticked=True) if odd % 2 else part for odd, part in enumerate(parts) if part)


def fact(label: str, text: str | None) -> list[Block]:
    """A fact in prose, or nothing if there is no text."""
    lines = tuple(prose(line.strip()) for line in (text or "").split("\n") if line.strip())
    return [Fact(label, lines)] if lines else []


def link(text: str, url: str | None) -> Span:
    return Link(text, address(url)) if url and is_url(url) else text


def address(url: str) -> str:
    """A URL with nothing in it that could end an attribute or a Markdown link."""
    return quote(url, safe="/:?#@!&=+,;%~*", errors="replace")


def plain(line: Line) -> str:
    return "".join(
        span if isinstance(span, str) else f"`{span.text}`" if getattr(span, "ticked", False) else span.text
        for span in line
    )
