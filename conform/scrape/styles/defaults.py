"""Defaults and allowed values, as sentences state them."""

import re
from functools import lru_cache

from conform.scrape.text import balanced, plain

QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
ARRAY_OR_OBJECT = rf"\[{balanced('[]', 1)}\]|\{{{balanced('{}', 1)}\}}"
LITERAL = (
    r"(?:⟪?⟦[^⟦⟧]*+⟧⟫?|⟪[^⟪⟫]*+⟫|[bru]?'[^'\n]*+'|[bru]?\"[^\"\n]*+\"|“[^“”]*+”|‘[^‘’]*+’"
    rf"|{ARRAY_OR_OBJECT}"
    r"|[-+]?\.?\d(?>(?:[\w]|[.,](?=\d)|(?<=e)[-+])*)(?>(?:\s?\*\s?\d++)*)"
    r"|(?i:true|false|null|none|undefined|nil|infinity|nan)\b)"
)
# A name that only code would have, with its call.
_CODE_WORD = (
    r"(?:[A-Za-z_$][\w$]*+(?:(?>(?:\.[\w$]++)+)(?:\([^()]*+\))?|\([^()]*+\))"
    r"|[a-z]++[A-Z]\w*+|[A-Za-z]*+_\w++)"
)
_VALUE = rf"(?P<value>{LITERAL}|{_CODE_WORD})"
_DEFAULT = r"(?<![\w⟦.'\"/-])(?i:default)"
_LEFT_OUT = (
    r"(?i:(?:if|when) (?:(?:it|this)(?: option)? is |it's )?"
    r"(?:omitted|absent|(?:left )?un(?:set|specified)|not (?:set|specified|provided|given|passed|supplied))"
    r"|unless (?:otherwise )?(?:set|specified|provided|given|overridden))"
)
_INTRODUCTION = re.compile(
    rf"{_DEFAULT}(?i:(?:s|ed|ing)?⟫?(?:\s+(?:values?|setting|option))?⟫?"
    r"(?:\s+(?:for|of)\s+this(?:\s+(?:option|setting|parameter))?(?=\s+is\b))?"
    rf"(?:,? \(?{_LEFT_OUT}\)?,?)?"
    r"(?P<link>\s*(?:[-=]>|[:：=→])|\s+(?:is\s+(?:set\s+to|currently)"
    r"|(?:is|to)(?:\s+(?:to|be)(?=\s+(?:⟦|true|false|\d)))?"
    r"|are|will\s+be|resolves\s+to)\b:?|\s+(?:of|set\s+to)(?=\s+[⟦\d'\"NTF])"
    r"|\s+[-–—](?=\s)|))⟫?\s*"
)
_VALUE_AT = re.compile(
    rf"(?:(?:an?|the)\s+(?=⟦)|the (?:included|built-in|bundled) (?=[⟦⟪]\S+$)"
    rf"|the (?:value|string|number) |\((?={LITERAL}\)\.?$))?{_VALUE}"
    r"|(?P<group>\([^()]*,[^()]*\))"
)
_BEFORE = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<value>{LITERAL})(?:\s*⟪?[(\[]⟪?(?:the\s+)?|,\s+(?:the\s+)?(?=\w+\))"
        rf"|,\s+the\s+){_DEFAULT}(?: value)?⟫?[)\],]",
        rf"{_VALUE},?\s+(?:which\s+)?(?:is|being)\s+(?:the\s+)?{_DEFAULT}"
        r"(?: value)?\b(?!\s+(?:for|in|on|of)\b)",
        r"(?:^|\b(?:[Ii]s|be|to|[Uu]ses|[Ii]t's|[Ee]mpty)\s+|[(,;]\s*|\s[-–—]\s)"
        rf"{_VALUE}(?: \([^()]*\))?\s+(?:(?:is|will\s+be)\s+used\s+)?(?:by|per)\s+{_DEFAULT}\b",
        rf"(?:^|\(|\b[Uu]ses\s+){_VALUE}\s+(?:as\s+(?:the\s+)?)?{_DEFAULT}(?: value)?\)?\.?$",
        rf"(?<!\bthe)(?<!\ba)(?<!\bby)\s{_DEFAULT}s?\s+(?P<value>⟦?(?:-?\d+(?:\.\d+)?|[Tt]rue|[Ff]alse|null)⟧?)\.?$",
        rf"\b(?:[Tt]he|[Bb]y)\s+{_DEFAULT}(?: value)?(?:,\s+|\s+\()(?P<value>{LITERAL})(?:\)|,\s+\w+s\b)",
        rf"\b(?:[Bb]y|[Pp]er)\s+{_DEFAULT},?:?\s+(?:(?:is\s+|(?:it|this|(?:this\s+|the\s+)?(?:option|value|setting)"
        r"|⟦\w+⟧)(?:\s+is(?:\s+an?(?=\s+⟦))?|'s|\s+will\s+be|\s+equals)\s+)?"
        rf"(?:set\s+to\s+(?:the\s+\w+\s+)?)?|(?:it\s+)?uses\s+|using\s+the\s+(?=\S+\s+\w+\.))"
        rf"{_VALUE}(?=\s*(?:$|[.,;)(]|is\s+used|\w+\.$|which|so\s|(?<=[⟧'\"])\s+and\s+(?!⟦)))",
    )
]
_IF_OMITTED = re.compile(
    rf"^{_LEFT_OUT},? (?:(?:it|this|the value) )?(?:is |will be |will )?"
    r"(?:uses? |falls? back to |set to |(?:the|a) (?:default )?(?:value )?(?:of )?(?=\S+ (?:is|will) ))?"
    rf"(?P<value>{LITERAL})(?: (?:is|will be) (?:used|assumed)(?: instead)?)?\.?$"
    rf"|(?:^|\()(?P<before>{LITERAL}) {_LEFT_OUT}\)?\.?$"
)
_SAYS_OMITTED = re.compile("omitted|absent|unset|specified|not |nless")  # much quicker to look for
_SUBJECT = re.compile(
    r"(?<=efault),? (?:(?:value )?(?:for|of) )?(?:the )?⟦?(?P<subject>[\w$-]+(?: [a-z]+){0,2}?)⟧?"
    r"(?: option| setting)?(?= (?:is|will be) )"
)
_NO_VALUE = re.compile(r"(?:be|used|provided|applied|given|specified|returned)\b|behaviou?r$")
_AS_NOUN = re.compile(r"\b(?:[Aa]|[Nn]o|any|[Ii]f|is the) $")  # "no default is set"
# A label that is set in code with its value, apart from the sentence's own words.
_IN_CODE = re.compile(
    r"(?:^|[⟧,.] |\(|(?<=\w{5}) (?=⟦D))⟦(?:[Dd]efault ?[:=] ?|@default⟧ ⟦)([^⟦⟧]+)⟧(?=\)?\.?$| [-–—A-Z])"
)
_WRAP = re.compile(r" *\n\s*")
_BY = re.compile(r"[Bb]y default$")
_PROSE_END = re.compile(r"[.;](?:\s|$)|\r|,\s+(?:which|so|meaning|but)\b|\s\(")
_OTHER_SUBJECT = re.compile(
    r"⟧\s+(?:option\s+)?$|(?:(?<!,) which|\b(?:that|its|itself|their))\s+$"
    r"|(?:⟧|_|[a-z][A-Z]|\bthe\b.*\bthe\b).*, which $"
)
_WHEN_SET = re.compile(r"(?:If|When) (?:set to )?⟦?(?i:true|enabled)")
_UNIT = re.compile(
    r" ?%| (?:ms|s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|hours?|days?|weeks?|[kmg]i?b)\b", re.I
)
_CONDITION = re.compile(r"\s+(if|when|unless|on|in|for)\b|,? (?:otherwise|else)\b| [+*] [\w⟦]")
_CHOICE = rf"{LITERAL}(?:\s*\([^()]{{0,80}}\))?"
_CHOICES = re.compile(
    r"(?i:\b(?:one\s+of(?:\s+the\s+following)?|either|(?:can|may|must|should)\s+be(?:\s+set\s+to)?|accepts"
    r"|(?:values|options|choices|modes)(?:\s+(?:are|include))?)):?\s+[\[{(]?"
    rf"(?P<choices>{_CHOICE}(?>(?:\s*(?:,?\s*(?:or|and)\b|[,|/])\s*{_CHOICE})+))"
)
_BETWEEN_CHOICES = re.compile(r"[,|/]|or\b|and\b")
_ONE_CHOICE = re.compile(rf"({LITERAL})(?:\s*\([^()]{{0,80}}\))?")
_CLOSING = re.compile(rf"(?<=.)(?:[(\[/=\r]|⟧ )\s*({LITERAL})[)\]]?\.?$")
_NO_DEFAULT = re.compile(
    r"[-–—_/? ]*|(?i:n/?a|no default\.?|[-–— ]*\(?required(?:\)?\.?|,? (?:if|when|unless) .*)|\(none\))"
)
_LITERAL = re.compile(LITERAL)
_REMARKED = re.compile(
    r"(?i:true|false|null|none|undefined|'[^']*'|\"[^\"]*\")"
    r" \((?:(?!true|false|\b(?:if|when|for|on) )[\w ,-])*\)"
)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def stated_default(sentence: str, name: str = "", *, terse: bool = False) -> str | None:
    """The default that a marked sentence states for `name`. A terse one is a label: `default auto`."""
    if "efault" not in sentence and "EFAULT" not in sentence:
        return _if_omitted(sentence) if _SAYS_OMITTED.search(sentence) else None
    sentence = _WRAP.sub(" ", sentence[:1500]) if "\n" in sentence else sentence[:1500]
    if in_code := _IN_CODE.search(sentence):
        return _as_written(in_code[1])
    if name:
        sentence = _without_subject(sentence, name)
    prose = None
    for found in _INTRODUCTION.finditer(sentence):
        before, rest, link = sentence[: found.start()], sentence[found.end() :], found["link"].strip()
        bracketed = before.rstrip("⟪").endswith(("(", "["))
        opens = terse or bracketed or not before.strip("⟪") or before.rstrip().endswith((*",;-.@·", "\r"))
        if not link and not (opens and found[0][-1].isspace()):
            continue
        if found[0][0] == "d" and link != ":" and _OTHER_SUBJECT.search(before[-120:]):
            continue
        if link == "of" and before.endswith("is the "):
            continue
        if (before.lower().endswith("by ") and link != ":") or (
            _WHEN_SET.match(before) and found[0][0] == "d" and not bracketed and link == "to"
        ):
            continue
        rest = _within_brackets(rest) if bracketed or terse or before.count("(") > before.count(")") else rest
        if (value := _VALUE_AT.match(rest)) and not re.match(r"[/-]\w", rest[value.end() :]):
            after = rest[value.end() :]
            unit = _UNIT.match(after) if value[0][-1].isdigit() else None
            if not _is_conditional(after):
                return _as_written(value["value"] or value["group"]) + (unit[0] if unit else "")
        end = _PROSE_END.search(rest)
        words = plain(rest[: end.start()] if end else rest)
        is_noun = _AS_NOUN.search(before[-8:]) or (link == "to" and before.endswith("the "))
        if _NO_VALUE.match(words) or (is_noun and not value):
            continue
        if value or link not in ("", "of") or ((terse or bracketed) and " " not in words):
            prose = prose or (words if value else re.sub(r"^(\S+), .*", r"\1", words))
    for pattern in _BEFORE:
        value = pattern.search(sentence)
        if value and not (value[0].endswith("by default") and _is_conditional(sentence[value.end() :])):
            return _as_written(value["value"])
    return prose or _if_omitted(sentence)


