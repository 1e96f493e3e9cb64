"""The entries of a JavaScript package's docs, in the lists in which they stand."""

import re

from msgspec import Struct

from conform.audit.examples.javascript import names_package
from conform.audit.outline import Outline
from conform.audit.prose import listed_defaults
from conform.scrape.model import Entry
from conform.scrape.text import plain

OPTIONS_NAME = re.compile(r"(?i)(?:\w*opt(?:ion)?s?|config(?:uration)?|settings)")
_ABOUT_OPTIONS = re.compile(r"(?i)\b(?:opt(?:ion)?s?|config(?:uration)?|settings)\b")


class Listing(Struct):
    """Entries that the docs list together."""

    owner: str | None
    titles: list[str]
    of_options: bool  # the docs say that these are options
    entries: dict[str, Entry] = {}


def lists_in(outline: Outline, package: str) -> list[Listing]:
    lists: dict[object, Listing] = {}
    for entry in (*outline.entries, *listed_defaults(outline)):
        parent = (entry.path or "").rpartition(".")[0]
        if parent and not OPTIONS_NAME.fullmatch(parent):
            continue
        if not re.fullmatch(r"[A-Za-z_$][\w$]*", entry.option):
            continue
        sections = outline.sections(entry.file, entry.line) if entry.file in outline.prose_pages else []
        if sections and re.match(rf"(?:\w*\.)?{re.escape(entry.option)}\b", plain(sections[-1].text)):
            sections.pop()
        titles = [plain(section.text) for section in sections]
        named = bool(parent or (titles and _ABOUT_OPTIONS.search(titles[-1].partition("(")[0])))
        key = (entry.file, entry.owner, parent, sections[-1].line if sections else 0)
        # A page's title, such as "name.js", is no function.
        owner = (
            None
            if re.search(r"[.-]js$", entry.owner or "") and names_package(entry.owner or "", package)
            else entry.owner
        )
        entries = lists.setdefault(key, Listing(owner, titles, named)).entries
        holds_options = named or OPTIONS_NAME.fullmatch(owner or "")
        if not (_ABOUT_OPTIONS if holds_options else OPTIONS_NAME).fullmatch(entry.option):
            entries.setdefault(entry.option, entry)
        elif not holds_options:
            entries.clear()  # what stands before the options are the other arguments
    return [each for each in lists.values() if each.entries]
