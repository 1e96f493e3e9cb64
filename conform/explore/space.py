"""What one probe is searched over: its options, their values and its inputs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

import msgspec
from msgspec import UNSET, Struct

from conform.claims.format import BuiltinProbe
from conform.claims.model import Claim, Suite
from conform.code.signatures import Parameter, Signature, signature_taking, signatures
from conform.explore.steering import Steering, steering_of
from conform.explore.subjects import Subject
from conform.observations import Call
from conform.options import value_of, with_value
from conform.targets import Installed
from conform.values import Json, Options, show

canonical = msgspec.json.Encoder(order="deterministic").encode

# A guess only fills a gap, and a placeholder only asks whether the name is refused.
Origin: TypeAlias = Literal["given", "documented", "typed", "guess", "placeholder"]
_MOST_VALUES = 8


class Setting(Struct, frozen=True, eq=False):
    """An option with one value."""

    subject: Subject
    value: Json
    origin: Origin

    @property
    def name(self) -> str:
        return self.subject.name

    def __str__(self) -> str:
        return f"`{self.name}: {show(self.value, 60)}`"


Combination: TypeAlias = tuple[Setting, ...]


class Space(Struct, frozen=True, eq=False):
    probe: str
    base: Options
    settings: dict[Subject, list[Setting]]  # those that are combined
    values: dict[Subject, list[Setting]]  # all that are known, of every option that this probe may take
    inputs: list[Json]  # the smallest first
    favoured: frozenset[int]  # the inputs of arms, which a sample keeps
    arms: list[Call]
    signature: Signature | None
    budget: int | None

    def options(self, combination: Iterable[Setting]) -> Options:
        options = self.base
        for setting in combination:
            options = with_value(options, setting.name, setting.value)
        return options

    def call(self, combination: Iterable[Setting], input: int) -> Call:
        return Call.of(self.probe, self.options(combination), self.inputs[input])

    def parameter(self, name: str) -> Parameter | None:
        return self.signature.parameter(name) if self.signature else None


def spaces_of(
    suite: Suite, claims: Sequence[Claim], subjects: list[Subject], target: Installed
) -> list[Space]:
    arms: dict[str, dict[Call, None]] = defaultdict(dict)
    for claim in claims:
        for arm in claim.arms:
            arms[arm.call.probe].update(dict.fromkeys(arm.calls))
    passed = {probe: [call.unpack() for call in calls] for probe, calls in arms.items()}
    used = [probe for probe in suite.probes if any(probe in subject.probes for subject in subjects)]
    listed = [probe for probe in suite.probes if probe not in used and steering_of(suite, probe).own]
    builder = _Builder(suite, subjects, passed, target)
    return [builder.space(probe, list(arms[probe])) for probe in used + listed]


class _Builder:
    def __init__(
        self,
        suite: Suite,
        subjects: list[Subject],
        passed: dict[str, list[tuple[Options, Json]]],
        target: Installed,
    ) -> None:
        self._suite = suite
        self._subjects = subjects
        self._passed = passed
        self._target = target
        self._claimed = {claim.spec.option for claim in suite.claims}
        self._unclaimed: dict[str, Subject] = {}

    def space(self, probe: str, arms: list[Call]) -> Space:
        steering, passed = steering_of(self._suite, probe), self._passed.get(probe, [])
        own = [subject for subject in self._subjects if probe in subject.probes]
        owners = {subject.owner for subject in own or self._subjects}
        base = _common(passed) | steering.base
        keys = dict.fromkeys(key for options, _ in passed for key in options if key not in base)
        guests = [each for each in self._subjects if each.name in keys or None in (each.owner, *owners)]
        kin = {s.name: s for s in (*guests, *(s for s in self._subjects if s.owner in owners), *own)}
        for name in (*keys, *steering.values):
            if not any(f"{claimed}.".startswith(f"{name}.") for claimed in self._claimed):
                kin[name] = self._unclaimed.setdefault(name, Subject(name, None))
        signature = self._signature(probe, own)
        values = {
            subject: self._settings(subject, probe, steering, signature)
            for name, subject in kin.items()
            if name not in steering.base or name in steering.values
        }
        if signature:
            # Docs list a positional parameter too, but only a probe file can make an option of it.
            positional = {each.name for each in signature.parameters} - {
                each.name for each in signature.parameters if each.keyword
            }
            values = {
                subject: its
                for subject, its in values.items()
                if subject.name not in positional or any(each.origin == "given" for each in its)
            }
        if steering.listed_only:
            settings = {
                subject: _distinct(
                    Setting(subject, value, "given") for value in steering.values[subject.name]
                )
                for subject in values
                if subject.name in steering.values
            }
        else:
            settings = {
                subject: its
                for subject, its in values.items()
                if subject in own or not subject.sentences or subject.name in (*keys, *steering.own)
            }
        inputs, favoured = self._inputs(probe, steering, [input for _, input in passed])
        return Space(probe, base, settings, values, inputs, favoured, arms, signature, steering.budget)

    def _inputs(
        self, probe: str, steering: Steering, of_arms: list[Json]
    ) -> tuple[list[Json], frozenset[int]]:
        of_arms = [] if steering.listed_only and steering.inputs else of_arms
        inputs = {canonical(input): input for input in (*of_arms, *steering.inputs)}
        builtin = self._suite.probes[probe]
        if not inputs and not (isinstance(builtin, BuiltinProbe) and _takes_input(builtin)):
            inputs[b"null"] = None
        order, favoured = sorted(inputs, key=len), set(map(canonical, of_arms))
        return [inputs[key] for key in order], frozenset(i for i, key in enumerate(order) if key in favoured)

    def _signature(self, probe: str, own: list[Subject]) -> Signature | None:
        """The owner's, if it takes some of the documented options."""
        names, builtin = {subject.name.partition(".")[0] for subject in own}, self._suite.probes[probe]
        owners = [f"{builtin.module}.{builtin.export}"] if isinstance(builtin, BuiltinProbe) else []
        owners = [owner if not owner.endswith(".default") else "default" for owner in owners]

        def shared(signature: Signature) -> int:
            return len({each.name for each in signature.parameters if each.keyword} & names)

        for owner in (*owners, *dict.fromkeys(subject.owner for subject in own if subject.owner)):
            if (best := max(signatures(self._target, owner), key=shared, default=None)) and shared(best):
                return best
        return signature_taking(self._target, names) if len(names) > 1 and not owners else None

    def _settings(
        self, subject: Subject, probe: str, steering: Steering, signature: Signature | None
    ) -> list[Setting]:
        parameter = signature.parameter(subject.name) if signature else None
        of_arms = (
            Setting(subject, value_of(options, subject.name), "given")
            for its in (probe, *subject.probes)
            for options, _ in self._passed.get(its, ())
        )
        known = [
            *(Setting(subject, value, "documented") for value in (subject.default, *subject.allowed)),
            *(Setting(subject, value, "given") for value in steering.values.get(subject.name, ())),
            *_distinct(of_arms)[:_MOST_VALUES],
        ]
        return completed(subject, known, parameter)


