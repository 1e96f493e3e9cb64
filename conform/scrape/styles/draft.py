"""What a style makes of a block, before its description is read."""

from msgspec import Struct

from conform.scrape.blocks import Block


class Draft(Struct):
    name: str  # as written, perhaps dotted
    line: int
    body: list[Block] = []
    type: str | None = None
    default: str | None = None
    values: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # other options that share the description
    labelled: tuple[str, ...] = ()
    owner: str | None = None
