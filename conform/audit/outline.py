"""The docs around an entry or an example: the headings above it, and the prose beside it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from conform.errors import ConformError
from conform.progress import Progress
from conform.scrape.blocks import Block, descend, prose_of
from conform.scrape.docs import read_pages
from conform.scrape.formats import read_blocks
from conform.scrape.model import Entry
from conform.scrape.packages import pages_of_package
from conform.scrape.sources import pages_of
from conform.scrape.text import plain
from conform.targets.model import Installed

# What stands under such a heading is not about today's API.
_NOT_TODAY = re.compile(
    r"(?i)\b(?:migrat|upgrad|deprecat|remov(?:ed|al)|legacy|breaking|change(?:s|log)|history|release"
    r"|roadmap|todo|planned|future|what's new|v\d|\d+\.(?:\d+|x)\b|cli\b|command.line|compar|alternative)"
)


_RETIRED = re.compile(r"(?i)deprecated|~~\W*\w|<(?:del|s)>")
_LONGEST_ENTRY = 12  # lines that are looked at


class Outline:
    def __init__(self, source: str | None, package: Installed, progress: Progress) -> None:
        """With no source, the docs that the package ships."""
        pages = pages_of(source, Path(), package, progress) if source else pages_of_package(package)
        self.docs = read_pages(source or package.label, pages, None, None, progress)
        self._pages = {page.name: page for page in pages}
        self._blocks: dict[str, list[Block]] = {}
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def prose_pages(self) -> list[str]:
        return [name for name, page in self._pages.items() if page.format not in ("python", "typescript")]

    @cached_property
    def entries(self) -> list[Entry]:
        """Those about today's API. The scraper leaves badges and tags out, so the page is asked."""
        entries = self.docs.entries
        return [
            entry
            for entry, following in zip(entries, [*entries[1:], None], strict=False)
            if self.is_current(entry.file, entry.line)
            and not _RETIRED.search(self._as_written(entry, following))
        ]

    @cached_property
    def retired(self) -> set[str]:
        """The names that only the other entries have."""
        return {each.option for each in self.docs.entries} - {each.option for each in self.entries}

    def _as_written(self, entry: Entry, following: Entry | None) -> str:
        if entry.file.endswith(("ts", "js")):
            above = "".join(
                self.line(entry.file, n) for n in range(entry.line - _LONGEST_ENTRY, entry.line + 1)
            )
            return above.rpartition("/**")[2]
        end = following.line if following and following.file == entry.file else entry.line + _LONGEST_ENTRY
        lines = range(entry.line, max(entry.line + 1, min(end, entry.line + _LONGEST_ENTRY)))
        return " ".join(self.line(entry.file, number) for number in lines)

    def has(self, file: str) -> bool:
        return file in self._pages

    def blocks(self, file: str) -> list[Block]:
        if file not in self._blocks:
            try:
                page = self._pages[file]
                self._blocks[file] = read_blocks(page.text(), page.format, page.module or page.name)
            except (ConformError, KeyError, RecursionError):  # the scraper has said so
                self._blocks[file] = []
        return self._blocks[file]

    def line(self, file: str, number: int) -> str:
        if file not in self._lines:
            self._lines[file] = self._pages[file].text().split("\n") if file in self._pages else []
        return "".join(self._lines[file][number - 1 : number]) if number > 0 else ""

    def cells(self, file: str, line: int) -> list[str]:
        """Those of the table's row on that line."""
        rows = (each for each in descend(self.blocks(file)) if each.kind == "row" and each.line == line)
        return [plain(cell.text or prose_of(cell)).removesuffix(".") for row in rows for cell in row.children]

    def sections(self, file: str, line: int) -> list[Block]:
        """Those that hold the line, outermost first."""
        chain: list[Block] = []
        blocks: Sequence[Block] = self.blocks(file)
        while begun := [block for block in blocks if block.kind == "section" and block.line <= line]:
            chain.append(begun[-1])
            blocks = begun[-1].children
        return chain

    def is_current(self, file: str, line: int) -> bool:
        """False in a migration guide, a changelog and the like. A page's title may well hold a version."""
        if file not in self.prose_pages:
            return True
        titles = [plain(each.text) for each in self.sections(file, line)[len(self.blocks(file)) == 1 :]]
        return not any(map(_NOT_TODAY.search, [Path(file).stem, *titles]))

    def prose_before(self, file: str, line: int) -> str:
        """The paragraph that leads to the line, within its section."""
        sections = self.sections(file, line)
        found = [each for each in paragraphs(sections[-1:] or self.blocks(file)) if each.line <= line]
        return plain(found[-1].text) if found else ""


def paragraphs(blocks: list[Block]) -> Iterator[Block]:
    return (block for block in descend(blocks) if block.kind == "paragraph")