def completed(subject: Subject, known: list[Setting], parameter: Parameter | None) -> list[Setting]:
    """The known settings, with what the types add and, where that leaves too few, guesses."""
    kind = f"{subject.type} {parameter.type if parameter else ''}".lower()
    typed = [*parameter.values[:_MOST_VALUES]] if parameter else []
    if parameter and parameter.default is not None:
        typed.append(parameter.default)
    if re.search(r"\bbool", kind) or any(isinstance(v, bool) for v in (*typed, *(s.value for s in known))):
        typed += [True, False]
    settings = _distinct([*known, *(Setting(subject, value, "typed") for value in typed)])
    if sum(each.value is not None for each in settings) < 2 and all(s.origin != "given" for s in settings):
        guesses = _guesses([each.value for each in settings], kind)
        settings = _distinct([*settings, *(Setting(subject, value, "guess") for value in guesses)])
    return settings or [Setting(subject, True, "placeholder")]


def _guesses(values: list[Json], kind: str) -> Iterator[Json]:
    numbers = [value for value in values if isinstance(value, int | float)]
    if numbers or re.match(r"\W*(?:optional\W+)?(?:number|int|float)\w*\b(?!\[)", kind):
        yield from (1, 3, *(2 * number for number in numbers))
    elif any(isinstance(v, str) for v in values) or re.match(r"\W*(?:optional\W+)?str(?:ing)?\b(?!\[)", kind):
        yield "x"


def _distinct(settings: Iterable[Setting]) -> list[Setting]:
    first: dict[bytes, Setting] = {}
    for setting in settings:
        if setting.value is not UNSET:
            first.setdefault(canonical(setting.value), setting)
    return list(first.values())


def _common(passed: list[tuple[Options, Json]]) -> Options:
    """What every arm and control passes is needed, as a seed or a required size is."""
    first = passed[0][0] if passed else {}
    return {
        key: value
        for key, value in first.items()
        if all(
            key in options and (options[key] == value or not isinstance(value, dict)) for options, _ in passed
        )
    }


def _takes_input(probe: BuiltinProbe) -> bool:
    return probe.args is UNSET or any(slot in ("$input", "$inputs") for slot in probe.args)
