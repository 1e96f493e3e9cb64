"""An audit, from a target to its results document."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from conform import __version__
from conform.audit.checks.defaults import default_findings
from conform.audit.checks.fallbacks import fallback_findings
from conform.audit.checks.names import misspelt_in_prose, name_findings
from conform.audit.checks.shown import shown_findings
from conform.audit.checks.stored import stored_findings
from conform.audit.claims import claims_of
from conform.audit.outcome import Outcome, distinct_findings, load_failure, overview
from conform.audit.outline import Outline
from conform.audit.search import budgets, search
from conform.audit.suite import Request, plan_of, probe_path, spec_of
from conform.audit.survey import survey
from conform.audit.trial import Trial
from conform.claims.format import SuiteSpec
from conform.errors import ConformError
from conform.results.model import FORMAT, Finding, Place, Results
from conform.run.column import Workshop, run_column
from conform.run.plan import SuitePlan
from conform.run.runner import suite_record
from conform.run.sentences import place_of, recorded
from conform.scrape.model import Drift
from conform.targets import install
from conform.threads import side_by_side

# Each function has workers of its own, and each of them imports the package.
_MOST_TRIED = 40
_MOST_SEARCHED = 12


class Audit:
    def __init__(self, request: Request, shop: Workshop) -> None:
        self._request = request
        self._shop = shop
        self._package = install(
            request.target, request.beside, base=Path(), build=request.build, progress=shop.progress
        )
        self._name = request.save.stem if request.save else _file_name(self._package.name)
        self._outline = Outline(request.docs, self._package, shop.progress)
        self._survey = survey(self._outline, self._package, shop)

    def run(self, folder: Path) -> tuple[Results, SuiteSpec]:
        """The results, and the suite behind them, whose probe files are written into `folder`."""
        static = {owner: list(each.findings(None)) for owner, each in self._survey.docstrings.items()}
        is_npm = self._package.registry == "npm"
        in_prose = list(misspelt_in_prose(self._outline, self._package)) if is_npm else []
        wanted = [each for each in self._survey.subjects if each.options or static.get(each.name)]
        if not (wanted or in_prose or any(static.values()) or self._outline.docs.entries):
            remedy = f"{self._outline.docs.why_empty} If the reference is elsewhere, name it with --docs."
            raise ConformError(f"the docs of {self._package.label} name no option to check", remedy)
        outcomes = [Outcome(subject) for subject in wanted]
        outcomes.sort(key=lambda each: (not static.get(each.subject.name), -each.promise))
        tried = [each for each in outcomes if each.subject.scenes][:_MOST_TRIED]
        self._call(tried, folder)
        for each in outcomes:
            if not each.trial:
                each.findings += name_findings(each.subject, None, self._outline, self._package)
            else:
                static.pop(each.subject.name, None)
            if is_npm:
                each.findings += list(self._from_code(each))
        findings = [
            *(f for each in outcomes for f in each.findings),
            *(f for its in static.values() for f in its),
        ]
        named = {each.options for each in findings}
        findings += [each for each in in_prose if each.options not in named]
        if (failure := self._survey.failure or load_failure(tried)) and not findings:
            remedy = "If it needs another package, name that with --with."
            raise ConformError(f"{self._package.label} cannot be loaded: {failure}", remedy)
        return self._results(outcomes, distinct_findings(findings, outcomes))

    def _call(self, tried: Sequence[Outcome], folder: Path) -> None:
        stems = [folder / f"{number}-{_file_name(each.subject.name)}" for number, each in enumerate(tried, 1)]
        side_by_side(self._shop.pool.jobs, self._try, tried, stems)
        searched = [each for each in tried if each.is_worth_a_search][:_MOST_SEARCHED]
        shares = budgets([each.trial for each in searched if each.trial])
        side_by_side(self._shop.pool.jobs, self._search, searched, shares)

    def _try(self, outcome: Outcome, stem: Path) -> None:
        subject = outcome.subject
        trial = outcome.trial = Trial(subject, self._package, self._survey.homes, self._shop, stem)
        trial.screen()
        if docstring := self._survey.docstrings.get(subject.name):
            outcome.findings += docstring.findings(trial)
        outcome.findings += name_findings(subject, trial, self._outline, self._package)
        outcome.findings += default_findings(trial, self._outline)
        outcome.findings += shown_findings(trial)
        docs = self._outline.docs
        claims = claims_of(trial, outcome.findings) if trial.inputs else ()
        outcome.claims += [c for c in claims if not isinstance(docs.locate(c.option, c.says, c.owner), Drift)]
        trial.observer.release()

    def _from_code(self, outcome: Outcome) -> Iterator[Finding]:
        subject, acting = outcome.subject, outcome.trial.acting if outcome.trial else set()
        settled = {(c.option, c.default) for c in outcome.claims if isinstance(c.default, bool)}
        yield from fallback_findings(subject, settled, self._package)
        for name, option in subject.options.items():
            if option.entry and option.siblings and name not in acting:
                # Only where other options act does a result that stays the same say anything.
                shown = (f for f in outcome.findings if f.kind == "contradicted" and f.options == (name,))
                example = next(shown, None) if acting and option.certain else None
                yield from stored_findings(subject.name, option.entry, self._package, example)

    def _search(self, outcome: Outcome, budget: int) -> None:
        assert outcome.trial
        # Without arms, so that what they have in common is not taken for options that every call needs.
        claims = [replace(claim, arms=None) for claim in outcome.claims]
        plan = plan_of(
            spec_of(self._request, self._package, [outcome.trial], claims), self._request, self._name
        )
        found, outcome.search = search(outcome.trial, plan, self._outline.docs, self._shop, budget)
        outcome.findings += found

    def _results(self, outcomes: Sequence[Outcome], findings: Sequence[Finding]) -> tuple[Results, SuiteSpec]:
        request, label = self._request, self._package.label
        trials = [each.trial for each in outcomes if each.trial and each.trial.inputs]
        spec = spec_of(request, self._package, trials, [claim for each in outcomes for claim in each.claims])
        plan = plan_of(spec, request, self._name)
        armed = replace(plan, claims=tuple(claim for claim in plan.claims if claim.arms))
        column, cells = run_column(armed, request.target, self._shop, lambda _: recorded(plan.suite))
        proven = {(f.witness[0].probe, f.options[0]) for f in findings if f.proven and f.witness}
        decided = {
            cell.claim: cell
            for cell in cells
            if cell.verdict == "pass"
            or (cell.verdict == "fail" and (cell.arms[0].probe, cell.option) in proven)
        }
        claims = (each if each.id in decided else replace(each, arms=None) for each in spec.claims)
        file = request.save or plan.suite.path
        record = suite_record(plan, (column,), docs_checked=True)
        probes = {
            name: replace(each, file=probe_path(each.file, file).as_posix()) if each.file else each
            for name, each in record.probes.items()
        }

        def placed(finding: Finding) -> Finding:
            sentences = [replace(each, place=self._place(plan, each.place)) for each in finding.sentences]
            return replace(finding, suite=self._name, targets=(label,), sentences=tuple(sentences))

        results = Results(
            FORMAT,
            __version__,
            tuple(decided.values()),
            tuple(map(placed, findings)),
            (replace(record, file=file.as_posix() if request.save else "", probes=probes),),
            tuple(
                overview(
                    outcomes, self._outline.docs.entries, len(self._survey.docstrings), self._name, label
                )
            ),
        )
        return results, replace(spec, claims=tuple(claims))

    def _place(self, plan: SuitePlan, place: Place | None) -> Place | None:
        """The checks know pages by the scraper's names, and the search has placed its own."""
        is_page = place and self._outline.has(place.file)
        return place_of(plan.suite, place.file, place.line, None) if place and is_page else place


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name, flags=re.ASCII).strip("-.")[-100:] or "suite"
