"""What came of each subject, and of them all: one finding for each fault, and what was not reached."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import UNSET, Struct
from msgspec.structs import replace

from conform.audit.findings import doubted
from conform.audit.model import Subject
from conform.audit.trial import Trial
from conform.claims.format import ClaimSpec
from conform.report.wording import count
from conform.results.model import Finding, Search
from conform.scrape.model import Entry

_MOST_NAMED = 12
_MOST_REASONS = 20
# Of several findings on one option, these say the same thing.
_ALIKE = {"rejected": "inert", "contradicted": "inert"}


class Outcome(Struct):
    subject: Subject
    trial: Trial | None = None
    claims: list[ClaimSpec] = []
    findings: list[Finding] = []
    search: Search | None = None

    @property
    def promise(self) -> int:
        """How much there is to learn: an option that an example passes has an input made for it."""
        return sum(1 + 2 * bool(option.uses) for option in self.subject.options.values())

    @property
    def is_worth_a_search(self) -> bool:
        return bool(self.trial and self.trial.moves and self.claims and len(self.subject.options) > 1)


def distinct_findings(findings: Sequence[Finding], outcomes: Sequence[Outcome]) -> list[Finding]:
    """Proven ones first. A list of options may serve several functions, and its faults are told once."""
    acting = {
        (name, option.entry.sentences[:1])
        for each in outcomes
        for name, option in each.subject.options.items()
        if each.trial and option.entry and name in each.trial.acting
    }
    kept: dict[object, Finding] = {}
    told: set[tuple[str, str, str]] = set()
    for finding in sorted(_weighed(findings, outcomes), key=lambda each: not each.proven):
        name, first = finding.options[0], finding.sentences[0] if finding.sentences else None
        owner, kind = finding.id.partition("@")[2], _ALIKE.get(finding.kind, finding.kind)
        is_single = len(finding.options) == 1 and finding.kind != "interaction"
        if is_single and (
            (owner, kind, name) in told or (kind == "inert" and (owner, "default", name) in told)
        ):
            continue
        if finding.kind == "inert" and not finding.proven and first and (name, (first.says,)) in acting:
            continue
        told.add((owner, kind, name))
        place = first and first.place and (first.place.file.removeprefix("package:"), first.place.line)
        # An example often stands both in the README and in the types.
        where = finding.summary if finding.kind == "contradicted" else place or owner
        kept.setdefault((kind, name, is_single, where), finding)
    return list(kept.values())


def _weighed(findings: Sequence[Finding], outcomes: Sequence[Outcome]) -> Iterator[Finding]:
    """A default that holds for one function may be only that function's."""
    holding = {
        (claim.option, claim.file, claim.line): each.subject.name
        for each in outcomes
        for claim in each.claims
        if claim.default is not UNSET and not any(f.options == (claim.option,) for f in each.findings)
    }
    for finding in findings:
        place = finding.sentences[0].place if finding.kind == "default" and finding.proven else None
        if place and (other := holding.get((finding.options[0], place.file, place.line))):
            finding = doubted(
                finding, f"the default holds for `{other}`, and the entry may be about that alone"
            )
        yield finding


def overview(
    outcomes: Sequence[Outcome], entries: Sequence[Entry], docstrings: int, suite: str, target: str
) -> Iterator[Search]:
    """Each search, and then the audit as a whole."""
    for each in outcomes:
        if search := each.search:
            yield replace(search, error=None, unreached=(*filter(None, [search.error]), *search.unreached))
    reasons: dict[str, list[str]] = defaultdict(list)
    for each in outcomes:
        if why := _why_unreached(each):
            reasons[why].append(each.subject.name)
        elif each.trial and (
            idle := [name for name in each.subject.options if name not in each.trial.acting]
        ):
            why = "No example gives a value and an input on which the option has an effect"
            reasons[why] += [f"{each.subject.name}({name})" for name in idle]
    attached = {
        (o.entry.owner, o.entry.file) for each in outcomes for o in each.subject.options.values() if o.entry
    }
    uncalled = dict.fromkeys(
        entry.owner or entry.option for entry in entries if (entry.owner, entry.file) not in attached
    )
    if uncalled:
        reasons["No example is known to pass options to it"] = list(uncalled)
    lines = [
        f"{why}: {_named(names)}." for why, names in sorted(reasons.items(), key=lambda pair: -len(pair[1]))
    ]
    if len(lines) > _MOST_REASONS:
        lines[_MOST_REASONS:] = [f"… and {count(len(lines) - _MOST_REASONS, 'other reason')}."]
    trials = [each.trial for each in outcomes if each.trial and each.trial.inputs]
    options = sum(len(each.subject.options) for each in trials)
    covered = (
        f"{count(options, 'option')} of {count(len(trials), 'function')}, "
        f"on {count(sum(len(each.inputs) for each in trials), 'input')} from the docs' examples"
    )
    covered += f", and {count(docstrings, 'docstring')} against their signatures" if docstrings else ""
    yield Search(suite, target, "(all)", covered, unreached=tuple(lines))


def load_failure(tried: Sequence[Outcome]) -> str | None:
    """Why no probe loaded, if none did."""
    reasons = [(each.trial and each.trial.unreached) or "" for each in tried]
    failures = [why.partition(": ")[2] for why in reasons if why.startswith("the probe did not load")]
    return failures[0] if failures and len(failures) == len(tried) else None


def _why_unreached(outcome: Outcome) -> str | None:
    if not outcome.subject.scenes:
        return "No example calls it with literal arguments and a place for options"
    if not outcome.trial:
        return "Beyond the most functions that one audit calls"
    return outcome.trial.unreached and f"No call from an example can be used, as {outcome.trial.unreached}"


def _named(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(f"`{name}`" for name in names[:_MOST_NAMED]) + more
