"""The few wordings on which a proof may rest. Any other makes a lead, however likely the fault."""

import re

from conform.audit.findings import unless
from conform.scrape.model import Entry

_OPENS = r"(?:^|[(\[,;:.|–—-]\s*|\b(?:optional|and|it|this|which)\s+)"
# VALUE stands for the default as written. No form has room for another subject or a condition.
_FORMS = (
    rf"{_OPENS}(?:(?:the|its) )?@?default(?:s| ?value)?(?: is| to|:? ?=| ?:)? ?(?:set to )?VALUE",
    rf"{_OPENS}by default,? (?:(?:it|this) is |it's )?(?:set to )?VALUE",
    r"(?:^|[(,;] ?|\b(?:it|this) is (?:set to )?)VALUE,? by default",
    r"VALUE(?: ?[(\[]|, )(?:the |by )?default(?: value)?[)\],]",
)
_QUALIFIES = re.compile(
    r"(?i)n't\b|\b(?:not|no|never|nothing|always|yet|currently|todo|kept|present|exists|accepted|allowed"
    r"|legacy|old|was|were|former\w*|previous\w*|instead|remov\w+|replaced|alias|typing)\b"
)
_ITEM = re.compile(r"\s*(?:[:@]param\b[^:]*?)?\b(\w+) *(?:\([^()]*\) *)?(?::|--? )")


def unusual_default(entry: Entry) -> str | None:
    """A doubt unless each sentence about the default says only "this option's default is this value"."""
    value = rf"['\"`]*{re.escape(entry.default or '')}['\"`]*"
    plain = re.compile("|".join(_FORMS).replace("VALUE", value), re.I)
    pieces = (entry.type or "", *entry.labelled, *entry.sentences)
    about = [piece for piece in pieces if re.search(r"(?i)\bdefault", piece)]
    return unless(all(map(plain.search, about)), "the sentence may not give this option's default")


def qualified(text: str) -> str | None:
    """A doubt unless the text merely says what the parameter does today."""
    found = _QUALIFIES.search(text)
    return found and f"the docs say “{found[0]}”, so they may not promise that it works"


def opened_by(line: str) -> str | None:
    """The name at the start of a line that is set like an entry."""
    found = _ITEM.match(line)
    return found and found[1]
