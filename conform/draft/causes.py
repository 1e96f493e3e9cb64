"""Failures and proven findings, gathered so that one cause is one draft."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import chain, count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from conform.errors import ConformError, suggestion
from conform.report.evidence import deciding_arm
from conform.results.model import (
    Check,
    Column,
    Finding,
    FindingKind,
    Mention,
    Result,
    Results,
    Seen,
    Sentence,
    SuiteRecord,
)
from conform.targets import is_older, parse_target

ACTUAL, CONTROL, ELSEWHERE, WORKAROUND = "actual", "control", "as documented", "workaround"


class Case(Struct, frozen=True):
    """A cause as one target shows it."""

    suite: SuiteRecord
    column: Column
    options: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    probe: str = ""
    calls: dict[str, Seen] = {}  # by label; none if the evidence is static
    checks: tuple[Check, ...] = ()
    mentions: tuple[Mention, ...] = ()
    result: Result | None = None
    claims: tuple[str, ...] = ()  # the ids of its sentences


class Cause(Struct, frozen=True):
    name: str
    kind: FindingKind
    cases: tuple[Case, ...]  # for a failure, the newest affected version of each binding
    cells: tuple[Result, ...] = ()  # every verdict on its sentence, in every binding
    findings: tuple[Finding, ...] = ()

    @property
    def options(self) -> list[str]:
        """Each binding's spelling."""
        spelled = [option for case in self.cases for option in case.options]
        return list(dict.fromkeys([*spelled, *(cell.option for cell in self.cells)]))


def is_local(column: Column) -> bool:
    return parse_target(column.target, Path()).path is not None


def precedes(one: Column, other: Column) -> bool:
    """Whether both are releases of one package, and the first is the older."""
    if (one.registry, one.package) != (other.registry, other.package) or is_local(one) or is_local(other):
        return False
    return is_older(parse_target(one.target, Path()).registry, one.version, other.version)


def release(column: Column) -> str:
    """A target's name for others to read: a local one's path is no business of theirs."""
    return f"{column.package} {column.version}".strip() + " (a local build)" * is_local(column)


def columns_of(results: Results) -> dict[tuple[str, str], tuple[SuiteRecord, Column]]:
    return {(suite.name, each.target): (suite, each) for suite in results.suites for each in suite.columns}


def causes_of(results: Results) -> list[Cause]:
    """Each has a name of its own that is safe as a file's, whichever of them are drafted."""
    causes = list(_failures(results))
    for finding in results.findings:
        if finding.proven and (cases := tuple(_sightings(finding, results))):
            _add_finding(causes, finding, cases)
    named: dict[str, Cause] = {}
    for cause in causes:
        stem = re.sub(r"\W+", "-", cause.name, flags=re.ASCII).strip("-")[:100] or "draft"
        names = chain((stem, f"{stem}-{cause.kind}"), (f"{stem}-{number}" for number in count(2)))
        name = next(name for name in names if name.lower() not in named)
        named[name.lower()] = replace(cause, name=name)
    return list(named.values())


def matching(causes: list[Cause], patterns: Sequence[str]) -> list[Cause]:
    for pattern in patterns:
        if not any(_matches(cause, pattern) for cause in causes):
            hint = suggestion(pattern, [name for cause in causes for name in _names(cause)])
            remedy = f"{hint}Give a claim's id, a finding's id, an option or a glob."
            raise ConformError(f"no failure or proven finding matches `{pattern}`", remedy)
    return [cause for cause in causes if not patterns or any(_matches(cause, each) for each in patterns)]


def _names(cause: Cause) -> list[str]:
    claims = [*(cell.claim for cell in cause.cells), *(each for case in cause.cases for each in case.claims)]
    return [*claims, *(each.id for each in cause.findings), *cause.options]


def _matches(cause: Cause, pattern: str) -> bool:
    return any(name == pattern or fnmatchcase(name, pattern) for name in _names(cause))


def _home(column: Column) -> str:
    """Bindings that live in one repository share a tracker, and so a draft."""
    return column.repository or f"{column.registry}:{column.package}"


