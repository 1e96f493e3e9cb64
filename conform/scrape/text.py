"""Marked text: what a reader sees, with ⟦code⟧ and ⟪emphasis⟫ still told apart.

"\\n" is where the source wrapped a line, and "\\r" a break that the reader sees.

The scraper's patterns repeat groups atomically, since possessive groups are faulty before Python 3.11.5.
"""

import re

BREAK = "\r"
ONLY_CODE = re.compile("⟦[^⟦⟧]+⟧")
TAG_MARKS = {
    **dict.fromkeys(["code", "tt", "kbd", "samp"], "⟦⟧"),
    **dict.fromkeys(["b", "strong", "i", "em", "var", "cite"], "⟪⟫"),
}
_MARKS = "⟦⟧⟪⟫"
_STAND_INS = "\ufdd0\ufdd1\ufdd2\ufdd3"  # noncharacters, which hold the place of a page's own brackets
_MARK = re.compile(f"[{_MARKS}]")
_STAND_IN = re.compile(f"[{_STAND_INS}]")

_LIGHT_MARKUP = re.compile(
    r"(?::[\w:+-]{1,40}:)?(?P<ticks>``?)(?P<code>[^`]{1,500})(?P=ticks)(?P<link>__?\b)?"
    r"|(?<![\w*/\\'\"])(?P<stars>\*\*?)(?P<stressed>[^\W_][^*`]{0,200}?)(?<=\S)(?P=stars)(?![\w*/])"
    r"|(?<![\w\]])\[(?P<label>[^\[\]]{1,200})\](?:\((?:https?:|[#./])[^\s()]{0,500}\)|\[[\w.]{0,200}\])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.?g|i\.?e|vs|cf|viz|approx|incl|resp|esp|ex|fig|al|a\.k\.a)|\.\.)\.$", re.I
)
_BOUNDARY = re.compile(
    r"⟦[^⟦⟧]*⟧|[()]|(?<![.!?])[.!?]++[\"'”’⟫]*(?=\)?⟫?\s)|[。！？]"
    r"|(?<![\w,])\r|\r(?!\n?[a-z])"  # a break in the middle of a sentence is only stray spaces
)
_NEXT_WORD = re.compile(r"[)⟫]*\s*(\S?)")


def balanced(brackets: str, depth: int) -> str:
    """A pattern for what stands inside a pair of brackets, with up to `depth` more pairs in one another."""
    left, right = map(re.escape, brackets)
    if not depth:
        return f"[^{left}{right}]*+"
    return f"(?>(?:[^{left}{right}]|{left}{balanced(brackets, depth - 1)}{right})*)"


def protect(source: str) -> str:
    """The source with one kind of line ending, and with none of the marks."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    return _MARK.sub(lambda found: _STAND_INS[_MARKS.index(found[0])], source)


def restore(text: str) -> str:
    return text if text.isascii() else _STAND_IN.sub(lambda found: _MARKS[_STAND_INS.index(found[0])], text)


def plain(text: str) -> str:
    """One line, without marks."""
    return " ".join((text if text.isascii() else restore(_without_marks(text))).split())


def _without_marks(text: str) -> str:
    return text.replace("⟦", "").replace("⟧", "").replace("⟪", "").replace("⟫", "")


def light_markup(text: str) -> str:
    """Marks the code, emphasis and links of comments and docstrings, which mix Markdown and reST."""
    return _LIGHT_MARKUP.sub(_marked, text)


def _marked(found: re.Match[str]) -> str:
    if found["stressed"]:
        return f"⟪{found['stressed']}⟫"
    if found["label"]:
        return light_markup(found["label"])
    if found["link"]:
        return reference_label(found["code"])
    return f"⟦{reference_label(found['code']) if found[0][0] == ':' else found['code']}⟧"


def reference_label(target: str) -> str:
    """What Sphinx shows for `label <target>` or `~module.name`."""
    label, bracket, _ = target.rpartition("<")
    if bracket and label.strip() and target.endswith(">"):
        return label.strip()
    return target.rpartition(".")[2].lstrip("~") if target.startswith("~") else target.lstrip("!.")


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph, still marked. Code and a sentence's parentheses are never split."""
    sentences, start, depth = [], 0, 0
    last_close = text.rfind(")")
    for found in _BOUNDARY.finditer(text):
        token, end = found[0], found.end()
        if token == "(":
            depth += end <= last_close
        elif token == ")":
            depth = max(depth - 1, 0)
        elif token[0] in ".!?":
            closes = text.startswith(")", end)
            if depth <= closes and _ends_sentence(text, found):
                sentences.append(text[start : end + closes])
                start = end + closes
        elif token[0] != "⟦":
            sentences.append(text[start:end])
            start, depth = end, 0
    sentences.append(text[start:])
    return [sentence.strip() for sentence in sentences if any(map(str.isalnum, sentence))]


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    before = text[max(stop.start() - 8, 0) : stop.end()]
    following = _NEXT_WORD.match(text, stop.end())
    letter = following[1] if following else ""
    if _ABBREVIATION.search(before) or text[stop.start() - 1 : stop.start()] in " '\"(":
        return False
    if before.endswith("etc.") or stop[0] != "." or text.startswith(")", stop.end()):
        return letter.isupper() or not letter
    return letter not in ",;" or not letter
