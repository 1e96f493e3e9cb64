"""Claims for sentences that have none."""

import glob
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from msgspec import UNSET

from conform.claims.format import ClaimSpec
from conform.drift.defaults import default_to_write, literal
from conform.scrape.docs import Docs
from conform.scrape.model import Entry, Place, option_of
from conform.values import Json, is_url, same


def fresh_claims(
    sentences: Iterable[tuple[Entry, str]], docs: Docs, source: str, existing: Sequence[ClaimSpec] = ()
) -> list[ClaimSpec]:
    """One untested claim for each sentence, in order, with ids that `existing` does not use."""
    owners = Counter(name for name, _ in {(option_of(entry), entry.owner) for entry in docs.entries})
    used = {claim.id for claim in existing}
    numbers: Counter[str] = Counter()
    claims = []
    for entry, sentence in sentences:
        option = option_of(entry)
        stem = "-".join(entry.owner.split()).strip(".") + "." if entry.owner and owners[option] > 1 else ""
        name = stem = stem + option
        while name in used:
            numbers[stem] += 1
            name = f"{stem}-{numbers[stem] + 1}"
        used.add(name)
        # What `conform sync` will find, so that it has nothing to change in a new file.
        found = docs.locate(option, sentence, entry.owner)
        place = found if isinstance(found, Place) else Place(entry.file, entry.line, entry.anchor)
        default = default_to_write(sentence)
        claims.append(
            ClaimSpec(
                name,
                option,
                sentence,
                owner=entry.owner or None,
                default=default if same(default, literal(entry.default or "")) else UNSET,
                **recorded(place, source),
            )
        )
    return claims


def recorded(place: Place, source: str) -> dict[str, Json]:
    """A place as a claim's keys. The page is named only if the source does not name it."""
    name = PurePath(source.removeprefix("package:")).name
    one_page = is_url(source) or (
        not glob.has_magic(source) and name.casefold() == PurePath(place.file).name.casefold()
    )
    return {"file": None if one_page else place.file, "line": place.line, "anchor": place.anchor or None}
