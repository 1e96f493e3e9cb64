"""Compares a suite's claims with its docs. `conform run` and `conform sync` both go by this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import TypeAlias

from msgspec import Struct

from conform.claims.format import ClaimSpec
from conform.scrape.docs import Docs
from conform.scrape.locate import words_of
from conform.scrape.model import Drift, Entry, Place, option_of

# The `skip` that `conform accept` gives to a claim whose sentence was removed.
GONE = "The sentence has gone from the docs."

_ALIKE = 0.6
_COMPARED = 200  # free sentences, and words of each, that one lost sentence is compared with

_Group: TypeAlias = tuple[str, str | None]  # an option's dotted name and its owner


class DocsCheck(Struct, frozen=True):
    found: dict[str, Place | Drift]  # by claim id
    unclaimed: list[tuple[Entry, str]]  # sentences that no claim quotes, or will once it is accepted


def retired(claim: ClaimSpec) -> bool:
    """Whether a person has accepted that the sentence is gone."""
    return (claim.skip or "").startswith(GONE)


def check_claims(claims: Sequence[ClaimSpec], docs: Docs) -> DocsCheck:
    sentences = _Sentences(docs.entries)
    found = {claim.id: docs.locate(claim.option, claim.says, claim.owner) for claim in claims}
    # A claim whose owner has lost the option comes last: it may not lean on another owner's claimed sentence.
    for claim in sorted(claims, key=sentences.orphaned):
        if isinstance(found[claim.id], Place):
            if sentences.orphaned(claim) and sentences.owned_elsewhere(claim):
                found[claim.id] = Drift()
            else:
                sentences.take(claim, claim.says)
    lost = [(claim, drift.now) for claim in claims if isinstance(drift := found[claim.id], Drift)]
    successors = _successors([pair for pair in lost if not retired(pair[0])], sentences)
    found |= {claim.id: Drift(successors.get(claim.id)) for claim, _ in lost}
    return DocsCheck(found, sentences.unclaimed())


def yields_nothing(claims: Sequence[ClaimSpec], docs: Docs, check: DocsCheck) -> bool:
    """Whether the page has more likely moved than lost its options.

    Claims may quote prose in which there is no entry, but then most of them can be found.
    """
    gone = [check.found[claim.id] == Drift() for claim in claims if not retired(claim)]
    return not docs.entries and 2 * sum(gone) >= len(gone)


def _key(sentence: str) -> str:
    return " ".join(word.removesuffix(":") for word in words_of(sentence)).casefold()


class _Sentences:
    """The documented sentences, each once for an option and owner, and which of them are spoken for."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._all: dict[_Group, dict[str, tuple[Entry, str]]] = defaultdict(dict)
        self._order: list[tuple[_Group, str]] = []
        self._taken: set[tuple[_Group, str]] = set()
        self._owned: set[tuple[_Group, str]] = set()  # taken by a claim that names the owner
        self._exact: dict[str, list[_Group]] = defaultdict(list)
        self._bare: dict[str, list[_Group]] = defaultdict(list)
        for entry in entries:
            group = (option_of(entry), entry.owner)
            if group not in self._all:
                self._exact[group[0]].append(group)
                self._bare[entry.option].append(group)
            known = self._all[group]
            for sentence in entry.sentences:
                if (key := _key(sentence)) and key not in known:
                    known[key] = (entry, sentence)
                    self._order.append((group, key))

    def _groups(self, claim: ClaimSpec) -> list[_Group]:
        if claim.owner and (claim.option, claim.owner) in self._all:
            return [(claim.option, claim.owner)]
        groups = self._exact.get(claim.option) or self._bare.get(claim.option.rpartition(".")[2], [])
        return [group for group in groups if claim.owner and group[1] == claim.owner] or groups

    def orphaned(self, claim: ClaimSpec) -> bool:
        return claim.owner is not None and all(owner != claim.owner for _, owner in self._groups(claim))

    def owned_elsewhere(self, claim: ClaimSpec) -> bool:
        slots = self._slots(claim, claim.says)
        return bool(slots) and self._owned.issuperset(slots)

    def _slots(self, claim: ClaimSpec, wording: str) -> list[tuple[_Group, str]]:
        """The sentence with this wording or, if it quotes several, those."""
        key, groups = _key(wording), self._groups(claim)
        whole = [(group, key) for group in groups if key in self._all[group]]
        return whole or [
            (group, part) for group in groups for part in self._all[group] if f" {part} " in f" {key} "
        ]

    def take(self, claim: ClaimSpec, wording: str) -> None:
        slots = self._slots(claim, wording)
        self._taken.update(slots)
        self._owned.update(slot for slot in slots if claim.owner and slot[0][1] == claim.owner)

    def taken(self, claim: ClaimSpec, wording: str) -> bool:
        slots = self._slots(claim, wording)
        return bool(slots) and self._taken.issuperset(slots)

    def free(self, claim: ClaimSpec) -> list[str]:
        return [
            sentence
            for group in self._groups(claim)
            for key, (_, sentence) in self._all[group].items()
            if (group, key) not in self._taken
        ]

    def unclaimed(self) -> list[tuple[Entry, str]]:
        return [self._all[group][key] for group, key in self._order if (group, key) not in self._taken]


def _successors(lost: list[tuple[ClaimSpec, str | None]], sentences: _Sentences) -> dict[str, str]:
    """New wordings by claim id. A sentence succeeds only the one most like it, and none that still stands."""
    offers = []
    for claim, likeliest in lost:
        old = _key(claim.says).split()[:_COMPARED]
        for wording in dict.fromkeys(filter(None, [likeliest, *sentences.free(claim)[:_COMPARED]])):
            likeness = SequenceMatcher(None, old, _key(wording).split()[:_COMPARED], autojunk=False).ratio()
            if wording == likeliest or likeness >= _ALIKE:
                offers.append((likeness, claim, wording))
    # Claims that quote one sentence share its fate.
    chosen: dict[tuple[str, str | None, str], str] = {}
    for _, claim, wording in sorted(offers, key=lambda offer: (sentences.orphaned(offer[1]), -offer[0])):
        if _quote(claim) not in chosen and not sentences.taken(claim, wording):
            chosen[_quote(claim)] = wording
            sentences.take(claim, wording)
    return {claim.id: chosen[_quote(claim)] for claim, _ in lost if _quote(claim) in chosen}


def _quote(claim: ClaimSpec) -> tuple[str, str | None, str]:
    return claim.option, claim.owner, _key(claim.says)
