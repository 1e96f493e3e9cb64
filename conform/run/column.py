"""One suite on one target: a column of the matrix."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from conform.claims.format import KnownSpec
from conform.claims.model import Claim, Suite
from conform.errors import ConformError
from conform.files import from_here
from conform.harness.pool import Pool
from conform.judge.liveness import Witnesses
from conform.judge.verdict import Judgement, judge
from conform.progress import Progress
from conform.results.model import Column, Mention, Result, Verdict
from conform.run.observer import Observer, settings_of
from conform.run.plan import SuitePlan
from conform.run.record import arm_results
from conform.run.sentences import Sentences
from conform.targets import Installed, InstallError, Target, covers, install, is_older


class Workshop(Struct, frozen=True):
    """What the columns of one run share."""

    pool: Pool
    progress: Progress
    timeout: float | None = None


def install_for(plan: SuitePlan, target: Target, progress: Progress) -> Installed:
    spec = plan.suite.spec
    return install(target, spec.beside, base=plan.suite.folder, build=spec.build, progress=progress)


def observer_for(plan: SuitePlan, installed: Installed, shop: Workshop) -> Observer:
    settings = settings_of(plan.suite, shop.timeout)
    return Observer(shop.pool, installed, plan.suite.probes, settings, shop.progress)


def column_of(target: Target, installed: Installed, observer: Observer) -> Column:
    return Column(
        installed.label,
        target.text,
        installed.registry,
        installed.name,
        installed.version,
        installed.runtime,
        installed.install_line,
        installed.repository,
        (*installed.notes, *observer.missing),
        tuple(observer.blocked),
        path=_path(target),
    )


def bare_column(target: Target) -> Column:
    """The column of a target that did not get as far as being observed."""
    return Column(target.text, target.text, target.registry, target.name, path=_path(target))


def run_column(
    plan: SuitePlan, target: Target, shop: Workshop, sentences_of: Callable[[Installed | None], Sentences]
) -> tuple[Column, list[Result]]:
    try:
        installed = install_for(plan, target, shop.progress)
    except InstallError as error:
        sentences = sentences_of(None)
        cells = [_before_judging(plan, claim, target.text, None, sentences) for claim in plan.claims]
        # With no claim to judge, no cell would tell of it.
        notes = () if any(map(_is_open, cells)) else (" ".join(str(error).split()),)
        cells = [replace(cell, reason=str(error)) if _is_open(cell) else cell for cell in cells]
        return replace(bare_column(target), notes=notes), cells

    sentences = sentences_of(installed)
    cells = [_before_judging(plan, claim, installed.label, installed, sentences) for claim in plan.claims]
    open_cells = [index for index, cell in enumerate(cells) if _is_open(cell)]
    witnesses = Witnesses(claim for claim in plan.suite.claims if not why_skipped(claim, installed))
    observer = observer_for(plan, installed, shop)
    supplies = cache(partial(_may_supply, plan.suite))
    judgements = observer.pursue(judge(plan.claims[index], witnesses, supplies) for index in open_cells)
    observer.release()
    for index, judgement in zip(open_cells, judgements, strict=True):
        cells[index] = _judged(cells[index], plan.claims[index], judgement)
        if judgement.kind == "inert":
            cells[index] = replace(cells[index], mentions=_mentions(plan, cells[index].option, installed))
    return replace(column_of(target, installed, observer), unclaimed=sentences.unclaimed), cells


def _may_supply(suite: Suite, probe: str, option: str) -> bool:
    if not isinstance(file := suite.probes[probe], Path):
        return False
    from conform.run.supplies import may_supply

    return may_supply(file, option)


def _path(target: Target) -> str | None:
    return from_here(target.path) if target.path else None


def _mentions(plan: SuitePlan, option: str, installed: Installed) -> tuple[Mention, ...]:
    from conform.code.mentions import source_mentions

    return source_mentions(installed, option, list({claim.spec.option: 0 for claim in plan.suite.claims}))


def why_skipped(claim: Claim, installed: Installed | None) -> str | None:
    since = claim.spec.since
    if claim.spec.skip or not (since and installed):
        return claim.spec.skip
    try:
        older = is_older(installed.registry, installed.version, since)
    except ConformError:  # a local package may have no proper version, and is then the newest code there is
        older = False
    return f"the sentence applies since {since}" if older else None


def _known(claim: Claim, installed: Installed | None) -> str | None:
    known = claim.spec.known
    if not isinstance(known, KnownSpec):
        return known
    return known.why if installed and any(covers(each, installed) for each in known.targets) else None


def _before_judging(
    plan: SuitePlan, claim: Claim, label: str, installed: Installed | None, sentences: Sentences
) -> Result:
    """The verdicts that need no observation. A claim left to judge is an `error` with no reason yet."""
    spec, standing = claim.spec, sentences.standing[claim.spec.id]
    verdict: Verdict = "error"
    if reason := why_skipped(claim, installed):
        verdict = "skipped"
    elif sentences.error:
        reason = sentences.error
    elif standing.stale:
        verdict = "stale"
        change = "has been reworded" if standing.now else "is not in the docs"
        synced = spec.reworded == standing.now if standing.now else spec.removed
        steps = "Review" if synced else "Run `conform sync`, review"
        reason = f"the sentence {change}. {steps} the arms, then run `conform accept`."
    elif not claim.arms:
        verdict = "untested"
    return Result(
        plan.name,
        spec.id,
        spec.option,
        spec.says,
        label,
        verdict,
        None,
        row=claim.row,
        owner=spec.owner,
        reason=reason,
        known=_known(claim, installed),
        note=spec.note,
        now=standing.now,
        place=standing.place,
        claim_line=claim.line,
    )


def _is_open(cell: Result) -> bool:
    return cell.verdict == "error" and cell.reason is None


def _judged(cell: Result, claim: Claim, judgement: Judgement) -> Result:
    return replace(
        cell,
        verdict=judgement.verdict,
        kind=judgement.kind,
        reason=judgement.reason,
        arms=arm_results(judgement),
        deciding=claim.arms.index(judgement.deciding),
        liveness=judgement.liveness,
    )
