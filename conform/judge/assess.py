"""What one arm's observations show, before liveness and confirmation."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from conform.claims.model import Arm
from conform.observables import (
    UNREADABLE,
    expects_exception,
    impossible,
    read,
    reads_exception,
    slip,
    unfound,
)
from conform.observations import Call, Observation, blocked_message
from conform.options import alike_but_for
from conform.values import TAG, Json, same, show


class Assessment(Struct, frozen=True, gc=False):
    arm: Arm
    error: str | None = None
    doubt: str | None = None  # why the arm can neither pass nor fail
    missed: tuple[str, ...] = ()
    threw: bool = False  # unexpectedly
    distinguishes: bool = False  # it would have missed, had the option been ignored

    @property
    def met(self) -> bool:
        return not (self.error or self.doubt or self.missed)


def assess(arm: Arm, option: str, seen: Mapping[Call, Observation]) -> Assessment:
    observed, control = seen[arm.call], seen[arm.control]
    threw = observed.threw and not _anticipates(arm, control)
    if error := _error(arm, option, observed, control, threw):
        return Assessment(arm, error=error)
    if arm.checks_default and (error := _error_with_default(arm, seen)):
        return Assessment(arm, error=error)
    if threw:
        missed = (*arm.expect, *arm.unchanged)
    else:
        missed = misses(arm.expect, observed)
        if arm.unchanged:
            missed += tuple(each for each in arm.unchanged if differs(each, observed, control))
    if missed and (blocked := observed.blocked or control.blocked):
        return Assessment(arm, error=blocked_message(blocked))
    if doubt := _doubt(arm, missed, observed, control) or _accident(arm, option, missed, observed, control):
        return Assessment(arm, doubt=doubt)
    if missed:
        return Assessment(arm, missed=missed, threw=threw)
    return Assessment(arm, distinguishes=arm.alone and _distinguishes(arm, seen))


def misses(expect: dict[str, Json], observation: Observation) -> tuple[str, ...]:
    return tuple([each for each, value in expect.items() if not same(read(each, observation), value)])


def differs(observable: str, one: Observation, other: Observation) -> bool:
    return one is not other and not same(read(observable, one), read(observable, other))


def _anticipates(arm: Arm, control: Observation) -> bool:
    """Whether an exception is among the things that the arm looks for."""
    return expects_exception(arm.expect) or (not arm.expect and control.threw)


def _error(arm: Arm, option: str, observed: Observation, control: Observation, threw: bool) -> str | None:
    if observed.error:
        return observed.error
    if control.error:
        return f"in the control, {control.error}"
    if control.threw and not (arm.checks_default or expects_exception(arm.control_expect)):
        thrown = control.unclear or control.exception
        return f"the control threw {thrown}\nGive it options that work, or an `expect` for the exception."
    if observed.unclear and (threw or misses(arm.expect, observed) or arm.checks_default):
        return f"the arm threw {observed.unclear}"
    refused = observed.refused or (_refused_deeper(arm, option, observed) if threw else None)
    if refused not in (None, option):
        return f"the call refused `{refused}`, which is not the claim's option. Check its spelling."
    return None


def _refused_deeper(arm: Arm, option: str, observed: Observation) -> str | None:
    """Another option that no call is seen to accept, refused behind a wrapper or by the library's check."""
    accepted = {*arm.control.unpack()[0], option, option.partition(".")[0]}
    return next(
        (name for name in arm.call.unpack()[0] if name not in accepted and observed.refuses(name)), None
    )


def _error_with_default(arm: Arm, seen: Mapping[Call, Observation]) -> str | None:
    """The library's exception is a result like any other here, as long as one of the calls works."""
    observations = [seen[call] for call in arm.calls]
    for each in observations:
        if each.error or each.unclear:
            return f"in the check of the default, {each.error or f'a call threw {each.unclear}'}"
    if all(each.threw for each in observations) and not arm.may_throw:
        return f"every call in the check of the default threw {observations[0].exception}"
    return None


def _doubt(arm: Arm, missed: tuple[str, ...], observed: Observation, control: Observation) -> str | None:
    for observable in (*arm.expect, *arm.unchanged, *arm.control_expect):
        if mistyped := slip(observable):
            return f"the observable `{observable}` is mistyped. {mistyped}"
    for observable in missed:
        if observable in arm.expect and (why := impossible(observable, arm.expect[observable])):
            return f"no library could meet the `expect` on `{observable}`. {why}"
    for observable in misses(arm.control_expect, control) if arm.control_expect else ():
        return (
            f"the control missed its own `expect`: `{observable}` is {show(read(observable, control), 80)}, "
            f"not {show(arm.control_expect[observable], 80)}. Check the probe and the control."
        )
    for observable in () if arm.checks_default else arm.unchanged:
        blank = all(read(observable, each) in (None, UNREADABLE) for each in (observed, control))
        if blank and not reads_exception(observable):
            return f"`{observable}` reads nothing on the arm or its control. Check its path."
        if why := why_unfound(observable, observed, control):
            return why
    # Such an object differs from any plain data, and may equal another though its private state differs.
    for observable in (*missed, *(() if arm.checks_default else arm.unchanged)):
        if (observable in arm.expect) == (observable in missed) and not any(
            _opaque(arm.expect.get(observable))
        ):
            for tag in _opaque(read(observable, observed)):
                return (
                    f"`{observable}` holds a value that JSON lacks ({tag}). Return plain data from the probe."
                )
    return None


def _accident(
    arm: Arm, option: str, missed: tuple[str, ...], observed: Observation, control: Observation
) -> str | None:
    """Why the option's mere name may be what makes the arm miss, or hold."""
    if arm.checks_default:
        if missed and all(
            alike_but_for(option, read(each, observed), read(each, control)) for each in missed
        ):
            return (
                f"the results differ only in holding `{option}`, as the options themselves would. "
                "Name in `expect` or `unchanged` what the default is to decide."
            )
    elif (
        not missed and observed.threw and observed.refuses(option) and not _expects_the_message(arm, observed)
    ):
        return (
            f"the call refused `{option}` by name, which meets the `expect` by accident. "
            "Expect `throws.message` too, so that it tells the promised exception from this one."
        )
    return None


def why_unfound(observable: str, observed: Observation, control: Observation) -> str | None:
    key = unfound(observable, observed, control, among_items=True)
    return key and f"`{observable}` looks for `{key}`, which no item of the arm or its control has. Check it."


def _expects_the_message(arm: Arm, observed: Observation) -> bool:
    return bool(misses(arm.expect, Observation({"throws": observed.data["throws"] | {"message": ""}})))


def _opaque(value: Json) -> Iterator[str]:
    """Tags of objects that the probe should have turned into data; a miss on one is not the library's."""
    if isinstance(value, dict):
        if str(tag := value.get(TAG)).startswith("instance "):
            yield str(tag)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _opaque(item)


def _distinguishes(arm: Arm, seen: Mapping[Call, Observation]) -> bool:
    observed, control = seen[arm.call], seen[arm.control]
    if not arm.checks_default:
        return any(
            read(each, control) is not UNREADABLE and not why_unfound(each, observed, control)
            for each in misses(arm.expect, control)
        )
    # A value that is merely refused shows nothing about this input.
    contrast = seen[arm.contrast] if arm.contrast else control
    if not contrast.sound or (contrast.threw and not arm.may_throw):
        return False
    return any(
        differs(each, contrast, control) and read(each, control) is not UNREADABLE for each in arm.unchanged
    )
