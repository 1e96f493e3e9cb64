"""JSON laid out for reading, with what differs from another value marked."""

from collections.abc import Iterator

from msgspec import UNSET

from conform.report import wording
from conform.values import Json, same, show

Piece = tuple[str, bool]  # text, and whether it is marked

_LINE = 56
_DEPTH = 12
_LIMIT = 4000


def marked(value: Json, other: Json) -> list[list[Piece]]:
    """The lines of `value`. One too long to lay out is cut to the place where the two part."""
    text = show(value)
    if len(text) > _LIMIT:
        at = 0 if same(value, other) else wording.parting(text, show(other))
        return [[(wording.window(text, at), not same(value, other))]]
    lines: list[list[Piece]] = [[]]
    for piece in _pieces(value, other, 0):
        if piece is None:
            lines.append([])
        elif lines[-1] and lines[-1][-1][1] == piece[1]:
            lines[-1][-1] = (lines[-1][-1][0] + piece[0], piece[1])
        else:
            lines[-1].append(piece)
    return lines


def _pieces(value: Json, other: Json, depth: int) -> Iterator[Piece | None]:
    """None is a line break."""
    text = show(value)
    if not value or not isinstance(value, dict | list) or depth > _DEPTH:
        yield text, not same(value, other)
        return
    foreign = type(other) is not type(value)
    members = _members(value, type(value)() if foreign else other)
    # What only the other has cannot be marked here, so the brackets stand for it.
    brackets = foreign or len(other) > len(value)
    spread = len(text) + 2 * depth > _LINE
    yield text[0], brackets
    for index, (key, member, counterpart) in enumerate(members):
        if index:
            yield "," if spread else ", ", foreign
        if spread:
            yield from (None, ("  " * (depth + 1), False))
        if key:
            yield key, counterpart is UNSET
        yield from _pieces(member, counterpart, depth + 1)
    if spread:
        yield from (None, ("  " * depth, False))
    yield text[-1], brackets


def _members(value: Json, other: Json) -> list[tuple[str, Json, Json]]:
    """Each member with its key as written and its counterpart, or UNSET."""
    if isinstance(value, dict):
        return [(f"{show(key)}: ", member, other.get(key, UNSET)) for key, member in value.items()]
    if len(value) != len(other) and not any(isinstance(member, dict | list) for member in value):
        held = set(map(show, other))
        return [("", member, member if show(member) in held else UNSET) for member in value]
    return [("", member, other[index] if index < len(other) else UNSET) for index, member in enumerate(value)]
