"""The start of an item, term, heading or cell: a name, perhaps a type and a default, then the description."""

import re
from functools import lru_cache

from msgspec import Struct

from conform.scrape.blocks import Block
from conform.scrape.styles.defaults import ARRAY_OR_OBJECT, LITERAL, QUOTED, is_literal, stated_default
from conform.scrape.styles.draft import Draft
from conform.scrape.text import balanced, plain

_WORD = r"(?:[^\W\d]|\$)[\w$]*+(?>(?:-\w++)*)"
NAME = rf"{_WORD}(?>(?:(?:\[[\w*]?\]|\.\*)?\??\.{_WORD})*)"
NOT_A_NAME = re.compile(
    r"[Tt]rue|[Ff]alse|null|None|undefined|https?|Notes?|NOTE|Warning|WARNING|Tip|Important|Examples?|TODO"
    r"|[Rr]eturns?|Throws|Raises|e\.g|i\.e|\$"
    r"|(?:req|res|ctx)\..*|[A-Z][a-z]*(?:-[A-Z]\w+)+"  # parts of a request, and its headers
    r"|(?!opt\w*\.).*\.(?:[cm]?js|ts|json|md|py|ya?ml|txt|html|css|com|org|io)"
)
TYPE_WORD = (
    r"(?i:bool(?:ean)?|str(?:ing)?|int(?:eger)?|float|double|num(?:ber|eric)?|bigint|object|array|list|dict"
    r"|tuple|func(?:tion)?|fn|callable|regexp?|any|mixed|null|none|undefined|true|false|enum|bytes|buffer"
    r"|date|promise|symbol|iterable|sequence|mapping|map|void)s?"
)
_GROUP = rf"\({balanced('()', 2)}\)"
_BRACKETS = rf"{_GROUP}|{ARRAY_OR_OBJECT}|<{balanced('<>', 1)}>"
_ONE_TYPE = rf"(?:{TYPE_WORD}\b(?>(?:\.?<[^<>]*+>|\[[^\[\]]*+\])*)|'[\w -]*'|\"[\w -]*\")"
_FLAG = r"(?i:optional|required|readonly|experimental|deprecated)"

_BADGES = re.compile(
    r"(?:[⟦⟪(\[]*(?:Optional|Required|Readonly|Experimental)[⟧⟫)\]]+\s*(?=[\w⟦⟪])|⟪(?:optional"
    r"|required)⟫ (?=⟦))*"
)
_TYPE_FIRST = re.compile(
    rf"[\[{{<⟪](?P<type>{_ONE_TYPE}(?: ?\| ?{_ONE_TYPE}){{0,9}})[\]}}>⟫] "
    rf"(?![⟦⟪]*(?:[A-Z]|{TYPE_WORD}\b))(?P<name>[⟦⟪]+{NAME}[⟧⟫]+|{NAME}(?=:| [-–—] ))"
)
_DECLARED = re.compile(
    r"(?P<open>\[)?(?:\*\*?"
    rf"|\.\.\.)?(?P<quote>['\"]?)(?P<name>{NAME})(?P=quote)(?:\[\])?[?*]?(?P<call>{_GROUP})?"
    r"(?(open)(?: ?= ?(?P<inner>.+?))?\](?![\],]))"
)
_ANNOTATION = re.compile(r"(?: ?: ?(?P<type>.+?))??(?: ?=(?!>) ?(?P<default>.+?))?[:;,]?")
_SPAN = re.compile(r"⟪*⟦([^⟦⟧]*)⟧⟫*|⟪+([^⟪⟫]*)⟫+")
_ALIAS = re.compile(rf"\s*(?:,|/|\||,? ?or|,? ?and|&)\s*(?:⟪?⟦({NAME})⟧⟫?|⟪({NAME})⟫)")
_SEPARATOR = re.compile(r"\s*(?::|：|[-–—]+(?=\s|$)|[–—]|=>|=(?= \w+ \w)|->|→|[.,;](?=\s|$))")
_NOTE = re.compile(rf"\s*(?:\|\s*)?(?:⟪\s*({_BRACKETS}):?⟫|({_BRACKETS})(?!\w))")
_ENDS = r"(?=\s*(?:$|[:,.;(\[–—\r]|-+\s|= )|\n|\s+[⟪⟦]?[A-Z])"
_FLAGGED = re.compile(rf"\s*(?:[⟪⟦]{_FLAG}[.:]?[⟫⟧]|{_FLAG}{_ENDS}|[?*](?=[\s:]|$)(?<!\s\*(?= [a-z])))")
_MARKED_TYPE = re.compile(r"\s*((?:⟪?⟦[^⟦⟧]*⟧⟫?|⟪[^⟪⟫]*⟫)(?>(?:\s*(?:\||/|or)\s*(?:⟦[^⟦⟧]*⟧|⟪[^⟪⟫]*⟫))*))")
_BARE_TYPE = re.compile(rf"\s*({_ONE_TYPE}(?>(?:\s*(?:\||/|or|of)\s*{_ONE_TYPE})*)){_ENDS}")
_ASSIGNED = re.compile(rf"\s*=\s*({LITERAL}|[\w.]++(?! \w))")
_LABELLED_DEFAULT = re.compile(rf"\s*⟪?(?i:default)⟫?(?: ?[:=]⟫?\s*| (?=⟦))({LITERAL})(?=\s*(?:[-–—:]\s|\r))")
_OPENS_SENTENCE = re.compile(r"\.$|, or |\s*\((?:the )?default\)")  # after what looked like a type
_ONLY_A_VALUE = re.compile(r"⟦(?:[Tt]rue|[Ff]alse|-?[\d.]+|'[^'⟧]*'|\"[^\"⟧]*\")⟧")
_FUNCTION_TYPE = re.compile(r"\(\w+\??: .*\) ?=>")  # a value would not say what its parameters are
_AT_END = re.compile(_ENDS)
_TYPE_TOKEN = re.compile(rf"{TYPE_WORD}|[A-Z]\w*|[a-z]+\.[\w.]+|or|of|and|like|optional|set|type|path|\d+")
_TYPE_AND_DEFAULT = re.compile(rf"(?:([^=]{{1,200}}?) ?=|[Dd]efault:) ?({LITERAL})")
_FLAG_IN_NOTE = re.compile(rf"(?:^|[,;] ?){_FLAG}\b\.?|^(?i:type): ?")


