"""A judgement, written down as the results document holds it."""

from conform.judge.assess import Assessment
from conform.judge.verdict import Judgement
from conform.observables import read
from conform.observations import Call, Observation
from conform.results.model import ArmResult, Check, Seen, Workaround
from conform.values import Json, same


def seen(call: Call, observation: Observation, expect: dict[str, Json] | None = None) -> Seen:
    options, input = call.unpack()
    return Seen(options, input, observation.data, observation.error, expect or {})


def arm_results(judgement: Judgement) -> tuple[ArmResult, ...]:
    return tuple([_arm_result(assessment, judgement) for assessment in judgement.arms])


def _arm_result(assessment: Assessment, judgement: Judgement) -> ArmResult:
    arm, observations = assessment.arm, judgement.evidence.seen
    met, error = assessment.met, assessment.error
    measured = arm.workarounds if judgement.verdict == "fail" and assessment.missed else ()
    return ArmResult(
        arm.name,
        arm.call.probe,
        "met" if met else "error" if error else "doubtful" if assessment.doubt else "missed",
        seen(arm.call, observations[arm.call], arm.expect),
        seen(arm.control, observations[arm.control], arm.control_expect),
        _checks(assessment, observations) if not error and (not met or arm is judgement.deciding) else (),
        arm.call in judgement.evidence.confirmed and arm.control in judgement.evidence.confirmed,
        seen(arm.contrast, observations[arm.contrast]) if arm.contrast else None,
        tuple(
            Workaround(
                way.name, seen(way.call, observations[way.call], arm.expect), way.call in judgement.working
            )
            for way in measured
        ),
    )


def _checks(assessment: Assessment, observations: dict[Call, Observation]) -> tuple[Check, ...]:
    arm = assessment.arm
    checks = []
    for index, observable in enumerate((*arm.expect, *arm.unchanged)):
        observed, control = (read(observable, observations[call]) for call in (arm.call, arm.control))
        unchanged = index >= len(arm.expect)
        documented = control if unchanged else arm.expect[observable]
        met = same(documented, observed) and not assessment.threw
        checks.append(Check(observable, documented, observed, control, met, unchanged))
    return tuple(checks)
