"""Counts of verdicts, and how much of the docs they cover."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from conform.report.wording import count, tone
from conform.results.model import Result, Results, Sentence, SuiteRecord

ORDER = ("pass", "fail", "error", "stale", "inconclusive", "untested", "skipped")


class Coverage(Struct, frozen=True):
    decided: int  # sentences with a pass or a fail on some target
    sentences: int  # claims, and documented sentences that have none

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * self.decided // self.sentences if self.sentences else 0

    def __str__(self) -> str:
        return f"{self.decided:,} of {count(self.sentences, 'sentence')} checked ({self.percent}%)"


def unclaimed(suite: SuiteRecord) -> list[Sentence]:
    found = {(each.option, each.says): each for column in suite.columns for each in column.unclaimed}
    return list(found.values())


def coverage(results: Results) -> Coverage | None:
    """None for a search's results, which hold only the checks that it could derive and decide."""
    if results.searches or not results.results:
        return None
    claims = {(result.suite, result.claim) for result in results.results}
    decided = {(each.suite, each.claim) for each in results.results if each.verdict in ("pass", "fail")}
    return Coverage(len(decided), len(claims) + sum(len(unclaimed(suite)) for suite in results.suites))


def verdicts(cells: Iterable[Result]) -> str:
    """Such as `8 pass, 6 fail (6 known)`."""
    tones = Counter(map(tone, cells))
    tones.update({"fail": tones["known"], "pass": tones["outdated"]})
    remarks = {
        "fail": f" ({tones['known']:,} known)" if tones["known"] else "",
        "pass": f" ({tones['outdated']:,} still marked known)" if tones["outdated"] else "",
    }
    return ", ".join(f"{tones[name]:,} {name}{remarks.get(name, '')}" for name in ORDER if tones[name])


def summary(results: Results) -> str:
    """The whole document in a line."""
    parts = [str(each) for each in (verdicts(results.results), coverage(results)) if each]
    if left_out := sum(suite.left_out for suite in results.suites):
        parts.append(f"{count(left_out, 'claim')} left out by a filter")
    if results.findings or results.searches:
        proven = sum(finding.proven for finding in results.findings)
        parts.append(f"{count(proven, 'proven finding')}, {count(len(results.findings) - proven, 'lead')}")
    if broken := sum(search.error is not None for search in results.searches):
        parts.append(count(broken, "search error"))
    line = "; ".join(parts) or "nothing was checked"
    return f"shard {results.shard.index}/{results.shard.count}: {line}" if results.shard else line
