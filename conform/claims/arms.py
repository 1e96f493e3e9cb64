"""Arms as written, to arms with their controls and the checks of a documented default."""

from collections.abc import Iterable

from msgspec import UNSET

from conform.claims.format import ArmSpec, ClaimSpec, ControlSpec
from conform.claims.mistake import KeyPath, Mistake
from conform.claims.model import Arm, Workaround
from conform.observables import WHOLE, expects_exception, syntax_error
from conform.observations import Call
from conform.options import value_of, with_value, without
from conform.values import Json, Options, same, show

_DEFAULT_CONTROL = ControlSpec()


def build_arms(claim: ClaimSpec, written: Iterable[tuple[KeyPath, ArmSpec, str]]) -> tuple[Arm, ...]:
    """`written` gives each arm with its place in the file and its probe's name."""
    arms: list[Arm] = []
    defaults: dict[object, Arm] = {}
    for number, (path, spec, probe) in enumerate(written, 1):
        _check_observables(spec, path)
        name = spec.name or f"arm {number}"
        if spec.expect or spec.unchanged:
            arms.append(_arm(claim.option, spec, probe, name, path))
        elif claim.default is UNSET:
            remedy = "Add `expect` with what the docs promise, `unchanged`, or a `default` on the claim."
            raise Mistake(path, "this arm expects nothing", remedy)
        if claim.default is not UNSET:
            arm = _default_arm(claim, spec, probe, name)
            defaults.setdefault((arm.calls, arm.unchanged), arm)
    return (*arms, *defaults.values())


def _check_observables(spec: ArmSpec, path: KeyPath) -> None:
    written: list[tuple[KeyPath, Iterable[str]]] = [(("expect",), spec.expect or ())]
    if spec.unchanged or spec.control:
        control = spec.control or _DEFAULT_CONTROL
        written += [(("unchanged",), spec.unchanged), (("control", "expect"), control.expect or ())]
    for key, observables in written:
        for observable in observables:
            if problem := syntax_error(observable):
                remedy = "An observable looks like value.items[0], length(value) or throws.name."
                raise Mistake((*path, *key, observable), f"`{observable}` is not JMESPath: {problem}", remedy)


def _arm(option: str, spec: ArmSpec, probe: str, name: str, path: KeyPath) -> Arm:
    control = spec.control or _DEFAULT_CONTROL
    rest = without(spec.options, option)
    options = rest if control.options is UNSET else control.options
    value, other = value_of(spec.options, option), value_of(options, option)
    if value is UNSET and other is UNSET:
        passed = ", ".join(f"`{name}`" for name in {**spec.options, **options}) or "no option"
        remedy = f"They pass {passed}. Spell it alike in `option` and in `options`."
        raise Mistake((*path, "options"), f"neither this arm nor its control passes `{option}`", remedy)
    same_input = control.input is UNSET or same(control.input, spec.input)
    alone = same_input and (options is rest or _same_but(option, rest, options))
    if alone and same(value, other):
        remedy = f"Give `{option}` another value there, or remove `control` to leave the option out."
        raise Mistake((*path, "control"), "this control is identical to its arm", remedy)
    return Arm(
        name,
        Call.of(probe, spec.options, spec.input),
        Call.of(probe, options, spec.input if control.input is UNSET else control.input),
        spec.expect or {},
        control.expect or {},
        spec.unchanged,
        same_input,
        alone,
        tuple(
            Workaround(way.name, Call.of(probe, way.options, spec.input if way.input is UNSET else way.input))
            for way in spec.workarounds
        ),
    )


def _same_but(option: str, rest: Options, other: Options) -> bool:
    """Filling the option in on both sides lets a nested option's parent be absent from one."""
    return same(with_value(rest, option, None), with_value(without(other, option), option, None))


def _default_arm(claim: ClaimSpec, spec: ArmSpec, probe: str, name: str) -> Arm:
    control = spec.control or _DEFAULT_CONTROL
    rest = without(spec.options, claim.option)
    values: list[Json] = [
        value_of(options, claim.option) for options in (spec.options, control.options or {})
    ]
    if isinstance(claim.default, bool):
        values.append(not claim.default)
    other = next((value for value in values if value is not UNSET and not same(value, claim.default)), UNSET)

    def passing(value: Json) -> Call:
        return Call.of(probe, with_value(rest, claim.option, value), spec.input)

    return Arm(
        f"{name}, without the option and with its default {show(claim.default, 40)}",
        Call.of(probe, rest, spec.input),
        passing(claim.default),
        expect={},
        control_expect={},
        # Where the user chose what to look at, the rest of the observation is none of our business.
        unchanged=(*(spec.expect or ()), *spec.unchanged) or (WHOLE,),
        same_input=True,
        alone=True,
        checks_default=True,
        contrast=None if other is UNSET else passing(other),
        may_throw=expects_exception(spec.expect or {}) or expects_exception(control.expect or {}),
    )
