"""What the scraper hands to the rest of conform."""

import re

from msgspec import Struct


class Entry(Struct, frozen=True, kw_only=True):
    """An option as the docs describe it."""

    option: str  # the bare name
    owner: str | None = None  # the function, class or type, as the docs write it
    path: str | None = None  # dotted and ending in `option`, if the option is nested
    type: str | None = None
    values: tuple[str, ...] = ()  # the allowed values, as written
    text: str = ""
    sentences: tuple[str, ...] = ()  # plain text, as a reader sees it
    default: str | None = None  # as written, which may be prose
    labelled: tuple[str, ...] = ()  # the lines that give its type and default, such as `Default: 3`
    language: str | None = None
    file: str = ""  # the page within the source
    line: int = 1
    anchor: str | None = None
    mentions: int = 1  # how often the whole source names the option


def option_of(entry: Entry) -> str:
    """The dotted name. A probe's `options` already is the parameter that docs call so."""
    return re.sub(r"^(?:options|opts|kwargs)\.", "", entry.path or entry.option)


class Example(Struct, frozen=True, kw_only=True):
    """A code block, or the statements of a doctest without their prompts and output."""

    language: str | None
    code: str
    file: str
    line: int  # of the code's first line
    owner: str | None = None


class Place(Struct, frozen=True):
    """Where a sentence stands."""

    file: str
    line: int
    anchor: str | None = None


class Drift(Struct, frozen=True):
    """A sentence that no longer stands: `now` is its likeliest new wording, or None if it has gone."""

    now: str | None = None
