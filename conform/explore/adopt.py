"""A finding, written into its claim file: as an arm, or as acknowledged."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from conform.claims.edit import ClaimFile
from conform.claims.format import ArmSpec, BuiltinProbe, ClaimSpec, ControlSpec
from conform.claims.model import Suite
from conform.claims.search import AcknowledgedSpec
from conform.errors import ConformError
from conform.explore.findings import Identity
from conform.explore.steering import name_of
from conform.options import value_of
from conform.results.model import Finding, Seen
from conform.values import Json, show


def chosen(findings: Sequence[Finding], wanted: str) -> Finding:
    """The finding with this id, or the only one whose id starts so."""
    by_id = {finding.id: finding for finding in reversed(findings)}
    matches = [wanted] if wanted in by_id else sorted(each for each in by_id if each.startswith(wanted))
    if len(matches) == 1:
        return by_id[matches[0]]
    if matches:
        raise ConformError(f"`{wanted}` starts several ids", f"Choose from: {', '.join(matches)}.")
    remedy = f"Its findings are: {', '.join(sorted(by_id)) or 'none'}."
    remedy += " For one that took other files or settings, give that search's results.json with --from."
    raise ConformError(f"the suite has no finding `{wanted}`", remedy)


def acknowledge(file: ClaimFile, finding: Finding, why: str) -> None:
    if not why.strip():
        raise ConformError("an acknowledgement needs a reason", "Say why the finding needs no attention.")
    search = file.spec.search
    if not any(each.finding == finding.id for each in (search.acknowledged if search else ())):
        file.append(("search", "acknowledged"), AcknowledgedSpec(finding.id, why))


def add_arm(file: ClaimFile, suite: Suite, finding: Finding, expect: Json = UNSET) -> tuple[str, ArmSpec]:
    """Adds the witness to a claim, whose id is returned. `expect` is the value that the docs promise."""
    cause = Identity.parse(finding.id).cause
    if cause == "undocumented":
        remedy = "Have it documented and run `conform sync`, or use --acknowledge."
        raise ConformError("an undocumented option has no sentence for an arm to test", remedy)
    calls = [sighting.call for sighting in finding.witness]
    claim = _claim(suite, finding, cause, calls)
    arm = _arm(cause, calls)
    if expect is not UNSET:
        arm = replace(arm, expect={"value": expect}, unchanged=())
    elif cause == "divergence":
        gave = " and ".join(
            f"{each.target} gave {show(each.call.observation, 200)}" for each in finding.witness
        )
        raise ConformError(f"only the docs can say which is right: {gave}", "Give their value with --expect.")
    probe = finding.witness[0].probe
    if probe != name_of(suite, claim.probe or suite.spec.probe):
        found = suite.probes.get(probe)
        inline = isinstance(found, BuiltinProbe) and probe not in suite.spec.probes
        arm = replace(arm, probe=found if inline else probe)
    path = file.claim(claim.id)
    if cause == "default" and claim.default is UNSET:
        file.set((*path, "default"), value_of(calls[1].options, claim.option), after="says")
    if arm not in (claim.arms or ()):
        file.append((*path, "arms"), arm)
    return claim.id, arm


def _claim(suite: Suite, finding: Finding, cause: str, calls: list[Seen]) -> ClaimSpec:
    """That of the option which is accused: the one that is undone, or else the first."""
    quoted = {(sentence.option, sentence.says) for sentence in finding.sentences}
    for option in finding.options[cause == "cancels" :]:
        if any(value_of(call.options, option) is not UNSET for call in calls):
            claims = [each.spec for each in suite.claims if (option, each.spec.says) in quoted]
            claims = [each for each in claims if each.option == option]
            if cause == "default":
                claims.sort(key=lambda each: (each.default is UNSET, "default" not in each.says.lower()))
            if claims:
                return claims[0]
    remedy = "Write the claim or the arm yourself, or use --acknowledge."
    raise ConformError(f"the witness of `{finding.id}` passes no option that has a claim", remedy)


def _arm(cause: str, calls: list[Seen]) -> ArmSpec:
    """Witnesses of pairs are: both options, the other alone, the one that does it alone, neither."""
    name = f"found by search: {cause}"

    def arm(call: Seen, control: Seen) -> ArmSpec:
        return ArmSpec(name, options=call.options, input=call.input, control=ControlSpec(control.options))

    def must_act(call: Seen, control: Seen) -> ArmSpec:
        literal = show(control.observation["value"]).replace("`", "\\`")
        return replace(arm(call, control), expect={f"value == `{literal}`": False})

    if cause in ("default", "divergence"):
        return ArmSpec(name, options=calls[0].options, input=calls[0].input)
    if cause in ("rejected", "clash"):
        return replace(arm(calls[0], calls[1]), expect={"throws": None})
    if cause in ("scope", "modifies"):
        return replace(arm(calls[0], calls[1]), unchanged=("value",))
    one, other = {"inert": (0, 1), "cancels": (0, 2), "beside": (2, 3)}[cause]
    return must_act(calls[one], calls[other])
