"""A worker's reply, to an observation that says whose making an exception is."""

import re
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import UNSET, Struct

from conform.harness.setup import Setup
from conform.observations import Observation, blocked_message
from conform.targets import explain_missing
from conform.values import Json

_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-f]{6,}")
_SCRATCH = re.compile(r"/[^\s'\"(]*/conform-scratch-\w+")
_LACKING = re.compile(
    r"is not a (function|constructor)|has no attribute|cannot import name|provide an export"
)
_REMEMBERED_BYTES = 1024


class _Thrown(Struct):
    name: str
    message: str


class _Reply(Struct, forbid_unknown_fields=True):
    value: Json = UNSET
    throws: _Thrown | None = None
    origin: Literal["library", "unclear", "untraced", "probe"] = "probe"
    at: str | None = None
    because: str | None = None
    refused: str | None = None
    missing: str | None = None
    importer: str | None = None
    blocked: tuple[str, ...] = ()
    swallowed: str | None = None
    fault: str | None = None


_decode = msgspec.json.Decoder(_Reply).decode


class Replies:
    """Reads one harness's replies. Equal short replies share an observation, and so its readings."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._known: dict[bytes, Observation] = {}
        self.blocked: set[str] = set()
        self.missing: set[str] = set()
        # What a package failed to fetch as it loaded may be what any later call lacks.
        self.blocked_on_load: tuple[str, ...] = ()

    def read(self, line: bytes) -> Observation:
        """Raises msgspec.MsgspecError if the line is no reply."""
        if (observation := self._known.get(line)) is None:
            observation = self._observation(_decode(line))
            if len(line) <= _REMEMBERED_BYTES:
                self._known[line] = observation
        return observation

    def scrub(self, text: str) -> str:
        """Without what differs between processes and machines."""
        text = text.replace(str(self._setup.target.root), "<target>")
        text = text.replace(str(Path(__file__).parent), "<harness>")
        if isinstance(self._setup.probe, Path):
            text = text.replace(f"{self._setup.probe.parent}/", "")
        return _ADDRESS.sub("…", _SCRATCH.sub("<scratch>", text))

    def _observation(self, reply: _Reply) -> Observation:
        self.blocked.update(reply.blocked)
        blocked = reply.blocked or self.blocked_on_load
        if reply.fault or (reply.throws is None and reply.value is UNSET):
            return Observation(None, self.scrub(reply.fault or "the worker sent an empty reply"))
        if reply.swallowed:
            slip = self.scrub(reply.swallowed[:2000])
            return Observation({"value": reply.value}, f"a callback of the probe's threw {slip}")
        if reply.throws is None:
            return Observation({"value": reply.value}, blocked=blocked)
        name, message = reply.throws.name, self.scrub(reply.throws.message)
        data = {"throws": {"name": name, "message": message}}
        thrown = f"{name}: {message[:2000]}" + (f" (at {self.scrub(reply.at)})" if reply.at else "")
        if reply.because:
            thrown += f", because of {self.scrub(reply.because[:500])}"
        if reply.missing:
            explanation = self.scrub(explain_missing(self._setup.target, reply.missing, reply.importer))
            self.missing.add(explanation)
            return Observation(data, explanation)
        if reply.blocked:
            return Observation(
                data, f"{blocked_message(reply.blocked)} It threw {thrown}", blocked=reply.blocked
            )
        if reply.origin == "probe":
            lacking = _LACKING.search(f"{name}: {message}")
            hint = ". If that name is the library's, this version lacks that API." if lacking else ""
            return Observation(data, f"the probe itself threw {thrown}{hint}")
        if reply.origin == "untraced":
            return Observation(data, f"nothing shows who threw {thrown}")
        if reply.origin == "unclear":
            return Observation(data, unclear=f"{thrown}, which may be the probe's doing")
        return Observation(data, refused=reply.refused, blocked=blocked)
