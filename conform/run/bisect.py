"""The first published version at which a claim's verdict changed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from conform.errors import ConformError
from conform.report import wording
from conform.results.model import Kind, Verdict
from conform.run.column import Workshop
from conform.run.plan import SuitePlan
from conform.run.runner import run
from conform.targets import Target, is_older, published_versions
from conform.targets.syntax import is_exact, pin, requirement

# Versions that lie between two unusable ones are tried only until so many have proved unusable.
_MOST_UNUSABLE = 12


class Trial(Struct, frozen=True):
    version: str
    verdict: Verdict
    kind: Kind | None = None
    reason: str | None = None

    @property
    def usable(self) -> bool:
        """Whether it says anything about the sentence."""
        return self.verdict not in ("error", "skipped")

    @property
    def words(self) -> str:
        return f"{self.verdict} ({self.kind})" if self.kind else self.verdict


class Bisection(Struct, frozen=True):
    claim: str
    package: str
    first: str | None  # the first version that shows the new verdict; None if no change was found
    before: Trial | None
    after: Trial | None
    stepped_over: tuple[str, ...]  # the versions between those two: the change may lie in any of them
    tried: tuple[Trial, ...]  # oldest first

    @property
    def status(self) -> int:
        return 0 if self.first else 1 if any(trial.usable for trial in self.tried) else 2


def bisect(plan: SuitePlan, shop: Workshop, start: str | None = None, end: str | None = None) -> Bisection:
    """Onward from `start`, or back from `end` alone. With neither, both ways from the suite's version."""
    claim, package = _claim(plan), _package(plan)
    versions = published_versions(package, base=plan.suite.folder)
    trials: dict[str, Trial] = {}

    def attempt(version: str) -> Trial:
        if version not in trials:
            target = replace(package, version=pin(package.registry, version))
            target = replace(target, text=f"{target.registry}:{requirement(target)}")
            (cell,) = run([replace(plan, targets=(target,))], shop).results
            trials[version] = Trial(version, cell.verdict, cell.kind, cell.reason)
            shop.progress.say(f"{version}: {trials[version].words}")
        return trials[version]

    name = f"{package.registry}:{package.name}"
    changes = (first_change(route, attempt) for route in _routes(plan, package, versions, start, end))
    change = next(filter(None, changes), None)
    tried = tuple(trials[version] for version in versions if version in trials)
    # Where two routes start at an unusable version, the change may lie between them.
    usable = [trial for trial in tried if trial.usable]
    change = change or next(
        ((a.version, b.version) for a, b in pairwise(usable) if a.verdict != b.verdict), None
    )
    if change is None:
        return Bisection(claim, name, None, None, None, (), tried)
    old, new = sorted(map(versions.index, change))
    before, after = trials[versions[old]], trials[versions[new]]
    return Bisection(claim, name, after.version, before, after, tuple(versions[old + 1 : new]), tried)


def _claim(plan: SuitePlan) -> str:
    if len(plan.claims) > 1:
        ids = wording.names(claim.spec.id for claim in plan.claims)
        raise ConformError(f"several claims match: {ids}", "Give one claim's id.")
    (claim,) = plan.claims
    if claim.spec.skip or not claim.arms:
        cause = f"`{claim.spec.id}` is skipped or has no arms, so no version has a verdict on it"
        raise ConformError(cause, "Give it `arms` and no `skip`.", file=plan.suite.path, line=claim.line)
    return claim.spec.id


def _package(plan: SuitePlan) -> Target:
    published = {(target.registry, target.name): target for target in plan.targets if not target.path}
    if len(published) != 1:
        cause = f"the suite names {'several published packages' if published else 'no published package'}"
        raise ConformError(cause, "Choose one with `--target npm:NAME` or `--target pypi:NAME`.")
    return next(iter(published.values()))


