"""How far a function's list of parameters bears one of its entries out."""

import difflib
import re
from collections.abc import Iterable, Mapping
from itertools import takewhile

from conform.audit.checks.wording import opened_by
from conform.audit.definitions import Definition
from conform.audit.findings import unless
from conform.audit.layout import indent, is_listed, is_quoted
from conform.audit.outline import Outline
from conform.scrape.model import Entry

_LONGEST_ENTRY = 60  # lines


class Parameters:
    """Those that the docs list, beside those that the signature has."""

    def __init__(self, definition: Definition, entries: Mapping[str, Entry], outline: Outline) -> None:
        self.real = {each.name: each for each in definition.signature.parameters}
        self._entries = entries
        self._outline = outline
        self._is_open = "**" in definition.stars

    def close_to(self, name: str, cutoff: float) -> str | None:
        return next(iter(difflib.get_close_matches(name, self.real, 1, cutoff)), None)

    def misspelt_as(self, name: str, cutoff: float = 0.75) -> str | None:
        """The parameter much like it, which the list lacks."""
        close = self.close_to(name, cutoff)
        return None if close in self._entries else close

    def is_the_only_stray(self, name: str) -> bool:
        """Whether the list has other entries, and the signature has them all, but for their spelling."""
        others = self._entries.keys() - {name, "self", "cls"}
        return bool(others) and all(each in self.real or self.misspelt_as(each) for each in others)

    def doubt(self, entry: Entry) -> str | None:
        """None for a cleanly formed entry in a list that is about this function."""
        matching = sum(name in self.real or bool(self.misspelt_as(name)) for name in self._entries)
        # What goes into `**kwargs` is rightly in the list and not in the signature.
        expected = min(len(self._entries), len(self.real)) if self._is_open else len(self._entries)
        return malformed(entry, [*self.real, *self._entries], self._outline) or unless(
            2 * matching >= expected, "the list may describe another function's parameters"
        )


def malformed(entry: Entry, names: Iterable[str], outline: Outline) -> str | None:
    """A doubt unless a docstring's entry is one item, about one of these names, in its list of parameters."""
    if not entry.file.endswith(".py"):
        return None
    first, *below = (outline.line(entry.file, entry.line + offset) for offset in range(_LONGEST_ENTRY))
    own = list(takewhile(lambda line: not line.strip() or indent(line) > indent(first), below))
    has_default = _letters(entry.default or "") in _letters("".join([first, *own]))
    has_others = {*names} & {*map(opened_by, own)} - {entry.option}
    return (
        unless(is_listed(entry, outline), "the line may be no item of the list of parameters")
        or unless(not is_quoted(entry, outline), "the list may be part of an example")
        or unless(not (entry.default and is_shared(first)), "the default may be another name's in the entry")
        or unless(has_default and not has_others, "the entry may have run into the next one")
    )


def is_shared(line: str) -> bool:
    """Whether it opens an entry such as `x, y : int`."""
    return bool(re.match(r"\s*\w+ *,", line))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
