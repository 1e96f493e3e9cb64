"""The limits of a run: what its verdicts say nothing about."""

from collections import defaultdict

from conform.report import tally, wording
from conform.report.blocks import Block, Code, Fact, Line, prose
from conform.results.model import Results, Search


def blocks(results: Results) -> list[Block]:
    facts: dict[str, list[Line]] = {
        **_undecided(results),
        "no claim": [
            (Code(each.option), f" in {suite.name}: “{each.says}” ", *wording.place(each.place))
            for suite in results.suites
            for each in tally.unclaimed(suite)
        ],
        "default only": _default_only(results),
        "left out": _left_out(results),
        "docs": [
            ("The live docs of ", Code(suite.name), " were not read. Its sentences are as recorded.")
            for suite in results.suites
            if not suite.docs_checked
        ],
        "versions": _versions(results),
        "bindings": _bindings(results),
        "probes": _probes(results),
        "search": _searches(results),
    }
    return [Fact(label, tuple(lines)) for label, lines in facts.items() if lines]


def _undecided(results: Results) -> dict[str, list[Line]]:
    targets = defaultdict(list)
    for each in results.results:
        if each.verdict not in ("pass", "fail"):
            reason = each.reason if each.verdict == "skipped" else None
            targets[each.verdict, each.suite, each.claim, each.says, reason].append(each.target)
    lines: dict[str, list[Line]] = defaultdict(list)
    for (verdict, suite, claim, says, reason), on in targets.items():
        where = () if verdict == "untested" else (" on ", Code(wording.names(on)))
        lines[verdict].append(
            (Code(claim), f" in {suite}: “{says}”", *where, *prose(f": {reason}" if reason else ""))
        )
    return lines


def _default_only(results: Results) -> list[Line]:
    claims = defaultdict(list)
    for each in results.results:
        if each.verdict == "pass" and each.arms and all(arm.contrast for arm in each.arms):
            claims[each.suite].append(each.claim)
    return [
        (Code(wording.names(ids)), f" in {suite}: the documented default was checked, and not what it does.")
        for suite, ids in claims.items()
    ]


def _left_out(results: Results) -> list[Line]:
    lines: list[Line] = [
        (f"A filter left out {wording.count(suite.left_out, 'claim')} of ", Code(suite.name), ".")
        for suite in results.suites
        if suite.left_out
    ]
    if shard := results.shard:
        lines.append((f"This is shard {shard.index} of {shard.count}. The other shards are not here.",))
    return lines


def _versions(results: Results) -> list[Line]:
    packages = defaultdict(list)
    for suite in results.suites:
        for column in suite.columns:
            if column.version:
                packages[f"{column.registry}:{column.package}"].append(column)
    return [
        (
            "Any version of ",
            Code(package),
            f" but {wording.names(column.version for column in columns)}",
            f", and any runtime but {wording.names(column.runtime for column in columns)}.",
        )
        for package, columns in packages.items()
    ]


def _bindings(results: Results) -> list[Line]:
    columns = (column for suite in results.suites for column in suite.columns)
    packages = wording.names(f"{column.registry}:{column.package}" for column in columns if column.version)
    return [("Any language binding or port but ", Code(packages), ".")] if packages else []


def _probes(results: Results) -> list[Line]:
    arms: dict[str, int] = defaultdict(int)
    for result in results.results:
        arms[result.suite] += len(result.arms)
    return [
        (
            Code(suite.name),
            f" saw {wording.count(arms[suite.name], 'arm')} through ",
            wording.names(probe.file or "the built-in probe" for probe in suite.probes.values()),
            ". Other inputs, and effects that a probe does not return, were not observed.",
        )
        for suite in results.suites
        if suite.probes and arms[suite.name]
    ]


def bound(search: Search) -> str:
    said = f"The search stopped: {search.error}" if search.error else f"Anything beyond {search.covered}"
    return f"{' '.join(said.split()).rstrip('.')}."


def _searches(results: Results) -> list[Line]:
    lines: list[Line] = []
    for search in results.searches:
        where = (Code(search.suite), ", probe ", Code(search.probe), " on ", Code(search.target), ": ")
        lines.append((*where, *prose(bound(search))))
    unreached = dict.fromkeys(
        (search.suite, each) for search in results.searches for each in search.unreached
    )
    lines += [(Code(suite), ", not reached: ", *prose(each)) for suite, each in unreached]
    return lines or [("No search was run, so options were combined only as the arms combine them.",)]
