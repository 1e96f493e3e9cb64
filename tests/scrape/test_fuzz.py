"""Seeded damage to good pages: the scraper may refuse one, but never crashes or contradicts itself."""

import os
import random

import pytest

from conform.errors import ConformError
from conform.progress import Progress
from conform.scrape.docs import read_pages
from conform.scrape.formats import format_of
from conform.scrape.model import Place
from conform.scrape.sources import Page
from tests.scrape.pages import PAGES

ROUNDS = int(os.environ.get("CONFORM_FUZZ_ROUNDS", "60"))
SPLINTERS = [
    *"()[]{}<>`*_|:-#'\"\\\n\t\0⟦⟫@=.",
    "\n\n",
    "    ",
    "```",
    "/**",
    "*/",
    '"""',
    "<!--",
    "&#0;",
    "::",
]


def damaged(page, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(page) + 1)
        other = chance.choice([page, *PAGES.values()])
        at = chance.randrange(len(other) + 1)
        piece = chance.choice(["", chance.choice(SPLINTERS), other[at : at + chance.randint(1, 80)]])
        page = page[:start] + piece + page[start + chance.choice([0, 0, 1, 5, 40]) :]
    return page


@pytest.mark.parametrize("name", PAGES)
def test_a_damaged_page_is_read_or_refused(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        page = damaged(PAGES[name], chance)
        try:
            docs = read_pages(name, [Page(name, format_of(name), page)], None, None, Progress(quiet=True))
        except ConformError:
            continue
        assert bool(docs.entries) != bool(docs.why_empty), page
        assert not isinstance(docs.locate("retries", "Nothing says this."), Place), page
        for entry in docs.entries:
            assert entry.option and 1 <= entry.line <= page.count("\n") + 1, page
            assert all(isinstance(docs.locate(entry.option, says), Place) for says in entry.sentences), page
