"""Code blocks in which a comment before or after each key describes it."""

import re
from collections import Counter

from msgspec.structs import replace

from conform.scrape.blocks import Block
from conform.scrape.styles.context import HOLDS_OPTIONS, Context
from conform.scrape.styles.defaults import ARRAY_OR_OBJECT, LITERAL, is_literal, stated_default
from conform.scrape.styles.draft import Draft
from conform.scrape.styles.head import Head, strip_decorations
from conform.scrape.styles.scan import Key, keys_of
from conform.scrape.text import BREAK, light_markup, plain, restore

_LANGUAGES = (None, "js", "ts", "py", "yaml", "json", "toml", "ini", "text")
_KEY = r"(?:[-,] |readonly )?[\"']?[\w$.-]++[\"']?\?? *+(?:[:=]|\([^()\n]*+\) ?\{)"
_COMMENTED_KEY = re.compile(
    rf"^[ \t]*+(?:{_KEY}.*?(?:(?<!:)//|#|/\*|$(?=\n[ \t]*+(?://|#).*\n\n))"
    rf"|(?://|#|/?\*|.*\*/$).*+(?=\n[ \t]*+(?:// ?|# ?)?{_KEY}))",
    re.M,
)
_REFERENCE_MARK = re.compile(r"\bdefaults?\b|^\W*(?:optional|required)\b|\((?:optional|required)", re.I)
_ONLY_DEFAULT = re.compile(
    r"\W*(?:defaults?(?: value)?(?:(?::| to| is| =).*| \S+(?: [*+] \S+)*)|optional|required|default)\W*", re.I
)
_STATES_DEFAULT = re.compile(r"(?://|#) ?\W{0,4}(?:\w+:? ){0,3}[Dd]efault")
_MARKED_DEFAULT = re.compile(
    r"(?:^|[(\[]|[.,] |<-+ ?)(?:this is |by )?(?:the )?default(?: value| setting)?[)\]]?\.?$"
    r"|(?:^|\()(?:the )?default(?:, or | value (?:for|in)\b)|^[(\[]default[)\]]",
    re.I,
)
_THE_DEFAULTS = r"(?:the )?default(?:s| options| values| settings| config(?:uration)?)?:?"
_TITLED_DEFAULTS = re.compile(rf"(?!default$){_THE_DEFAULTS}", re.I)
_HEADED_DEFAULTS = re.compile(
    rf"\A(?:.{{0,60}}\{{ *)?(?://|#) ?{_THE_DEFAULTS}$|^[ \t]*+(?://|#) ?{_THE_DEFAULTS}\n.{{0,80}}\{{$"
    r"|^[ \t]*+(?://|#) ?(?:\w+ ){0,3}(?:options|settings) (?:with|and) (?:their )?default",
    re.I | re.M,
)
_CODE = re.compile(
    r"^--\w|^(?:(?i:in|inside|file:) (?:your |the )?)?[\w./-]+\.\w{2,4}$"
    r"|^[\w.]+\([^()]*\)[,;]?$|^\(.*\) ?=>|^=>|[;{]$|^\W*$|^[\w\"']+: \S+,$"
    r"|^\"\w+\": .*,$|^from [\w.]+ import "
)


def recognise(block: Block, context: Context) -> list[Draft | Block]:
    # Most code is not worth scanning.
    commented = _COMMENTED_KEY.findall(block.text) if block.language in _LANGUAGES else []
    if len(commented) < (1 if context.near else 2):
        return []
    keys = keys_of(block.text, block.language)
    described = [(key, comment) for key in keys if (comment := _comment(key))]
    shows_defaults = _shows_defaults(block, context) and _agree(keys)
    if not _is_reference(
        keys, described, replace(context, cue="options", near=True) if shows_defaults else context
    ):
        return []
    drafts: dict[tuple[str | None, str], Draft | Block] = {}
    for key, comment in described:
        if not all(_ONLY_DEFAULT.fullmatch(line) for line in comment.split("\n") if line.strip()):
            draft = _draft(key, comment, block.line_of(key.line), block.language, shows_defaults)
            drafts.setdefault((draft.owner, draft.name), draft)
    return list(drafts.values())


def listed_defaults(block: Block, context: Context) -> dict[str, str]:
    """The defaults that a code block's comments state, or its values if they are called the defaults."""
    if block.kind == "section" and "efault" in block.text and _TITLED_DEFAULTS.fullmatch(plain(block.text)):
        block = next((inner for inner in block.children[:2] if inner.kind == "code"), block)
        context = replace(context, lead="Defaults:")
    if block.kind != "code":
        return {}
    shown = _shows_defaults(block, context)
    if not (shown or ("efault" in block.text and _STATES_DEFAULT.search(block.text))):
        return {}
    keys = keys_of(block.text, block.language)
    # Only beside its key is it certain whose default a comment gives.
    listed = {key.name: default for key in keys if key.trailing and (default := _default_beside(key))}
    if shown and _agree(keys):
        listed |= {key.name: restore(key.value) for key in keys if _is_whole(key.value)}
    return listed


