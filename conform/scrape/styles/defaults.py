"""Defaults and allowed values, as sentences state them."""

import re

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
_INTRODUCTION = re.compile(
    rf"{_DEFAULT}(?i:(?:s|ed|ing)?⟫?(?:\s+(?:values?|setting|option))?⟫?"
    r"(?:\s+(?:for|of)\s+this(?:\s+(?:option|setting|parameter))?(?=\s+is\b))?"
    r"(?P<link>\s*(?:[-=]>|[:=→])|\s+(?:is\s+(?:set\s+to|currently)|is|are|to(?:\s+be(?=\s+(?:⟦|True|False|true|false|\d)))?"
    r"|will\s+be|resolves\s+to)\b:?|\s+of(?=\s+[⟦\d'\"NTF])"
    r"|\s+[-–—](?=\s)|))⟫?\s*"
)
_VALUE_AT = re.compile(rf"(?:(?:an?|the(?: value)?)\s+(?=⟦))?{_VALUE}|(?P<group>\([^()]*,[^()]*\))")
_BEFORE = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<value>{LITERAL})(?:\s*⟪?[(\[]⟪?(?:the\s+)?|,\s+(?:the\s+)?(?=\w+\))"
        rf"|,\s+the\s+){_DEFAULT}(?: value)?⟫?[)\],]",
        rf"{_VALUE},?\s+(?:which\s+)?is\s+(?:the\s+)?{_DEFAULT}\b(?!\s+(?:for|in|on|when|if)\b)",
        r"(?:^|\b(?:is|[Ss]et to|to|[Uu]ses|It's|it's)\s+"
        rf"|[(,]\s*){_VALUE}\s+(?:(?:is|will\s+be)\s+used\s+)?by\s+{_DEFAULT}\b",
        rf"\b[Uu]ses\s+{_VALUE}\s+as\s+(?:the\s+)?{_DEFAULT}(?: value)?\.?$",
        rf"(?<!\bthe)(?<!\ba)(?<!\bby)\s{_DEFAULT}s?\s+(?P<value>⟦?(?:-?\d+(?:\.\d+)?|[Tt]rue|[Ff]alse|null)⟧?)\.?$",
        rf"\b(?:[Tt]he|[Bb]y)\s+{_DEFAULT}(?: value)?(?:,\s+|\s+\()(?P<value>{LITERAL})(?:\)|,\s+\w+s\b)",
        rf"\b(?:[Bb]y|[Pp]er)\s+{_DEFAULT},?:?\s+(?:(?:is\s+|(?:it|this|(?:this|the)\s+(?:option|value|setting)"
        r"|⟦\w+⟧)(?:\s+is(?:\s+an?(?=\s+⟦))?|'s|\s+will\s+be|\s+equals)\s+)?"
        rf"(?:set\s+to\s+(?:the\s+\w+\s+)?)?|(?:it\s+)?uses\s+|using\s+the\s+(?=\S+\s+\w+\.))"
        rf"{_VALUE}(?=\s*(?:$|[.,;)(]|is\s+used|\w+\.$|which|(?<=[⟧'\"])\s+and\s+(?!⟦)))",
    )
]
_IF_OMITTED = re.compile(
    r"(?:If|When) (?:omitted|unset|unspecified|not (?:set|specified|provided|given)),\s"
    r"(?P<verb>(?:it\s)?(?:uses|falls\sback\sto)\s|(?:it|the\svalue)\s(?:is|will\sbe)\s)?"
    rf"(?P<value>{LITERAL})(?(verb)|\s(?:is|will\sbe)\s(?:used|assumed))\.?$"
)
_SUBJECT = re.compile(
    r"(?<=efault),? (?:(?:value )?(?:for|of) )?(?:the )?⟦?(?P<subject>[\w$-]+(?: [a-z]+){0,2}?)⟧?"
    r"(?: option| setting)?(?= (?:is|will be) )"
)
_NO_VALUE = re.compile(r"(?:be|used|provided|applied|given|specified|returned)\b")  # "no default is provided"
_IN_CODE = re.compile(r"⟦(?:[Dd]efault: ?|@default⟧ ⟦)([^⟦⟧]+)⟧")
_WRAP = re.compile(r" *\n\s*")
_BY = re.compile(r"[Bb]y default$")
_PROSE_END = re.compile(r"[.;](?:\s|$)|\r|,\s+(?:which|so|meaning|but)\b|\s\(")
_OTHER_SUBJECT = re.compile(r"⟧\s+(?:which\s+|option\s+)?$|\b(?:which|that|its|their)\s+$")
_WHEN_SET = re.compile(r"(?:If|When) (?:set to )?⟦?(?i:true|enabled)")
_UNIT = re.compile(
    r" ?%| (?:ms|s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|hours?|days?|weeks?|[kmg]i?b)\b", re.I
)
_CONDITION = re.compile(r"\s+(if|when|unless|on|in|for)\b")
_CHOICE = rf"{LITERAL}(?:\s*\([^()]{{0,80}}\))?"
_CHOICES = re.compile(
    r"(?i:\b(?:one\s+of(?:\s+the\s+following)?|either|(?:can|may|must|should)\s+be(?:\s+set\s+to)?|accepts"
    r"|(?:values|options|choices|modes)(?:\s+(?:are|include))?)):?\s+[\[{(]?"
    rf"(?P<choices>{_CHOICE}(?>(?:\s*(?:,?\s*(?:or|and)\b|[,|/])\s*{_CHOICE})+))"
)
_BETWEEN_CHOICES = re.compile(r"[,|/]|or\b|and\b")
_ONE_CHOICE = re.compile(rf"({LITERAL})(?:\s*\([^()]{{0,80}}\))?")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def stated_default(sentence: str, name: str = "", *, terse: bool = False) -> str | None:
    """The default that a marked sentence states for `name`. A terse one is a label: `default auto`."""
    if "efault" not in sentence and "EFAULT" not in sentence:
        return _as_written(used["value"]) if (used := _IF_OMITTED.match(sentence)) else None
    sentence = _WRAP.sub(" ", sentence[:1500]) if "\n" in sentence else sentence[:1500]
    if in_code := _IN_CODE.fullmatch(sentence):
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
        if found[0][0] == "d" and link != ":" and _OTHER_SUBJECT.search(before[-30:]):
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
        if _NO_VALUE.match(words):
            continue
        if value or link not in ("", "of") or ((terse or bracketed) and " " not in words):
            prose = prose or re.sub(r"^(\S+), .*", r"\1", words)
    for pattern in _BEFORE:
        if value := pattern.search(sentence):
            return _as_written(value["value"])
    return prose or None


def _without_subject(sentence: str, name: str) -> str:
    """Shortens "the default page size is 5" and "by default, the size is 5", if they are about `name`."""

    def shortened(found: re.Match[str]) -> str:
        if not _words(found["subject"]) <= _words(name):
            return found[0]
        return " it" if _BY.search(sentence, 0, found.start()) else ""

    return _SUBJECT.sub(shortened, sentence)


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


def labelled_default(value: str) -> str | None:
    """The default in a cell or field that holds nothing else."""
    value = value.strip()
    text = plain(value)
    if (
        re.fullmatch(r"[-–—_/? ]*|(?i:n/?a|no default\.?|\(?required\)?\.?|\(none\))", text)
        and "⟦" not in value
    ):
        return None
    found = _VALUE_AT.match(value)
    if found and "⟦" in found[0] and _UNIT.match(value, found.end()):
        return plain(found[0])
    if found and re.match(r"\s*(?:$|[.,;](?:\s|$)|\(|<|[-–—]\s|\r|which\b|meaning\b)", value[found.end() :]):
        # A remark after marked code is not part of the value, but without marks nobody can tell.
        return _as_written(found[0]) if "⟦" in found[0] or not text.endswith(")") else text
    return text.removesuffix(".") or None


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
