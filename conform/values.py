"""JSON values and text: equality, tagged forms and safe display."""

import json
import re
from typing import Any, TypeAlias

# Any JSON value. A recursive alias would make msgspec check every node of data it never looks into.
Json: TypeAlias = Any
Options: TypeAlias = dict[str, Json]

# The key that marks a value that JSON lacks, such as {"$conform": "undefined"}.
TAG = "$conform"

_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# A GitHub runner obeys `::name` at the start of a log line and `##[` anywhere in one.
_RUNNER_COMMAND = re.compile(r"(?<=##)\[|^(\s*:):")


def same(a: Json, b: Json) -> bool:
    """JSON equality: unlike Python's, it tells `true` from `1`."""
    if a != b:
        return False
    if isinstance(a, dict):
        return all(same(value, b[key]) for key, value in a.items())
    if isinstance(a, list):
        return all(map(same, a, b))
    return isinstance(a, bool) == isinstance(b, bool)


def show(value: Json, limit: int | None = None) -> str:
    """One line of JSON, cut to `limit` characters."""
    text = json.dumps(value, ensure_ascii=False)
    return text if limit is None or len(text) <= limit else text[: limit - 1] + "…"


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def printable(line: str) -> str:
    """One line that does nothing in a terminal or a CI log: what would act is spelled as an escape."""
    line = _UNPRINTABLE.sub(lambda found: json.dumps(found[0])[1:-1].replace("\x7f", r"\u007f"), line)
    return _RUNNER_COMMAND.sub(lambda found: rf"{found[1] or ''}\u{ord(found[0][-1]):04x}", line)
