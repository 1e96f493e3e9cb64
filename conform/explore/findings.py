"""Confirmed suspects as findings: their ids, and which of them are acknowledged."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from conform.claims.model import Suite
from conform.explore.subjects import last_step
from conform.explore.suspects import Suspect
from conform.results.model import Finding, FindingKind, Sighting
from conform.run.record import seen

# Each cause, in the order in which findings are listed, and the kind that it is of.
KINDS: dict[str, FindingKind] = {
    "default": "default",
    "rejected": "rejected",
    "inert": "inert",
    "beside": "interaction",
    "scope": "scope",
    "modifies": "interaction",
    "cancels": "interaction",
    "divergence": "divergence",
    "clash": "interaction",
    "undocumented": "undocumented",
}
_MOST_SENTENCES = 2  # of each option


class Identity(Struct, frozen=True):
    """What an id says: `cause:option+option`, and `@owner` if the suite has several."""

    cause: str
    options: tuple[str, ...]
    owner: str = ""

    @staticmethod
    def parse(text: str) -> "Identity":
        cause, _, rest = text.partition(":")
        names, _, owner = rest.partition("@")
        return Identity(cause, tuple(filter(None, map(str.strip, names.split("+")))), owner.strip())

    def __str__(self) -> str:
        return f"{self.cause}:{'+'.join(self.options)}" + (f"@{self.owner}" if self.owner else "")

    def covers(self, other: "Identity") -> bool:
        """A finding that has come to involve a further option is news again."""
        same_place = self.cause == other.cause and (
            self.owner == other.owner or "" in (self.owner, other.owner)
        )
        return (
            same_place
            and set(other.options) <= set(self.options)
            and bool(other.options) == bool(self.options)
        )


def finding_of(suspect: Suspect) -> Finding:
    witness = suspect.clues[0].witnesses[0]
    plan = witness[0][0].plan
    held = list(dict.fromkeys(subject for each in suspect.clues for subject in each.subjects))
    held[1:] = sorted(held[1:], key=lambda subject: subject.name)
    names = tuple(subject.name for subject in held)
    several = len({claim.spec.owner for claim in plan.suite.claims} - {None}) > 1
    owner = next((last_step(subject.owner) for subject in held if subject.owner and several), "")
    return Finding(
        KINDS[suspect.cause],
        names,
        suspect.proven,
        tuple(Sighting(site.target.label, call.probe, seen(call, site.seen(call))) for site, call in witness),
        str(Identity(suspect.cause, names, owner)),
        suspect.summary(held),
        plan.name,
        tuple(dict.fromkeys(site.target.label for site, _ in witness)),
        tuple(sentence for subject in held for sentence in subject.sentences[:_MOST_SENTENCES]),
        suspect.mentions,
        (*suspect.evidence, *(each.note for each in suspect.clues if each.note)),
    )


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """What several targets of a suite show alike is one finding."""
    alike: dict[tuple[str, str, bool], Finding] = {}
    for finding in findings:
        first = alike.setdefault(key := (finding.suite, finding.id, finding.proven), finding)
        alike[key] = replace(first, targets=tuple(dict.fromkeys((*first.targets, *finding.targets))))
    order = list(KINDS)
    return sorted(alike.values(), key=lambda each: (not each.proven, order.index(each.id.partition(":")[0])))


def is_acknowledged(suspect: Suspect) -> bool:
    site, identity = suspect.clues[0].witnesses[0][0][0], Identity.parse(finding_of(suspect).id)
    return any(each.covers(identity) for each in _acknowledged(site.plan.suite))


def _acknowledged(suite: Suite) -> Iterator[Identity]:
    if suite.spec.search:
        yield from (Identity.parse(each.finding) for each in suite.spec.search.acknowledged)
    for lent in _acknowledged(suite.lender) if suite.lender else ():
        yield replace(lent, options=tuple(suite.renames.get(name, name) for name in lent.options))
