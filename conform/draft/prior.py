"""Prior reports in the vendor's tracker. "None found" is said only by a search that is shown to work."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from conform.draft.review import Remark
from conform.github.search import Hit, IssueSearch
from conform.report.blocks import Code, Line, link

_SHOWN = 10
_GITHUB = re.compile(r"https://github\.com/([\w-]+/[\w.-]+?)(?:\.git)?(?:[/#?].*)?", re.ASCII)


Tracker: TypeAlias = Callable[[str, str], IssueSearch]  # from a repository and a term


def github_repository(url: str | None) -> str | None:
    found = _GITHUB.fullmatch(url or "")
    return found[1] if found else None


def prior_reports(
    tracker: Tracker, url: str | None, options: Sequence[str]
) -> tuple[list[Line], list[Remark]]:
    """What the search under each spelling found, and what of that must be said at the top."""
    if (repository := github_repository(url)) is None:
        return [], [
            Remark(("The tracker was not searched: the package names no GitHub repository.",), "doubt")
        ]
    lines: list[Line] = []
    remarks = []
    for term in dict.fromkeys(option.rpartition(".")[2] for option in options):
        found = tracker(repository, term)
        doubt = found.doubt
        if found.hits:
            lines += _hits(term, found)
            remarks.append(Remark(("The tracker has issues about ", Code(term), ": see below."), "doubt"))
        elif not doubt:
            control, doubt = _control(tracker, repository)
            if not doubt:
                shown = ("; the control term ", Code(control), " has hits, so the search works.")
                lines.append(("None found for ", Code(term), " in ", Code(repository), *shown))
        if doubt:
            said = ("The search for ", Code(term), f" failed, so prior reports are unknown: {doubt}.")
            remarks.append(Remark(said, "doubt"))
    return lines, remarks


def _control(tracker: Tracker, repository: str) -> tuple[str, str | None]:
    """A term that has hits in any tracker in use, and the doubt if none has."""
    for term in (repository.partition("/")[2], "error"):
        found = tracker(repository, term)
        if found.hits or found.doubt:
            return term, None if found.hits else found.doubt
    return term, "the control terms have no hits either"


def _hits(term: str, found: IssueSearch) -> Iterator[Line]:
    """GitHub splits a term at punctuation and reads comments too, so hits that spell it out come first."""

    def spells(hit: Hit) -> bool:
        return term.casefold() in f"{hit.title}\n{hit.body or ''}".casefold()

    for hit in sorted(found.hits, key=spells, reverse=True)[:_SHOWN]:
        loosely = "" if spells(hit) else "; not in its title or text, so perhaps in a comment"
        yield (
            Code(term),
            ": ",
            link(hit.title[:200], hit.html_url),
            f" ({hit.state or 'state unknown'}{loosely})",
        )
    if (more := found.total - min(len(found.hits), _SHOWN)) > 0:
        yield (Code(term), f": {more:,} more")
