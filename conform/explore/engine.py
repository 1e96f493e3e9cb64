"""Planned suites, to the findings of their searches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from conform import __version__
from conform.drift.source import read_source
from conform.errors import ConformError
from conform.explore import steering
from conform.explore.divergence import divergences
from conform.explore.effects import Effects
from conform.explore.findings import finding_of, is_acknowledged, merged
from conform.explore.grid import Grid
from conform.explore.pairs import interactions
from conform.explore.promises import broken_promises
from conform.explore.site import Codes, Site
from conform.explore.space import spaces_of
from conform.explore.subjects import subjects_of
from conform.explore.suspects import Suspect, confirmed
from conform.explore.undocumented import undocumented
from conform.observations import blocked_message
from conform.results.model import FORMAT, Column, Finding, Results, Search
from conform.run.column import Workshop, bare_column, column_of, install_for, observer_for, why_skipped
from conform.run.plan import SuitePlan
from conform.run.runner import suite_record
from conform.run.sentences import in_package, will_read
from conform.targets import Installed, Target

if TYPE_CHECKING:
    from conform.scrape.docs import Docs

DEFAULT_BUDGET = 40_000
_MOST_UNREACHED = 40


class _Visit(Struct, frozen=True):
    """What one target of one suite gave."""

    column: Column
    searches: list[Search]
    findings: list[Finding] = []
    live: list[Grid] = []


def explore(
    plans: Sequence[SuitePlan],
    shop: Workshop,
    *,
    budget: int | None = None,
    seed: int = 0,
    fetch: bool = False,
    docs: Docs | None = None,
) -> Results:
    """`budget` is for each probe and target. `docs` spares reading them, and `fetch` reads a URL too."""
    plans = [replace(plan, suite=steering.with_all_probes(plan.suite)) for plan in plans]
    for plan in plans:
        steering.check(plan.suite)
    explorer = _Explorer(shop, budget, seed, fetch, docs)
    try:
        visits = [explorer.visit_all(plan) for plan in plans]
        suspects = [each for pair in _comparisons(plans, visits) for each in divergences(*pair)]
        diverging = [finding_of(each) for each in confirmed(explorer.news(suspects)) if each]
    finally:
        shop.progress.clear()
    findings = merged([*(each for its in visits for visit in its for each in visit.findings), *diverging])
    records = tuple(
        suite_record(plan, tuple(visit.column for visit in its), docs_checked=explorer.reads_docs(plan))
        for plan, its in zip(plans, visits, strict=True)
    )
    searches = tuple(search for its in visits for visit in its for search in visit.searches)
    return Results(FORMAT, __version__, (), tuple(findings), records, searches)


def status_of(results: Results) -> int:
    """The exit status of a search."""
    return 2 if any(each.error for each in results.searches) else int(any(f.proven for f in results.findings))


def _comparisons(
    plans: Sequence[SuitePlan], visits: list[list[_Visit]]
) -> Iterator[tuple[list[Grid], list[Grid]]]:
    """Each version with the next, and a binding's last with its lender's last."""
    live = {
        plan.suite.path.resolve(): [v.live for v in its if v.live]
        for plan, its in zip(plans, visits, strict=True)
    }
    for plan in plans:
        ours = live[plan.suite.path.resolve()]
        yield from pairwise(ours)
        if ours and plan.suite.lender and (theirs := live.get(plan.suite.lender.path.resolve())):
            yield theirs[-1], ours[-1]


class _Explorer:
    def __init__(self, shop: Workshop, budget: int | None, seed: int, fetch: bool, docs: Docs | None) -> None:
        self._shop = shop
        self._budget = budget
        self._seed = seed
        self._fetch = fetch
        self._docs = docs
        self._codes = Codes()

    def reads_docs(self, plan: SuitePlan) -> bool:
        return self._docs is not None or will_read(plan.suite, fetch=self._fetch)

    def visit_all(self, plan: SuitePlan) -> list[_Visit]:
        visits: dict[str, _Visit] = {}
        docs = self._docs
        for target in plan.targets:
            try:
                installed = install_for(plan, target, self._shop.progress)
                if not self._docs and self.reads_docs(plan) and (docs is None or in_package(plan.suite)):
                    docs = read_source(
                        plan.suite.spec.docs, plan.suite.folder, installed, self._shop.progress
                    )
            except ConformError as error:
                search = Search(plan.name, target.text, "", "", 0, str(error))
                visits[target.text] = _Visit(bare_column(target), [search])
                continue
            # `latest` may be a version that is also asked for by number.
            if installed.label not in visits:
                visits[installed.label] = self._visit(plan, target, installed, docs)
        return list(visits.values())

    def news(self, suspects: Iterable[Suspect]) -> list[Suspect]:
        """Those that are not acknowledged."""
        news = []
        for suspect in suspects:
            if is_acknowledged(suspect):
                self._shop.progress.say(f"acknowledged: {finding_of(suspect).id}")
            else:
                news.append(suspect)
        return news

    def _visit(self, plan: SuitePlan, target: Target, installed: Installed, docs: Docs | None) -> _Visit:
        site = Site(plan, installed, observer_for(plan, installed, self._shop), self._codes)
        claims = [claim for claim in plan.claims if not why_skipped(claim, installed)]
        subjects, left_out = subjects_of(plan.suite, claims, docs)
        grids = [
            Grid(site, space, self._budget or space.budget or DEFAULT_BUDGET, self._seed)
            for space in spaces_of(plan.suite, claims, subjects, installed)
        ]
        effects = Effects(grids)
        signs = [effects.liveness(grid) for grid in grids]
        live = [grid for grid, held in zip(grids, confirmed(signs, fresh=False), strict=True) if held]
        # Liveness is confirmed in the round of the suspects. If it fails there, they are drawn up again.
        while True:
            suspects = self.news(_suspects(live, effects, docs))
            held = confirmed([*suspects, *(effects.liveness(grid, suspects) for grid in live)])
            if all(are_live := held[len(suspects) :]):
                break
            live = list(compress(live, are_live))
        errors = {g: None if g in live else _why_not_live(g, s) for g, s in zip(grids, signs, strict=True)}
        findings = [finding_of(each) for each in held[: len(suspects)] if each]
        unrepeated = [finding_of(each) for each, its in zip(suspects, held, strict=False) if not its]
        left_out += [f"`{each.id}` was seen once and did not repeat." for each in unrepeated]
        site.observer.release()
        searches = [_search(grid, errors[grid], left_out if grid is grids[0] else []) for grid in grids]
        if not searches:
            nothing = "no claim has an option to search."
            searches.append(Search(plan.name, installed.label, "", "", 0, nothing, tuple(left_out)))
        return _Visit(column_of(target, installed, site.observer), searches, findings, live)


def _suspects(live: Sequence[Grid], effects: Effects, docs: Docs | None) -> Iterator[Suspect]:
    promises = list(broken_promises(live))
    yield from promises
    yield from effects.inert(live, {each.clues[0].subjects[0] for each in promises})
    yield from interactions(live, effects.alone)
    yield from (each for each in undocumented(live, docs) if each.clues)


def _search(grid: Grid, error: str | None, left_out: list[str]) -> Search:
    site, probe, unreached = grid.site, grid.space.probe, list(dict.fromkeys([*left_out, *grid.unreached]))
    if len(unreached) > _MOST_UNREACHED:
        unreached[_MOST_UNREACHED:] = [f"… and {len(unreached) - _MOST_UNREACHED:,} more."]
    covered = grid.covered() if grid.rows else ""
    return Search(
        site.plan.name, site.target.label, probe, covered, site.calls[probe], error, tuple(unreached)
    )


def _why_not_live(grid: Grid, sign: Suspect) -> str:
    if not grid.space.inputs:
        return "the probe has no input to search. Add an arm, or `search.inputs`."
    if sign.clues:
        return (
            "results do not repeat in fresh processes. "
            "Fix seeds and clocks in the probe, and reset any state that the package keeps."
        )
    if not any(code > 0 for row in grid.rows.values() for code in row.values()):
        first = grid.site.seen(grid.call([], next(iter(grid.base))))
        thrown = first.exception if first.threw else None
        why = first.error or first.unclear or thrown or blocked_message(first.blocked)
        return f"the probe is not live: no call returned. The first gave: {why}"
    return (
        "the probe is not live: no option changed what it returns, so it may be blind. "
        "Check that it passes its options and that the package caches no result, "
        "or add an input on which an option has an effect."
    )
