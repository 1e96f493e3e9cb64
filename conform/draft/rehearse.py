"""Tries a case again: its script on the affected version, and on the newest release."""

import shlex
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from conform.claims.load import load_suite
from conform.claims.model import Suite
from conform.draft.causes import ACTUAL, CONTROL, Case, is_local
from conform.draft.execute import Execution, execute
from conform.draft.script import (
    Script,
    Shape,
    builtin_of,
    iterator_tag,
    node_script,
    python_script,
    shape_script,
)
from conform.errors import ConformError
from conform.harness.setup import Settings
from conform.observables import expects_exception, read
from conform.observations import Observation
from conform.progress import Progress
from conform.results.model import Column, ProbeRecord, Results, SuiteRecord
from conform.run.observer import settings_of
from conform.targets import Installed, Target, install, parse_target
from conform.values import TAG, Json, same

Outcome: TypeAlias = Literal["reproduced", "mended", "different", "broken"]


class Rehearsal(Struct, frozen=True):
    script: Script
    execution: Execution
    outcome: Outcome


class Stage:
    """Installs targets and runs scripts as the run did that made the results, as far as that is known."""

    def __init__(self, results: Results, progress: Progress) -> None:
        self._progress = progress
        self._suites = {record.name: _claim_file(record) for record in results.suites}
        # An audit makes calls that nobody has read, and any search may have been an audit's.
        self._searched = {each.suite for each in results.searches} | {each.suite for each in results.findings}
        self._installs: dict[tuple[str, Target], Installed | ConformError] = {}

    def affected(self, case: Case) -> Installed:
        column = case.column
        target = parse_target(column.target, Path(case.suite.file).parent)
        return self._install(
            case, replace(target, path=Path(column.path).absolute()) if column.path else target
        )

    def newest(self, case: Case) -> Installed:
        if is_local(case.column):
            raise ConformError(
                "the target is a local build, and its name may be someone else's in the registry"
            )
        target = parse_target(case.column.target, Path())
        return self._install(case, replace(target, text=f"{target.registry}:{target.name}", version=""))

    def rehearse(self, case: Case, target: Installed) -> Rehearsal:
        """Only running a call tells whether it has to be awaited, so the script may be tried both ways."""
        probe, settings = case.suite.probes.get(case.probe, ProbeRecord()), self._settings(case.suite)
        if any(not isinstance(seen.observation, dict) for seen in case.calls.values()):
            raise ConformError("one of its calls has no observation")
        shape = Shape()
        if target.registry == "npm" and (builtin := builtin_of(probe)):
            found = execute(shape_script(builtin), target, settings).observations
            shape = msgspec.convert(found[0]["value"], Shape) if found else shape
        tries = []
        for awaited in (True, False) if "async" in (probe.source or "") else (False, True):
            if target.registry == "npm":
                script = node_script(probe, case.calls, shape, awaited=awaited)
            else:
                script = python_script(probe, case.calls, awaited=awaited)
            execution = execute(script, target, settings)
            tries.append(Rehearsal(script, execution, _outcome(case, execution.observations)))
            if tries[-1].outcome in ("reproduced", "mended"):
                return tries[-1]
        return min(tries, key=lambda each: each.outcome == "broken")

    def _settings(self, record: SuiteRecord) -> Settings:
        suite = self._suites[record.name]
        if suite is None or self._searched & {record.name, ""}:
            settings = settings_of(suite) if suite else Settings()
            return replace(settings, env=record.env, confined=True)
        return replace(settings_of(suite), env=record.env)

    def _install(self, case: Case, target: Target) -> Installed:
        key, suite = (case.suite.name, target), self._suites[case.suite.name]
        if key not in self._installs:
            try:
                self._installs[key] = install(
                    target,
                    suite.spec.beside if suite else _beside(case.column),
                    base=Path(case.suite.file).parent if suite else None,
                    build=bool(suite and suite.spec.build),
                    progress=self._progress,
                )
            except ConformError as error:
                self._installs[key] = error
        if isinstance(found := self._installs[key], ConformError):
            raise found
        return found


def _claim_file(record: SuiteRecord) -> Suite | None:
    """Results do not record a suite's `with`, `build`, `network` or `timeout`."""
    try:
        suite = load_suite(Path(record.file)) if Path(record.file).is_file() else None
    except (ConformError, OSError):
        return None
    # An audit names a file that it has not written, and another suite may have that name.
    return suite if suite and suite.spec.docs.source == record.source else None


def _beside(column: Column) -> list[str]:
    """What the install line names after the installer, its verb and the target."""
    return [word for word in shlex.split(column.install_line) if not word.startswith("-")][3:]


def _outcome(case: Case, observations: list[Json]) -> Outcome:
    if not observations:
        return "broken"
    now: dict[str, Observation] = {}
    for (label, seen), data in zip(case.calls.items(), observations, strict=True):
        tag = case.column.registry == "pypi" and "value" in data and iterator_tag(seen)
        now[label] = Observation({"value": {TAG: tag, "value": data["value"]}} if tag else data)
    then = {label: Observation(seen.observation) for label, seen in case.calls.items()}
    if not case.checks:
        return "reproduced" if all(now[label].agrees(then[label]) for label in then) else "different"

    def as_before(label: str) -> bool:
        if now[label].threw or then[label].threw:
            return now[label].agrees(then[label])
        missed = [check.observable for check in case.checks if not check.met]
        return all(same(read(each, now[label]), read(each, then[label])) for each in missed)

    # If the control has moved too, the call may meet its expectation for another reason.
    if not as_before(CONTROL):
        return "different"
    if as_before(ACTUAL):
        return "reproduced"
    actual, control = now[ACTUAL], now[CONTROL]
    met = all(
        same(
            read(each.observable, actual),
            read(each.observable, control) if each.unchanged else each.documented,
        )
        for each in case.checks
    )
    return "mended" if met and actual.threw == expects_exception(case.calls[ACTUAL].expect) else "different"
