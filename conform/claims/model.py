"""A suite ready to run: every default filled in and every arm paired with its control."""

from pathlib import Path

from msgspec import Struct

from conform.claims.format import BuiltinProbe, ClaimSpec, SuiteSpec
from conform.observations import Call
from conform.values import Json


class Workaround(Struct, frozen=True):
    name: str
    call: Call


class Arm(Struct, frozen=True, eq=False, gc=False):
    name: str
    call: Call
    control: Call
    expect: dict[str, Json]
    control_expect: dict[str, Json]
    unchanged: tuple[str, ...]
    same_input: bool
    alone: bool  # the control has the same input and differs in the claim's option alone
    workarounds: tuple[Workaround, ...] = ()
    # The check of a documented default: `call` leaves the option out and `control` passes the default.
    checks_default: bool = False
    contrast: Call | None = None  # …and this passes another value
    may_throw: bool = False  # …and the claim's own arm expects an exception

    @property
    def calls(self) -> tuple[Call, ...]:
        return (self.call, self.control, self.contrast) if self.contrast else (self.call, self.control)


class Claim(Struct, frozen=True):
    spec: ClaimSpec
    arms: tuple[Arm, ...]
    row: str  # the id of the claim whose arms it shares, or its own
    line: int  # in the claim file


class Suite(Struct, frozen=True):
    path: Path
    spec: SuiteSpec
    claims: tuple[Claim, ...]
    probes: dict[str, Path | BuiltinProbe]  # by the name that calls bear
    lender: "Suite | None" = None  # the suite that `arms_from` names
    renames: dict[str, str] = {}  # the lender's option names, to this suite's

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def title(self) -> str:
        return self.spec.title or self.path.stem
