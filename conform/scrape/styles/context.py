"""What the titles and sentences above a block say about it."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from conform.scrape.blocks import Block
from conform.scrape.text import plain, split_sentences

# "members" may be options or something else's properties; "never" holds for everything below.
Cue: TypeAlias = Literal["options", "members", "example", "other", "result", "never", ""]

_OPTIONS_WORD = re.compile(
    r"\b(?:options?|opts|param(?:eter)?s?|arguments?|args|kwargs|config(?:uration|urable|s)?|settings|props"
    r"|toggles)\b|(?-i:[a-z](?:Options|Opts|Config|Params|Settings|Props)\b)",
    re.I,
)
_MEMBERS = (
    r"\b(?:propert(?:y|ies)|attributes|fields|keys|flags|inputs"
    r"|(?<!context )(?<!template )(?<!state )variables)\b"
)
_Cues: TypeAlias = list[tuple[Cue, re.Pattern[str]]]


def _cues(*patterns: tuple[Cue, str]) -> _Cues:
    return [(cue, re.compile(pattern, re.I)) for cue, pattern in patterns]


# In both lists, the first pattern that matches decides.
_TITLES = _cues(
    (
        "never",
        r"^(?:change ?log|changes|(?:release|version) (?:notes|history)|history$|releases$|what.s new)\b"
        r"|^\[?(?:v|version )?\d+\.\d+\.\d+|\bbreaking changes",
    ),
    (
        "result",
        r"^(?:returns?|returned|yields?|raises?|throws|resolves)\b(?! \w+ (?:of|from|to) )"
        r"|\breturn (?:values?|types?)\b|^\w+(?-i:Result|Error)$|^what (?:you get|it returns)"
        r"|^(?:the )?(?:results?|responses?|outputs?|error(?= object))"
        r"(?: (?:object|schema|fields|format|body|structure|properties|types?|values?))?:?$",
    ),
    ("example", r"\b(?:examples?|samples?|demo|tutorial|quick ?start|getting started|recipes?)\b"),
    ("options", rf"{_OPTIONS_WORD.pattern}|\bconfigur(?:e|ing)\b"),
    (
        "other",
        r"\b(?:methods|functions|events?|errors|exceptions|(?:error|status|exit) codes|commands|scripts"
        r"|features|benchmarks?|see also|related|contribut\w+|licen[sc]e|install(?:ation)?|exports|instance"
        r"|contents|constants|classes|modules|packages|faq|troubleshooting|migrat\w+|accessors|members"
        r"|tokens)\b",
    ),
    ("members", _MEMBERS),
    ("example", r"\busage\b|\bhow to\b"),
)
_LEADS = _cues(
    (
        "result",
        r"^(?:returns?|yields|raises|throws)\b"
        r"|\b(?:returns?|resolves (?:to|with)|yields) (?:an?|the|with|two)\b"
        r".{0,80}(?:object|values|dict|tuple|array|list|following|these|propert|fields|keys|attributes| with"
        r"| contain)|\b(?:returned|resulting) \w+ (?:has|have|contains|includes|will|is|with)"
        r"|\b(?:is|be) returned\b|\b(?:fields|properties) will be (?:set|populated|added)\b"
        r"|\b(?:result|response|return value)(?: object)? (?:has|contains|includes|will|is an)\b",
    ),
    ("options", r"\ball (?:\w+ ){0,3}(?:options|settings|parameters)\b"),
    ("example", r"\b(?:for (?:example|instance)|examples?|e\.g\.|like (?:so|this))(?!\w)"),
    (
        "other",
        r"\b(?:following|these|available|supported|possible|valid|allowed|accepted|two|three|all)"
        r" (?:\w+ )?(?:methods|functions|events|errors|values|commands|tokens|types|modes|formats)\b"
        r"|\b(?:are|is) passed to\b(?! the constructor)"
        r"|\b(?:passed|supplied|given) to (?:the|your) callback"
        r"|\b(?:receives|is (?:called|passed|invoked)(?: with)?) (?:the|an?|two|three|these)\b"
        r"|\b(?:are|is) (?:called|invoked)\b.{0,40} with (?:\w+ ){1,2}arguments"
        r"|\bone of\b|\band methods\b|\b(?:the events|emits|emitted)\b|^(?:methods|events|values)\b",
    ),
    ("options", rf"{_OPTIONS_WORD.pattern}|\b(?:be|are|is) configured\b|\bconfigure the following"),
    ("members", _MEMBERS),
)
_SIGNATURE = re.compile(
    r"(?:(?:new|class|function|def|async|await|static|classmethod|exception|export|const|var|let|\w+:) )*"
    r"(?:[\w$]+ = (?:new |await )?)?(?P<name>[.#]?[^\W\d][\w$]*(?:[.#][\w$]+)*|\$[\w.]*)(?:<[^()]{0,80}>)?"
    r"(?:\(| \((?=\[|\)|\*|[\w$]+ ?[,\[]|\w*opt))(?P<parameters>.*)\)"
)
_NAMED = re.compile(
    r"(?:(?:[Cc]lass|[Ii]nterface|[Tt]ype(?: [Aa]lias)?|[Ff]unction):? (?=\S+$))([\w$.]+)(?:<.*>)?"
    r"|(\.?[\w$]+(?:\.[\w$]+)+|\.\w+|[A-Za-z]+[a-z][A-Z_]\w*)(?: (?i:options|parameters|config\w*|props))?"
)
_SCALAR_OR_FUNCTION = re.compile(
    r"\(.*=>.*|\b(?:function|callable)\b.*|'[^']*'|\"[^\"]*\"|\b(?:bool(?:ean)?|str(?:ing)?"
    r"|int(?:eger)?|float"
    r"|number|null|none|undefined|true|false|regexp?|enum|literal|optional|or)\b",
    re.I,
)
_OF_A_FUNCTION = re.compile(r"(?:Parameters|Params|Arguments|Args|Returns?|Return type)(?::|$)")
HOLDER = re.compile(r"(?:options?|opts|config|settings|params)\.", re.I)
HOLDS_OPTIONS = re.compile(
    r"(?i:object|dict|mapping|record|options|opts|config|settings|kwargs|params)\b|\{.*:"
)
_ONLY_A_CALL = re.compile(r"(?:⟪?Signature⟫?:⟫? )?[⟦⟪]+[^⟦⟧⟪⟫]+\)[^⟦⟧⟪⟫]{0,40}[⟧⟫]+:?")
_POINTS_ON = re.compile(r"\b(?:[Ff]ollowing|[Bb]elow|[Tt]hese|follows)\b")
_POINTS_TO_OPTIONS = re.compile(
    rf"\b(?:following|these|(?:below|here) are|all(?: of)? the) (?:\w+ ){{0,3}}(?:{_OPTIONS_WORD.pattern})",
    re.I,
)
_SHOWS_DEFAULTS = re.compile(
    r"\bdefaults? (?:\w+ )?(?:options|config\w*|settings|values)\b|^defaults:?$"
    r"|\b(?:the|their|with|are|following) defaults\b"
    r"|\bdefaults (?:are )?(?:shown|listed|given|indicated|in (?:brackets|parenthes))",
    re.I,
)
_NOT_DEFAULTS = re.compile(
    r"\b(?:overrid|chang|custom|overwrit|extend|modif|set |example|instead|found|see |check"
    r"|in the \w+ (?:file|code))",
    re.I,
)
_CODE_NAME = re.compile(r"⟦([\w$.]+)(?:\(\))?⟧")


class Context(Struct, frozen=True):
    cue: Cue = ""  # of the nearest title that gives one
    near: bool = False  # whether that is the very title above, or the sentence before
    lead: str = ""  # the sentence that introduces the block
    owner: str | None = None
    parameters: frozenset[str] = frozenset()  # those in the owner's signature
    path: tuple[str, ...] = ()  # the options that the block is nested in
    parent_type: str | None = None
    language: str | None = None
    anchor: str | None = None
    defaults: dict[str, str] = {}  # those that a code block above has listed
    within_defaults: bool = False  # whether it is nested in a list that is said to show the defaults
    returned: bool = False  # whether a list above has said what the function returns
    chosen: bool = True  # whether it is in the section asked for

    @property
    def barred(self) -> bool:
        return self.cue in ("result", "never")

    @property
    def shows_defaults(self) -> bool:
        """Whether the sentence above says that the values in the block are the defaults."""
        return bool(_SHOWS_DEFAULTS.search(self.lead)) and not _NOT_DEFAULTS.search(self.lead)

    @property
    def may_have_keys(self) -> bool:
        """False inside a scalar or a function, whose lists are of values or arguments."""
        kind = _SCALAR_OR_FUNCTION.sub("", self.parent_type or "object")
        return any(map(str.isalpha, kind)) or "{" in kind


@lru_cache(1024)
def title_cue(title: str) -> Cue:
    return _first(_TITLES, re.sub(r"^\W+ |\W+$", "", title[:300]))


def _first(cues: _Cues, text: str) -> Cue:
    for cue, pattern in cues:
        if pattern.search(text):
            return cue
    return ""


def signature(title: str) -> re.Match[str] | None:
    return _SIGNATURE.match(title[:2000]) if "(" in title else None


def is_signature(paragraph: str) -> bool:
    """Whether a paragraph is a signature and nothing else, which some docs use in place of a title."""
    return bool(_ONLY_A_CALL.fullmatch(paragraph) and signature(plain(paragraph)))


def is_function(section: Block, name: str) -> bool:
    """Whether the section goes on to give a signature, parameters or a return value."""
    call = f"{name.rpartition('.')[2]}("
    for index, block in enumerate(section.children):
        text = plain(
            (block.children[0].text if block.kind == "list" and block.children else block.text)[:200]
        )
        if _OF_A_FUNCTION.match(text) or (index == 0 and text.startswith(call)):
            return True
    return False


def parameters_in(title: str) -> frozenset[str]:
    call = signature(title)
    return frozenset(re.findall(r"[\w$]+", call["parameters"]) if call else ())


def owner_in(title: str) -> str | None:
    """The function, class or type that a marked title names."""
    text = plain(title)
    if call := signature(text):
        return call["name"]
    if named := _NAMED.fullmatch(text[:200]):
        return named[1] or named[2]
    code = _CODE_NAME.search(title)
    return code[1] if code and not _OPTIONS_WORD.fullmatch(code[1]) else None


def called(block: Block, context: Context) -> Context:
    """The context after a block that opens with a call, whose arguments a list may go on to describe."""
    text = block.text.strip() if block.kind == "code" else block.text.partition("⟧")[0]
    if context.path or "\n" in text or not (block.kind == "code" or text.startswith("⟦")):
        return context
    names = parameters_in(plain(text))
    return replace(context, parameters=context.parameters | names) if names else context


def under(block: Block, context: Context) -> Context:
    """The context of the blocks under a title or term."""
    title = plain(block.text)
    call = signature(title)
    cue = "" if call or block.owner else title_cue(title)
    owner = block.owner or (owner_in(block.text) if block.kind == "section" or call else None)
    if call or block.owner:
        parameters = parameters_in(title)
        near = bool(call and re.fullmatch(r"(?i)(?: \w+)? (?:options|parameters)", title[call.end() :]))
        cue = "never" if context.cue == "never" else "options" if near else ""
        return replace(
            context,
            cue=cue,
            near=near,
            lead="",
            owner=owner,
            parameters=parameters,
            path=(),
            returned=False,
            defaults={},
        )
    if not (owner or cue) and title.isidentifier() and not title.istitle() and is_function(block, title):
        owner = title
    if context.parameters and cue == "options":
        owner = None
    overrides = cue and context.cue != "never" and (context.cue != "result" or cue == "options")
    return replace(
        context,
        cue=cue if overrides else context.cue,
        near=bool(overrides),
        returned=False,
        lead=title if context.path else "",
        owner=context.owner if context.path else owner or context.owner,
    )


def after(paragraph: Block, context: Context) -> Context:
    """The context of the block that a paragraph introduces."""
    sentences = split_sentences(paragraph.text[-400:])
    lead = plain(sentences[-1]) if sentences else ""
    if context.cue == "never" or not lead:
        return context
    if lead.count(" ") < 3 and not lead.endswith("."):
        # As a label, these are what an instance has, not what it is given.
        cue = "other" if lead == "Attributes:" else title_cue(lead)
    else:
        introduces = lead.endswith(":") or _POINTS_ON.search(lead)
        cue = _first(_LEADS, lead) if introduces else ""
        if not cue and not context.path and _POINTS_TO_OPTIONS.search(plain(paragraph.text[-400:])):
            cue = "options"
    if context.cue == "result" and cue != "options":
        cue = ""
    # "The properties are:" leaves it to the sentence before to say whose.
    if (
        cue == "members"
        and sentences[1:]
        and (whose := _first(_LEADS, plain(sentences[-2]))) in ("result", "other")
    ):
        cue = whose
    if (
        cue == "members"
        and context.returned
        and not context.parameters.intersection(re.findall(r"\w+", lead))
    ):
        cue = "result"
    if cue == "members" and (context.cue == "options" or (context.cue == "other" and context.near)):
        cue = context.cue
    return replace(context, cue=cue or context.cue, near=bool(cue) or context.near, lead=lead)
