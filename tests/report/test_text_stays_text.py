import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from conform.report import badge, junit, markdown, markup, page, terminal
from conform.report.wording import visible
from conform.values import printable
from tests.report.hostile import HOSTILE, earlier, poisoned

GFM = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# What GitHub acts on in rendered text outside code.
ACTIVE = re.compile(r"@|\$|#\d|GH-\d|://|www\.|:smile:")
each_hostile = pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
PIECES = [*"`*_~[]()<>!&#@$|\\-+=:.; \n\ta1", "::", "&amp;", "<b>", "1.", "    ", "GH-1", "http://a.b", "é"]
any_text = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def assert_safe_in_a_log(output):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e\uffff]", output)
    assert "##[" not in output
    assert not re.search(r"^\s*::", output, re.MULTILINE)


def rendered(source):
    return BeautifulSoup(GFM.render(source), "html.parser")


def outside_code(soup):
    return "".join(text if not text.find_parent("code") else " " for text in soup.find_all(string=True))


@each_hostile
@pytest.mark.parametrize("verbose", [False, True])
def test_terminal(text, verbose):
    output = terminal.render(poisoned(text), verbose=verbose, previous=earlier(text))
    assert_safe_in_a_log(output)
    assert max(map(len, output.splitlines())) <= 80
    assert printable(text)[:10] in output


@each_hostile
def test_coloured_terminal_holds_only_our_own_escapes(text):
    assert_safe_in_a_log(re.sub(r"\x1b\[[\d;]+m", "", terminal.render(poisoned(text), colour=True)))


@each_hostile
def test_markdown(text):
    source = markdown.render(poisoned(text), previous=earlier(text))
    assert_safe_in_a_log(source)
    soup = rendered(source)
    ours = "h1 h2 h3 p strong code a ul li blockquote table thead tbody tr th td"
    assert {tag.name for tag in soup.find_all()} <= set(ours.split())
    assert len(soup("h1")) == 1
    assert not ACTIVE.search(outside_code(soup))
    assert all(link["href"].startswith("https://") for link in soup("a"))
    _, sentence, verdict = soup.select_one("tbody tr")("td")
    assert (sentence.text, verdict.text) == (visible(text).strip(), "fail (inert, known)")


@each_hostile
def test_page(text):
    source = page.render(poisoned(text), previous=earlier(text))
    assert_safe_in_a_log(source)
    soup = BeautifulSoup(source, "html.parser")
    assert len(soup("script")) == 1
    assert not soup("img")
    assert not [name for tag in soup.find_all() for name in tag.attrs if name.startswith("on")]
    assert all(link["href"].startswith(("#", "https://")) for link in soup("a"))
    assert soup.select_one(".row th p").text == visible(text)


@each_hostile
def test_junit(text):
    source = junit.render(poisoned(text))
    assert_safe_in_a_log(source)
    cells, findings, searches = JUnitXml.fromstring(source.encode())
    assert (cells.tests, findings.tests, searches.errors) == (4, 2, 1)
    assert next(iter(cells)).name == printable(text)


@each_hostile
def test_badge(text):
    assert badge.render(poisoned(text)) == badge.render(poisoned("plain"))
    assert ElementTree.fromstring(badge.render(poisoned(text))).tag.endswith("svg")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(any_text)
def test_escaped_text_reads_as_it_was_written(raw):
    for source in (markup.text(raw), markup.table(["a"], [[markup.text(raw)]])):
        soup = rendered(source)
        assert {tag.name for tag in soup.find_all()} <= {
            "p",
            "code",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
        }
        assert (soup.td or soup).text.split() == visible(raw).split()
        assert not ACTIVE.search(outside_code(soup))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(any_text.filter(str.strip))
def test_code_is_exact_in_a_span_and_in_a_cell(raw):
    for source in (markup.code(raw), markup.table(["a"], [[markup.code(raw)]])):
        assert [code.text for code in rendered(source)("code")] == [printable(f".{raw}")[1:]]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(any_text, any_text)
def test_joined_pieces_do_not_combine_into_markup(one, other):
    soup = rendered(
        markup.join(
            [markup.text(one), markup.link("x", "https://a.b/"), markup.text(other), markup.code("c")]
        )
    )
    assert {tag.name for tag in soup.find_all()} == {"p", "a", "code"}
    assert soup("code")[-1].text == "c"


def test_a_fenced_block_keeps_its_lines_and_cannot_be_closed_from_inside():
    script = "a\n\tb\n```\n````\n<b>\n"
    assert [code.text for code in rendered(markup.fenced(script, "js"))("code")] == [script]


def test_only_web_addresses_become_links():
    assert markup.link("a", "javascript:alert(1)") == "a"
    assert (
        rendered(markup.link("a", "https://a.b/x (1)|?q&copy;")).a["href"]
        == "https://a.b/x%20%281%29%7C?q&copy;"
    )


def test_only_control_characters_are_spelled_out():
    assert visible("::a ##[b] \x1b[0m\n") == "::a ##[b] \\u001b[0m\\n"
