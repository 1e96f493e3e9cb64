"""Whether each claim's sentence still stands in the docs, and where."""

import re
from collections.abc import Sequence
from urllib.parse import quote, urldefrag

from msgspec import Struct

from conform.claims.format import ClaimSpec
from conform.claims.model import Suite
from conform.errors import ConformError
from conform.files import from_here
from conform.progress import Progress
from conform.results.model import Place, Sentence
from conform.scrape import is_shipped
from conform.scrape.model import Drift, option_of
from conform.targets import Installed
from conform.values import is_url

_BLOB = re.compile(r"https://github\.com/[^/]+/[^/]+/blob/[^?#]+")


class Standing(Struct, frozen=True):
    place: Place
    stale: bool = False
    now: str | None = None


class Sentences(Struct, frozen=True):
    standing: dict[str, Standing]  # by claim id
    unclaimed: tuple[Sentence, ...] = ()
    error: str | None = None  # why the docs could not be read


def in_package(suite: Suite) -> bool:
    return suite.spec.docs.in_target


def will_read(suite: Suite, *, fetch: bool) -> bool:
    return fetch or not is_url(suite.spec.docs.source)


def recorded(suite: Suite, error: str | None = None) -> Sentences:
    """The sentences as the claim file has them, with the drift that `conform sync` marked."""

    def standing(claim: ClaimSpec) -> Standing:
        place = place_of(suite, claim.file, claim.line, claim.anchor)
        return Standing(place, claim.removed or claim.reworded is not None, claim.reworded)

    return Sentences({claim.id: standing(claim) for claim in suite.spec.claims}, error=error)


def check_sentences(suite: Suite, package: Installed | None, progress: Progress) -> Sentences:
    from conform.drift.check import check_claims, yields_nothing
    from conform.drift.source import read_source

    source = suite.spec.docs
    claims: Sequence[ClaimSpec] = suite.spec.claims
    try:
        docs = read_source(source, suite.folder, package, progress)
    except ConformError as error:
        return recorded(suite, f"the docs cannot be read: {error}")
    check = check_claims(claims, docs)
    # A server may answer with a login page. Docs on disk are what they are, so their sentences are stale.
    if is_url(source.source) and yields_nothing(claims, docs, check):
        return recorded(suite, f"{source.source} yields nothing. {docs.why_empty}")
    standing = recorded(suite).standing
    for claim in claims:
        if isinstance(found := check.found[claim.id], Drift):
            at = docs.locate(claim.option, found.now, claim.owner) if found.now else found
            kept = standing[claim.id].place
            place = kept if isinstance(at, Drift) else place_of(suite, at.file, at.line, at.anchor)
            standing[claim.id] = Standing(place, True, found.now)
        else:
            standing[claim.id] = Standing(place_of(suite, found.file, found.line, found.anchor))
    unclaimed = (
        Sentence(option_of(entry), says, place_of(suite, entry.file, entry.line, entry.anchor))
        for entry, says in check.unclaimed
    )
    return Sentences(standing, tuple(unclaimed))


def place_of(suite: Suite, page: str | None, line: int | None, anchor: str | None) -> Place:
    source = suite.spec.docs.source
    if is_url(source):
        if line and (blob := _BLOB.match(source)):
            return Place(source, line, f"{blob[0]}?plain=1#L{line}")
        return Place(source, line, f"{urldefrag(source).url}#{quote(anchor)}" if anchor else source)
    if is_shipped(source):
        return Place(f"package:{page.removeprefix('package:')}" if page else source, line)
    return Place(from_here(suite.folder / (page or source)), line)
