"""Documentation in, entries out: source → pages → blocks → entries."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from conform.progress import Progress
    from conform.scrape.docs import Docs
    from conform.targets.model import Installed


def names_package(source: str) -> bool:
    """Whether the source is all the docs of a package."""
    return source.startswith(("npm:", "pypi:"))


def is_shipped(source: str) -> bool:
    """Whether the docs come with a package: a suite's target, or one that the source names."""
    return source.startswith("package:") or names_package(source)


def read_docs(
    source: str,
    *,
    base: Path,
    section: str | tuple[str, ...] | None = None,
    language: str | None = None,
    package: Installed | None = None,
    progress: Progress | None = None,
) -> Docs:
    """Reads a path or glob under `base`, a URL, `package:PATH` in `package`, `npm:NAME` or `pypi:NAME`."""
    from conform.progress import Progress
    from conform.scrape.docs import read_pages
    from conform.scrape.sources import pages_of

    progress = progress or Progress(quiet=True)
    return read_pages(source, pages_of(source, base, package, progress), section, language, progress)
