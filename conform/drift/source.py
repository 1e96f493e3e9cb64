"""The docs that a suite names."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from conform.claims.format import DocsSpec
from conform.progress import Progress
from conform.scrape import read_docs
from conform.targets import Installed

if TYPE_CHECKING:
    from conform.scrape.docs import Docs


def read_source(docs: DocsSpec, base: Path, package: Installed | None, progress: Progress) -> Docs:
    """Paths start at `base`, and `package:` sources are read from `package`."""
    return read_docs(
        docs.source,
        base=base,
        section=docs.section,
        language=docs.language,
        package=package,
        progress=progress,
    )