def _if_omitted(sentence: str) -> str | None:
    found = _IF_OMITTED.search(_WRAP.sub(" ", sentence[:1500]))
    return _as_written(found["value"] or found["before"]) if found else None


def _without_subject(sentence: str, name: str) -> str:
    """Shortens "the default page size is 5" and "by default, the size is 5", if they are about `name`."""

    def own(found: re.Match[str]) -> str:
        return "it" if found[1].rpartition(".")[2] == name else found[0]

    def shortened(found: re.Match[str]) -> str:
        if not _words(found["subject"]) <= _words(name) | {"string"}:
            return found[0]
        return " it" if _BY.search(found.string, 0, found.start()) else ""

    named = re.sub(r"(?:[Tt]he )?⟦([\w$.]+)⟧(?: option)?(?= (?:will )?default)", own, sentence)
    return _SUBJECT.sub(shortened, named)


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])", name)}


def _as_written(value: str) -> str:
    """Without the curly quotation marks that a site's builder makes of straight ones."""
    return plain(re.sub(r"^[“‘\"'](⟦[^⟦⟧]*⟧)[”’\"']$", r"\1", value)).translate(_STRAIGHT)


def _is_conditional(after: str) -> bool:
    """Whether the value is the default only sometimes, so that on its own it would misquote the docs."""
    condition = _CONDITION.match(after)
    if not condition or re.match(
        r"\s+(?:\w+ ){0,3}(?:not|omitted|un(?:set|specified|defined)|left|no)\b", after
    ):
        return False
    return (
        condition[1] not in ("in", "for")
        or re.search(rf"(?:,|\band|\bor|otherwise) {LITERAL}", after) is not None
    )


