"""Findings, with the sentences that they are about."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from conform.audit.terms import Use
from conform.results.model import Finding, FindingKind, Mention, Place, Sentence, Sighting
from conform.scrape.model import Entry


def default_sentence(entry: Entry) -> str | None:
    return next(
        (each for each in (*entry.labelled, *entry.sentences) if re.search("(?i)default", each)), None
    )


def sentence_of(entry: Entry, *, about_default: bool = False) -> Sentence:
    says = (about_default and default_sentence(entry)) or next(iter(entry.sentences), entry.option)
    return Sentence(entry.option, says, Place(entry.file, entry.line))


def example_of(option: str, use: Use) -> Sentence:
    return Sentence(option, " ".join(use.text.split())[:300], Place(use.example.file, use.line))


def finding(
    kind: FindingKind,
    owner: str,
    sentence: Sentence,
    summary: str,
    *,
    doubts: Iterable[str | None] = (),
    evidence: Iterable[str] = (),
    witness: tuple[Sighting, ...] = (),
    mentions: tuple[Mention, ...] = (),
) -> Finding:
    """It is proven unless there is a doubt, and then it says which."""
    proven = Finding(
        kind,
        (sentence.option,),
        True,
        witness,
        id=f"{kind}:{sentence.option}@{owner}",
        summary=summary,
        sentences=(sentence,),
        mentions=mentions,
        evidence=tuple(evidence),
    )
    doubt = next(filter(None, doubts), None)
    return doubted(proven, doubt) if doubt else proven


def doubted(finding: Finding, doubt: str) -> Finding:
    return replace(finding, proven=False, evidence=(*finding.evidence, f"Not proven: {doubt}."))


def unless(condition: object, doubt: str) -> str | None:
    return None if condition else doubt
