"""Edits a claim file in place. Every byte outside the changed values survives."""

import codecs
import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from conform.claims.emit import plain
from conform.claims.format import ClaimSpec, SuiteSpec
from conform.claims.load import build_suite
from conform.claims.mistake import KeyPath, Mistake
from conform.claims.read import MAX_BYTES, Content, checked, located, parse_yaml
from conform.claims.spans import spans
from conform.claims.splice import spliced
from conform.errors import ConformError, suggestion
from conform.files import decode, read_bytes, write_atomically
from conform.values import Json, same

# What a claim must say to cancel a key that `<<` would give it.
_CANCELLED = {
    field.name: field.default
    for field in msgspec.structs.fields(ClaimSpec)
    if field.default is None or field.default is False
}


class ClaimFile:
    """A claim file as it was read, and the edits that `save` will make to it in one pass.

    Values are JSON data or the format's structs. For example:

        file = ClaimFile(path)
        file.set((*file.claim("dot"), "known"), "ignored since 2.0", after="says")
        file.append((*file.claim("dot"), "arms"), arm)
        file.append(("claims",), claim)
        file.save()
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._bytes = read_bytes(path, MAX_BYTES)
        self._text = decode(self._bytes, path)
        self._parsed, self._old, lines = parse_yaml(self._text, path)
        self.content = checked(self._parsed, self._old, lines, path)
        self._new = dict(self._old)
        # Aliases share their data, so each container is copied before its first change.
        self._copies: dict[int, Json] = {}
        self._positions = {claim.id: index for index, claim in enumerate(self.spec.claims)}
        if len(self._positions) < len(self.spec.claims) and (mistake := self._mistake(self.content)):
            raise located(mistake, path, self._parsed)

    @property
    def spec(self) -> SuiteSpec:
        return self.content.spec

    @property
    def changed(self) -> bool:
        return not same(self._old, self._new)

    def claim(self, claim_id: str) -> KeyPath:
        """The key path of a claim."""
        if claim_id not in self._positions:
            remedy = suggestion(claim_id, list(self._positions)) + "Use an `id` from the file."
            raise ConformError(f"has no claim `{claim_id}`", remedy, file=self.path)
        return ("claims", self._positions[claim_id])

    def set(self, path: KeyPath, value: Json, *, after: str | None = None) -> None:
        """A new key goes after the key `after`, or last. Missing mappings on the way are created."""
        parent, key = self._container(path[:-1], dict), path[-1]
        later = list(parent)[list(parent).index(after) + 1 :] if after in parent and key not in parent else []
        parent[key] = plain(value)
        for name in later:
            parent[name] = parent.pop(name)

    def remove(self, path: KeyPath) -> None:
        """Removes a key from a mapping, if it is there."""
        self._container(path[:-1], dict).pop(path[-1], None)

    def append(self, path: KeyPath, item: Json) -> None:
        """Adds to the end of a list, which is created if it is missing."""
        items = self._container(path, list)
        items.append(plain(item))
        if path == ("claims",):
            self._positions[items[-1]["id"]] = len(items) - 1

    def save(self) -> bool:
        """Whether there was anything to write. To edit further, read the file again."""
        if (edited := self.edited()) == self._bytes:
            return False
        with _alone_in(self.path.resolve().parent):
            if read_bytes(self.path, MAX_BYTES) != self._bytes:
                raise self._refuse("it changed while conform was at work", "Run the command again.")
            if not os.access(self.path, os.W_OK):
                raise self._refuse("it is read-only", "Make it writable.")
            write_atomically(self.path, edited)
        return True

    def edited(self) -> bytes:
        """The file with the edits, checked to hold the intended data and to load."""
        if not self.changed:
            return self._bytes
        text, parsed, data = self._text, self._parsed, self._old
        wanted = self._new
        # An anchor may carry a change to other claims. The second pass gives them their values back.
        for _ in range(2):
            text = spliced(text, spans(text, parsed), data, wanted)
            try:
                parsed, data, lines = parse_yaml(text, self.path)
                content = checked(parsed, data, lines, self.path)
            except ConformError as error:
                raise self._refuse(f"the edit would spoil it ({error.cause})", "Edit it by hand.") from error
            if same(data, wanted := _restored(self._new, data)):
                break
        if not same(_meant(data), _meant(self._new)):
            remedy = "If an anchor shares the edited value with another place, write it out in both."
            raise self._refuse("the edit would change other values too", remedy)
        if (mistake := self._mistake(content)) and not self._mistake(self.content):
            inside = mistake.path[0] == "claims"
            what = f"the claim `{content.spec.claims[int(mistake.path[1])].id}`" if inside else "it"
            raise self._refuse(f"the edit would spoil {what} ({mistake.cause})", mistake.remedy)
        edited = (codecs.BOM_UTF8 if self._bytes.startswith(codecs.BOM_UTF8) else b"") + text.encode()
        if len(edited) > MAX_BYTES:
            raise self._refuse(f"it would pass the limit of {MAX_BYTES >> 20} MiB", "Split it.")
        return edited

    def _container(self, path: KeyPath, kind: type) -> Json:
        node: Json = self._new
        for depth, step in enumerate(path, 1):
            child = node.get(step) if isinstance(node, dict) else node[step]
            if child is None:
                child = kind() if depth == len(path) else {}
            if not isinstance(child, dict | list) or (depth == len(path) and not isinstance(child, kind)):
                wanted = "a list" if kind is list and depth == len(path) else "a mapping"
                raise self._refuse(f"`{step}` is not {wanted}", "Edit it by hand.")
            if id(child) not in self._copies:
                node[step] = child = child.copy()
                self._copies[id(child)] = child
            node = child
        return node

    def _mistake(self, content: Content) -> Mistake | None:
        try:
            build_suite(self.path, content)
        except Mistake as mistake:
            return mistake
        return None

    def _refuse(self, cause: str, remedy: str) -> ConformError:
        return ConformError(f"was left as it is: {cause}", remedy, file=self.path)


def _restored(wanted: Json, found: Json) -> Json:
    """`found`, with the claims' single values as they were meant. Shared arms are not taken apart."""
    claims = []
    for meant, claim in zip(wanted["claims"], found["claims"], strict=False):
        values = {key: _CANCELLED[key] for key in claim if key in _CANCELLED} | meant
        claims.append(
            claim | {key: value for key, value in values.items() if not isinstance(value, dict | list)}
        )
    return {**found, "claims": claims}


def _meant(data: Json) -> Json:
    return {**data, "claims": [_CANCELLED | claim for claim in data["claims"]]}


@contextlib.contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Keeps two conform processes from both finding a file unchanged, and leaves no lock file behind."""
    with contextlib.ExitStack() as stack:
        # Some network file systems have no locks.
        with contextlib.suppress(OSError):
            stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
