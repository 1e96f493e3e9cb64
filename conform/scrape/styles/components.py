"""Components that describe parameters by attributes or objects, and the fields of docstrings and JSDoc."""

import re

from msgspec.structs import replace

from conform.scrape.blocks import PROSE_PROPS, Block, prose_of
from conform.scrape.styles.context import Context
from conform.scrape.styles.defaults import labelled_default
from conform.scrape.styles.draft import Draft
from conform.scrape.styles.head import parse_head, split_type
from conform.scrape.text import ONLY_CODE, plain

_NAMES = ("name", "path", "query", "body", "header", "param", "prop", "property", "option", "field", "key")
_DEFAULTS = ("default", "defaultValue", "defaultvalue", "default-value", "defaultVal", "initialValue")
_DECLARING = {"type", "required", "optional", "isOptional", "isRequired", *_DEFAULTS}
_FOR_PARAMETERS = re.compile(r"param|prop|option|field|arg|attribute|setting|config", re.I)
_FOR_OTHERS = re.compile(r"return|event|method|error|keyboard|dataattr|cssvar", re.I)


def recognise(block: Block, context: Context) -> list[Draft | Block]:
    if block.kind == "field":
        kind, default, _ = split_type(block.prop("type") or "")
        default = labelled_default(block.prop("default") or "") or default
        field = Draft(block.text, block.line, block.children, block.prop("written_type") or kind, default)
        if line := block.prop("labelled"):
            field.labelled = (plain(line),)
        return [field]
    # One widely used component serves both ends of a call, so only its surroundings can tell.
    for_response = "response" in block.text.lower() and not (
        context.cue in ("options", "members") or context.path
    )
    if (
        _FOR_OTHERS.search(block.text)
        or for_response
        or (
            context.cue == "other"
            and context.near
            and not context.path
            and not _FOR_PARAMETERS.search(block.text)
        )
    ):
        return []
    expected = _FOR_PARAMETERS.search(block.text) is not None
    name = block.prop(*_NAMES)
    if expected and not name and (drafts := _paired(block.children)):
        return list(drafts)
    # A table's own name is that of the function or type that it is about.
    if not (block.children or block.prop(*PROSE_PROPS)) and (drafts := _within(block, expected)):
        drafts = [replace(draft, owner=name) for draft in drafts]
    else:
        drafts = [draft] if (draft := _draft(block, name, expected)) else _within(block, expected)
    are_methods = context.cue == "other" and context.near and all("=>" in (d.type or "") for d in drafts)
    return [] if are_methods else list(drafts)


def among_defaults(blocks: list[Block], context: Context) -> Context:
    """What is returned has no defaults, so one default makes parameters of the components beside it."""
    if context.cue in ("", "example") and any(b.kind == "component" and b.prop("default") for b in blocks):
        return replace(context, cue="members", near=False)
    return context


def _paired(blocks: list[Block]) -> list[Draft]:
    """Each parameter is a list of its name and its type, and then the blocks that describe it."""
    drafts: list[Draft] = []
    for block in blocks:
        cells = [prose_of(item) for item in block.children] if block.kind == "list" else []
        is_pair = len(cells) == 2 and all(map(ONLY_CODE.fullmatch, cells))
        if is_pair and (head := parse_head(cells[0])):
            head.type = plain(cells[1])
            drafts.append(head.draft(block.line, []))
        elif drafts:
            drafts[-1].body.append(block)
        else:
            break
    return drafts


def _within(block: Block, expected: bool) -> list[Draft]:
    """The parameters in a component's arrays of objects, or in its objects keyed by name."""
    drafts = []
    for key, value in block.props.items():
        if isinstance(value, str) or (
            _FOR_OTHERS.fullmatch(key.removesuffix("s")) and isinstance(value, list)
        ):
            continue
        for inner in value if isinstance(value, list) else [value]:
            name = inner.prop(*_NAMES) or (key if isinstance(value, Block) and not block.text else None)
            draft = _draft(inner, name, expected) if inner.props else _positional(inner, expected)
            drafts += [draft] if draft else _within(inner, expected)
    return drafts


def _positional(row: Block, expected: bool) -> Draft | None:
    """An array such as `[name, type, description]`."""
    cells = [cell.text for cell in row.children]
    if not expected or len(cells) < 3 or not (head := parse_head(cells[0])) or head.rest:
        return None
    head.type, head.rest = plain(cells[1]), cells[-1]
    return head.draft(row.line, [])


def _draft(block: Block, name: str | None, expected: bool) -> Draft | None:
    head = parse_head(name or "")
    if not head or head.rest or not (expected or _DECLARING & set(block.props)):
        return None
    head.rest = block.prop(*PROSE_PROPS) or ""
    nested = [_as_field(draft) for draft in _within(block, True)]
    draft = head.draft(block.line, block.children + nested)
    if kind := block.prop("type"):
        draft.type, draft.default, _ = split_type(kind)
    if (default := block.prop(*_DEFAULTS)) is not None:
        draft.default = labelled_default(default) or draft.default
    return draft


def _as_field(draft: Draft) -> Block:
    stated = {"type": draft.type, "default": draft.default}
    return Block(
        "field",
        draft.line,
        draft.name,
        draft.body,
        props={key: value for key, value in stated.items() if value},
    )
