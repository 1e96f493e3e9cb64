"""One set of arms for two language bindings: `arms_from`."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from conform.claims.format import ArmSpec, ClaimSpec, SuiteSpec
from conform.claims.mistake import Mistake
from conform.claims.model import Suite
from conform.values import Options


class Binding:
    """Lends a suite's arms to the claims of another that have the same ids."""

    def __init__(self, lender: Suite, borrower: SuiteSpec) -> None:
        self._lender = lender
        self._twins = _twins([claim.spec for claim in lender.claims], borrower.claims)
        pairs = [(twin, claim) for claim in borrower.claims if (twin := self.twin(claim))]
        self.renames = {twin.option: claim.option for twin, claim in pairs}
        # Two owners may have options of one name, which the borrower spells differently.
        self._exceptions: dict[str | None, dict[str, str]] = defaultdict(dict)
        for twin, claim in pairs:
            if self.renames[twin.option] != claim.option:
                self._exceptions[twin.owner][twin.option] = claim.option

    def twin(self, claim: ClaimSpec) -> ClaimSpec | None:
        return self._twins.get(claim.id)

    def arms(self, twin: ClaimSpec, claim: ClaimSpec) -> list[ArmSpec]:
        """The twin's arms in the borrower's spelling. They keep a probe only if it has a name."""
        renames = self.renames
        if exceptions := self._exceptions.get(twin.owner):
            renames = renames | exceptions | {twin.option: claim.option}
        lent = []
        for arm in twin.arms or ():
            probe = arm.probe or twin.probe or self._lender.spec.probe
            control = arm.control
            if control and control.options is not UNSET:
                control = replace(control, options=respell(control.options, renames))
            lent.append(
                replace(
                    arm,
                    probe=probe if isinstance(probe, str) and probe in self._lender.spec.probes else UNSET,
                    options=respell(arm.options, renames),
                    control=control,
                    workarounds=tuple(
                        replace(way, options=respell(way.options, renames)) for way in arm.workarounds
                    ),
                )
            )
        return lent


def respell(options: Options, renames: dict[str, str]) -> Options:
    """Options under another binding's names; a dotted name renames each of its steps."""
    spelled = {}
    for key, value in options.items():
        name = renames.get(key, key)
        if isinstance(value, dict):
            nested = {old: new for old, new in renames.items() if old.startswith(f"{key}.") and "." in new}
            name = next((new.partition(".")[0] for new in nested.values()), name)
            inner = {old.partition(".")[2]: new.partition(".")[2] for old, new in nested.items()}
            value = respell(value, inner)
        spelled[name] = value
    return spelled


def _twins(lenders: Sequence[ClaimSpec], borrowers: Sequence[ClaimSpec]) -> dict[str, ClaimSpec]:
    """By the borrower's id. Equal ids pair first, so that `filename` never gets the arms of `fileName`."""
    left = {claim.id: claim for claim in lenders}
    twins = {claim.id: left.pop(claim.id) for claim in borrowers if claim.id in left}
    alike = defaultdict(list)
    for lender in left.values():
        alike[_loosely(lender.id)].append(lender)
    takers: dict[str, str] = {}
    for index, claim in enumerate(borrowers):
        if claim.id in twins or not (found := alike.get(_loosely(claim.id))):
            continue
        taker = takers.setdefault(found[0].id, claim.id)
        if found[1:] or taker != claim.id:
            rival = f"and of `{found[1].id}`" if found[1:] else f"as `{taker}` does"
            cause = f"`{claim.id}` could borrow the arms of `{found[0].id}`, {rival}"
            raise Mistake(("claims", index, "id"), cause, "Give the claim the very id that it has there.")
        twins[claim.id] = found[0]
    return twins


def _loosely(claim_id: str) -> str:
    """Scraped ids follow each binding's spelling, so only_before and onlyBefore are one id."""
    return claim_id.lower().replace("_", "").replace("-", "")
