"""The words for verdicts, kinds, places and values, which every format shares."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable

from conform.report.blocks import Line, link
from conform.results.diff import State
from conform.results.model import FindingKind, Place, Result, SuiteRecord
from conform.values import TAG, Json, is_url, printable, show

TITLE = "Documentation against behaviour"

KINDS: dict[FindingKind, str] = {
    "default": "Leaving the option out differs from passing its documented default.",
    "scope": "The option reaches further than the sentence says.",
    "interaction": "The sentence is true alone and false beside another option.",
    "rejected": "The documented option makes the call throw.",
    "inert": "The option is accepted and changed nothing in any arm.",
    "contradicted": "The package does something other than the sentence says.",
    "divergence": "Two targets answer the same call differently.",
    "undocumented": "The package has an option that the docs leave out.",
}

# Worst first. A tone is a verdict, with those that `known` bears on told apart.
TONES = ("error", "fail", "outdated", "stale", "inconclusive", "known", "untested", "skipped", "pass")

VALUE_LIMIT = 400
_LEAD_IN = 40
_NAMES_LIMIT = 12


def tone(result: Result | State) -> str:
    if result.known is None:
        return result.verdict
    return {"fail": "known", "pass": "outdated"}.get(result.verdict, result.verdict)


def remarks(result: Result | State) -> str:
    known = {"known": "known", "outdated": "was known"}.get(tone(result))
    return ", ".join(filter(None, (result.kind, known)))


def verdict(result: Result | State) -> str:
    """Such as `pass` or `fail (inert, known)`."""
    details = remarks(result)
    return f"{result.verdict} ({details})" if details else result.verdict


def place(where: Place | None) -> Line:
    if where is None:
        return ()
    remote = is_url(where.file)
    name = where.file.rstrip("/").rpartition("/")[2] if remote else where.file
    url = where.url or (where.file if remote else None)
    return (link(name if where.line is None else f"{name}:{where.line}", url),)


def docs(suites: Iterable[SuiteRecord]) -> tuple[Line, ...]:
    """Where the sentences come from, and whether they were checked against it."""
    sections: dict[tuple[str, bool], set[tuple[str, ...]]] = defaultdict(set)
    for suite in suites:
        titles = (suite.section,) if isinstance(suite.section, str) else suite.section or ()
        sections[suite.source, suite.docs_checked].add(titles)
    return tuple(
        (
            link(source, source),
            f", section{'s' * (len(titles) > 1)} “{'”, “'.join(titles)}”" if titles and not others else "",
            "" if checked else " (not read: ran from its recorded sentences)",
        )
        for (source, checked), (titles, *others) in sections.items()
    )


def value(data: Json, limit: int | None = VALUE_LIMIT) -> str:
    return "(cannot be evaluated)" if data == {TAG: "unreadable"} else show(data, limit)


def parting(one: str, other: str) -> int:
    """The first place at which they differ."""
    unequal = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unequal, min(len(one), len(other)))


def window(text: str, at: int) -> str:
    """A long value, cut so that the place `at` is in view."""
    if len(text) <= VALUE_LIMIT:
        return text
    start = max(0, at - _LEAD_IN)
    end = start + VALUE_LIMIT
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def repeat_command(result: Result, suite: SuiteRecord) -> str:
    file = f"./{suite.file}" if suite.file.startswith("-") else suite.file
    target = result.target
    for column in suite.columns:
        # A claim file's paths start at its own folder, and those of --target at the working folder.
        if column.target == result.target and column.path:
            extras = re.search(r"\[[^/]*\]$", target) if column.registry == "pypi" else None
            target = f"{column.registry}:./{column.path}{extras[0] if extras else ''}"
    # Without the docs, a sentence that has changed there would be judged as it was recorded.
    fetch = ["--fetch"] * (suite.docs_checked and is_url(suite.source))
    return shlex.join(["conform", "run", file, "--claim", result.claim, "--target", target, *fetch, "-v"])


def visible(text: str) -> str:
    """Control characters spelled out, for a format that has its own way to disarm a runner's commands."""
    return "[".join(printable(f".{part}")[1:] for part in text.split("["))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def names(all_names: Iterable[str]) -> str:
    """Distinct names, with a count in place of a long tail."""
    distinct = list(dict.fromkeys(all_names))
    rest = len(distinct) - _NAMES_LIMIT
    return ", ".join(distinct[:_NAMES_LIMIT]) + (f" and {rest:,} more" if rest > 0 else "")
