"""Whether a line of a docstring is an item of its list of parameters.

The scraper also takes bullets, wrapped prose and a doctest's output, which name other things.
"""

import re
from itertools import dropwhile, takewhile

from conform.audit.outline import Outline
from conform.scrape.model import Entry

_FIELD = re.compile(r"\s*[:@]param\b")
_ITEM = re.compile(r"(?P<indent>\s*)\\?\*{0,2}\w+(?:, *\w+)* *(?:\(.*\) *)?(?::|$)")
_TITLE = re.compile(r"(?i)(?:(?:keyword|other|optional) )?(?:param(?:eter)?s|arg(?:ument)?s|kwargs) *:?")
_RULE = re.compile(r"[-=~]{3,}")
_ENDS_A_LIST = re.compile(r">>>|.*(?:\"{3}|'{3})|[-=~]{3,}$|[A-Z][a-z]+(?: [A-Za-z]+)?::?$")
_LONGEST_LIST = 400  # lines


def is_listed(entry: Entry, outline: Outline) -> bool:
    """It is a `:param` field, or stands under a title such as "Args" and is set like the first item there."""
    numbers = range(entry.line, max(entry.line - _LONGEST_LIST, 0), -1)
    lines = [line for number in numbers if (line := outline.line(entry.file, number).rstrip())]
    if not lines or not re.search(rf"\b{re.escape(entry.option)}\b", lines[0]):
        return False
    if _FIELD.match(lines[0]):
        return True
    for below, line, above in zip(lines, lines[1:], [*lines[2:], ""], strict=False):
        if _TITLE.fullmatch((above if _RULE.fullmatch(line.strip()) else line).strip()):
            first, own = _ITEM.match(below), _ITEM.match(lines[0])
            return bool(first and own and first["indent"] == own["indent"])
        if _ENDS_A_LIST.match(line.strip()):
            break
    return False


def is_quoted(entry: Entry, outline: Outline) -> bool:
    """False for a list at the docstring's own margin, outside any doctest or fence."""
    upwards = (outline.line(entry.file, number) for number in range(entry.line, 0, -1))
    inside = takewhile(lambda line: not re.match(r"\s*[rRuU]?(?:\"{3}|'{3})", line), upwards)
    lines = list(dropwhile(lambda line: not (_FIELD.match(line) or _TITLE.fullmatch(line.strip())), inside))
    return (
        any(line.strip() and indent(line) < indent(lines[0]) for line in lines)
        or any(line.lstrip().startswith(">>>") for line in takewhile(str.strip, lines))
        or sum(line.lstrip().startswith("```") for line in lines) % 2 == 1
    )


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())
