"""The docs that ship inside an installed package."""

import os
import re
from email.parser import HeaderParser
from pathlib import Path

from packaging.utils import canonicalize_name

from conform.errors import ConformError
from conform.progress import Progress
from conform.scrape.sources import Page, find_files, page_at, pages_in
from conform.targets.model import Installed

_README = re.compile(r"readme(?:\.\w+)?", re.I)
_NOT_REFERENCE = re.compile(
    r"(?:^|/)(?:tests?|__tests__|examples?|fixtures|benchmarks?|coverage|_?vendor(?:ed)?)/"
    r"|(?:^|/)(?:test_[^/]*|conftest\.py|(?:licen[sc]e|contributing|code.of.conduct|security)\.(?:md|rst))$",
    re.I,
)


def named_pages(source: str, package: Installed | None) -> list[Page]:
    if package is None:
        remedy = "Use it in a claim file, or give npm:NAME or pypi:NAME."
        raise ConformError("is a path inside a target, and there is no target here", remedy, file=source)
    pattern, home = source.removeprefix("package:").strip(), package.home
    outside = ConformError(f"leads outside {package.label}", "Give a path inside the package.", file=source)
    if Path(pattern).is_absolute() or Path(os.path.normpath(pattern)).parts[:1] == ("..",):
        raise outside
    if _README.fullmatch(pattern) and not (home / pattern).exists() and (readme := _readme(package)):
        pages = [readme]
    else:
        pages = [page_at(path, home) for path in find_files(pattern, home, source)]
    if not all(_is_inside(page, package) for page in pages):
        raise outside
    return pages


def shipped_pages(source: str, base: Path, progress: Progress) -> list[Page]:
    from conform.targets import install, parse_target

    return pages_of_package(install(parse_target(source, base), progress=progress))


def pages_of_package(package: Installed) -> list[Page]:
    """The README first, then other prose, then declarations and docstrings."""
    paths = sorted(path for root in package.code for path in (pages_in(root) if root.is_dir() else [root]))
    pages = [
        page_at(path, package.home, needed=False) for path in paths if path.suffix not in (".so", ".pth")
    ]
    readme = _readme(package)
    names = {page.name for page in pages}
    pages = [
        page for page in pages if not _NOT_REFERENCE.search(page.name) and not _is_twin(page.name, names)
    ]
    pages.sort(key=lambda page: page.format in ("typescript", "python"))
    if readme:
        pages = [readme, *(page for page in pages if page.name != readme.name)]
    return [page for page in pages if _is_inside(page, package)]


def _is_twin(name: str, names: set[str]) -> bool:
    """Whether it repeats another file's declarations for a second module system."""
    twins = {re.sub(r"\.d\.[cm]ts$", ".d.ts", name), re.sub(r"\.d\.cts$", ".d.mts", name)}
    twins |= {re.sub(r"\b(?:cjs|commonjs)/", "esm/", twin) for twin in twins}
    return bool((twins - {name}) & names)


def _is_inside(page: Page, package: Installed) -> bool:
    return isinstance(page.content, str) or page.content.resolve().is_relative_to(package.home.resolve())


def _readme(package: Installed) -> Page | None:
    """npm's README in any letter case, or the long description that stands for it in a wheel."""
    if package.registry == "npm":
        found = sorted(
            path for path in package.home.iterdir() if _README.fullmatch(path.name) and path.is_file()
        )
        return page_at(found[0], package.home) if found else None
    for path in package.home.glob("*.dist-info/METADATA"):
        if canonicalize_name(path.parent.name.partition("-")[0]) == canonicalize_name(package.name):
            page = page_at(path, package.home)
            headers, _, description = page.text().replace("\r\n", "\n").partition("\n\n")
            kind = HeaderParser().parsestr(headers).get("Description-Content-Type", "")
            # Blank lines stand in for the headers, so that line numbers are those of the file.
            text = "\n" * (headers.count("\n") + 2) + description
            return Page(
                page.name, "markdown" if "markdown" in kind else "rst" if "rst" in kind else "text", text
            )
    return None
