"""The results document as JSON."""

from pathlib import Path
from typing import Any

import msgspec

from conform.errors import ConformError
from conform.files import decode, read_bytes
from conform.results.model import FORMAT, Results
from conform.values import printable

FILE_NAME = "results.json"
MAX_BYTES = 1 << 30


class _Header(msgspec.Struct):
    format: int


def to_json(document: object) -> bytes:
    """What would act in a terminal or a CI log is spelled as JSON's escapes, and reads back the same."""
    data = msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"
    if data.isascii() and b"##[" not in data and b"\x7f" not in data:
        return data
    return "\n".join(map(printable, data.decode().split("\n"))).encode()


def read_results(path: Path) -> Results:
    """Reads a results file, or the one in a folder."""
    if path.is_dir():
        path /= FILE_NAME
    text = decode(read_bytes(path, MAX_BYTES), path)
    try:
        if (found := msgspec.json.decode(text, type=_Header).format) > FORMAT:
            raise ConformError(f"format {found} is newer than this conform", "Upgrade conform.", file=path)
        return msgspec.json.decode(text, type=Results)
    except (msgspec.MsgspecError, RecursionError) as error:
        remedy = "Name a results.json that `conform run --out` wrote."
        raise ConformError(f"is not a results document: {error}", remedy, file=path) from error


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Results)}
