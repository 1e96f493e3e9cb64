"""Calls of a probe and what comes of them: the words that the harness and the judge share."""

import re

import msgspec
from msgspec import Struct

from conform.values import Json, Options, same

_NO_SUCH_OPTION = (
    r"(?i)\b(?:unknown|unrecogni[sz]ed|unexpected|unsupported|no such)"
    r" (?:option|key|keyword|argument|parameter|property|setting|keyword argument)(?:s|\(s\))?"
    r"(?: in object)?\W+{0}['\"`]?(?:[.,;)]|$| \()"
    r"|\b{0}\W+(?:option )?(?:is not an? (?:known|valid|supported) option"
    r"|is no longer supported|(?:has been|was) (?:removed|renamed))"
)
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


class Call(Struct, frozen=True, gc=False, cache_hash=True):
    """Held as the JSON that a worker reads, so equal calls are equal keys and stay small."""

    probe: str
    arguments: bytes

    @staticmethod
    def of(probe: str, options: Options, input: Json) -> "Call":
        return Call(probe, _encode((options, input)))

    def unpack(self) -> tuple[Options, Json]:
        options, input = _decode(self.arguments)
        return options, input


class Observation(Struct, frozen=True, eq=False):
    """What one call gave, and how far the library answers for it."""

    data: Json  # {"value": …} or {"throws": {"name": …, "message": …}}; None if the worker gave none
    error: str | None = None  # a fault, or an exception of our own making
    # An exception that may be the probe's: it stands only where an arm expects it.
    unclear: str | None = None
    refused: str | None = None  # the option that the library's signature refused by name
    blocked: tuple[str, ...] = ()  # connections that the call attempted in vain

    @property
    def threw(self) -> bool:
        return self.data is not None and "throws" in self.data

    @property
    def exception(self) -> str:
        """The exception in a line of text, for one that threw."""
        return "{name}: {message}".format(**self.data["throws"])[:2000]

    @property
    def sound(self) -> bool:
        """Whether the library alone produced it."""
        return not (self.error or self.unclear or self.refused or self.blocked)

    def refuses(self, name: str) -> bool:
        """Whether it is an exception which says that there is no such option."""
        message = self.data["throws"]["message"].partition("\n")[0][:500] if self.threw else ""
        return self.refused == name or bool(re.search(_NO_SUCH_OPTION.format(re.escape(name)), message))

    def agrees(self, other: "Observation") -> bool:
        return self is other or same(self.data, other.data)


def blocked_message(addresses: tuple[str, ...]) -> str:
    return (
        f"a connection to {', '.join(addresses[:3])} was blocked. "
        "Stub it in the probe, or set `network: loopback` or `network: allowed`."
    )
