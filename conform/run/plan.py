"""What a run covers: suites, their claims after filtering, and the targets of each."""

from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec import Struct

from conform.claims.format import KnownSpec
from conform.claims.load import PROBE_SUFFIXES, claim_files, load_suite
from conform.claims.mistake import KeyPath, Mistake
from conform.claims.model import Claim, Suite
from conform.claims.read import located
from conform.errors import ConformError, suggestion
from conform.targets import Target, is_older, parse_target
from conform.targets.syntax import extras, parse_beside
from conform.targets.versions import parse_pattern


class SuitePlan(Struct, frozen=True):
    name: str
    group: str
    suite: Suite
    claims: tuple[Claim, ...]
    targets: tuple[Target, ...]


def plan_run(
    paths: Sequence[Path], targets: Sequence[str] = (), claims: Sequence[str] = (), *, latest: bool = False
) -> list[SuitePlan]:
    return plan_suites([load_suite(path) for path in claim_files(paths)], targets, claims, latest=latest)


def plan_suites(
    suites: Sequence[Suite], targets: Sequence[str] = (), claims: Sequence[str] = (), *, latest: bool = False
) -> list[SuitePlan]:
    own = [_own_targets(suite) for suite in suites]
    given: list[list[Target]] = [[] for _ in suites]
    for text in targets:
        target = parse_target(text, Path.cwd())
        for index in _takers(target, suites, own):
            given[index].append(target)
    _check_filters(claims, suites)
    stems = Counter(suite.path.stem for suite in suites)

    def name(suite: Suite) -> str:
        return suite.path.stem if stems[suite.path.stem] <= 1 else suite.path.as_posix()

    names = {suite.path.resolve(): name(suite) for suite in suites}
    plans = []
    for suite, its_own, its_given in zip(suites, own, given, strict=True):
        chosen = its_given or [_newest(target) if latest else target for target in its_own]
        kept = tuple(
            claim for claim in suite.claims if not claims or any(_matches(claim, each) for each in claims)
        )
        root = suite.lender or suite
        if kept or not claims:
            group = names.get(root.path.resolve(), name(root))
            plans.append(SuitePlan(name(suite), group, suite, kept, tuple(dict.fromkeys(chosen))))
    return plans


def _own_targets(suite: Suite) -> list[Target]:
    """Also checks the file's other versions and targets, so that a mistake stops the run before it starts."""
    where: KeyPath = ()
    targets = []
    try:
        for index, text in enumerate(suite.spec.targets):
            where = ("targets", index)
            targets.append(parse_target(text, suite.folder))
            if not _can_run(suite, targets[-1]):
                raise ConformError(
                    f"the probes cannot run on {text}", "npm needs .mjs or .cjs, and pypi needs .py."
                )
        for index, text in enumerate(suite.spec.beside):
            where = ("with", index)
            for registry in dict.fromkeys(target.registry for target in targets):
                parse_beside([text], registry, suite.folder)
        for index, claim in enumerate(suite.spec.claims):
            where = ("claims", index, "known")
            for text in claim.known.targets if isinstance(claim.known, KnownSpec) else ():
                parse_pattern(text)
            where = ("claims", index, "since")
            if claim.since:
                is_older(targets[0].registry, "1.0.0", claim.since)
    except ConformError as error:
        raise located(Mistake(where, error.cause, error.remedy), suite.path) from error
    return targets


def _can_run(suite: Suite, target: Target) -> bool:
    files = [probe for probe in suite.probes.values() if isinstance(probe, Path)]
    return all(PROBE_SUFFIXES.get(file.suffix.lower(), target.registry) == target.registry for file in files)


def _takers(target: Target, suites: Sequence[Suite], own: list[list[Target]]) -> list[int]:
    """The suites that name the target's package, else those of its registry, else all that can run it."""
    able = [index for index, suite in enumerate(suites) if _can_run(suite, target)]
    if not able:
        raise ConformError(
            f"no suite here has probes that can run on {target.text}", "Check npm: against pypi:."
        )
    kin = [index for index in able if any(each.registry == target.registry for each in own[index])]
    named = [index for index in kin if any(each.name == target.name for each in own[index])]
    return (target.name and named) or kin or able


def _newest(target: Target) -> Target:
    text = f"{target.registry}:{target.name}{extras(target)}@latest"
    return target if target.path else parse_target(text, Path.cwd())


def _matches(claim: Claim, pattern: str) -> bool:
    return any(name == pattern or fnmatchcase(name, pattern) for name in (claim.spec.id, claim.row))


def _check_filters(patterns: Sequence[str], suites: Sequence[Suite]) -> None:
    claims = [claim for suite in suites for claim in suite.claims]
    for pattern in patterns:
        if not any(_matches(claim, pattern) for claim in claims):
            about = [claim.spec.id for claim in claims if claim.spec.option == pattern]
            ids = [claim.spec.id for claim in claims]
            hint = f"Did you mean `{about[0]}`? " if about else suggestion(pattern, ids)
            raise ConformError(f"no claim matches `{pattern}`", hint + "Give a claim's id, or a glob.")