class Head(Struct):
    name: str
    marked: bool = False  # set in code or emphasis
    code: bool = False
    quoted: bool = False
    call: bool = False  # followed by parameters
    separated: bool = False  # a colon or dash sets the description apart
    flagged: bool = False  # optional or required
    type: str | None = None
    default: str | None = None
    bracketed: str | None = None  # a literal beside the name, which its neighbours may show to be a default
    aliases: tuple[str, ...] = ()
    rest: str = ""

    @property
    def declared(self) -> bool:
        """Whether it says what only a parameter's head would."""
        return self.flagged or self.default is not None or (self.type is not None and is_type(self.type))

    def draft(self, line: int, body: list[Block]) -> Draft:
        opening = [Block("paragraph", line, self.rest)] if self.rest else []
        return Draft(self.name, line, opening + body, self.type, self.default, aliases=self.aliases)


def take_bracketed(heads: list[Head]) -> None:
    """Options that give their defaults as `size (5)` do so throughout."""
    count = sum(head.bracketed is not None for head in heads)
    if count > 1 and count * 3 >= len(heads):
        for head in heads:
            head.default = head.default or head.bracketed


def is_type(text: str) -> bool:
    text = plain(text)
    if "=>" in text or re.match(r"(?i:function) ?\(|\{.*:|[A-Z]\w+[<\[]", text):
        return True
    words = re.findall(r"[\w.]+", QUOTED.sub("str", text))
    if len(words) > 1 and not re.search(r"[|,<\[/]| o[rf] |-like", text):
        return False
    return any(not word.isdigit() for word in words) and all(map(_TYPE_TOKEN.fullmatch, words))


def looks_like_code(name: str) -> bool:
    """Whether no ordinary word is spelled this way."""
    return re.search(r"^[a-z]+[A-Z]|_|^[a-z]\w+\.[a-z]\w", name) is not None


def parse_head(text: str) -> Head | None:
    text = re.sub(r"^(?:⟦--?\w[^⟦⟧]*⟧ ?[,/|] ?)+", "", text.strip())  # its names on the command line
    if text.startswith("[⟦"):
        text = re.sub(r"^\[⟦([^⟦⟧]+)⟧([^\[\]⟦]*)\]", r"⟦[\1\2]⟧", text)
    if typed := _TYPE_FIRST.match(text):
        text = f"{typed['name']} ({typed['type']}){text[typed.end() :]}"
    badges = _BADGES.match(text)
    start = badges.end() if badges else 0
    span = _SPAN.match(text, start)
    inner = (plain(span[1] or span[2] or "") if span else text[start:])[:400]
    found = _DECLARED.match(inner)
    if not found:
        return None
    head = Head(found["name"], bool(span), quoted=bool(found["quote"]), default=found["inner"])
    head.flagged = bool(start or found["open"] or (found[0].endswith("?") and not found[0][0].isupper()))
    if found["call"] and re.fullmatch(rf"\({_ONE_TYPE}\)", found["call"]):
        head.type = found["call"][1:-1]
    if found["call"] and found["call"].startswith("(="):
        head.default = plain(found["call"][2:-1])
    else:
        head.call = bool(found["call"])
    rest = text[start + found.end() :]
    if span:
        head.code, left, rest = "⟦" in span[0], inner[found.end() :], text[span.end() :]
        if annotation := _ANNOTATION.fullmatch(left):
            head.type, head.default = annotation["type"] or head.type, annotation["default"] or head.default
            head.separated = left.endswith(":")
        elif left.lstrip()[0] in "([{<-–—":
            rest = left + rest
        elif head.code and re.fullmatch(rf"(?:(?:,| or| /) {NAME}){{1,20}}", left):
            head.aliases = tuple(re.findall(rf"(?:,| or| /) ({NAME})", left))
        else:
            return None
        while len(head.aliases) < 20 and (alias := _ALIAS.match(rest)) and not is_type(alias[1] or alias[2]):
            head.aliases += (alias[1] or alias[2],)
            rest = rest[alias.end() :]
    head.rest = strip_decorations(head, rest)
    if head.default and _FUNCTION_TYPE.match(head.default):
        head.type, head.default = head.type or head.default, None
    return head


