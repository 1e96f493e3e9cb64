"""A subject in confined workers: which of its scenes and values are usable, and what each option moves."""

import re
import time
from collections.abc import Mapping
from pathlib import Path

from msgspec import UNSET

from conform.audit.model import Scene, Subject
from conform.audit.probes import probe_for
from conform.audit.terms import Name
from conform.audit.values import INVENTED_TEXT, among, distinct, documented_values, invented_values
from conform.claims.format import BuiltinProbe
from conform.files import write_atomically
from conform.harness.setup import Settings
from conform.judge.evidence import Evidence
from conform.observations import Call, Observation
from conform.options import without
from conform.results.model import Sighting
from conform.run.column import Workshop
from conform.run.observer import Observer
from conform.run.record import seen
from conform.targets.model import Installed
from conform.values import Json, Options, same, show

TIMEOUT = 3
_MOST_SCENES = 120
_MOST_INPUTS = 40
_LARGEST_RESULT = 50_000
_SLOW_SECONDS = 0.5  # for two calls, where a search makes thousands
_TIMINGS = 3
_IMPORT_ONLY = re.compile(
    r'^the probe did not load.*(?:require\(\) (?:cannot be used|of ES)|"exports")', re.S
)
_MADE_UP = "noSuchOption"
_SLOW = "it is too slow to search"


def returned(observation: Observation) -> bool:
    return observation.sound and not observation.threw


def why_not(observation: Observation) -> str:
    thrown = f"it threw {observation.exception}" if observation.threw else None
    blocked = "it tried to connect, and workers are offline" if observation.blocked else None
    why = blocked or observation.error or thrown or "its result is too large"
    return why.partition("\n")[0].partition(" (the claim file")[0][:200].rstrip(".")


