"""A trial's claims. Only a check that can be decided gets an arm; the rest are left for a person."""

import json
from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from conform.audit.checks.defaults import checkable_default
from conform.audit.checks.shown import is_kept, promises
from conform.audit.findings import sentence_of
from conform.audit.model import Option
from conform.audit.trial import Trial, returned
from conform.claims.format import ArmSpec, ClaimSpec
from conform.options import without
from conform.results.model import Finding
from conform.values import Json, same

_MOST_ARMS = 4


def claims_of(trial: Trial, findings: Sequence[Finding]) -> Iterator[ClaimSpec]:
    for name, option in trial.subject.options.items():
        if not (entry := option.entry) or not entry.sentences:
            continue
        claim = ClaimSpec(
            f"{trial.subject.name}.{name}",
            name,
            sentence_of(entry).says,
            entry.owner,
            entry.file,
            entry.line,
            entry.anchor,
            probe=trial.subject.name,
        )
        yield replace(claim, arms=tuple(_examples(trial, name))[:_MOST_ARMS] or None)
        default = checkable_default(option, trial.subject, trial.package.registry)
        stated = sentence_of(entry, about_default=True)
        about = [each for each in findings if each.kind == "default" and stated in each.sentences]
        if default is not UNSET and (arm := _default_arm(trial, option, default, about)):
            yield replace(claim, id=f"{claim.id}.default", says=stated.says, default=default, arms=(arm,))


def _examples(trial: Trial, name: str) -> Iterator[ArmSpec]:
    """Those that hold, and would not without the option. One that does not hold is a lead."""
    told = set()  # a README and the types often have the same example
    for scene, input in promises(trial):
        call = json.dumps([scene.options, input], sort_keys=True)
        if name in scene.options and call not in told and is_kept(trial, scene, input):
            told.add(call)
            control = trial.see(without(scene.options, name), input)
            if returned(control) and not same(control.data["value"], scene.use.shown):
                title = f"the example on line {scene.use.line}"
                yield ArmSpec(title, options=scene.options, input=input, expect={"value": scene.use.shown})


def _default_arm(trial: Trial, option: Option, default: Json, about: Sequence[Finding]) -> ArmSpec | None:
    if about:
        proof = next((each for each in about if each.proven and each.witness), None)
        return (
            ArmSpec(options=proof.witness[-1].call.options, input=proof.witness[0].call.input)
            if proof
            else None
        )
    if option.name not in trial.moves:
        return None
    options, input = trial.moves[option.name].unpack()
    agree = all(trial.see({}, each).agrees(trial.see({option.name: default}, each)) for each in trial.inputs)
    return ArmSpec(options=options, input=input) if agree else None