@lru_cache(1024)  # most defaults are one of a few values
def labelled_default(value: str) -> str | None:
    """The default in a cell or field that holds nothing else."""
    value = re.sub(r"^(?:= ?(?=\S)|⟪?[Dd]efaults?(?:⟫?:⟫?| to| is) )|(?<=\S) // [^⟧]*", "", value.strip())
    value = re.sub(r"^\[([^\[\]]+)\]\(http[^()]*\)", r"\1", value)
    text = plain(value)
    if _NO_DEFAULT.fullmatch(text) and "⟦" not in value[:2]:
        return None
    if re.fullmatch(r"[^`⟦]*\w`", value):
        return None  # the end of a type whose unescaped `|` has shifted the cells
    found = _VALUE_AT.match(value)
    if found and "⟦" in found[0] and _UNIT.match(value, found.end()):
        return plain(found[0])
    if found and re.match(
        r"\s*(?:$|[.,;](?:\s|$)|⟪?\(|<|[-–—]\s|\r|which\b|meaning\b)", value[found.end() :]
    ):
        # Without marks, a remark in brackets may be the number's unit, or another case.
        is_apart = "⟦" in found[0] or not text.endswith(")") or _REMARKED.fullmatch(text)
        return _as_written(found["value"] or found["group"]) if is_apart else text
    return text.removesuffix(".") or None


