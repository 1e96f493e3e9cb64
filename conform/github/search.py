"""Searches a repository's issues, and tells "no hits" from "not known"."""

from collections.abc import Sequence

from msgspec import Struct

from conform.github.client import GitHub, GitHubError, repository_name

_QUERY_LIMIT = 256


class Hit(Struct, frozen=True):
    """GitHub splits terms at punctuation and also reads comments, so the text here may lack a term."""

    number: int
    title: str
    html_url: str
    state: str = ""
    body: str | None = None


class IssueSearch(Struct, frozen=True):
    hits: tuple[Hit, ...] = ()
    total: int = 0  # as GitHub counts them; more than `hits` if the limit cut them short
    doubt: str | None = None  # why hits may be missing: the search failed or was incomplete


class _Page(Struct, frozen=True):
    total_count: int
    incomplete_results: bool
    items: tuple[Hit, ...]


def search_issues(github: GitHub, repository: str, terms: Sequence[str], *, limit: int = 100) -> IssueSearch:
    """The best `limit` issues, open or closed, that hold every term. A failure is a `doubt`, not an error."""
    # Within quotes a term cannot act as a qualifier or an operator.
    phrases = [" ".join(term.replace('"', " ").replace("\\", " ").split()) for term in terms]
    text = " ".join(f'"{phrase}"' for phrase in phrases if phrase)
    if not text or len(text) > _QUERY_LIMIT:
        return IssueSearch(doubt=f"GitHub takes a query of 1 to {_QUERY_LIMIT} characters")
    hits: list[Hit] = []
    total, doubt = 0, None
    try:
        query = f"repo:{repository_name(repository)} is:issue {text}"
        for page in github.pages("/search/issues", _Page, q=query, per_page=min(limit, 100)):
            hits += page.items
            total = page.total_count
            if page.incomplete_results:
                doubt = "GitHub's search timed out, and its results are incomplete"
            if len(hits) >= limit:
                break
    except GitHubError as error:
        doubt = error.cause
    return IssueSearch(tuple(hits[:limit]), total, doubt)
