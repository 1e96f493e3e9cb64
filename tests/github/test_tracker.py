import re

import pytest
from markdown_it import MarkdownIt

from conform.github.baseline import Baseline
from conform.github.client import GitHub
from conform.github.outcome import Outcome
from conform.github.tracker import Tracker
from conform.github.week import week_of
from conform.results.model import Sentence
from tests.github.standin import BOT, JOB_TOKEN, REPOSITORY
from tests.report.documents import TARGET, cell, column, document, large

MARKER = "<!-- conform weekly report: conform -->"
HOSTILE = "<script>x</script> | ``` @name #123 ::error:: ##[error] \x1b[2J \x00 --> [a](b)"
GOOD = document(cell())


@pytest.fixture
def tell(api):
    def publish(new, old=GOOD, failure=None):
        github = GitHub(env={"GITHUB_API_URL": api.url, "GITHUB_TOKEN": JOB_TOKEN})
        week = week_of(Outcome(new, failure), Baseline(old, "2030-01-07"))
        Tracker(github, REPOSITORY, "conform").publish(week, "https://github.example/run")

    return publish


def test_only_our_own_issue_is_taken_for_ours_on_whatever_page_it_is(tell, api):
    api.add_issue("stranger", MARKER)
    api.add_issue(BOT, MARKER, pull_request={})
    api.add_issue(BOT, f"Someone wrote:\n{MARKER}")
    api.add_issue(BOT, "<!-- conform weekly report: conform-py -->")
    ours = api.add_issue(BOT, MARKER)
    api.add_issue(BOT, None)
    api.add_issue(BOT, "Another workflow's.")
    tell(GOOD)
    assert [each for each in api.issues if "title" in each] == [ours]
    assert not any("search" in request.path for request in api.requests)


def test_a_quiet_week_neither_comments_nor_reopens_and_names_the_new_release(tell, api):
    issue = api.add_issue(BOT, MARKER, state="closed")
    tell(document(cell(target="npm:pad@1.1.0")))
    assert (issue["state"], api.comments) == ("closed", [])
    assert issue["title"].endswith("no change") and "New since then: `npm:pad@1.1.0" in issue["body"]


def test_a_sentence_that_the_docs_gained_is_news_once(tell, api):
    issue = api.add_issue(BOT, MARKER)
    grown = document(cell(), columns=[column(TARGET, unclaimed=(Sentence("trim", "Trims the text."),))])
    tell(grown)
    assert issue["title"].endswith("1 new with no claim")
    tell(grown, old=grown)
    assert len(api.comments) == 1 and "Trims the text." in api.comments[0]


def test_a_large_report_is_shortened_with_a_pointer(tell, api):
    issue = api.add_issue(BOT, MARKER)
    tell(large(2000, 2))
    for text in (issue["body"], *api.comments):
        assert text.rstrip().endswith("[the full report](https://github.example/run).")


@pytest.mark.parametrize("failure", [None, HOSTILE])
def test_others_text_does_nothing_in_the_issue(tell, api, failure):
    issue = api.add_issue(BOT, MARKER)
    columns = [column(HOSTILE, version="1", unclaimed=(Sentence(HOSTILE, HOSTILE),))]
    tell(document(cell("width", "fail", HOSTILE, says=HOSTILE), columns=columns), failure=failure)
    assert re.fullmatch(r"[\w ():,]+", issue["title"])
    for text in (issue["body"].removeprefix(MARKER), *api.comments):
        page = MarkdownIt().enable("table").render(text)
        assert "@name" in page
        outside_code = re.sub(r"<code>.*?</code>", "", page, flags=re.DOTALL)
        assert not re.search(r'<script|@name|#123|href="b"', outside_code)
        assert not re.search("[\x00\x1b]", text)
