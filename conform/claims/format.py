"""The claim file as it is written. The JSON Schema is generated from these classes.

Users store claim files, so a key may be added but never renamed or removed.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from conform.claims.search import SearchSpec
from conform.values import Json, Options

FORMAT = 1

Text = Annotated[str, Meta(pattern=r"\S")]
Expect = Annotated[
    dict[str, Json],
    Meta(
        min_length=1, description="What the docs promise: JMESPath observables and their exact JSON values."
    ),
]


def _doc(description: str) -> Meta:
    return Meta(description=description)


class _Spec(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class BuiltinProbe(_Spec, frozen=True):
    """A plain call of one export, for which no probe file is needed."""

    module: Annotated[Text, _doc("The module to import.")]
    export: Annotated[Text, _doc("A dotted name in it. By default, the default export.")] = "default"
    args: Annotated[
        list[Json] | UnsetType,
        _doc("The arguments, with the slots $input, $inputs (a list, spread) and $options."),
    ] = UNSET

    @property
    def slots(self) -> list[Json]:
        return ["$input"] if self.args is UNSET else self.args


ProbeSpec = Annotated[
    Text | BuiltinProbe | UnsetType, _doc("A probe file, a name from `probes`, or the built-in probe.")
]


class ControlSpec(_Spec, frozen=True):
    """The same call with one thing changed."""

    options: Annotated[Options | UnsetType, _doc("By default, the arm's without the claim's option.")] = UNSET
    input: Annotated[Json, _doc("By default, the arm's.")] = UNSET
    expect: Expect | UnsetType = UNSET


class WorkaroundSpec(_Spec, frozen=True):
    """Other options that should give what the arm expects. Measured when the arm fails."""

    name: Text
    options: Options
    input: Annotated[Json, _doc("By default, the arm's.")] = UNSET


class ArmSpec(_Spec, frozen=True):
    """One call of a probe, with what the sentence says must be observed."""

    name: str = ""
    probe: ProbeSpec = UNSET
    options: Annotated[Options, _doc("The probe's first argument.")] = {}
    input: Annotated[Json, _doc("The probe's second argument.")] = None
    expect: Expect | UnsetType = UNSET
    unchanged: Annotated[tuple[Text, ...], _doc("Observables that must equal the control's.")] = ()
    control: ControlSpec | None = None
    workarounds: tuple[WorkaroundSpec, ...] = ()


class KnownSpec(_Spec, frozen=True):
    """A failure that is accepted on some targets only."""

    why: Text
    targets: Annotated[tuple[Text, ...], Meta(min_length=1, description="Such as npm:name@<2.")]


class ClaimSpec(_Spec, frozen=True):
    """One documented sentence, with the arms that test it."""

    id: Annotated[Text, _doc("Stable: survives rewording and reordering.")]
    option: Annotated[Text, _doc("The option's name, dotted if it is nested.")]
    says: Annotated[Text, _doc("The sentence, verbatim, as plain text.")]
    owner: Annotated[Text | None, _doc("The function or class that takes the option.")] = None
    file: Annotated[Text | None, _doc("The page, if the docs have several.")] = None
    line: Annotated[int | None, _doc("The sentence's line in the docs.")] = None
    anchor: Annotated[Text | None, _doc("The sentence's anchor in the docs.")] = None
    reworded: Annotated[Text | None, _doc("Set by `conform sync`: the new wording, not yet accepted.")] = None
    removed: Annotated[bool, _doc("Set by `conform sync`: the sentence has gone from the docs.")] = False
    default: Annotated[Json, _doc("The documented default: leaving the option out must equal it.")] = UNSET
    known: Annotated[Text | KnownSpec | None, _doc("Why a failure is accepted.")] = None
    skip: Annotated[Text | None, _doc("Why the claim is left out.")] = None
    since: Annotated[Text | None, _doc("The first version to which the sentence applies.")] = None
    note: str | None = None
    probe: ProbeSpec = UNSET
    arms: tuple[ArmSpec, ...] | None = None


class DocsSpec(_Spec, frozen=True):
    """Where the sentences come from."""

    source: Annotated[Text, _doc("A path, a URL, or package:README.md.")]
    section: Annotated[
        Text | Annotated[tuple[Text, ...], Meta(min_length=1)] | None,
        _doc("The heading under which the reference stands, or a list of headings."),
    ] = None
    language: Annotated[Text | None, _doc("Which code tab.")] = None

    @property
    def in_target(self) -> bool:
        """Whether each target has its own copy."""
        return self.source.startswith("package:")


class SuiteSpec(_Spec, frozen=True):
    """A conform claim file: the claims of one documented API."""

    format: Literal[1]
    docs: DocsSpec
    targets: Annotated[
        tuple[Text, ...],
        Meta(min_length=1, description="npm:name@version, pypi:name==version, npm:./path or pypi:./path."),
    ]
    claims: tuple[ClaimSpec, ...]
    title: str = ""
    note: str | None = None
    beside: Annotated[tuple[Text, ...], _doc("Installed beside the target.")] = field(default=(), name="with")
    build: Annotated[bool, _doc("Build PyPI packages that have no wheel, which runs their code.")] = False
    probe: ProbeSpec = UNSET
    probes: Annotated[dict[str, Text | BuiltinProbe], _doc("Probes by name.")] = {}
    arms_from: Annotated[
        Text | None, _doc("Another binding's claim file: claims with the same id get its arms.")
    ] = None
    env: Annotated[dict[str, str], _doc("Fixed environment variables for the workers.")] = {}
    timeout: Annotated[float, Meta(gt=0, le=86400, description="Seconds for one arm.")] = 10
    network: Annotated[Literal["offline", "loopback", "allowed"], _doc("Where probes may connect.")] = (
        "offline"
    )
    confined: Annotated[bool, _doc("Deny child processes, and writes outside the scratch folder.")] = False
    search: SearchSpec | None = None