def closing_value(text: str) -> str | None:
    """The literal that is set apart at the end of `number (5)` or `number / 5`."""
    found = _CLOSING.search(text[-200:])
    return plain(found[1]) if found and is_literal(found[1]) else None


def is_literal(text: str) -> bool:
    """Unlike LITERAL, which trusts anything that is set in code."""
    return _LITERAL.fullmatch(plain(text)) is not None


def _within_brackets(text: str) -> str:
    depth = 0
    for bracket in re.finditer(r"⟦[^⟦⟧]*⟧|'[^']*'|\"[^\"]*\"|[()\[\]]", text):
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(bracket[0], 0)
        if depth < 0:
            return text[: bracket.start()]
    return text


def stated_values(sentence: str) -> tuple[str, ...]:
    found = _CHOICES.search(sentence[:1500]) if _BETWEEN_CHOICES.search(sentence) else None
    return tuple(plain(choice) for choice in _ONE_CHOICE.findall(found["choices"])) if found else ()


def values_in_type(kind: str) -> tuple[str, ...]:
    """The literals of `'a' | 'b' | false`, `{'a', 'b'}` or `Literal['a', 'b']`."""
    if not re.search(r"['\"|,]", kind) or re.search(
        r"=>|\w\??: |\b(?:Record|Pick|Omit|Exclude)<|\w\[['\"]", kind.replace("Literal[", "")
    ):
        return ()
    values = QUOTED.findall(kind)
    others = re.findall(r"(?:^|[|{,] ?)(-?\d+|[Tt]rue|[Ff]alse)(?= ?[|},]|$)", QUOTED.sub("_", kind))
    return tuple(values + others) if values or len(others) > 1 else ()
