"""The one issue that holds the weekly report."""

from msgspec import Struct

from conform.github.client import GitHub, GitHubError, repository_name
from conform.github.week import Week

_BOT = "github-actions[bot]"
# GitHub takes 65,536 characters. A comment is only the report's opening, where the changes are.
_BODY_BYTES = 65_000
_COMMENT_BYTES = 6000


class _User(Struct, frozen=True):
    login: str


class _Issue(Struct, frozen=True):
    number: int
    html_url: str
    state: str
    user: _User | None = None
    body: str | None = None
    pull_request: dict[str, object] | None = None


class Tracker:
    """`name` tells the issues of several weekly checks in one repository apart."""

    def __init__(self, github: GitHub, repository: str, name: str) -> None:
        self._github = github
        self._issues = f"/repos/{repository_name(repository)}/issues"
        self._name = name
        self._marker = f"<!-- conform weekly report: {name} -->"

    def publish(self, week: Week, link: str | None) -> str:
        """Returns the issue's address."""
        title = f"Weekly docs check ({self._name}): {week.headline}"
        body = f"{self._marker}\n\n{week.markdown(_BODY_BYTES, link)}".rstrip()
        if (issue := self._find()) is None:
            return self._github.write("POST", self._issues, _Issue, title=title, body=body).html_url
        # A job that is run again has nothing to add.
        if issue.body != body:
            path = f"{self._issues}/{issue.number}"
            # An edit notifies nobody. The comment goes first, so that a second try still makes it.
            if week.news:
                self._github.write("POST", f"{path}/comments", dict, body=week.markdown(_COMMENT_BYTES, link))
            reopened = {"state": "open"} if week.news else {}
            self._github.write("PATCH", path, _Issue, title=title, body=body, **reopened)
        return issue.html_url

    def _find(self) -> _Issue | None:
        """By the list, because the search lags and may be incomplete. Anyone can copy the marker."""
        ours = [
            issue
            for author in self._authors()
            for page in self._github.pages(self._issues, list[_Issue], creator=author, state="all")
            for issue in page
            if issue.user == _User(author)
            and issue.pull_request is None
            and (issue.body or "").startswith(self._marker)
        ]
        return min(ours, key=lambda issue: (issue.state != "open", issue.number), default=None)

    def _authors(self) -> set[str]:
        try:
            return {_BOT, self._github.get("/user", _User).login}
        except GitHubError as error:
            if error.status != 403:  # which is the answer to a job's token
                raise
            return {_BOT}
