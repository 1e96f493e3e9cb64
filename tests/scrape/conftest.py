import textwrap

import pytest

from conform.scrape import read_docs


@pytest.fixture
def read(tmp_path):
    """The docs of one page."""

    def read(text, name="page.md", **choice):
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return read_docs(name, base=tmp_path, **choice)

    return read


@pytest.fixture
def brief(read):
    """A page's entries as (path, default, text)."""

    def brief(*page, **choice):
        return [(e.path or e.option, e.default, e.text) for e in read(*page, **choice).entries]

    return brief
