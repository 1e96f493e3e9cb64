"""Where each key and value stands in a claim file's text."""

import re
from bisect import bisect_right
from typing import Any, Literal, TypeAlias

import yaml
from msgspec import Struct

Kind: TypeAlias = Literal["scalar", "lines", "alias", "mapping", "list"]  # lines: a `|` or `>` scalar

_KEEPS_BLANK_LINES = re.compile(r"(?:[&!]\S*\s+)*[|>]\d?\+")


class Span(Struct, frozen=True, gc=False):
    """A node, from its anchor to its last character. A mapping's children are keys and values in turn."""

    kind: Kind
    start: int
    end: int
    anchor: str | None = None
    text: str = ""
    flow: bool = False
    children: "tuple[Span, ...]" = ()


def spans(text: str, parsed: str) -> Span:
    """The root of `text`, which parses as `parsed`: the same but for tabs in its indentation."""
    return _Reader(text, parsed).root()


class _Reader:
    def __init__(self, text: str, parsed: str) -> None:
        self._text = text
        self._next = yaml.CSafeLoader(parsed).get_event
        # From each of these offsets on, `parsed` is so many characters ahead of `text`.
        self._from, self._ahead = [0], [0]
        offset = 0
        for line, spaced in zip(text.split("\n"), parsed.split("\n"), strict=True) if parsed != text else ():
            if line != spaced:
                self._from.append(offset + len(spaced) - len(spaced.lstrip(" ")))
                self._ahead.append(self._ahead[-1] + len(spaced) - len(line))
            offset += len(spaced) + 1

    def root(self) -> Span:
        self._next()
        self._next()
        return self._span(self._next())

    def _offset(self, mark: Any) -> int:
        return int(mark.index) - self._ahead[bisect_right(self._from, mark.index) - 1]

    def _span(self, event: Any) -> Span:
        start, end = self._offset(event.start_mark), self._offset(event.end_mark)
        if type(event) is yaml.AliasEvent:
            return Span("alias", start, end)
        if type(event) is yaml.ScalarEvent:
            if event.style in ("|", ">"):
                return Span("lines", start, self._end_of_lines(start, end), event.anchor, event.value)
            return Span("scalar", start, end, event.anchor, event.value)
        children = []
        inner: Any
        while not isinstance(inner := self._next(), yaml.CollectionEndEvent):
            children.append(self._span(inner))
        end = self._offset(inner.end_mark) if event.flow_style else children[-1].end
        kind: Kind = "mapping" if type(event) is yaml.MappingStartEvent else "list"
        return Span(kind, start, end, event.anchor, "", bool(event.flow_style), tuple(children))

    def _end_of_lines(self, start: int, end: int) -> int:
        """The parser's mark lies past the line breaks that follow."""
        body = self._text[start:end]
        if _KEEPS_BLANK_LINES.match(body):
            return start + len(body.removesuffix("\n").removesuffix("\r"))
        last = len(body.rstrip(" \t\r\n"))
        spaces = body[last:]
        return start + last + len(spaces) - len(spaces.lstrip(" \t"))
