"""A heading for each option."""

import re
from itertools import pairwise

from msgspec.structs import replace

from conform.scrape.blocks import Block, prose_of
from conform.scrape.styles.context import (
    HOLDER,
    Context,
    after,
    is_function,
    parameters_in,
    signature,
    title_cue,
)
from conform.scrape.styles.defaults import stated_default
from conform.scrape.styles.describe import declared_type, describe, field_label, has_fields
from conform.scrape.styles.draft import Draft
from conform.scrape.styles.head import (
    NOT_A_NAME,
    TYPE_WORD,
    Head,
    looks_like_code,
    parse_head,
    take_bracketed,
)
from conform.scrape.text import ONLY_CODE, plain

_STATES_DEFAULT = re.compile(r"\b[Dd]efaults? (?:to|is|value)\b|[(@]default\b")


def recognise(blocks: list[Block], context: Context) -> dict[int, Draft]:
    """The options among sibling sections, by the section's id."""
    sections = [block for block in blocks if block.kind == "section" and not block.owner]
    if not sections:
        return {}
    named = [(section, head) for section in sections if (head := _head(section, context))]
    context = _introduced(blocks, context) if named[1:] else context
    sure = {id(section) for section, head in named if _is_declared(section, head, context)}
    hinted = sum(_states_default(section) for section, _ in named if id(section) not in sure)
    among_options = (len(sure) + hinted) * 2 >= len(named) and len(sure) + hinted > 1
    options = [
        (section, head)
        for section, head in named
        if id(section) in sure or _is_likely(section, head, context, among_options)
    ]
    take_bracketed([head for _, head in options])
    return {id(section): head.draft(section.line, section.children) for section, head in options}


def _introduced(blocks: list[Block], context: Context) -> Context:
    """The context, with what the paragraph before the first heading says of the headings."""
    before = next(above for above, block in pairwise([None, *blocks]) if block and block.kind == "section")
    if not before or before.kind != "paragraph" or (context.cue == "options" and context.near):
        return context
    introduced = after(before, context)
    wanted = "members" if context.path else "options"
    return introduced if introduced.cue == wanted and introduced.near else context


def adopt(blocks: list[Block]) -> list[Block]:
    """Moves a parameter's section under the signature before it, where the page sets them side by side."""
    adopted: list[Block] = []
    parameters: frozenset[str] = frozenset()
    for block in blocks:
        if block.kind != "section":
            adopted.append(block)
        elif plain(block.text) in parameters and adopted[-1].kind == "section":
            adopted[-1].children.append(block)
        else:
            parameters = parameters_in(plain(block.text))
            adopted.append(replace(block, children=list(block.children)) if parameters else block)
    return adopted


def _head(section: Block, context: Context) -> Head | None:
    if "page" in section.props or ("attribute" in section.props and context.cue != "options"):
        return None
    title = re.sub(r"^(?:\d+\. |[Oo]ption(?::|(?= ⟦)) (?=\S+$)|[^\w⟦⟪\[$.'\"*-]+)", "", section.text)
    if context.cue == "options" and context.near:
        title = re.sub(r"^(⟦?)\.(?!\w+rc\b|env\b)", r"\1", title)
    if "/" in title and ((context.cue == "options" and context.near) or has_fields(section.children[:1])):
        title = re.sub(r"^([a-z]\w*) ?/ ?([a-z]\w*)$", r"⟦\1⟧/⟦\2⟧", title)
    head = parse_head(title)
    if not head or (NOT_A_NAME.fullmatch(head.name) and not has_fields(section.children)):
        return None
    if (
        context.path
        and re.fullmatch(TYPE_WORD, head.name)
        and not (head.declared or has_fields(section.children[:2]))
    ):
        return None  # one of the option's types
    if head.default and signature(plain(title)) and not (context.path or context.cue == "options"):
        return None  # `result = call(options)`
    is_callback = context.path and has_fields(section.children)
    if head.call and not is_callback and not (context.cue == "options" and context.near):
        return None
    if head.call and "." in head.name and not (context.path or HOLDER.match(head.name)):
        return None  # a method
    is_constant = head.name.isupper() and (head.code or "_" in head.name or not section.level)
    if (
        head.name[0].isupper()
        and not is_constant
        and not has_fields(section.children[: 3 if head.code else 1])
    ):
        return None
    if head.name[0].isupper() and f"type {head.name} =" in " ".join(map(prose_of, section.children[:3])):
        return None  # a type's definition
    if ONLY_CODE.fullmatch(head.rest) and has_fields(section.children[:2]):
        head.type, head.rest = head.type or plain(head.rest), ""
    if re.match(r"\W?[Dd]efaults?⟫?(?: to |:⟫? | (?=\S+$))", head.rest) and not head.name[0].isupper():
        head.default = head.default or stated_default(head.rest)
    if (
        head.rest
        and not (head.separated and (head.code or looks_like_code(head.name)))
        and not (head.default and "efault" in head.rest[:9])
    ):
        return None
    is_word = not head.code and head.name[0].isupper() and not looks_like_code(head.name)
    if is_word and ((field_label(title) and not title.isupper()) or title_cue(head.name)):
        return None
    if head.rest and " " not in head.rest:
        head.type, head.rest = plain(head.rest), ""
    return head


def _is_declared(section: Block, head: Head, context: Context) -> bool:
    if "option" in section.props or (head.call and has_fields(section.children)):
        return True
    if head.call or (context.cue == "other" and context.near and not _states_default(section)):
        return False
    if head.name in context.parameters or HOLDER.match(head.name):
        return True
    if has_fields(section.children[:2]):
        # Outside any list of options, a name whose type is a function is a method.
        if context.cue == "options" or context.path or context.parameters:
            return True
        about = describe(head.name, section.children[:2])
        return "=>" not in (about.type or "") or about.default is not None
    if is_function(section, head.name) and not (context.cue == "options" or context.path):
        return False
    opening = section.children[0].text if section.children else ""
    declaration = declared_type(head.name, opening)
    return head.declared or has_fields(section.children) or (bool(declaration) and context.cue != "other")


def _is_likely(section: Block, head: Head, context: Context, among_options: bool) -> bool:
    if not head.code and head.name[0].isupper() and not ("_" in head.name and head.name.isupper()):
        return False
    if context.cue == "other" and context.near:
        return False
    if context.cue == "options" and context.near:
        return not (head.call and is_function(section, head.name))
    if is_function(section, head.name):
        return False
    if context.path:
        holds = re.search(r"(?i:object|opt|config|settings)", f"{context.parent_type} {context.path[-1]}")
        return bool(holds) or among_options or (context.cue == "members" and context.near)
    return (
        among_options
        or context.cue == "options"
        or (context.cue == "members" and context.near and _states_default(section))
    )


def _states_default(section: Block) -> bool:
    return any(block.kind == "paragraph" and _STATES_DEFAULT.search(block.text) for block in section.children)
