"""Bullet lists, definition lists and runs of paragraphs in which each item starts with an option's name."""

import re
from itertools import pairwise

from msgspec.structs import replace

from conform.scrape.blocks import Block, prose_of
from conform.scrape.styles.context import HOLDER, HOLDS_OPTIONS, Context, after, owner_in, title_cue
from conform.scrape.styles.defaults import LITERAL, closing_value, is_literal, stated_default
from conform.scrape.styles.describe import field_label, has_fields
from conform.scrape.styles.draft import Draft
from conform.scrape.styles.head import (
    NOT_A_NAME,
    TYPE_WORD,
    Head,
    is_type,
    looks_like_code,
    parse_head,
    split_type,
    take_bracketed,
)
from conform.scrape.text import BREAK, plain

_TYPE_NAME = re.compile(TYPE_WORD)
_STATES_DEFAULT = re.compile(
    r"\bdefault(?:s to|s? ?⟫?[:=]| is| value| ⟦)|, default (?:\d|true|false|'|\w+$)", re.I
)
_IS_THE_DEFAULT = re.compile(r"\((?:the )?default\)|default(?:,|$)")
_OPENING_VALUE = re.compile(rf"(?!⟪)({LITERAL})(?:$|[,.]?\s)")
_NEXT_OPTION = re.compile(r"\r\n?(?=⟪?⟦[\w$.]+⟧)|(?<![,a-z])\n(?=[⟪⟦]+[\w$.]+[⟧⟫]+(?::| [-–—] ))")


def recognise(block: Block, context: Context) -> list[Draft | Block]:
    """Each item as a draft, or as itself if it is no option; nothing if the list is no reference."""
    parsed = [(item, *_split(item, context)) for item in block.children]
    heads = [(head, body) for _, head, body in parsed if head]
    if not heads or not _is_reference(heads, len(parsed), context):
        return []
    _take_unlabelled_defaults([head for head, _ in heads], context)
    return [head.draft(item.line, body) if head else item for item, head, body in parsed]


def _take_unlabelled_defaults(heads: list[Head], context: Context) -> None:
    """The values that a list's introduction calls defaults, or that its items all set apart in one way."""
    take_bracketed(heads)
    if context.shows_defaults or context.within_defaults:
        shown = [(head, default) for head in heads if (default := _shown_value(head))]
        for head, default in shown if len(shown) * 2 >= min(4, len(heads)) else []:
            head.default = head.default or default
    # In square brackets at the end, as in a usage message.
    found = [(head, value) for head in heads if (value := re.search(r"\s\[([^\[\]]+)\]$", head.rest[-100:]))]
    if len(found) > 1 and len(found) * 3 >= len(heads):
        for head, value in found:
            if not re.fullmatch(
                rf"(?!true|false|null)(?:{TYPE_WORD}|optional|required)", plain(value[1]), re.I
            ):
                head.default = head.default or stated_default(value[0]) or plain(value[1])


def _shown_value(head: Head) -> str | None:
    opening = _OPENING_VALUE.match(head.rest)
    if opening and (is_literal(opening[1]) or not is_type(opening[1]) or "()" in opening[1]):
        return plain(opening[1])
    return head.type if is_literal(head.type or "") else head.bracketed or closing_value(head.rest)


def _rejoin(blocks: list[Block]) -> list[Block]:
    """Makes one list of bullets whose descriptions, for want of indentation, stand between them."""
    starts = [
        at
        for at, (block, below) in enumerate(pairwise(blocks))
        if block.kind == "list" and len(block.children) == 1 and below.kind == "paragraph"
        if _is_only_a_head(block.children[0]) and not below.text.startswith("⟦")
    ]
    if len(starts) < 2 or any(block.kind == "section" for block in blocks[starts[0] : starts[-1]]):
        return blocks
    end = starts[-1] + 2
    items = [
        replace(item := blocks[start].children[0], children=item.children + blocks[start + 1 : stop])
        for start, stop in pairwise([*starts, end])
    ]
    return [*blocks[: starts[0]], replace(blocks[starts[0]], children=items), *blocks[end:]]


