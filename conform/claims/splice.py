"""The smallest changes to YAML text that turn its data into other data."""

import re
from collections.abc import Iterator
from itertools import groupby

from conform.claims.emit import WIDTH, block, inline, pair
from conform.claims.spans import Span
from conform.values import Json, same

_BREAK = re.compile(r"\r\n|\r|\n")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_SPACES = re.compile(r"[ \t]*")
_NEXT_COMMENT = re.compile(r"\s*[\r\n]([ \t]*)#[^\r\n]*")
_GAP = r"(?>(?:\s|#[^\r\n]*)*)"
_COMMA = re.compile(_GAP + ",")
_COLON = re.compile(_GAP + ":")
_OPENING = re.compile(rf"(?:[&!][^\s\[{{]*{_GAP})*[\[{{-]?")
_HEADER_COMMENT = re.compile(r"[^#\r\n]*?([ \t]+#[^\r\n]*)")


def spliced(text: str, root: Span, old: Json, new: Json) -> str:
    """`text` holds `old`. The caller checks the result, as aliases can carry a change further."""
    splicer = _Splicer(text)
    splicer.mapping(root, old, new)
    return "".join(splicer.parts())


class _Splicer:
    def __init__(self, text: str) -> None:
        self._text = text
        self._break = found[0] if (found := _BREAK.search(text)) else "\n"
        self._splices: list[tuple[int, int, str]] = []

    def parts(self) -> Iterator[str]:
        done = 0
        # The sort is stable, so what was added to an inner node stays before what follows that node.
        for start, end, text in sorted(self._splices, key=lambda splice: splice[:2]):
            yield self._text[done:start]
            yield text
            done = max(done, end)
        yield self._text[done:]

    def _change(self, span: Span, old: Json, new: Json, parent: Span, key: Span | None = None) -> None:
        if old is new or same(old, new):
            return
        if (
            span.kind == "mapping"
            and isinstance(new, dict)
            and any(k.text in new for k in span.children[::2])
        ):
            self.mapping(span, old, new)
        elif span.kind == "list" and isinstance(new, list) and 0 < len(old) <= len(new):
            self._list(span, old, new)
        else:
            self._replace(span, new, parent, key)

    def mapping(self, span: Span, old: Json, new: Json) -> None:
        keys, values = span.children[::2], span.children[1::2]
        kept: dict[str, tuple[Span, Span]] = {}
        for number, (key, value) in enumerate(zip(keys, values, strict=True)):
            if key.text in new:
                self._change(value, old[key.text], new[key.text], span, key)
            elif key.text in old:
                if span.flow:
                    self._drop_pair(key, value, values[number - 1] if kept else None)
                else:
                    self._drop_lines(key, value)
                continue
            kept[key.text] = (key, value)
        # A key goes after the one that precedes it in `new`. So does one that overrides a merged value.
        key, value = next(iter(kept.values()))
        for written, names in groupby(new, kept.__contains__):
            if written:
                key, value = kept[list(names)[-1]]
            elif added := {
                name: new[name] for name in names if name not in old or not same(old[name], new[name])
            }:
                if span.flow:
                    self._insert(value.end, "".join(f", {pair(*item)}" for item in added.items()))
                else:
                    indent = self._indent(key.start)
                    self._insert(self._past_comments(value.end, indent), self._lines(added, indent))

    def _list(self, span: Span, old: Json, new: Json) -> None:
        for item, before, after in zip(span.children, old, new, strict=False):
            self._change(item, before, after, span)
        added, last = new[len(old) :], span.children[-1]
        if not added:
            return
        if span.flow:
            lead = self._text[self._line_start(last.start) : last.start]
            gap = " " if lead.strip() else self._break + lead
            self._insert(last.end, "".join(f",{gap}{inline(item, flow=True)}" for item in added))
            return
        indent = self._indent(self._end(_OPENING, span.start) - 1)
        between = self._text[span.children[-2].end : last.start] if len(old) > 1 else ""
        blank = self._break if any(not line.strip() for line in _BREAK.split(between)[1:-1]) else ""
        text = "".join(blank + self._lines([item], indent) for item in added)
        self._insert(self._past_comments(last.end, indent), text)

    def _replace(self, span: Span, new: Json, parent: Span, key: Span | None) -> None:
        anchor = f"&{span.anchor} " if span.anchor else ""
        text = anchor + inline(new, flow=parent.flow)
        if span.kind == "lines" and (header := _HEADER_COMMENT.match(self._text, span.start)):
            text += header[1]
        start = span.start
        if key is not None and not parent.flow:
            colon, indent = self._end(_COLON, key.end), self._indent(key.start)
            first, *rest = block({key.text: new}, WIDTH - len(indent))
            if rest and not first.startswith("? ") and span.kind != "lines":
                self._splices.append((colon, span.end, f" {anchor}".rstrip()))
                lines = "".join(self._break + indent + line for line in rest)
                self._insert(self._end(_REST_OF_LINE, span.end), lines)
                return
            if span.children and not span.flow:
                start = colon
        # An empty value, or a list under its key, starts right at the colon or dash.
        self._splices.append((start, span.end, f" {text}" if self._text[start - 1] in ":-" else text))

    def _drop_pair(self, key: Span, value: Span, previous: Span | None) -> None:
        """Takes one comma with it: the one before, or for a first pair the one after."""
        start, end = key.start, value.end
        if comma := _COMMA.match(self._text, (previous or value).end):
            self._splices.append((comma.end() - 1, comma.end(), ""))
            if previous is None:
                self._splices.append((comma.end(), self._end(_SPACES, comma.end()), ""))
            elif not self._text[comma.end() : start].strip():
                start = comma.end()
        self._splices.append((start, end, ""))

    def _drop_lines(self, key: Span, value: Span) -> None:
        start, end = self._line_start(key.start), self._end(_REST_OF_LINE, value.end)
        if (self._text[start : key.start] + self._text[value.end : end]).strip():
            # A dash before it or a comment after it stays.
            start, end = key.start, self._end(_SPACES, value.end)
        elif start:
            start -= 2 if self._text.endswith("\r\n", 0, start) else 1
        self._splices.append((start, end, ""))

    def _insert(self, offset: int, text: str) -> None:
        self._splices.append((offset, offset, text))

    def _lines(self, data: Json, indent: str) -> str:
        """Each line comes after its break, which suits a file with no final one too."""
        return "".join(self._break + indent + line for line in block(data, WIDTH - len(indent)))

    def _past_comments(self, offset: int, indent: str) -> int:
        """The end of this line, or of the comments under it that are indented as part of it."""
        offset = self._end(_REST_OF_LINE, offset)
        depth = len(indent.expandtabs())
        while (found := _NEXT_COMMENT.match(self._text, offset)) and len(found[1].expandtabs()) > depth:
            offset = found.end()
        return offset

    def _indent(self, offset: int) -> str:
        return re.sub(r"[^\t]", " ", self._text[self._line_start(offset) : offset])

    def _line_start(self, offset: int) -> int:
        return self._text.rfind(self._break[-1], 0, offset) + 1

    def _end(self, pattern: re.Pattern[str], offset: int) -> int:
        found = pattern.match(self._text, offset)
        return found.end() if found else offset
