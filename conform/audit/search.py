"""The search of one subject, and what of it an audit may report."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from conform.audit.model import Option
from conform.audit.trial import Trial
from conform.audit.values import is_disowned, value_in
from conform.explore.engine import explore
from conform.results.model import Finding, Search
from conform.run.column import Workshop
from conform.run.plan import SuitePlan
from conform.scrape.docs import Docs
from conform.values import same

_COMBINATIONS = 30_000
_LONGEST_SEARCH = 6  # seconds, which only a slow function needs for its share
_LEAST_INPUTS = 5


def budgets(trials: Sequence[Trial]) -> list[int]:
    """Equal shares of the combinations, with what a small search leaves going to the larger ones."""
    needs = [_need(trial) for trial in trials]
    shares, left = [0] * len(trials), _COMBINATIONS
    for done, index in enumerate(sorted(range(len(trials)), key=needs.__getitem__)):
        shares[index] = min(needs[index], left // (len(trials) - done))
        left -= shares[index]
    return shares


def _need(trial: Trial) -> int:
    values = 1 + sum(map(len, trial.values.values()))
    affordable = _LONGEST_SEARCH / max(min(trial.timings, default=0), 1e-6)
    return max(1, min(values * (values + 1) // 2 * len(trial.inputs), int(affordable)))


def search(
    trial: Trial, plan: SuitePlan, docs: Docs, shop: Workshop, budget: int
) -> tuple[list[Finding], Search]:
    results = explore([plan], shop, budget=budget, docs=docs)
    return list(_vetted(results.findings, trial)), results.searches[0]


def _vetted(findings: Sequence[Finding], trial: Trial) -> Iterator[Finding]:
    """A search trusts its suite, and nobody has read this one."""
    for finding in findings:
        option = trial.subject.options.get(finding.options[0]) if finding.options else None
        entry = option and option.entry
        if finding.kind == "default" or (entry and is_disowned(entry)):
            continue
        if finding.kind == "inert" and not (option and _is_oddly_idle(option, trial)):
            continue
        if finding.kind == "rejected" and not (option and (option.certain or option.uses)):
            continue
        # Python's refusals have had a stricter check, since `**kwargs` may reach another function.
        is_own = bool(option and option.certain and not option.shared)
        proven = finding.proven and finding.kind == "rejected" and trial.package.registry == "npm" and is_own
        yield replace(finding, proven=proven, id=f"{finding.id.partition('@')[0]}@{trial.subject.name}")


def _is_oddly_idle(option: Option, trial: Trial) -> bool:
    """Most options need an input that was made for them. An example has one, and varied inputs may."""
    default = value_in(option.entry.default if option.entry else None, trial.package.registry)
    shown_off = any(
        scene.whole and not same(scene.options.get(option.name, default), default)
        for scene, _ in trial.usable
    )
    are_varied = len(trial.inputs) >= _LEAST_INPUTS and 2 * len(trial.acting) >= len(trial.values)
    was_changed = any(not same(value, default) for value in trial.values.get(option.name, ()))
    return was_changed and option.name not in trial.acting and (shown_off or (option.certain and are_varied))
