import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conform.scrape.formats import inline
from conform.scrape.text import light_markup, plain, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Waits 1.5 s, e.g. Between tries.", "Then stops."],
        ["Reads index.js, i.e. the entry, vs. Others."],
        ["Splits at `a. B` or '.' only.", "`size` is kept."],
        ["Keeps rows (all. Every one) as is.", "(This is slow.)", "Done!"],
        ["Files, links, etc. are read.", "Sockets, pipes, etc.", "Nothing else."],
        ["sets a header.", "lower case is fine"],
        ["Leaves a bracket ( open.", "Goes on."],
    ],
)
def test_sentences_end_where_a_reader_would_say(sentences):
    marked = light_markup(" ".join(sentences))
    assert [plain(part) for part in split_sentences(marked)] == [s.replace("`", "") for s in sentences]


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("``a`` and :class:`~pkg.Thing` and `the guide <https://a.example>`_", "a and Thing and the guide"),
        (
            "**not** *args, **kwargs, a*b*c, __init__ and '*.js'",
            "not *args, **kwargs, a*b*c, __init__ and '*.js'",
        ),
    ],
)
def test_comments_lose_their_markup_and_keep_their_stars(source, seen):
    assert plain(light_markup(source)) == seen


@given(st.text("ab .!?()⟦⟧\r\n。'", max_size=40))
def test_splitting_loses_no_letter(text):
    assert [c for c in "".join(split_sentences(text)) if c.isalpha()] == [c for c in text if c.isalpha()]


PIECES = ["a", "é", " ", "\n", "`", "`a b`", "*", "**", "*a*", "**a b**", "_", "[a](#b)", *"[]()!\\.,'-"]


@settings(max_examples=2000)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join).map(str.strip))
def test_the_quick_inline_conversion_agrees_with_markdown_it(source):
    assert inline.marked(source, {}) == inline.parsed(source, {})
