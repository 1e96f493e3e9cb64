"""A week's check set against the baseline, in words."""

import datetime
from collections import Counter

import msgspec
from msgspec import Struct

from conform.github.baseline import Baseline
from conform.github.outcome import Outcome, alarm
from conform.report import markdown, markup, tally, wording
from conform.results.diff import Diff, compare
from conform.results.model import Results, Sentence

_SENTENCES_SHOWN = 5
_LINE_LENGTH = 300


class Week(Struct, frozen=True):
    outcome: Outcome
    baseline: Baseline | None = None
    diff: Diff = Diff()
    releases: tuple[str, ...] = ()  # targets that the baseline did not have
    sentences: tuple[Sentence, ...] = ()  # new in the docs, and with no claim

    @property
    def previous(self) -> Results | None:
        return self.baseline.results if self.baseline else None

    @property
    def news(self) -> bool:
        """Whether someone should be told. A new release on which all is as before is no news."""
        if self.outcome.breakdown or self.diff.changed or self.sentences:
            return True
        return self.baseline is None and self.outcome.status != 0

    @property
    def headline(self) -> str:
        """Only counts and our own words, so that it can stand in a title."""
        counts = Counter(
            {
                heading.replace("_", " "): len({(change.suite, change.claim) for change in changes})
                for heading, changes in msgspec.structs.asdict(self.diff).items()
            }
        )
        counts["new with no claim"] = len(self.sentences)
        changes = ", ".join(f"{number:,} {heading}" for heading, number in (+counts).items())
        if self.outcome.breakdown or not (results := self.outcome.results):
            return "the check itself broke" + (changes and f", {changes}")
        if not self.baseline:
            return tally.verdicts(results.results)
        waiting = sum(cell.status for cell in results.results)
        return changes or (f"no change, {waiting:,} still unexpected" if waiting else "no change")

    def lead(self) -> list[str]:
        """Plain sentences on what the comparison of verdicts does not show."""
        if not self.outcome.results:
            return []
        if not self.baseline:
            return ["There are no earlier results to compare with."]
        lines = [f"Compared with the results of {self.baseline.date or 'an earlier run'}."]
        if self.releases:
            lines.append(f"New since then: {wording.names(self.releases)}")
        for each in self.sentences[:_SENTENCES_SHOWN]:
            lines.append(f"A new sentence on {each.option} has no claim: “{each.says}”")
        if (rest := len(self.sentences) - _SENTENCES_SHOWN) > 0:
            lines.append(f"There are {rest:,} more new sentences with no claim.")
        return [line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]}…" for line in lines]

    def markdown(self, limit: int | None = None, link: str | None = None) -> str:
        """The report, in at most `limit` bytes. `link` is the address of the run."""
        breakdown = self.outcome.breakdown
        kept = "False sentences may have gone unseen. What was not checked keeps its last verdict."
        text = alarm(breakdown, kept) if breakdown else f"**This week: {self.headline}.**\n\n"
        checked = markup.link(f"The run of {datetime.date.today()}", link)
        lines = [f"{checked}.", *map(markup.text, self.lead())]
        text += "".join(f"- {line}\n" for line in lines)
        if results := self.outcome.results:
            room = None if limit is None else limit - len(text.encode()) - 1
            text += "\n" + markdown.render(results, previous=self.previous, limit=room, full_report=link)
        return text


def week_of(outcome: Outcome, baseline: Baseline | None) -> Week:
    if not (baseline and (new := outcome.results)):
        return Week(outcome, baseline)
    old = baseline.results
    targets = {column.target for suite in old.suites for column in suite.columns}
    installed = (column.target for suite in new.suites for column in suite.columns if column.version)
    seen = {(suite.name, each.option, each.says) for suite in old.suites for each in tally.unclaimed(suite)}
    seen |= {(cell.suite, cell.option, cell.says) for cell in old.results}
    sentences = (
        each
        for suite in new.suites
        for each in tally.unclaimed(suite)
        if (suite.name, each.option, each.says) not in seen
    )
    releases = tuple(target for target in installed if target not in targets)
    return Week(outcome, baseline, compare(old, new), releases, tuple(sentences))