def _default_beside(key: Key) -> str | None:
    comment = comment_text(key.trailing)
    if _is_marked(comment):
        return restore(key.value) if _is_whole(key.value) else None
    return stated_default(comment, terse=True) if _ONLY_DEFAULT.fullmatch(comment) else None


def comment_text(lines: list[str]) -> str:
    """Comment lines as marked text. Comments often end a sentence with the line alone."""
    text = ""
    for line in map(str.strip, lines):
        line, is_item = re.subn(r"^[-*] ", "", line)
        line = re.sub(r"(^| )@default(?:Value)? ", lambda tag: f"\n{BREAK}" * len(tag[1]) + "Default: ", line)
        starts = re.match(r"(?:If|When|The|This|It|Set|Use|Note|Defaults?|By|Can|Must|Only|See)\b", line)
        after_label = re.match(r"(?i:default|type):", text.rpartition("\n")[2].lstrip(BREAK))
        text += (f"\n{BREAK}" if is_item or not line or starts or after_label else "\n") + line
    return light_markup(text.strip())


def _shows_defaults(block: Block, context: Context) -> bool:
    return context.shows_defaults or ("efault" in block.text and bool(_HEADED_DEFAULTS.search(block.text)))


def _is_marked(comment: str) -> bool:
    """Whether the comment calls the key's value the default, rather than one of the choices that it lists."""
    return any(
        _MARKED_DEFAULT.search(part)
        and not (re.search(r" or |[|,]", re.sub(ARRAY_OR_OBJECT, "", part)) and stated_default(part))
        for part in map(str.strip, comment.split(BREAK))
    )


def _agree(keys: list[Key]) -> bool:
    """False if the comments state other defaults than the values, which are then only examples."""
    stated = [(key.value, stated_default(_comment(key)) or "") for key in keys]
    differing = sum(
        value.strip("'\"") != default.strip("'\"")
        for value, default in stated
        if re.fullmatch(LITERAL, value) and re.fullmatch(LITERAL, default)
    )
    return differing < 2  # one may be a slip, or about something else


def _is_whole(value: str) -> bool:
    return bool(value) and "..." not in value and sum(map(value.count, "([{")) == sum(map(value.count, ")]}"))


def _comment(key: Key) -> str:
    parts = [
        lines
        for lines in (key.leading, key.trailing)
        if not all(_CODE.search(line.strip()) for line in lines)
    ]
    return f"\n{BREAK}".join(map(comment_text, parts))


def _draft(key: Key, comment: str, line: int, language: str | None, shows_defaults: bool) -> Draft:
    head = Head(".".join([*key.path, key.name]), separated=True)
    # Comments often open by naming their option again.
    head.rest = strip_decorations(head, re.sub(rf"^⟦?{re.escape(key.name)}⟧?(?= ?[:(]| -)", "", comment))
    draft = head.draft(line, [])
    draft.owner = key.owner
    if key.typed or key.value.lower() in ("string", "number", "boolean"):
        draft.type, _, default = key.value.partition(" = ")
        # Only Python has defaults in its declarations; elsewhere the value is an example.
        draft.default = draft.default or (default if language == "py" else "") or None
    elif _is_whole(key.value) and (
        _is_marked(comment) or (shows_defaults and not is_literal(stated_default(comment) or ""))
    ):
        draft.default = draft.default or key.value
    return draft


def _is_reference(keys: list[Key], described: list[tuple[Key, str]], context: Context) -> bool:
    """Tells a reference from an example, whose comments are few and are about the values chosen."""
    expected = context.cue in ("options", "members") and context.near
    wordy = [
        key
        for key, comment in described
        if len(re.findall(r"\b[^\W\d]\S*", comment)) > (1 if expected else 2) or not plain(comment).isascii()
    ]
    if not wordy or all(key.positional for key in wordy):
        return False
    holds = context.path and (HOLDS_OPTIONS.match(context.path[-1]) or (expected and context.may_have_keys))
    if context.path and (context.cue == "example" or not holds):
        return False
    paths = {key.path for key, _ in described}
    parents = {key.path[: depth + 1] for key in keys for depth in range(len(key.path))}
    commented = {id(key) for key, _ in described}
    peers = [
        key
        for key in keys
        if id(key) in commented or (key.path in paths and (*key.path, key.name) not in parents)
    ]
    count, share = len({key.name for key in wordy}), len(described) / len(peers)
    marks = sum(bool(_REFERENCE_MARK.search(comment)) for _, comment in described)
    typed = all(key.typed for key in wordy)
    if expected:
        return (share >= 0.6 and (count > 1 or marks > 0)) or (count > 4 and share >= 0.4)
    if context.cue == "other" and context.near:
        return False
    if marks * 4 >= len(described) and sum(bool(stated_default(comment)) for _, comment in described) > 3:
        return True
    if count >= 2 and share >= 0.6 and (marks * 2 >= len(described) or typed):
        return context.cue != "example" or count > 2
    abreast = max(Counter(key.path for key in wordy).values())
    return share >= 0.75 and abreast >= (6 if context.cue == "example" else 4)
