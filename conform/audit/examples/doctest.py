"""The result that a Python example shows. The scraper leaves a doctest's output out, so the page is asked."""

import ast
import re
from itertools import count, takewhile

from msgspec import UNSET

from conform.audit.examples.python import literal
from conform.audit.outline import Outline
from conform.audit.terms import Name, Use, is_literal
from conform.code.python import parsed
from conform.values import TAG, Json, show

_REMARK = re.compile(r"# ?(?:=>|→|->) *(.+)")
_IS_OUTPUT = re.compile(r"(?!>>>|```|\"{3}|'{3})\S")


def shown_result(use: Use, outline: Outline) -> Json:
    """UNSET unless a call of literals has a line to itself, and one literal follows."""
    if not isinstance(use.call.callee, Name):  # what a method gives depends on the calls before it
        return UNSET
    lines = (outline.line(use.example.file, number).strip() for number in count(use.line))
    line = next(lines)
    statements = parsed(line.removeprefix(">>> ")) or []
    if [ast.unparse(each) for each in statements] != [use.text] or "doctest:" in line:
        return UNSET
    if line.startswith(">>> "):
        written = "\n".join(takewhile(_IS_OUTPUT.match, lines))
    else:
        remark = _REMARK.search(line) or _REMARK.match(next(lines))
        written = remark[1] if remark else ""
    # What a backslash means in a docstring depends on whether that is raw.
    is_escaped = use.example.file.endswith(".py") and "\\" in line + written
    if is_escaped or not is_literal([*use.call.args, *use.call.keywords.values(), shown := literal(written)]):
        return UNSET
    return UNSET if TAG in show(shown) else shown
