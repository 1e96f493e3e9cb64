"""A claim file's bytes to its checked content."""

import contextlib
import hashlib
import re
from pathlib import Path

import msgspec

from conform import __version__
from conform.claims.format import SuiteSpec
from conform.claims.mistake import Mistake
from conform.errors import ConformError
from conform.files import cache_folder, decode, read_bytes, write_atomically
from conform.values import Json

MAX_BYTES = 64 << 20
# Below this, parsing costs about as much as loading the parser.
_WORTH_CACHING = 4 << 10
_INDENT_WITH_TAB = re.compile(r"^ *\t[ \t]*", re.MULTILINE)


class Content(msgspec.Struct, frozen=True):
    spec: SuiteSpec
    claim_lines: tuple[int, ...]


def read_content(path: Path) -> Content:
    """Parses the file, or takes the parse of the same bytes from the cache."""
    data = read_bytes(path, MAX_BYTES)
    if len(data) < _WORTH_CACHING:
        return parse_content(decode(data, path), path)
    # One entry a path, so that edits replace it instead of piling up.
    entry = cache_folder() / "claims" / hashlib.sha256(bytes(path.resolve())).hexdigest()
    stamp = hashlib.sha256(__version__.encode() + data).hexdigest().encode()
    with contextlib.suppress(OSError, msgspec.MsgspecError):
        if (cached := entry.read_bytes()).startswith(stamp):
            return msgspec.json.decode(memoryview(cached)[len(stamp) :], type=Content)
    content = parse_content(decode(data, path), path)
    with contextlib.suppress(ConformError):
        write_atomically(entry, stamp + msgspec.json.encode(content))
    return content


def parse_content(text: str, path: Path) -> Content:
    return checked(*parse_yaml(text, path), path)


def checked(text: str, data: Json, lines: list[int], path: Path) -> Content:
    """What `parse_yaml` gave, if it follows the format."""
    try:
        # The schema is generated from SuiteSpec, so both accept the same files. This is the fast one.
        return Content(msgspec.convert(data, SuiteSpec), tuple(lines))
    except msgspec.ValidationError as error:
        from conform.claims.schema import first_mistake

        raise located(first_mistake(data) or Mistake((), str(error), "Correct it."), path, text) from error


def parse_yaml(text: str, path: Path) -> tuple[str, Json, list[int]]:
    """The text as it was parsed, its data and its claims' lines.

    YAML forbids tabs as indentation. They stand for spaces if all usual widths that parse agree.
    """
    from conform.claims.document import parse

    try:
        return text, *parse(text, path)
    except ConformError as error:
        if not (tab := _INDENT_WITH_TAB.search(text)):
            raise
        readings, failures = [], []
        for width in (2, 4, 8):
            spaced = _expand_indents(text, width)
            try:
                readings.append((spaced, *parse(spaced, path)))
            except ConformError as failure:
                failures.append(failure)
        if not readings:
            raise max(failures, key=lambda failure: failure.line or 0) from error
        if all(reading[1] == readings[0][1] for reading in readings):
            return readings[0]
        line = text.count("\n", 0, tab.start()) + 1
        cause = "is indented with tabs, and its meaning depends on their width"
        raise ConformError(cause, "Indent with spaces.", file=path, line=line) from error


def _expand_indents(text: str, width: int) -> str:
    return _INDENT_WITH_TAB.sub(lambda indent: indent[0].expandtabs(width), text)


def located(mistake: Mistake, path: Path, text: str | None = None) -> ConformError:
    from conform.claims.document import line_of

    if text is None:
        text = parse_yaml(decode(read_bytes(path, MAX_BYTES), path), path)[0]
    return ConformError(mistake.cause, mistake.remedy, file=path, line=line_of(text, mistake.path))