class Trial:
    def __init__(
        self, subject: Subject, package: Installed, homes: Mapping[Name, Name], shop: Workshop, stem: Path
    ) -> None:
        """`stem` is where a probe file goes, without its suffix."""
        self.subject = subject
        self.package = package
        self._open(homes, shop, stem, ".cjs" if package.registry == "npm" else ".py")
        if (
            isinstance(self.probe, Path)
            and package.registry == "npm"
            and _IMPORT_ONLY.search(self.see({}, self.scenes[0][1]).error or "")
        ):
            self._open(homes, shop, stem, ".mjs")
        self.inputs: list[Json] = []  # on which a call with no options returns, and the same each time
        self.values: dict[str, list[Json]] = {}  # by option
        self.moves: dict[str, Call] = {}  # by option: a call that differs from the one without it
        self.acting: set[str] = set()  # those, and the options that act beside an example's others
        self.takes_any_key = False  # even a made-up option moves the result, which holds or digests them
        self.timings: list[float] = []  # seconds for a call, in each batch
        self.unreached: str | None = None

    def _open(self, homes: Mapping[Name, Name], shop: Workshop, stem: Path, suffix: str) -> None:
        scenes = self.subject.scenes[:_MOST_SCENES]
        probe = probe_for(self.subject, scenes, suffix, homes)
        self.probe: Path | BuiltinProbe
        if isinstance(probe.settings, str):
            self.probe = stem.with_name(stem.name + suffix)
            write_atomically(self.probe, probe.settings)
        else:
            self.probe = probe.settings
        probes, settings = {self.subject.name: self.probe}, Settings(TIMEOUT, confined=True)
        self.observer: Observer = Observer(shop.pool, self.package, probes, settings, shop.progress)
        self.scenes: list[tuple[Scene, Json]] = list(zip(scenes, probe.inputs, strict=True))

    def screen(self) -> None:
        # Inputs that were written for an option come first.
        ranked = sorted(self.scenes, key=lambda pair: not pair[0].options)
        faults = 0
        for input in distinct(input for _, input in ranked):
            if len(self.inputs) < _MOST_INPUTS and faults < 2:
                if why := self._why_unusable(input):
                    faults += why == _SLOW or self.see({}, input).data is None
                    self.unreached = self.unreached or why
                else:
                    self.inputs.append(input)
        if not self.inputs:
            return
        self.unreached = None
        choosy = [input for input in self.inputs if not self._is_moved({_MADE_UP: True}, {}, input)]
        self.inputs, self.takes_any_key = choosy or self.inputs, not choosy
        for name in self.subject.options:
            self._try_values(name)
        self.acting.update(self.moves)
        for scene, input in self.usable:
            for name in scene.options.keys() - self.acting:
                if self._is_moved(scene.options, without(scene.options, name), input):
                    self.acting.add(name)

    @property
    def usable(self) -> list[tuple[Scene, Json]]:
        """The scenes whose inputs passed the screening."""
        return [(scene, input) for scene, input in self.scenes if input in self.inputs]

    def _is_moved(self, options: Options, control: Options, input: Json) -> bool:
        observation = self.see(options, input)
        return returned(observation) and not observation.agrees(self.see(control, input))

    def call(self, options: Options, input: Json) -> Call:
        return Call.of(self.subject.name, options, input)

    def see(self, options: Options, input: Json) -> Observation:
        return self.observed(self.call(options, input))

    def observed(self, call: Call) -> Observation:
        return self.observer.observe([call])[0]

    def confirms(self, one: Call, other: Call) -> bool:
        """Whether both calls repeat, and give in fresh processes what they gave in a warm one."""
        evidence = Evidence()
        self.observer.pursue([evidence.observe([one, other])])
        return self.observer.pursue([evidence.establish(one, other)])[0] and not evidence.leaky

    def witness(self, *calls: Call) -> tuple[Sighting, ...]:
        return tuple(
            Sighting(self.package.label, call.probe, seen(call, self.observed(call))) for call in calls
        )

    def refuses(self, name: str) -> tuple[Call, Call] | None:
        """A confirmed call that Python refuses for this keyword, and the same call without it.

        Where examples pass it, it is their calls that count: another option may decide who gets `**kwargs`.
        """
        option = self.subject.options.get(name)
        tries = [(s.options, input) for s, input in self.usable if s.whole and name in s.options]
        uses = option.uses if option else []
        # A method may be a subclass's, by the arguments that made its instance.
        is_fixed = self.subject.is_closed and all(isinstance(use.call.callee, Name) for use in uses)
        if not uses or (is_fixed and not tries):
            tries = [({name: None}, input) for input in self.inputs[:1]]
        refusal = f"unexpected keyword argument '{name}'"
        for options, input in tries:
            pair = self.call(options, input), self.call({}, input)
            thrown = self.observed(pair[0])
            if thrown.threw and not thrown.error and refusal in thrown.data["throws"]["message"]:
                return pair if self.confirms(*pair) else None
        return None

    def without_effect(self, name: str) -> tuple[Call, Call] | None:
        """If no value changes any result: a confirmed call with the option, and the same without."""
        option = self.subject.options.get(name)
        default = option.parameter.default if option and option.parameter else UNSET
        values = [each for each in self.values.get(name, ()) if default is UNSET or not same(each, default)]
        own = [input for scene, input in self.usable if name in scene.options]
        pairs = [
            (self.call({name: value}, input), self.call({}, input))
            for input in [*own, *self.inputs]
            for value in sorted(values or [True], key=lambda value: not value)
        ]
        seen = [tuple(map(self.observed, pair)) for pair in pairs]
        unmoved = pairs and all(returned(one) and one.agrees(other) for one, other in seen)
        return pairs[0] if unmoved and name not in self.acting and self.confirms(*pairs[0]) else None

    def _why_unusable(self, input: Json) -> str | None:
        plain = self.call({}, input)
        observation = self.observed(plain)
        if not returned(observation) or len(show(observation.data)) > _LARGEST_RESULT:
            return why_not(observation)
        evidence = Evidence()
        evidence.seen[plain] = observation
        # Only the best of several tries tells a slow call from a busy machine.
        for _ in range(_TIMINGS):
            began = time.monotonic()
            if not self.observer.pursue([evidence.steady(plain, plain)])[0]:
                return "its results do not repeat"
            if time.monotonic() - began < _SLOW_SECONDS:
                return None
        return _SLOW

    def _try_values(self, name: str) -> None:
        option, registry = self.subject.options[name], self.package.registry
        offered = documented_values(option, registry)
        for value in distinct([*offered, *invented_values(option, registry)]):
            # A value that hangs the call would do so on every input.
            if self.see({name: value}, self.inputs[0]).data is None:
                continue
            calls = [self.call({name: value}, input) for input in self.inputs]
            began = time.monotonic()
            observations = self.observer.observe(calls)
            if len(calls) > 1:  # the first was made above
                self.timings.append((time.monotonic() - began) / (len(calls) - 1))
            if any(each.data is None or each.blocked for each in observations):
                continue
            # Made-up text shows that an option acts, but what it does to others means nothing.
            if among(value, offered) or (value != INVENTED_TEXT and all(map(returned, observations))):
                self.values.setdefault(name, []).append(value)
            for call, input in zip(calls, self.inputs, strict=True):
                if name not in self.moves and self._is_moved({name: value}, {}, input):
                    self.moves[name] = call
