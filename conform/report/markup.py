"""Markdown in which other people's text stays text, on GitHub too.

`text`, `code`, `fenced` and `link` take raw text. The others take what those return.
"""

import re
from collections.abc import Iterable

from conform.report.blocks import address
from conform.report.wording import visible
from conform.values import is_url, printable

# GitHub finds mentions, references, links, emoji and mathematics in the rendered text, where no
# backslash is left to stop it. It leaves code alone, so a word that holds one is set as code.
_ACTIVE = re.compile(r"[@$]|#\d|gh-\d|://|www\.|:[\w+-]+:|(?:mailto|xmpp):", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[\\`*\[\]<>&~#]|(?<![^\W_])_|_(?![^\W_])|!$")
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=]|^:(?=:))")


def text(raw: str) -> str:
    """One line of inline Markdown that reads as `raw`."""
    words = re.sub("^ +", " ", visible(raw)).split(" ")
    line = " ".join(map(_word, words))
    indent = " " * line.startswith(" ")
    return indent + _BLOCK_START.sub(r"\1\\\2", line.removeprefix(indent))


def _word(word: str) -> str:
    if not _ACTIVE.search(word):
        return _PUNCTUATION.sub(r"\\\g<0>", word)
    # The sentence's own punctuation is no part of the name.
    opening, _, closing = word.partition(name := word.lstrip("(“").rstrip(").,;”"))
    return opening + code(name) + closing


def code(raw: str) -> str:
    raw = printable(f"`{raw}")[1:]  # behind a backtick, `::` starts no line
    if not raw.strip():
        return f"`{raw or ' '}`"
    ticks = "`" * (_longest_ticks(raw) + 1)
    space = " " if raw[0] in "` " or raw[-1] in "` " else ""
    return f"{ticks}{space}{raw}{space}{ticks}"


def fenced(raw: str, language: str = "") -> str:
    """A code block. Line breaks and tabs are kept."""
    lines = raw.replace("\r\n", "\n").removesuffix("\n").split("\n")
    body = "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)
    fence = "`" * max(3, _longest_ticks(body) + 1)
    return f"{fence}{language}\n{body}\n{fence}"


def link(label: str, url: str | None) -> str:
    return linked(text(label), url)


def linked(markdown: str, url: str | None) -> str:
    """Only an http(s) address becomes a link."""
    if not url or not is_url(url):
        return markdown
    # `&copy;` in an address would be read as an entity.
    return f"[{markdown}]({re.sub(r'&(?=[#0-9A-Za-z]+;)', '&amp;', address(url))})"


def join(parts: Iterable[str]) -> str:
    """Inline pieces end to end, without letting two code spans run into one."""
    joined: list[str] = []
    for part in filter(None, parts):
        joined.append(f" {part}" if joined and joined[-1].endswith("`") and part[0] == "`" else part)
    return "".join(joined)


def cell(markdown: str) -> str:
    return markdown.replace("|", r"\|")


def row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(cell, cells))} |"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    titles = list(header)
    return "\n".join(map(row, (titles, ["---"] * len(titles), *rows)))


def _longest_ticks(raw: str) -> int:
    return max(map(len, re.findall("`+", raw)), default=0)
