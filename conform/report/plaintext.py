"""Blocks as lines of plain text of a given width, safe in a terminal and in a CI log."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from conform.report.blocks import Block, Calls, Comparisons, Fact, Items, Paragraph, Quote, Section, plain
from conform.report.evidence import call_facts
from conform.values import printable

GAP = "  "
_LABEL_WIDTH = 13
_NOT_ONE_CELL = re.compile("[^\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027]")
_STYLES = {
    "error": "1;35",
    "fail": "1;31",
    "known": "31",
    "outdated": "1;33",
    "stale": "1;33",
    "inconclusive": "1;33",
    "pass": "32",
    "untested": "2",
    "skipped": "2",
    "quiet": "2",
    "strong": "1",
}


def cells(text: str) -> int:
    """How many terminal cells the text takes."""
    if not _NOT_ONE_CELL.search(text):
        return len(text)
    from wcwidth import wcswidth  # slow to import, and seldom needed

    return max(0, wcswidth(text))


def _fitting(text: str, width: int) -> int:
    """How many characters fit; at least one."""
    length = min(len(text), width)
    while length > 1 and (over := cells(text[:length]) - width) > 0:
        length -= (over + 1) // 2
    return max(1, length)


def cut(text: str, width: int) -> str:
    text = printable(text)
    return text if cells(text) <= width else text[: _fitting(text, width - 1)].rstrip() + "…"


def pad(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def wrap(text: str, width: int) -> list[str]:
    text, width = printable(text), max(width, 8)
    lines = []
    start = 0
    while start < len(text):
        # A break may bring a runner's command to the start of a line, where escaping it takes room.
        room = width - 5 * text[start : start + width].lstrip().startswith("::")
        end = start + _fitting(text[start : start + room], room)
        if end < len(text):
            space, slash = (text.rfind(mark, start + 1, end + (mark == " ")) for mark in " /")
            end = space if space > start else slash + 1 if slash > start else end
        lines.append(printable(text[start:end]))
        start = end + text.startswith(" ", end)
    return lines or [""]


class Pen(Struct, frozen=True):
    width: int
    colour: bool = False

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and style and text else text

    def text(self, text: str, style: str = "", indent: str = "") -> list[str]:
        return [indent + self.paint(line, style) for line in wrap(text, self.width - len(indent))]

    def draw(self, blocks: Iterable[Block], indent: str = "") -> Iterator[str]:
        for block in blocks:
            match block:
                case Section():
                    yield ""
                    yield from self.text(plain(block.title), block.tone or "strong", indent)
                    yield from self.draw(block.blocks, indent + GAP)
                case Paragraph():
                    yield from self.text(plain(block.line), "", indent)
                case Quote():
                    yield from self.text(f"“{block.text}”", "", indent)
                    if block.source:
                        yield from self._fact("docs", [plain(block.source)], indent)
                case Fact():
                    yield from self._fact(block.label, map(plain, block.lines), indent)
                case Items():
                    for line in block.lines:
                        for number, part in enumerate(wrap(plain(line), self.width - len(indent) - 2)):
                            yield indent + ("  " if number else "- ") + part
                case Calls():
                    yield from self.draw(call_facts(block), indent)
                case Comparisons():
                    yield from self._comparisons(block, indent)

    def _fact(self, label: str, texts: Iterable[str], indent: str, style: str = "") -> Iterator[str]:
        if cells(label := printable(label)) >= _LABEL_WIDTH:
            yield from self.text(label, "quiet", indent)
            label = ""
        for text in texts:
            for line in wrap(text, self.width - len(indent) - _LABEL_WIDTH):
                yield (
                    indent + self.paint(pad(label, _LABEL_WIDTH), label and "quiet") + self.paint(line, style)
                )
                label = ""

    def _comparisons(self, block: Comparisons, indent: str) -> Iterator[str]:
        """Side by side; values too long for that stand one above the other, where they still line up."""
        margin = indent + " " * _LABEL_WIDTH
        titles = ("documented", "observed", "control")
        for row in block.rows:
            yield from self._fact("met" if row.met else "missed", [row.observable], indent)
            values = [printable(text) for text in (row.documented, row.observed, row.control)]
            styles = ("", "" if row.met else "fail", "")
            widths = [max(len(title), cells(text)) for title, text in zip(titles, values, strict=True)]
            if len(margin) + sum(widths) + 2 * len(GAP) <= self.width:
                yield margin + self.paint(GAP.join(map(pad, titles, widths)).rstrip(), "quiet")
                yield margin + GAP.join(map(self.paint, map(pad, values, widths), styles)).rstrip()
                continue
            for title, text, style in zip(titles, values, styles, strict=True):
                yield from self._fact(GAP + title, [text], indent, style)
