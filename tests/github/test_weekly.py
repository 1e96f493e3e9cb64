"""The weekly report: the real shell steps of both actions, and the local command."""

import time

import pytest

from conform.results.store import to_json
from tests.github.standin import BOT, REPOSITORY, USER_TOKEN
from tests.report.documents import cell, document

PASSING, FAILING = (to_json(document(cell("width", verdict))) for verdict in ("pass", "fail"))


def baseline(results):
    return {"results.json": results, "date.txt": b"2030-01-07\n"}


@pytest.fixture(autouse=True)
def _noon(monkeypatch):
    """The report names its day, so midnight must not fall between two runs."""
    monkeypatch.setenv("TZ", f"NOON{time.gmtime().tm_hour - 12:+d}")


@pytest.fixture
def publish(job, api):
    """The publishing job of a run whose check left these files."""

    def run(number, files=None, **inputs):
        if files:
            api.add_artifact("conform", number, files)
        return job(run=number, checkout=False).uses("weekly", **inputs)

    return run


def test_two_weeks_in_a_row_keep_one_issue_that_leads_with_the_change(job, publish, api, sample, elsewhere):
    job(run=1).uses(latest="true")
    first = publish(1)
    assert not first.failed and first.page is None
    assert "no earlier results" in api.issues[0]["body"] and api.comments == []

    date = api.files_of(1)["conform-baseline"]["date.txt"].decode().strip()

    sample.library(ignores_fill=True)
    assert job(run=2).uses(latest="true").caches == {}
    second = publish(2, pages="true")
    assert not second.failed, second.log
    (issue,), (comment,) = api.issues, api.comments
    assert issue["title"] == "Weekly docs check (conform): 1 newly false"
    assert second.outputs["issue-url"] == issue["html_url"]
    for text in (issue["body"], comment, second.summary):
        assert text.index("Newly false") < text.index("| Claim |")
        assert f"Compared with the results of {date}." in text
    assert b"Newly false" in second.page["index.html"]
    assert api.files_of(2)["conform-baseline"]["results.json"] == api.files_of(2)["conform"]["results.json"]
    assert [request.authorization for request in elsewhere.requests] == [None]

    assert not publish(2).failed  # the job, run again
    assert len(api.issues) == len(api.comments) == 1 and "1 newly false" in issue["title"]


@pytest.mark.parametrize(
    ("left", "cause"),
    [
        (None, "its job died"),
        ({"error.txt": b"claims: no such file or folder"}, "no such file"),
        ({"results.json": b'{"format": 1, "resu'}, "is not a results document"),
        (
            {"results.json": to_json(document(cell("width", "error", reason="It timed out.")))},
            "It timed out.",
        ),
    ],
)
def test_a_broken_week_is_loud_and_carries_the_baseline_on(publish, api, left, cause):
    api.add_artifact("conform-baseline", 1, baseline(PASSING))
    issue = api.add_issue(BOT, "<!-- conform weekly report: conform -->", state="closed")
    done = publish(2, left, pages="true")
    assert done.failed and done.outputs["broken"] == "true"
    assert issue["state"] == "open"
    assert issue["title"].startswith("Weekly docs check (conform): the check itself broke")
    for text in (issue["body"], *api.comments, done.summary, done.page["index.html"].decode()):
        assert "The check itself broke" in text and cause in text
    assert len(api.comments) == 1 and done.commands[0][0] == "error"
    assert b"true" not in done.page["badge.svg"]
    assert api.files_of(2)["conform-baseline"] == baseline(PASSING)


def test_the_week_after_a_broken_one_is_compared_with_the_last_good_one(publish, api):
    publish(1, {"results.json": PASSING})
    publish(2)
    api.artifacts[1][0]["expired"] = True  # the first week's own baseline
    assert publish(3, {"results.json": FAILING}).outputs["headline"] == "1 newly false"


def test_a_suite_that_stays_broken_does_not_hold_back_the_others(publish):
    def week(number, width, fill):
        cells = (cell("width", width, f"npm:pad@{number}.0.0"), cell("fill", fill, f"npm:pad@{number}.0.0"))
        done = publish(number, {"results.json": to_json(document(*cells))})
        assert done.failed == (fill == "error")
        return done

    week(1, "pass", "pass")
    broke = "the check itself broke"
    assert week(2, "fail", "error").outputs["headline"] == f"{broke}, 1 newly false, 1 unchecked"
    assert week(3, "fail", "error").outputs["headline"] == f"{broke}, 1 unchecked"
    last = week(4, "fail", "fail")
    assert last.outputs["headline"] == "1 newly false"
    assert "npm:pad@1.0.0 → npm:pad@4.0.0" in last.summary


def test_only_this_branchs_own_earlier_runs_give_a_baseline(publish, api):
    api.add_artifact("conform-baseline", 2, baseline(PASSING))
    api.add_artifact("conform-baseline", 1, baseline(FAILING))
    api.add_artifact("conform-baseline", 3, baseline(FAILING), head_repository_id=99)
    api.add_artifact("conform-baseline", 4, baseline(FAILING), head_branch="topic")
    api.add_artifact("conform-baseline", 5, baseline(FAILING), expired=True)
    api.add_artifact("conform-baseline", 6, baseline(FAILING))
    assert publish(6, {"results.json": FAILING}).outputs["headline"] == "1 newly false"


@pytest.mark.parametrize("refused", ["GET /actions", None])
def test_a_baseline_that_cannot_be_read_is_not_taken_for_none(publish, api, refused):
    api.add_artifact("conform-baseline", 1, baseline(b"damaged"))
    api.refused = refused
    done = publish(2, {"results.json": FAILING})
    assert done.failed and "The earlier results cannot be read" in api.issues[0]["body"]
    assert "conform-baseline" not in api.files_of(2)


def test_a_change_that_could_not_be_told_stays_news(publish, api):
    api.add_artifact("conform-baseline", 1, baseline(PASSING))
    api.refused = "POST /issues"
    done = publish(2, {"results.json": FAILING})
    assert done.failed and "permissions" in done.log and "Newly false" in done.summary
    assert api.files_of(2)["conform-baseline"] == baseline(PASSING)


def test_the_page_is_rendered_afresh_and_the_issue_can_be_left_out(publish, api):
    planted = {"results.json": PASSING, "index.html": b"planted", "more.html": b"planted"}
    done = publish(1, planted, pages="true", issue="false")
    assert not done.failed and api.issues == []
    assert "index.html" in done.page and b"planted" not in done.page.values()


def test_one_command_does_the_same_locally(sample, api):
    def weekly():
        env = {"GITHUB_API_URL": api.url, "GITHUB_TOKEN": USER_TOKEN}
        return sample.conform("weekly", "--out", "out", "--issue", REPOSITORY, env=env)

    assert weekly().returncode == 0
    sample.edit("claims/pad.yaml", "format: 1", "formt: 1")
    broken = weekly()
    assert broken.returncode == 2 and "claims/pad.yaml:1" in broken.stderr
    assert "The check itself broke" in (sample.folder / "out/weekly.md").read_text()
    sample.claims()
    sample.library(ignores_fill=True)
    third = weekly()
    assert third.returncode == 1 and third.stdout.startswith("This week: 1 newly false.")
    assert "Newly false" in (sample.folder / "out/index.html").read_text()
    assert (len(api.issues), len(api.comments)) == (1, 2)
