"""The claim file's `search` section, which steers `conform explore`."""

from typing import Annotated

from msgspec import Meta, Struct, field

from conform.values import Json, Options

SEQUENCE_SLOT = "$sequence"


class _Spec(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class SequencesSpec(_Spec, frozen=True):
    """All sequences of some steps, as inputs."""

    of: Annotated[tuple[Json, ...], Meta(min_length=1, description="The steps.")]
    up_to: Annotated[int, Meta(ge=1, le=64, description="The greatest length. The least is 0.")]
    shape: Annotated[Json, Meta(description="The input, with $sequence where the list goes.")] = field(
        default=SEQUENCE_SLOT, name="as"
    )


class ProbeSearchSpec(_Spec, frozen=True):
    """Values and inputs to search, beyond those of the arms, the docs and the types."""

    values: Annotated[dict[str, tuple[Json, ...]], Meta(description="Values to try, by option.")] = {}
    inputs: Annotated[tuple[Json, ...], Meta(description="Inputs to try.")] = ()
    sequences: SequencesSpec | None = None
    base: Annotated[Options, Meta(description="Options that every call has, such as a seed.")] = {}
    listed_only: Annotated[bool, Meta(description="Combine only the values and inputs listed here.")] = False
    budget: Annotated[int, Meta(ge=1, description="The most combinations for a probe.")] | None = None


class AcknowledgedSpec(_Spec, frozen=True):
    """A finding that is legitimate or known, and stays quiet."""

    finding: Annotated[str, Meta(pattern=r"^[a-z]+:", description="Its id, such as scope:strict+depth.")]
    why: Annotated[str, Meta(pattern=r"\S", description="Why it needs no attention.")]


class SearchSpec(ProbeSearchSpec, frozen=True):
    """What `conform explore` searches on every probe, beyond the arms, the docs and the types."""

    probes: Annotated[dict[str, ProbeSearchSpec], Meta(description="More for single probes, by name.")] = {}
    acknowledged: tuple[AcknowledgedSpec, ...] = ()