def _is_only_a_head(item: Block) -> bool:
    head = parse_head(item.children[0].text) if len(item.children) == 1 and not item.text else None
    return head is not None and head.marked and not (head.rest or head.call)


def gather(blocks: list[Block], context: Context) -> list[Block]:
    """Makes a list of each run of paragraphs that describe options, with the blocks that belong to them."""
    if context.path or context.barred:
        return blocks
    expected = context.cue == "options" or context.parameters
    if expected:
        blocks = _rejoin(blocks)
        blocks = [part for block in blocks for part in _by_line(block)]
    if not expected and sum(block.text[:1] in "⟦⟪" for block in blocks if block.kind == "paragraph") < 3:
        return blocks
    gathered: list[Block] = []
    at = 0
    while at < len(blocks):
        items, end = _run(blocks, at)
        run = Block("list", blocks[at].line, children=items)
        introduced = gathered and gathered[-1].kind == "paragraph"
        if len(items) > (0 if expected else 2) and recognise(
            run, after(gathered[-1], context) if introduced else context
        ):
            gathered.append(run)
        else:
            end = max(end, at + 1)
            gathered += blocks[at:end]
        at = end
    return gathered


def _by_line(block: Block) -> list[Block]:
    """Splits a paragraph that gives each option a line."""
    if block.kind != "paragraph" or block.text[:1] not in "⟦⟪" or has_fields([block]):
        return [block]
    if title_cue(plain(block.text[:40].partition(BREAK)[0])) == "result":
        return [block]
    parts, line = [], block.line
    for text in _NEXT_OPTION.split(block.text):
        parts.append(Block("paragraph", line, text.strip(), props={"line": "own"}))
        line += text.count("\n") + text.count(BREAK) - text.count(f"{BREAK}\n") + 1
    return parts if parts[1:] else [block]


def _run(blocks: list[Block], at: int) -> tuple[list[Block], int]:
    items: list[Block] = []
    open_ended = evident = False
    while at < len(blocks) and (block := blocks[at]).kind != "section":
        head = parse_head(block.text) if block.kind == "paragraph" and block.text[:1] in "⟦⟪" else None
        if head and ("line" in block.props or _opens_item(head, block.text)):
            items.append(Block("item", block.line, children=[block]))
            open_ended = not head.rest
            stands_alone = head.declared or head.code or looks_like_code(head.name) or len(blocks) == 1
            evident = evident or stands_alone or len(items) > 1
        elif items and (
            open_ended or block.kind in ("code", "list", "note", "component") or has_fields([block])
        ):
            items[-1].children.append(block)
            evident = evident or has_fields([block])
        else:
            break
        at += 1
    return items if evident else [], at


def _opens_item(head: Head, text: str) -> bool:
    if head.call or (not head.code and (field_label(text) or _is_label(head))):
        return False
    if head.rest or head.declared:
        return head.separated or head.declared
    # A name alone may be the title of the list below it.
    return title_cue(head.name) != "options" and not (head.name[0].isupper() and owner_in(head.name))


def _is_label(head: Head) -> bool:
    if head.name in ("arguments", "parameters"):
        return not (head.marked or head.rest)
    return head.name[0].isupper() and not looks_like_code(head.name) and bool(title_cue(head.name))


def _is_field_or_label(head: Head, text: str, body: list[Block], context: Context) -> bool:
    """Whether an item such as `Type: number` or `Returns:` only looks like an option."""
    if not field_label(text):
        return _is_label(head) and not head.declared
    if context.path and head.name.lower() in ("default", "example"):
        return True
    is_described = (head.declared and (head.rest or body)) or has_fields(body)
    return not is_described and bool(context.path or head.name[0].isupper())


