"""The claim file's `search` section, which steers `conform explore`."""

from typing import Annotated

from msgspec import Meta, Struct

from conform.values import Json


class SearchSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """Values and inputs to search, beyond those of the arms."""

    values: Annotated[dict[str, tuple[Json, ...]], Meta(description="Values to try, by option.")] = {}
    inputs: Annotated[tuple[Json, ...], Meta(description="Inputs to try.")] = ()
