"""Brings a claim file up to date with its docs, and accepts what has changed."""

from collections.abc import Collection
from typing import Literal

from msgspec import UNSET, Struct

from conform.claims.edit import ClaimFile
from conform.claims.format import ClaimSpec
from conform.drift.check import GONE, check_claims, retired, yields_nothing
from conform.drift.defaults import default_in, default_to_write
from conform.drift.fresh import fresh_claims, recorded
from conform.drift.source import read_source
from conform.errors import ConformError
from conform.progress import Progress
from conform.scrape.docs import Docs
from conform.scrape.model import Drift, Place
from conform.targets import install, parse_target
from conform.targets.model import Target
from conform.values import same, show


class Change(Struct, frozen=True):
    """What became of one claim's sentence. All but `moved` are drift."""

    kind: Literal["new", "reworded", "removed", "restored", "moved"]
    claim: ClaimSpec
    now: str | None = None
    remark: str | None = None


def docs_of(file: ClaimFile, target: Target | None, progress: Progress) -> Docs:
    """`package:` docs come from `target`, or from the suite's first one."""
    spec, folder = file.spec, file.path.parent
    package = None
    if spec.docs.in_target:
        target = target or parse_target(spec.targets[0], folder)
        package = install(target, spec.beside, base=folder, build=spec.build, progress=progress)
    return read_source(spec.docs, folder, package, progress)


def sync(file: ClaimFile, docs: Docs) -> list[Change]:
    """Edits `file` without saving it. Marks that wait to be accepted are among the changes."""
    claims, source = file.spec.claims, file.spec.docs.source
    check = check_claims(claims, docs)
    if yields_nothing(claims, docs, check):
        raise ConformError(
            "describes no options, so the claims were left as they are", docs.why_empty or "", file=source
        )
    changes = []
    for claim in claims:
        found = check.found[claim.id]
        change = _mark(file, claim, found)
        if isinstance(found, Drift) and found.now:
            found = docs.locate(claim.option, found.now, claim.owner)
        if isinstance(found, Place) and _move(file, claim, found):
            change = change or Change("moved", claim)
        if change:
            changes.append(change)
    for claim in fresh_claims(check.unclaimed, docs, source, claims):
        file.append(("claims",), claim)
        changes.append(Change("new", claim))
    return changes


def _mark(file: ClaimFile, claim: ClaimSpec, found: Place | Drift) -> Change | None:
    lost = isinstance(found, Drift) and not retired(claim)
    now = found.now if isinstance(found, Drift) else None
    _record(file, claim, "reworded", now, after="says")
    _record(file, claim, "removed", lost and now is None, after="says")
    if lost:
        return Change("reworded" if now else "removed", claim, now)
    if isinstance(found, Place) and retired(claim):
        _record(file, claim, "skip", (claim.skip or "").removeprefix(GONE).strip() or None, after="says")
        return Change("restored", claim)
    return Change("restored", claim) if isinstance(found, Place) and is_marked(claim) else None


def _move(file: ClaimFile, claim: ClaimSpec, place: Place) -> bool:
    """A claim that records no place, or a part that is still right, is left as its author wrote it."""
    keys = recorded(place, file.spec.docs.source)
    if all(getattr(claim, key) in (None, value) for key, value in keys.items()):
        return False
    for key, value in keys.items():
        _record(file, claim, key, value, after="line")
    return True


def _record(file: ClaimFile, claim: ClaimSpec, key: str, value: object, after: str) -> None:
    if getattr(claim, key) == value:
        return
    if value:
        file.set((*file.claim(claim.id), key), value, after=after)
    else:
        file.remove((*file.claim(claim.id), key))


def is_marked(claim: ClaimSpec) -> bool:
    return claim.removed or claim.reworded is not None


def accept(file: ClaimFile, ids: Collection[str] = ()) -> list[Change]:
    """Accepts the marks of these claims, or of all. Edits `file` without saving it."""
    changes = []
    for claim in filter(is_marked, file.spec.claims):
        if ids and claim.id not in ids:
            continue
        if claim.reworded is not None:
            _record(file, claim, "says", claim.reworded, after="option")
            changes.append(Change("reworded", claim, claim.reworded, _follow_default(file, claim)))
        else:
            if not retired(claim):
                _record(file, claim, "skip", f"{GONE} {claim.skip or ''}".strip(), after="says")
            changes.append(Change("removed", claim, remark="The claim is now skipped. You may delete it."))
        _record(file, claim, "reworded", None, after="says")
        _record(file, claim, "removed", False, after="says")
    return changes


def _follow_default(file: ClaimFile, claim: ClaimSpec) -> str | None:
    """Left alone, the old sentence's default would be held against the new sentence."""
    wording = claim.reworded or ""
    new = default_to_write(wording)
    if (
        claim.default is UNSET
        or same(new, claim.default)
        or same(default_in(claim.says), default_in(wording))
    ):
        return None
    path = (*file.claim(claim.id), "default")
    if new is UNSET:
        file.remove(path)
        return f"Removed `default: {show(claim.default)}`, which the sentence no longer plainly states."
    file.set(path, new)
    return f"`default` is now {show(new)}."
