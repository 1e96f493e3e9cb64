"""Tries a case again: its script on the affected version, and on the newest release."""

from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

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
from conform.results.model import ProbeRecord
from conform.targets import Installed, Target, install, parse_target
from conform.values import TAG, Json, same

Outcome: TypeAlias = Literal["reproduced", "mended", "different", "broken"]


class Rehearsal(Struct, frozen=True):
    script: Script
    execution: Execution
    outcome: Outcome


class Stage:
    """Installs targets and runs scripts with the settings of the run that made the results."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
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
        suite = case.suite
        probe = suite.probes.get(case.probe, ProbeRecord())
        settings = Settings(suite.timeout, suite.network, suite.env, suite.confined)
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

    def _install(self, case: Case, target: Target) -> Installed:
        key, suite = (case.suite.name, target), case.suite
        if key not in self._installs:
            try:
                self._installs[key] = install(
                    target,
                    suite.beside,
                    base=Path(suite.file).parent,
                    build=suite.build,
                    progress=self._progress,
                )
            except ConformError as error:
                self._installs[key] = error
        if isinstance(found := self._installs[key], ConformError):
            raise found
        return found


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
