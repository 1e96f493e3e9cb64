"""The kind of a failure, derived from the evidence."""

from collections.abc import Iterable, Sequence

from msgspec import UNSET

from conform.claims.model import Arm
from conform.judge.assess import Assessment, differs, misses
from conform.judge.evidence import Evidence
from conform.judge.requests import Inquiry
from conform.observations import Call
from conform.options import value_of, with_value, without
from conform.results.model import Kind
from conform.values import Options, same

_MOST_CONFIRMED = 8


def overreaches(assessment: Assessment) -> bool:
    """The arm met its `expect`, and moved something that it had to leave unchanged."""
    return not assessment.threw and not any(each in assessment.arm.expect for each in assessment.missed)


def kind_of(
    option: str, deciding: Assessment, arms: Sequence[Assessment], evidence: Evidence
) -> Inquiry[Kind]:
    arm, seen = deciding.arm, evidence.seen
    if arm.checks_default:
        refused = all(seen[call].threw for call in arm.calls[1:]) and not seen[arm.call].threw
        return "rejected" if refused else "default"
    # An arm that leaves the option out states its default, and its control may spell that out.
    leaves_it_out = not passes(option, arm.call)
    if leaves_it_out and arm.alone and not misses(arm.expect, seen[arm.control]):
        return "default"
    wrong = [each for each in arms if each.missed and not each.arm.checks_default and not overreaches(each)]
    if not wrong:
        return "scope"
    if (yield from _is_interaction(option, wrong, _where_it_holds(option, arms, evidence), evidence)):
        return "interaction"

    baselines = {each.arm: baseline(option, each.arm) for each in arms}
    yield from _observe_surely(baselines.values(), evidence)
    without_it = seen[baselines[arm]]
    if deciding.threw and (not without_it.threw or (without_it.error and not seen[arm.control].threw)):
        return "rejected"
    if all(_changes_nothing(each, call, evidence) for each, call in baselines.items()):
        return "inert"
    return "contradicted" if any(passes(option, each.arm.call) for each in wrong) else "default"


def baseline(option: str, arm: Arm) -> Call:
    options, input = arm.call.unpack()
    return Call.of(arm.call.probe, without(options, option), input)


def control_passes_it_too(option: str, arm: Arm) -> bool:
    return same(*(value_of(call.unpack()[0], option) for call in (arm.call, arm.control)))


def passes(option: str, call: Call) -> bool:
    return value_of(call.unpack()[0], option) is not UNSET


def _observe_surely(calls: Iterable[Call], evidence: Evidence) -> Inquiry[None]:
    new = [call for call in dict.fromkeys(calls) if call not in evidence.seen]
    yield from evidence.observe(new)
    yield from evidence.confirm(new[:_MOST_CONFIRMED], most=2)


def _where_it_holds(option: str, arms: Sequence[Assessment], evidence: Evidence) -> list[Options]:
    """The options of the calls that show the sentence to be true; a control can be one."""
    calls = [each.arm.call for each in arms if each.distinguishes and not each.arm.checks_default]
    for each in arms:
        arm = each.arm
        if each.missed and arm.same_input and not arm.alone:
            expect = arm.control_expect or arm.expect
            if control_passes_it_too(option, arm) and not misses(expect, evidence.seen[arm.control]):
                calls.append(arm.control)
    found = dict.fromkeys(Call.of("", call.unpack()[0], None) for call in calls if passes(option, call))
    return [call.unpack()[0] for call in found]


def _is_interaction(
    option: str, wrong: list[Assessment], holding: list[Options], evidence: Evidence
) -> Inquiry[bool]:
    """Each missed arm passes something that no call in which the sentence holds does, and that matters."""
    companies = [without(options, option) for options in holding]
    if not companies:
        return False
    apart = {}
    for each in wrong:
        options, input = each.arm.call.unpack()
        others, value = without(options, option), value_of(options, option)
        if value is UNSET or any(
            same(others, {key: held.get(key, UNSET) for key in others}) for held in companies
        ):
            return False
        nearest = max(companies, key=lambda held: (len(held.keys() & others.keys()), -len(held)))
        apart[Call.of(each.arm.call.probe, with_value(nearest, option, value), input)] = each
    yield from _observe_surely(apart, evidence)
    values = [value_of(options, option) for options in holding]

    def true_apart(call: Call, each: Assessment) -> bool:
        alone, beside = evidence.seen[call], evidence.seen[each.arm.call]
        if not any(differs(observable, alone, beside) for observable in each.missed):
            return False
        # A value that no arm has shown to hold may simply be wrong, unless the company switches it off.
        shown = any(same(value_of(call.unpack()[0], option), value) for value in values)
        return shown or not misses(each.arm.expect, alone) or beside.agrees(evidence.seen[each.arm.control])

    return all(true_apart(call, each) for call, each in apart.items())


def _changes_nothing(arm: Arm, without_it: Call, evidence: Evidence) -> bool:
    compared = list(arm.calls[1:]) if arm.alone else []
    # A probe may need the option to be there, and its own exception then says nothing.
    if not (compared and evidence.seen[without_it].error):
        compared.append(without_it)
    return all(evidence.seen[arm.call].agrees(evidence.seen[call]) for call in compared)
