"""The documented options of a suite on one target: their sentences, defaults and probes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct

from conform.claims.format import BuiltinProbe, ClaimSpec
from conform.claims.model import Claim, Suite
from conform.drift.defaults import default_in, literal
from conform.explore.steering import probes_of
from conform.results.model import Sentence
from conform.run.sentences import place_of
from conform.scrape.model import Entry, Place, option_of
from conform.values import Json, same

if TYPE_CHECKING:
    from conform.scrape.docs import Docs


class Subject(Struct, frozen=True, eq=False):
    """An option, with all that the docs say of it."""

    name: str
    owner: str | None
    probes: tuple[str, ...] = ()
    sentences: tuple[Sentence, ...] = ()  # none for an option that only arms or `search` pass
    text: str = ""  # the sentences, and the rest of the entry
    type: str = ""
    allowed: tuple[Json, ...] = ()
    default: Json = UNSET
    placed: bool = False  # it is known to belong to its probes, and not just taken to

    def names(self, other: Subject) -> bool:
        """Docs of one binding often keep the other's spelling of a compound name."""
        parts = re.findall(r"[A-Z]?[^\W_A-Z]+|[A-Z]+(?![a-z])", other.name.rpartition(".")[2])
        flags = re.IGNORECASE if len(parts) > 1 else 0
        return bool(parts and re.search(rf"(?<![^\W_]){'[-_]?'.join(parts)}(?![^\W_])", self.text, flags))


def last_step(owner: str) -> str:
    return "".join(re.findall(r"[\w$]+", owner.partition("(")[0])[-1:])


def subjects_of(suite: Suite, claims: Sequence[Claim], docs: Docs | None) -> tuple[list[Subject], list[str]]:
    """The subjects, and why any claim has none."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    for entry in docs.entries if docs else ():
        entries[option_of(entry)].append(entry)
    owners = _owners(claims, entries)
    groups: dict[tuple[str | None, str], list[tuple[Claim, Sentence]]] = defaultdict(list)
    left_out = []
    for claim in claims:
        if sentence := _standing(suite, claim.spec, docs):
            groups[owners[claim.spec.id], claim.spec.option].append((claim, sentence))
        else:
            left_out.append(f"`{claim.spec.id}`: the sentence is not in the docs. Run `conform sync`.")
    hosts = _Hosts(suite, claims, owners)
    subjects = [
        _subject(name, owner, group, _entry(entries[name], owner, group[0][1]), hosts)
        for (owner, name), group in groups.items()
    ]
    left_out += [
        f"`{each.name}`: no probe is known to call {each.owner or 'its owner'}. Give its claim a `probe`."
        for each in subjects
        if not each.probes
    ]
    return [each for each in subjects if each.probes], left_out


def _owners(claims: Sequence[Claim], entries: dict[str, list[Entry]]) -> dict[str, str | None]:
    """By claim id. A claim that names no owner has that of its namesakes, or of its entry."""
    named: dict[str, set[str | None]] = defaultdict(set)
    for claim in claims:
        named[claim.spec.option].update(filter(None, [claim.spec.owner]))

    def owner(spec: ClaimSpec) -> str | None:
        its = entries[spec.option]
        found = named[spec.option] or {
            entry.owner for entry in its if len(its) == 1 or spec.says in entry.text
        }
        return spec.owner or (next(iter(found)) if len(found) == 1 else None)

    return {claim.spec.id: owner(claim.spec) for claim in claims}


def _standing(suite: Suite, claim: ClaimSpec, docs: Docs | None) -> Sentence | None:
    if docs is None:
        stale = claim.removed or claim.reworded is not None
        place = None if stale else place_of(suite, claim.file, claim.line, claim.anchor)
    else:
        found = docs.locate(claim.option, claim.says, claim.owner)
        place = place_of(suite, found.file, found.line, found.anchor) if isinstance(found, Place) else None
    return Sentence(claim.option, claim.says, place) if place else None


def _entry(entries: list[Entry], owner: str | None, sentence: Sentence) -> Entry | None:
    """Of namesakes, the owner's; and of those, the one with the sentence. A doubt leaves none."""
    its = [entry for entry in entries if owner in (None, entry.owner)]
    its = [entry for entry in its if sentence.says in entry.text] or its
    return its[0] if len({(entry.type, entry.default) for entry in its}) == 1 else None


class _Hosts:
    """A claim without arms falls to the suite's probe, which may well call another function."""

    def __init__(self, suite: Suite, claims: Sequence[Claim], owners: dict[str, str | None]) -> None:
        self._suite = suite
        self._owners = owners
        self._one_owner = len(set(owners.values()) - {None}) <= 1
        self._served = {(arm.call.probe, owners[claim.spec.id]) for claim in claims for arm in claim.arms}

    def of(self, claim: Claim) -> tuple[list[str], bool]:
        """The claim's probes, and whether they are certain."""
        probes, owner = probes_of(self._suite, claim), self._owners[claim.spec.id]
        if claim.arms or claim.spec.probe or self._one_owner or not probes:
            return probes, True
        probe = self._suite.probes[probes[0]]
        if owner and isinstance(probe, BuiltinProbe) and last_step(owner) == last_step(probe.export):
            return probes, True
        if owner and (probes[0], owner) in self._served:
            return probes, True
        return [] if owner else probes, False


def _subject(
    name: str, owner: str | None, group: list[tuple[Claim, Sentence]], entry: Entry | None, hosts: _Hosts
) -> Subject:
    hosted = [hosts.of(claim) for claim, _ in group]
    certain = [probe for probes, sure in hosted if sure for probe in probes]
    says = list(dict.fromkeys([*(each.says for _, each in group), *(entry.sentences if entry else ())]))
    stated = [claim.spec.default for claim, _ in group if claim.spec.default is not UNSET]
    allowed = [literal(written) for written in entry.values] if entry else []
    return Subject(
        name,
        owner,
        tuple(dict.fromkeys(certain or [probe for probes, _ in hosted for probe in probes])),
        tuple(dict.fromkeys(sentence for _, sentence in group)),
        " ".join(says),
        (entry and entry.type) or "",
        tuple(value for value in allowed if value is not UNSET),
        stated[0] if stated else _documented_default(says, entry),
        bool(certain),
    )


def _documented_default(sentences: list[str], entry: Entry | None) -> Json:
    """One plain literal, on which all that is said of a default agrees."""
    stated = [default_in(each) for each in sentences if "default" in each.lower()]
    if entry and entry.default:
        stated.append(literal(entry.default))
    return stated[0] if stated and all(same(each, stated[0]) for each in stated) else UNSET