def _failures(results: Results) -> Iterator[Cause]:
    columns = columns_of(results)
    rows: dict[tuple[str, str], list[Result]] = {}
    gathered: dict[tuple[tuple[str, str], FindingKind, str], dict[str, Case]] = {}
    first_rows: dict[str, tuple[str, str]] = {}
    for result in results.results:
        if (result.suite, result.target) not in columns:
            raise ConformError(f"the results lack the target {result.target}", "Run the suites again.")
        suite, column = columns[result.suite, result.target]
        row = (suite.group or suite.name, result.row or result.claim)
        rows.setdefault(row, []).append(result)
        if result.verdict == "fail" and result.kind:
            case = _failure(result, suite, column)
            # Two sentences about an option that one and the same call refutes have one cause.
            call = (result.option, case.calls.get(ACTUAL), suite.probes.get(case.probe), result.target)
            row = first_rows.setdefault(repr((call, result.kind)), row)
            bindings = gathered.setdefault((row, result.kind, _home(column)), {})
            binding = f"{column.registry}:{column.package}"
            bindings[binding] = _newer(bindings.get(binding, case), case)
    for (row, kind, _), bindings in gathered.items():
        # The binding whose claim file holds the arms leads.
        lead, *others = sorted(bindings.values(), key=lambda case: case.suite.name != case.suite.group)
        name = f"{lead.suite.name}-{lead.result.claim if lead.result else ''}"
        yield Cause(name, kind, (lead, *others), tuple(rows[row]))


def _newer(one: Case, other: Case) -> Case:
    """A published version comes before a local build, since anyone can install it."""
    if one.column.target == other.column.target:
        sentences = tuple(dict.fromkeys((*one.sentences, *other.sentences)))
        return replace(one, sentences=sentences, claims=(*one.claims, *other.claims))
    if is_local(one.column) or is_local(other.column):
        return one if is_local(other.column) else other
    return other if precedes(one.column, other.column) else one


def _failure(result: Result, suite: SuiteRecord, column: Column) -> Case:
    sentence = Sentence(result.option, result.says, result.place)
    case = Case(
        suite,
        column,
        (result.option,),
        (sentence,),
        mentions=result.mentions,
        result=result,
        claims=(result.claim,),
    )
    if (arm := deciding_arm(result)) is None:
        return case
    calls = {ACTUAL: arm.call, CONTROL: arm.control}
    if result.kind == "interaction":
        met = (each for each in result.arms if each.outcome == "met" and each.call.expect)
        holds = next((each.call for each in met if each.probe == arm.probe), None)
        calls |= {ELSEWHERE: holds} if holds else {}
    if way := next((way for way in arm.workarounds if way.works), None):
        calls[WORKAROUND] = way.call
    return replace(case, probe=arm.probe, calls=calls, checks=arm.checks)


def _sightings(finding: Finding, results: Results) -> Iterator[Case]:
    """A case for each target of the witness, or for the last target if there is no witness."""
    own = [suite for suite in results.suites if suite.name == finding.suite]
    places = [(suite, column) for suite in (*own, *results.suites) for column in suite.columns]
    witnessed = dict.fromkeys((each.target, each.probe) for each in finding.witness)
    named = finding.targets or [column.target for _, column in places[:1]]
    for target, probe in witnessed or [(target, "") for target in named[-1:]]:
        seen = [each.call for each in finding.witness if (each.target, each.probe) == (target, probe)]
        labels = [ACTUAL, CONTROL, *(f"{CONTROL} {number}" for number in range(2, len(seen)))]
        calls = dict(zip(labels, seen, strict=False))
        for suite, column in [place for place in places if place[1].target == target][:1]:
            yield Case(suite, column, finding.options, finding.sentences, probe, calls, (), finding.mentions)


def _add_finding(causes: list[Cause], finding: Finding, cases: tuple[Case, ...]) -> None:
    """A finding that only repeats a cause adds its evidence to that cause."""
    for index, cause in enumerate(causes):
        if cause.kind == finding.kind and any(_repeats(cases[0], case) for case in cause.cases):
            causes[index] = replace(cause, findings=(*cause.findings, finding))
            return
    name = "-".join((cases[0].suite.name, *finding.options[:3]))
    causes.append(Cause(name, finding.kind, cases, findings=(finding,)))


def _repeats(found: Case, case: Case) -> bool:
    if (found.column.registry, found.column.package) != (case.column.registry, case.column.package):
        return False
    said = {each.says for each in found.sentences} & {each.says for each in case.sentences}
    alike = case.options[0] in found.options if case.result else set(found.options) == set(case.options)
    return alike and bool(said or not found.sentences)