def strip_decorations(head: Head, rest: str) -> str:
    """Moves types, defaults and flags from the start of `rest` into `head`."""
    for _ in range(12):
        if not rest:
            break
        if found := _SEPARATOR.match(rest):
            head.separated = head.separated or found[0].strip() not in ".,;"
        elif found := _FLAGGED.match(rest):
            head.flagged = True
        elif found := _ASSIGNED.match(rest) or _LABELLED_DEFAULT.match(rest):
            head.default = plain(found[1])
        elif found := _NOTE.match(rest):
            if not _take_note(head, found[1] or found[2], rest[found.end() :]):
                break
        elif (found := _MARKED_TYPE.match(rest) or _BARE_TYPE.match(rest)) and not head.type:
            after = rest[found.end() :]
            in_sentence = not (head.marked or head.separated or looks_like_code(head.name))
            if in_sentence and (found.re is _BARE_TYPE or head.name.istitle()):
                break
            if _OPENS_SENTENCE.match(after) or re.match(r"⟪(?:\w+:|Note|Default)", found[1]):
                break
            stands_apart = _AT_END.match(after) or (
                after.startswith(" default") if in_sentence else not head.separated
            )
            if not (stands_apart and is_type(found[1])) and not re.match(r"\s+[-–—]\s", after):
                break
            head.type = re.sub(r"^[<{]([\w|.\[\]]+)[>}]$", r"\1", plain(found[1]))
        else:
            break
        rest = rest[found.end() :]
    return rest.strip()


def _take_note(head: Head, remark: str, after: str) -> bool:
    """Reads a bracketed remark such as `(number, optional, default: 3)`; False if it is description."""
    bracket, note = remark[0], remark[1:-1]
    if plain(note) in ("default", "the default"):
        return False
    if not (head.separated or head.default) and _ONLY_A_VALUE.fullmatch(note):
        head.default = plain(note)
        return True
    if assigned := re.fullmatch(rf"⟦?({_ONE_TYPE})⟧? ?= ?({LITERAL})⟧?", note):
        head.type, head.default = head.type or assigned[1], head.default or plain(assigned[2])
    if (
        bracket in "(["
        and not head.separated
        and is_literal(value := re.sub(rf"^{_ONE_TYPE}[,;] ", "", plain(note)))
    ):
        head.bracketed = value
    kind, default, flagged = split_type(note)
    if kind and default is None and not flagged and not is_type(kind):
        return not head.separated and (not after.strip() or _SEPARATOR.match(after) is not None)
    if kind and (is_type(kind) or not head.separated):
        head.type = f"{head.type} | {kind}" if head.type and default is None else head.type or kind
    head.default = head.default or default
    head.flagged = head.flagged or flagged
    return True


@lru_cache(1024)  # a few types make up most of any page
def default_in_type(kind: str) -> tuple[str | None, str | None]:
    """The two halves of `number = 5`."""
    found = _TYPE_AND_DEFAULT.fullmatch(kind)
    return (found[1], found[2]) if found and (not found[1] or is_type(found[1])) else (kind, None)


@lru_cache(1024)
def split_type(note: str) -> tuple[str | None, str | None, bool]:
    """The type, the default, and whether there is a flag, in `int, optional (default: 3)`."""
    default = None
    if note.startswith("="):
        return None, plain(note[1:]) or None, False
    if at := re.search(r"\bdefault(?:s|ed)?\b(?![_.\w])", note, re.I):
        default = stated_default(note[at.start() :], terse=True) or stated_default(note)
        if note[at.end() :].strip(") ") or default is None:
            note = note[: at.start()]
    kind, flags = _FLAG_IN_NOTE.subn("", plain(note).rstrip(" ,;([.-"))
    kind, bracketed = re.subn(rf" ?\({_FLAG}\)?", "", kind)
    return kind.strip(" ,;:") or None, default, bool(flags or bracketed)