def _routes(
    plan: SuitePlan, package: Target, versions: list[str], start: str | None, end: str | None
) -> list[list[str]]:
    """The stretches to search in turn, each in the order in which it is walked."""

    def between(low: str | None, high: str | None) -> list[str]:
        return [
            version
            for version in versions
            if not (low and is_older(package.registry, version, low))
            and not (high and is_older(package.registry, high, version))
        ]

    start, end = (versions[-1] if bound == "latest" and versions else bound for bound in (start, end))
    if len(stretch := between(start, end)) < 2:
        found = wording.count(len(stretch), "release")
        known = f"Its releases run from {versions[0]} to {versions[-1]}. " if versions else ""
        remedy = f"{known}Give --from the older version and --to the newer."
        raise ConformError(f"{package.name} has {found} there, and a change takes two", remedy)
    if start:
        return [stretch]
    pinned = [each.version.lstrip("=") for each in plan.targets if is_exact(each)]
    if end or not pinned:
        return [stretch[::-1]]
    onward = max((between(version, None) for version in pinned), key=len)
    return [onward, versions[: len(versions) - len(onward) + 1][::-1]]


def first_change(route: Sequence[str], attempt: Callable[[str], Trial]) -> tuple[str, str] | None:
    """The last version of the route with its first verdict, and the next usable one, which has another."""
    verdicts: dict[int, Verdict | None] = {}
    strides = _strides(len(route))
    while True:
        usable = sorted(index for index, verdict in verdicts.items() if verdict)
        changed = next((index for index in usable if verdicts[index] != verdicts[usable[0]]), None)
        alike = [index for index in usable if changed is None or index < changed]
        index = next(strides, None) if changed is None else None
        if index is None:
            gaps = [range(alike[0])] if alike else []
            gaps.append(range(alike[-1] + 1 if alike else 0, len(route) if changed is None else changed))
            index = _next_in(gaps, verdicts)
        if index is None:
            return None if changed is None else (route[alike[-1]], route[changed])
        trial = attempt(route[index])
        verdicts[index] = trial.verdict if trial.usable else None


def _strides(length: int) -> Iterator[int]:
    """0, 1, 2, 4… and the last. Far versions often lack the API, and a fault may come back in them."""
    steps = (0, *(2**power for power in range(length.bit_length())), length - 1)
    return iter(dict.fromkeys(step for step in steps if 0 <= step < length))


def _next_in(gaps: list[range], verdicts: dict[int, Verdict | None]) -> int | None:
    """The middle of a run of untried versions; runs that touch a usable version come first."""
    runs = [list(run) for gap in gaps for tried, run in groupby(gap, verdicts.__contains__) if not tried]
    promising = [run for run in runs if verdicts.get(run[0] - 1) or verdicts.get(run[-1] + 1)]
    patient = list(verdicts.values()).count(None) < _MOST_UNUSABLE
    longest = max(promising or (runs if patient else []), key=len, default=None)
    return longest[len(longest) // 2] if longest else None


def describe(found: Bisection) -> list[str]:
    """The outcome in words, a line each."""
    unusable = {trial.version: trial for trial in found.tried if not trial.usable}
    usable = [trial for trial in found.tried if trial.usable]
    subject = f"{found.claim} of {found.package}"
    if found.before and found.after:
        at = (
            f"in one of {found.stepped_over[0]} to {found.first}"
            if found.stepped_over
            else f"at {found.first}"
        )
        lines = [f"{subject} changed {at}."]
        lines += [f"  {trial.version}: {trial.words}" for trial in (found.before, found.after)]
        lines += [f"  {found.after.reason}"] if found.after.verdict == "inconclusive" else []
        stepped_over = found.stepped_over
    elif usable:
        tried = wording.names(trial.version for trial in usable)
        lines = [f"No change found: {subject} is {usable[0].verdict} on {tried}."]
        stepped_over = tuple(unusable)
    else:
        lines = [f"No version that was tried gives a verdict on {subject}."]
        stepped_over = tuple(unusable)
    if stepped_over:
        lines.append("Stepped over:")
    for version in stepped_over:
        reason = unusable[version].reason if version in unusable else "not tried: its neighbours are unusable"
        lines.append(f"  {version}: {(reason or '').partition(chr(10))[0][:200]}")
    return lines