def _split(item: Block, context: Context) -> tuple[Head | None, list[Block]]:
    text, body = item.text, item.children
    if not text:
        if not body or body[0].kind != "paragraph" or "aside" in body[0].props:
            return None, body
        text, body = body[0].text, body[1:]
    head = parse_head(text)
    if not head or (head.quoted and (context.path or not context.near)) or NOT_A_NAME.fullmatch(head.name):
        return None, body
    if head.name[0].isupper() and "=>" in (head.default or ""):
        return None, body  # a type's definition
    if item.text and head.rest:
        if not head.separated:
            return None, body
        head.type, default, _ = split_type(head.rest)
        head.default, head.rest = head.default or default, ""
    if context.path and head.code and head.name == "default" and head.type and not (head.rest or body):
        return None, body  # `default: false`, all in code
    if not head.code and _is_field_or_label(head, text, body, context):
        return None, body
    if head.call and not head.type and not (context.cue == "options" and context.near):
        return None, body
    stands_out = head.separated or head.declared or not head.rest
    if not head.code and not stands_out and not (head.marked or looks_like_code(head.name)):
        return None, body
    if not head.code and head.name[0].isupper() and not looks_like_code(head.name) and not head.declared:
        return (head if head.name in context.parameters else None), body
    return head, body


def _is_reference(heads: list[tuple[Head, list[Block]]], items: int, context: Context) -> bool:
    count = len(heads)
    declared = sum(head.declared or has_fields(body) for head, body in heads)
    defaults = sum(
        head.default is not None
        or bool(_STATES_DEFAULT.search(" ".join([head.rest, *map(prose_of, body[:3])])))
        for head, body in heads
    )
    apart = sum(head.separated or head.declared or not head.rest for head, _ in heads)
    if count * 2 < items and declared < (1 if context.near or context.path else 2):
        return False
    # A list of the values, or of the types, that one option may have.
    if any(_IS_THE_DEFAULT.match(plain(head.rest[:20])) and not head.type for head, _ in heads):
        return False
    if sum(bool(_TYPE_NAME.fullmatch(head.name)) and not head.declared for head, _ in heads) * 2 > count:
        return False
    if context.path:
        if all(head.name == context.path[-1] for head, _ in heads):
            return False  # the option itself, with one value after another
        # Values are set in code, so a list in bold that is all there is to say is of keys.
        if not context.lead and context.may_have_keys and all(h.marked and not h.code for h, _ in heads):
            return apart == count
        return _holds_options(context, declared * 2 >= count, defaults * 2 >= count) and (
            apart * 2 >= count or all(head.code for head, _ in heads)
        )
    if context.cue == "other" and context.near:
        return declared * 2 > count and defaults > 0
    if any(head.name.partition(".")[0] in context.parameters or HOLDER.match(head.name) for head, _ in heads):
        return apart > 0 or count == items or all(head.marked for head, _ in heads)
    if context.cue in ("options", "members") and context.near:
        return apart * 2 >= count or (count == items and (count > 2 or defaults > 0))
    if declared * 2 >= count:
        return count > 1 or bool(context.owner or defaults) or context.cue == "options"
    if apart * 2 < count:
        return defaults * 2 >= count > 1
    in_code = sum(looks_like_code(head.name) for head, _ in heads)
    if context.cue == "options" or any(re.search("opt|conf", name, re.I) for name in context.parameters):
        return bool(defaults or in_code or context.parameters or (count > 2 and not context.lead))
    return count > 1 and (defaults * 3 >= count or (defaults > 0 and in_code * 2 >= count))


def _holds_options(context: Context, declared: bool, defaults: bool) -> bool:
    """Whether a list inside an option's description has its keys, rather than its values."""
    kind = context.parent_type or ""
    if not context.may_have_keys:
        return False
    if declared or defaults or HOLDS_OPTIONS.search(context.path[-1]):
        return context.cue != "other" or declared
    lead = plain(context.lead)
    if re.search(r"\b(?:called|callback|parameters?|arguments?|passed|takes|receives)\b", lead):
        return False
    names_keys = re.search(
        r"\b(?:propert(?:y|ies)|keys|entries|fields|attributes|sub-?options|settings|object)\b", lead, re.I
    )
    return context.cue != "other" and bool(names_keys or HOLDS_OPTIONS.match(kind))
