"""The kind of a failure, derived from the evidence."""

from collections.abc import Sequence

from msgspec import UNSET

from conform.claims.model import Arm
from conform.judge.assess import Assessment, misses
from conform.judge.evidence import Evidence
from conform.judge.requests import Inquiry
from conform.observations import Call
from conform.options import value_of, without
from conform.results.model import Kind
from conform.values import Options, same

_MOST_CONFIRMED = 8


def overreaches(assessment: Assessment) -> bool:
    """The arm met its `expect`, and moved something that it had to leave unchanged."""
    return not assessment.threw and not any(each in assessment.arm.expect for each in assessment.missed)


def kind_of(
    option: str, deciding: Assessment, arms: Sequence[Assessment], evidence: Evidence
) -> Inquiry[Kind]:
    missed = [each for each in arms if each.missed and not each.arm.checks_default]
    if deciding.arm.checks_default or _is_about_the_default(option, deciding, missed, evidence):
        return "default"
    wrong = [each.arm for each in missed if not overreaches(each)]
    if not wrong:
        return "scope"
    true_beside = [without(options, option) for options in _where_it_holds(option, arms, evidence)]
    if all(_has_another_option(option, arm, true_beside) for arm in wrong):
        return "interaction"

    baselines = {each.arm: _baseline(option, each.arm) for each in arms}
    new = [call for call in dict.fromkeys(baselines.values()) if call not in evidence.seen]
    yield from evidence.observe(new)
    yield from evidence.confirm(new[:_MOST_CONFIRMED], most=2)
    if deciding.threw and (deciding.arm.alone or not evidence.seen[baselines[deciding.arm]].threw):
        return "rejected"
    if all(_changes_nothing(arm, baseline, evidence) for arm, baseline in baselines.items()):
        return "inert"
    return "contradicted"


def _passes(option: str, call: Call) -> bool:
    return value_of(call.unpack()[0], option) is not UNSET


def _is_about_the_default(
    option: str, deciding: Assessment, missed: list[Assessment], evidence: Evidence
) -> bool:
    """An arm that leaves the option out states its default."""
    arm = deciding.arm
    if _passes(option, arm.call):
        return False
    spelled_out = arm.alone and not misses(arm.expect, evidence.seen[arm.control])
    return spelled_out or not any(_passes(option, each.arm.call) for each in missed)


def _where_it_holds(option: str, arms: Sequence[Assessment], evidence: Evidence) -> list[Options]:
    """The options of the calls that show the sentence to be true; a control can be one."""
    calls = [each.arm.call for each in arms if each.distinguishes and not each.arm.checks_default]
    for each in arms:
        arm = each.arm
        if each.missed and arm.same_input and not arm.alone:
            expect = arm.control_expect or arm.expect
            ours, theirs = (value_of(call.unpack()[0], option) for call in (arm.call, arm.control))
            if same(ours, theirs) and not misses(expect, evidence.seen[arm.control]):
                calls.append(arm.control)
    found = {Call.of("", call.unpack()[0], None) for call in calls if _passes(option, call)}
    return [call.unpack()[0] for call in found]


def _has_another_option(option: str, arm: Arm, true_beside: list[Options]) -> bool:
    """Whether the arm passes something that no call in which the sentence holds passes."""
    others = without(arm.call.unpack()[0], option)
    return bool(true_beside) and not any(
        all(key in held and same(value, held[key]) for key, value in others.items()) for held in true_beside
    )


def _baseline(option: str, arm: Arm) -> Call:
    options, input = arm.call.unpack()
    return Call.of(arm.call.probe, without(options, option), input)


def _changes_nothing(arm: Arm, baseline: Call, evidence: Evidence) -> bool:
    compared = list(arm.calls[1:]) if arm.alone else []
    # A probe may need the option to be there, and its own exception then says nothing.
    if not (compared and evidence.seen[baseline].error):
        compared.append(baseline)
    return all(evidence.seen[arm.call].agrees(evidence.seen[call]) for call in compared)
