"""The search of one subject, and what of it an audit may report."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from conform.audit.trial import Trial
from conform.audit.values import is_disowned
from conform.explore.engine import explore
from conform.results.model import Finding, Search
from conform.run.column import Workshop
from conform.run.plan import SuitePlan
from conform.scrape.docs import Docs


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
        # Most options need an input that was made for them, and only an example vouches for one.
        if finding.kind == "inert" and not (option and option.certain | bool(option.uses)):
            continue
        proven = finding.proven and finding.kind == "rejected" and bool(option and option.certain)
        yield replace(finding, proven=proven, id=f"{finding.id.partition('@')[0]}@{trial.subject.name}")
