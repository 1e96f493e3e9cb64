"""The documents of a run's shards, put together as the unsharded run would have written them."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from conform.errors import ConformError
from conform.results.model import Column, Result, Results, Shard, SuiteRecord

_SAME_RUN = "Run every shard with the same conform, claim files, targets and filters."


def merge(documents: Sequence[tuple[Path, Results]]) -> Results:
    """Each document comes with its file, for the messages."""
    shards = _in_order(documents)
    placed: list[tuple[int, SuiteRecord, Column, list[Result]]] = []
    for shard, results in shards:
        cells = defaultdict(list)
        for result in results.results:
            cells[result.suite, result.target].append(result)
        for place, (suite, column) in zip(shard.pairs, _columns(results), strict=True):
            placed.append((place, suite, column, cells[suite.name, column.target]))
    suites: dict[str, SuiteRecord] = {}
    columns: dict[str, dict[str, Column]] = defaultdict(dict)
    merged: list[Result] = []
    for _, suite, column, found in sorted(placed, key=lambda each: each[0]):
        suites.setdefault(suite.name, suite)
        # Two requested targets may turn out to be one release.
        if column.target not in columns[suite.name]:
            columns[suite.name][column.target] = column
            merged += found
    return replace(
        shards[0][1],
        results=tuple(merged),
        findings=tuple(finding for _, results in shards for finding in results.findings),
        suites=tuple(replace(suite, columns=tuple(columns[name].values())) for name, suite in suites.items()),
        searches=tuple(search for _, results in shards for search in results.searches),
        shard=None,
    )


def _columns(results: Results) -> list[tuple[SuiteRecord, Column]]:
    return [(suite, column) for suite in results.suites for column in suite.columns]


def _in_order(documents: Sequence[tuple[Path, Results]]) -> list[tuple[Shard, Results]]:
    """The shards from first to last, if they are one whole run."""
    found: dict[int, tuple[Path, Shard, Results]] = {}
    for file, results in documents:
        shard = _shard(file, results)
        first_file, first, first_results = next(iter(found.values()), (file, shard, results))
        if (shard.plan, shard.count, results.conform) != (first.plan, first.count, first_results.conform):
            raise ConformError(f"is a shard of another run than {first_file}", _SAME_RUN, file=file)
        if shard.index in found:
            cause = f"is shard {shard.index}/{shard.count}, and so is {found[shard.index][0]}"
            raise ConformError(cause, "Name each shard once.", file=file)
        found[shard.index] = (file, shard, results)
    if (absent := first.count - len(found)) > 0:
        index = next(index for index in range(1, first.count + 1) if index not in found)
        others = f", and {absent - 1} more" if absent > 1 else ""
        remedy = f"Name the results of all {first.count} shards. Run again any that did not finish."
        raise ConformError(f"shard {index}/{first.count} is missing{others}", remedy)
    return [found[index][1:] for index in sorted(found)]


def _shard(file: Path, results: Results) -> Shard:
    if (shard := results.shard) is None:
        raise ConformError("is not a shard", "Name the results of `conform run --shard I/N`.", file=file)
    listed = {(suite.name, column.target) for suite, column in _columns(results)}
    if (
        not 1 <= shard.index <= shard.count
        or len(shard.pairs) != len(_columns(results))
        or any((result.suite, result.target) not in listed for result in results.results)
    ):
        raise ConformError("is a shard whose parts do not agree", "Run that shard again.", file=file)
    return shard
