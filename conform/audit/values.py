"""Documented defaults, types and allowed values, as values that a probe can be given."""

import re
from collections.abc import Iterable

from msgspec import UNSET

from conform.audit.examples import javascript, python
from conform.audit.model import Option
from conform.audit.terms import is_literal
from conform.code.model import Parameter
from conform.scrape.model import Entry
from conform.targets.model import Registry
from conform.values import TAG, Json, same, show

INVENTED_TEXT = "_"
_MOST_VALUES = 40
_TYPES = {
    bool: re.compile(r"(?i)\b(?:bool(?:ean)?|true|false|flag)\b"),
    int: re.compile(r"(?i)\b(?:int(?:eger)?|number|numeric|float|scalar|\d+)\b"),
    str: re.compile(r"(?i)\bstr(?:ing)?\b|['\"]"),
    list: re.compile(r"(?i)array|list|tuple|sequence|iterable|\[\]"),
    dict: re.compile(r"(?i)object|dict|map|record|\{"),
}
_WORD = re.compile(r"(?!(?:true|false|null|none|undefined|string|number|boolean)$)[a-z][a-z\d_-]+")
_CONDITION = r"\b(?:if|when|whenever|unless|otherwise|except|else|depend\w*|based on|according|provided)\b"
# After "default", and before it: `Default: 2 for lists`, `On Windows, the default is false`.
_HEDGE = re.compile(
    rf"(?i)default.*(?:{_CONDITION}|\b(?:or|but|for|in|on|with|since|until|will)\b)"
    r"|\bdefaults?\b.*(?:\bdefaults? to\b|respectively|, (?:['\"]|-?\d|(?:true|false|none)\W*$))"
    r"|^(?:if|when|unless|for|in|on|with|since|as of|before)\b(?! not | omitted| unspec).*(?<!\()default"
)
_COMPUTED = re.compile(
    r"(?i)\b(?:automatic\w*|auto-?detect\w*|infer\w*|inherit\w*|impl(?:ies|ied)|falls? back|environment)\b"
)
_AFTER_DEFAULT = r"(?:\s*$|[)\]]|[.,;](?:\s|$)|(?<!\d)\s+\(|\s+\(?(?:by )?def)"
_DISOWNED = re.compile(
    r"(?i)deprecat|obsolete|\bunused\b|\bno (?:effect|longer)|no-?op\b|does nothing|placeholder"
    r"|(?:^|[.;,(] ?|\b(?:is|be|currently|always|silently) )ignored\b(?! (?:when|if|unless|by default))"
    r"|\bnot (?:\w+ ){0,2}(?:used|implemented|supported)|removed (?:in|since|as of)|renamed"
    r"|reserved(?! (?:word|char|name|key))"
    r"|compatib\w+ only|(?:for|backwards?)[ -](?:\w+ )?compat"
)
_MAY_BE_IDLE = re.compile(
    r"(?i)ignored|not applicable|irrelevant|dummy|consisten|interface|future|plug-?in|extension|browser"
    r"|enterprise|\bpro\b|\bCLI\b|only (?:available|supported|works|used|applies)|\bonly\W*$|\bonly\)"
)


def value_in(written: str | None, registry: Registry) -> Json:
    """UNSET unless it is one literal of the package's language."""
    if written is None or len(written) > 2000:
        return UNSET
    term = (javascript if registry == "npm" else python).literal(written)
    return term if is_literal(term) and term != {TAG: "undefined"} else UNSET


def default_of(entry: Entry, parameter: Parameter | None, registry: Registry) -> Json:
    """The documented default. Docs often leave out the quotes of a word that is among the allowed values."""
    allowed = [*_words(entry), *(parameter.values if parameter else ())]
    value = value_in(entry.default, registry)
    return entry.default if value is UNSET and entry.default and entry.default in allowed else value


def _words(entry: Entry) -> list[str]:
    """The allowed values that are plain words, with or without quotes."""
    words = [each.strip("'\"") for each in entry.values] if is_of_type("", entry) else []
    return [each for each in words if _WORD.fullmatch(each)]


def is_of_type(value: Json, entry: Entry) -> bool:
    kind = int if isinstance(value, float) else type(value)
    return not entry.type or (kind in _TYPES and bool(_TYPES[kind].search(entry.type)))


def states_default_plainly(entry: Entry) -> bool:
    """Whether the docs give one default, with no unit, condition or second thought."""
    alone = re.compile(rf"(?<![\w.-]){re.escape(entry.default or '')}{_AFTER_DEFAULT}")
    pieces = [entry.type or "", *entry.labelled, *entry.sentences]
    about = [piece for piece in pieces if re.search(r"(?i)\bdefault", piece)]
    return not _COMPUTED.search(entry.text) and all(
        alone.search(piece) and not _HEDGE.search(piece) for piece in about
    )


def is_disowned(entry: Entry) -> bool:
    """Whether the docs themselves say that the option does nothing, or is on its way out."""
    return bool(_DISOWNED.search(" ".join([entry.type or "", *entry.labelled, entry.text]).lstrip()))


def idle_by_design(entry: Entry) -> str | None:
    """A doubt that an option which is never read contradicts its entry."""
    found = _MAY_BE_IDLE.search(entry.text)
    return found and f"the entry says “{found[0]}”, so it may not promise an effect here"


def documented_values(option: Option, registry: Registry) -> list[Json]:
    """What the docs or the types offer. The library has no right to refuse these."""
    entry = option.entry
    values = [*option.passed, *(option.parameter.values if option.parameter else ())]
    if entry:
        default = value_in(entry.default, registry)
        values += [value_in(written, registry) for written in entry.values]
        values.append(default)
        if isinstance(default, bool) or re.match(r"(?i)bool", entry.type or ""):
            values += [True, False]
    if option.parameter and isinstance(option.parameter.default, bool):
        values += [True, False]
    return distinct(value for value in values if value is not UNSET)[:_MOST_VALUES]


def invented_values(option: Option, registry: Registry) -> list[Json]:
    """Guesses from the type. They can show that an option acts, and nothing against the docs."""
    entry, parameter = option.entry, option.parameter
    defaults = [
        value_in(entry.default if entry else None, registry),
        parameter.default if parameter else UNSET,
    ]
    kind = (entry and entry.type) or (parameter and parameter.type) or ""
    if "=>" in kind or re.search(r"(?i)function|callable|\[", kind):
        return []
    if entry and (words := _words(entry)):
        return list(words[:_MOST_VALUES])
    if any(type(default) is float for default in defaults):
        return [0.5, 2.5]
    if any(type(default) is int for default in defaults) or _TYPES[int].match(kind):
        return [1, 3, 12]
    if any(isinstance(default, str) for default in defaults) or re.fullmatch(r"(?i)str(?:ing)?", kind):
        return [INVENTED_TEXT]
    return [] if kind or parameter or option.uses else [True, False]


def distinct(values: Iterable[Json]) -> list[Json]:
    return list({show(value): value for value in values}.values())


def among(value: Json, values: Iterable[Json]) -> bool:
    return any(same(value, each) for each in values)
