"""Markdown's inline markup, as marked text.

markdown-it's inline parser costs more than the rest of scraping, so text whose markup is all of the
simplest kind is converted directly. A property test holds the two ways to the same result.
"""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from conform.scrape.formats.mdx import tag_mark
from conform.scrape.text import BREAK, reference_label

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_INLINE = {
    "softbreak": "\n",
    "hardbreak": BREAK,
    **dict.fromkeys(["strong_open", "em_open"], "⟪"),
    **dict.fromkeys(["strong_close", "em_close"], "⟫"),
}
_ROLE = re.compile(r"\{[\w:-]{1,30}\}⟦([^⟦⟧]*)⟧")
_HAS_MARKUP = re.compile(r"[`*_\[<&\\~]| \n|\n\s")
_WORDS = r"[^\W_](?:[ .,'-]*[^\W_])*"
_SIMPLE = re.compile(
    rf"`([^`\s][^`\n]*+)`(?!`)|(?<![^\s(])(\*\*?)({_WORDS})\2(?!\*)"
    r"|(?<!!)\[([^`*_\[\]<&\\~\n]++)\]\((?:https?:)?[\w#./=?%-]*+\)"
    r"|(?P<other>[`*\[<&\\~]|(?<![^\W_])_|_(?![^\W_])| \n|\n\s)"
)


def marked(source: str, env: dict[str, Any]) -> str:
    if not _HAS_MARKUP.search(source):
        return source
    text = _converted(source) or parsed(source, env)
    return _ROLE.sub(lambda role: f"⟦{reference_label(role[1])}⟧", text) if "}⟦" in text else text


def parsed(source: str, env: dict[str, Any]) -> str:
    return "".join(map(_piece, _PARSER.inline.parse(source, _PARSER, env, [])))


def _converted(source: str) -> str | None:
    pieces, position = [], 0
    for found in _SIMPLE.finditer(source):
        code, _, stressed, label, other = found.groups()
        if other:
            return None
        pieces += [source[position : found.start()], f"⟦{code}⟧" if code else label or f"⟪{stressed}⟫"]
        position = found.end()
    return "".join(pieces) + source[position:]


def _piece(token: Token) -> str:
    if token.type in ("text", "text_special"):
        return token.content
    if token.type == "code_inline":
        return f"⟦{token.content}⟧"
    if token.type == "html_inline":
        return tag_mark(token.content)
    return _INLINE.get(token.type, "")
