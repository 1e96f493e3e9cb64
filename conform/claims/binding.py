"""One set of arms for two language bindings: `arms_from`."""

from msgspec import UNSET
from msgspec.structs import replace

from conform.claims.format import ArmSpec, ClaimSpec, SuiteSpec
from conform.claims.model import Suite
from conform.values import Options


class Binding:
    """Lends a suite's arms to the claims of another that have the same ids."""

    def __init__(self, lender: Suite, borrower: SuiteSpec) -> None:
        self._lender = lender
        self._twins = {_loosely(claim.spec.id): claim.spec for claim in lender.claims}
        self.renames = {
            twin.option: claim.option for claim in borrower.claims if (twin := self.twin(claim)) is not None
        }

    def twin(self, claim: ClaimSpec) -> ClaimSpec | None:
        return self._twins.get(_loosely(claim.id))

    def arms(self, twin: ClaimSpec) -> list[ArmSpec]:
        """The twin's arms in the borrower's spelling. They keep a probe only if it has a name."""
        lent = []
        for arm in twin.arms or ():
            probe = arm.probe or twin.probe or self._lender.spec.probe
            control = arm.control
            if control and control.options is not UNSET:
                control = replace(control, options=respell(control.options, self.renames))
            lent.append(
                replace(
                    arm,
                    probe=probe if isinstance(probe, str) and probe in self._lender.spec.probes else UNSET,
                    options=respell(arm.options, self.renames),
                    control=control,
                    workarounds=tuple(
                        replace(way, options=respell(way.options, self.renames)) for way in arm.workarounds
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


def _loosely(claim_id: str) -> str:
    """Scraped ids follow each binding's spelling, so only_before and onlyBefore are one id."""
    return claim_id.lower().replace("_", "").replace("-", "")
