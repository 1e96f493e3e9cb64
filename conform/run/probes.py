"""A suite's probes, written down so that a report can show them and a draft can run them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from conform.claims.format import BuiltinProbe
from conform.files import from_here, read_bytes
from conform.results.model import ProbeRecord

_MAX_BYTES = 16 << 20
_MOST_HELPERS = 20
_RELATIVE = re.compile(r"""\b(?:from|import|require)\s*\(?\s*["'](\.\.?/[^"'\0]+)["']""")
_MODULE = re.compile(r"^\s*(?:from|import) +(\w+)", re.MULTILINE)


def probe_record(probe: Path | BuiltinProbe) -> ProbeRecord:
    if isinstance(probe, BuiltinProbe):
        return ProbeRecord(builtin=msgspec.to_builtins(probe))
    texts: dict[Path, str] = {}
    files = [probe]
    while files and len(texts) <= _MOST_HELPERS:
        if (file := files.pop(0)) not in texts:
            texts[file] = read_bytes(file, _MAX_BYTES).decode("utf-8-sig", "replace")
            files += _imported(file, texts[file])
    source = texts.pop(probe)
    helpers = {os.path.relpath(file, probe.parent): text for file, text in texts.items()}
    return ProbeRecord(from_here(probe), source, helpers=helpers)


def _imported(file: Path, text: str) -> Iterator[Path]:
    """Code only: a data file beside a probe may hold what its owner would not publish."""
    if file.suffix == ".py":
        names = [f"{name}.py" for name in _MODULE.findall(text)]
    else:
        names = [name + suffix for name in _RELATIVE.findall(text) for suffix in ("", ".js")]
    for name in names:
        found = file.parent / name
        if found.suffix in (".py", ".js", ".cjs", ".mjs") and os.path.isfile(found):  # noqa: PTH113
            yield found.resolve()
