"""From a source as the user wrote it to its pages."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from conform.errors import ConformError, suggestion
from conform.files import decode, read_bytes
from conform.progress import Progress
from conform.scrape import is_shipped, limits
from conform.scrape.formats import format_of
from conform.targets.model import Installed
from conform.values import is_url

_NOT_DOCS = {"node_modules", "__pycache__", "site-packages", "_sources", "_static", "_modules", "venv"}
_CHANGELOG = re.compile(r"(?:change(?:s|log)|history|news|releases?(?:[-_]notes)?)\.(?:md|rst|html)$", re.I)


class Page(Struct, frozen=True):
    name: str
    format: str
    content: Path | str
    module: str | None = None  # a Python file's dotted name
    needed: bool = True  # False where conform chose the page, so that one odd file does not stop the rest

    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return decode(read_bytes(self.content, limits.PAGE_BYTES), self.content)


def pages_of(source: str, base: Path, package: Installed | None, progress: Progress) -> list[Page]:
    if is_url(source):
        from conform.scrape.fetch import fetch_page

        return [fetch_page(source, progress)]
    if is_shipped(source):
        from conform.scrape import packages

        if source.startswith("package:"):
            return packages.named_pages(source, package)
        return packages.shipped_pages(source, base, progress)
    return [page_at(path, base) for path in find_files(source, base, source)]


def find_files(pattern: str, base: Path, source: str) -> list[Path]:
    """The file, the pages in the folder, or the matches of the glob."""
    path = base / pattern
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, these never raise
        found = pages_in(path)
    elif os.path.lexists(path):
        return [path]
    elif glob.has_magic(pattern):
        matches = (base / match for match in glob.iglob(pattern, root_dir=base, recursive=True))  # noqa: PTH207
        found = (match for match in matches if match.is_file() and _is_page(match.name, named=True))
    else:
        beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
        remedy = (
            suggestion(path.name, beside) + "Give a file, a folder, a glob, a URL, npm:NAME or pypi:NAME."
        )
        raise ConformError("does not exist", remedy, file=source)
    files = []
    for file in found:
        files.append(file)
        if len(files) > limits.PAGES:
            raise ConformError(f"has more than {limits.PAGES:,} pages", "Name a part of it.", file=source)
    if not files:
        remedy = "conform reads Markdown, MDX, HTML, reStructuredText, .d.ts and Python files."
        raise ConformError("has no documentation pages", remedy, file=source)
    return sorted(files)


def pages_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in _NOT_DOCS and not name.startswith(".")]
        paths = (Path(parent, name) for name in names if _is_page(name, named=False))
        yield from filter(Path.is_file, paths)


def _is_page(name: str, *, named: bool) -> bool:
    """Scripts and changelogs are read only when the user's own pattern names them."""
    if named:
        return format_of(name) is not None or name.endswith(".txt")
    if name.startswith(".") or _CHANGELOG.match(name):
        return False
    return format_of(name) not in (None, "typescript") or name.endswith((".d.ts", ".d.mts", ".d.cts"))


def page_at(path: Path, base: Path, *, needed: bool = True) -> Page:
    name = path.relative_to(base).as_posix() if path.is_relative_to(base) else str(path)
    format = format_of(path.name) or "text"
    return Page(name, format, path, _module(path) if format == "python" else None, needed)


def _module(path: Path) -> str:
    parts = [] if path.stem == "__init__" else [path.stem]
    for folder in path.absolute().parents:
        if not (folder / "__init__.py").exists():
            break
        parts.insert(0, folder.name)
    return ".".join(parts)
