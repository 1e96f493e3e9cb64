"""A planned run, to its results document."""

import hashlib
import threading
from collections.abc import Sequence

from conform import __version__
from conform.files import from_here
from conform.results.model import FORMAT, Column, Result, Results, Shard, SuiteRecord
from conform.run.column import Workshop, run_column
from conform.run.plan import SuitePlan
from conform.run.probes import probe_record
from conform.run.sentences import Sentences, check_sentences, in_package, recorded, will_read
from conform.targets import Installed
from conform.threads import side_by_side


class _SuiteDocs:
    """Docs are read once for all of a suite's columns, unless each target ships its own."""

    def __init__(self, plan: SuitePlan, shop: Workshop, fetch: bool) -> None:
        self._suite = plan.suite
        self._progress = shop.progress
        self._lock = threading.Lock()
        self._shared: Sentences | None = None
        self.checked = will_read(plan.suite, fetch=fetch)

    def sentences(self, installed: Installed | None) -> Sentences:
        if not self.checked or (in_package(self._suite) and not installed):
            return recorded(self._suite)
        if in_package(self._suite):
            return check_sentences(self._suite, installed, self._progress)
        with self._lock:
            self._shared = self._shared or check_sentences(self._suite, None, self._progress)
            return self._shared


def run(
    plans: Sequence[SuitePlan], shop: Workshop, *, fetch: bool = False, shard: tuple[int, int] | None = None
) -> Results:
    """`fetch` reads docs that are at a URL too. `shard` is (i, n): every n-th pair of suite and target."""
    pairs = [(number, target) for number, plan in enumerate(plans) for target in plan.targets]
    chosen = range(shard[0] - 1, len(pairs), shard[1]) if shard else range(len(pairs))
    docs = [_SuiteDocs(plan, shop, fetch) for plan in plans]

    def column(place: int) -> tuple[Column, list[Result]]:
        number, target = pairs[place]
        return run_column(plans[number], target, shop, docs[number].sentences)

    try:
        done = side_by_side(shop.pool.jobs, column, chosen)
    finally:
        shop.progress.clear()

    columns: dict[int, dict[str, Column]] = {}
    results: list[Result] = []
    places = []
    for place, (made, cells) in zip(chosen, done, strict=True):
        # `latest` may be a version that is also asked for by number.
        if columns.setdefault(pairs[place][0], {}).setdefault(made.target, made) is made:
            results += cells
            places.append(place)
    suites = tuple(
        suite_record(plans[number], tuple(its.values()), docs_checked=docs[number].checked)
        for number, its in columns.items()
    )
    part = Shard(*shard, _digest(plans), tuple(places)) if shard else None
    return Results(FORMAT, __version__, tuple(results), (), suites, shard=part)


def suite_record(plan: SuitePlan, columns: tuple[Column, ...], *, docs_checked: bool) -> SuiteRecord:
    suite, docs = plan.suite, plan.suite.spec.docs
    return SuiteRecord(
        plan.name,
        from_here(suite.path),
        suite.title,
        plan.group,
        docs.source,
        docs_checked,
        columns,
        docs.section,
        docs.language,
        {name: probe_record(probe) for name, probe in suite.probes.items()},
        suite.spec.env,
        len(suite.claims) - len(plan.claims),
        beside=suite.spec.beside,
        build=suite.spec.build,
        network=suite.spec.network,
        timeout=suite.spec.timeout,
        confined=suite.spec.confined,
    )


def _digest(plans: Sequence[SuitePlan]) -> str:
    whole = [
        (plan.name, [target.text for target in plan.targets], [claim.spec.id for claim in plan.claims])
        for plan in plans
    ]
    return hashlib.sha256(repr(whole).encode()).hexdigest()[:16]
