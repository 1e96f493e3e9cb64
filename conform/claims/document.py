"""YAML text to JSON data, with scalars typed as JSON and YAML 1.2 type them.

Built on PyYAML's events, because its constructor follows YAML 1.1 (`no` is false, `1e3` is
text), lets a duplicate key win and has no limits.
"""

import math
import re
from collections.abc import Sequence
from typing import Any

import yaml

from conform.claims.spans import spans
from conform.errors import ConformError
from conform.values import TAG, Json

MAX_DEPTH = 64
MAX_ALIASED = 5_000_000  # values and characters that aliases may add

_WORDS: dict[str, Json] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **{word: {TAG: "number", "value": "Infinity"} for word in (".inf", "+.inf", ".Inf", ".INF")},
    **{word: {TAG: "number", "value": "-Infinity"} for word in ("-.inf", "-.Inf", "-.INF")},
    **{word: {TAG: "number", "value": "NaN"} for word in (".nan", ".NaN", ".NAN")},
}
_NUMBER = re.compile(
    r"(?P<padded>[-+]?0[0-9]+)|(?P<integer>[-+]?[0-9]+|0x[0-9a-fA-F]+|0o[0-7]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
_STRING_TAG = "tag:yaml.org,2002:str"
_HASHED_WORD = re.compile(r"[ \t]+(#\w+)")
_QUOTE_IT = "Put text that holds `: `, ` #`, a comma or brackets, or starts with a symbol, in quotes."
_TOO_DEEP = (f"nested deeper than {MAX_DEPTH} levels", "Build the value in the probe.")
# What the parser stumbles over without naming it.
_SLIPS = (
    (r"<{7} ", "a merge conflict starts here", "Resolve it."),
    (r"```", "has a Markdown fence", "Remove the lines with ```."),
    (r"[ -]*(\w+:)?[\xa0\u2000-\u200b\u3000\ufeff]", "has a special space", "Type a plain one."),
)
_REMEDIES = {
    "Unicode character escape": 'Type the character itself, or one escape such as "\\U0001F600".',
    "escape character": "Use single quotes, inside which a backslash is itself.",
    "could not find expected ':'": "Write `key: value`, with a space after the colon.",
    "',' or": f"Close the bracket or brace. {_QUOTE_IT}",
    "alias": _QUOTE_IT,
}


class _Builder:
    def __init__(self, text: str, file: object) -> None:
        self._next = yaml.CSafeLoader(text).get_event
        self._text = text
        self._file = file
        self._anchors: dict[str, tuple[Json, int, int]] = {}  # value, size, height
        self._size = self._aliased = self._deepest = 0
        self.claim_lines: list[int] = []

    def document(self) -> Json:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return None
        data = self._value(self._next(), 0)
        self._next()
        if not isinstance(event := self._next(), yaml.StreamEndEvent):
            raise self._refuse(event, "a second YAML document starts here", "Keep one suite in a file.")
        return data

    def _refuse(self, event: Any, cause: str, remedy: str) -> ConformError:
        return ConformError(cause, remedy, file=self._file, line=event.start_mark.line + 1)

    def _reach(self, event: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self._refuse(event, *_TOO_DEEP)
        self._deepest = depth

    def _value(self, event: Any, depth: int, lines: list[int] | None = None) -> Json:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.tag:
            self._check_tag(event)
        anchor = event.anchor
        if anchor:
            size, deepest, self._deepest = self._size, self._deepest, depth
        if depth > self._deepest:
            self._reach(event, depth)
        self._size += 1
        if kind is yaml.ScalarEvent:
            self._size += len(event.value)
            value = event.value if event.style or event.tag else self._plain(event)
        elif kind is yaml.MappingStartEvent:
            value = self._mapping(depth + 1)
        else:
            value = []
            while type(item := self._next()) is not yaml.SequenceEndEvent:
                value.append(self._value(item, depth + 1))
                if lines is not None and item:
                    lines.append(item.start_mark.line + 1)  # type: ignore[union-attr]
        if anchor:
            self._anchors[anchor] = (value, self._size - size, self._deepest - depth)
            self._deepest = max(deepest, self._deepest)
        return value

    def _check_tag(self, event: Any) -> None:
        if event.tag != _STRING_TAG:
            raise self._refuse(event, f"the YAML tag {event.tag} has no meaning here", _QUOTE_IT)

    def _check_empty(self, key: Any, value: Any) -> None:
        """YAML reads each of these as null, which nobody who typed them meant."""
        if value.anchor:
            raise self._refuse(value, f"&{value.anchor} is an anchor with no value", _QUOTE_IT)
        if ":" not in self._text[key.end_mark.index : value.start_mark.index]:
            remedy = f"Write `key: value`, with a space after the colon. {_QUOTE_IT}"
            raise self._refuse(key, f"`{getattr(key, 'value', 'the key')}` has no value", remedy)
        if word := _HASHED_WORD.match(self._text, value.end_mark.index):
            raise self._refuse(
                value, f"{word[1]} is a comment, which leaves no value", "Quote it, or write null."
            )

    def _alias(self, event: Any, depth: int) -> Json:
        if event.anchor not in self._anchors:
            raise self._refuse(event, f"*{event.anchor} names no finished anchor above it", _QUOTE_IT)
        value, size, height = self._anchors[event.anchor]
        self._size += size
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            cause = f"aliases expand to more than {MAX_ALIASED:,} values and characters"
            raise self._refuse(event, cause, "Build large inputs in the probe.")
        self._reach(event, max(self._deepest, depth + height))
        return value

    def _plain(self, event: Any) -> Json:
        text = event.value
        if text in _WORDS:
            return _WORDS[text]
        if not (number := _NUMBER.fullmatch(text)):
            return text
        if number["padded"]:
            remedy = "Quote it for text, drop the zero for a decimal, or write 0o… for an octal."
            raise self._refuse(event, f"{text} could be text, a decimal or an octal number", remedy)
        if len(text) > 400 or not (number["integer"] or math.isfinite(float(text))):
            raise self._refuse(event, "this number is too large", "Quote it if it is text.")
        return int(text, 0) if number["integer"] else float(text)

    def _mapping(self, depth: int) -> Json:
        own: dict[str, Json] = {}
        merged: dict[str, Json] = {}
        event: Any
        while type(event := self._next()) is not yaml.MappingEndEvent:
            key = self._key(event, depth)
            if key in own:
                raise self._refuse(event, f"the key `{key}` appears twice", "Remove or rename one.")
            start: Any = self._next()
            value = self._value(start, depth, self.claim_lines if depth == 1 and key == "claims" else None)
            if value is None and type(start) is yaml.ScalarEvent and not start.value:
                self._check_empty(event, start)
            if key != "<<" or getattr(event, "style", True):
                own[key] = value
                continue
            for part in value if isinstance(value, list) else [value]:
                if not isinstance(part, dict):
                    raise self._refuse(event, "`<<` merges mappings only", "Quote it if it is a key.")
                merged = part | merged
        return merged | own if merged else own

    def _key(self, event: Any, depth: int) -> str:
        """Keys are text as typed, as they are in JSON."""
        if type(event) is yaml.ScalarEvent:
            if event.tag:
                self._check_tag(event)
            key = event.value
            self._size += len(key)
            if event.anchor:
                self._anchors[event.anchor] = (key, len(key), 0)
        elif not isinstance(key := self._value(event, depth), str):
            raise self._refuse(event, "a key must be text", _QUOTE_IT)
        return str(key)


def parse(text: str, file: object) -> tuple[Json, list[int]]:
    """The data, and the line of each item of `claims`."""
    try:
        builder = _Builder(text, file)
        return builder.document(), builder.claim_lines
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text, file) from error
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        remedy = 'Write it as an escape inside double quotes, such as "\\e".'
        raise ConformError("holds a control character", remedy, file=file, line=line) from error


def _explained(error: yaml.MarkedYAMLError, text: str, file: object) -> ConformError:
    # An unclosed quote or bracket is noticed late, so the line that opened it says more.
    unclosed = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    line = mark.line + 1 if mark else 1
    for number, written in list(enumerate(text.split("\n", line), 1))[max(line - 2, 0) : line]:
        for pattern, cause, remedy in _SLIPS:
            if re.match(pattern, written):
                return ConformError(cause, remedy, file=file, line=number)
    cause = f"not valid YAML: {error.problem} {error.context or ''}".strip()
    if "nesting depth" in cause:
        return ConformError(*_TOO_DEEP, file=file, line=line)
    fitting = (remedy for words, remedy in _REMEDIES.items() if words in cause)
    return ConformError(cause, next(fitting, f"Check the indentation. {_QUOTE_IT}"), file=file, line=line)


def line_of(text: str, path: Sequence[str | int]) -> int:
    """The line of the key or item at `path` in text that parses, or of its nearest ancestor."""
    if not path:
        return 1
    span, offset = spans(text, text), 0
    for step in path:
        if span.kind == "mapping":
            pairs = zip(span.children[::2], span.children[1::2], strict=True)
            found = [(key, value) for key, value in pairs if key.text == step]
        else:
            found = [(item, item) for item in span.children[step : step + 1]] if isinstance(step, int) else []
        if not found:
            break
        offset, span = found[0][0].start, found[0][1]
    return text.count("\n", 0, offset) + 1
