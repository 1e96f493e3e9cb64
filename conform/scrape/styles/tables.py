"""Tables with a row for each option."""

import re
from functools import lru_cache

from conform.scrape.blocks import Block, prose_of
from conform.scrape.styles.context import Context
from conform.scrape.styles.defaults import (
    LITERAL,
    closing_value,
    labelled_default,
    stated_default,
    stated_values,
    values_in_type,
)
from conform.scrape.styles.draft import Draft
from conform.scrape.styles.head import (
    Head,
    is_type,
    looks_like_code,
    parse_head,
    split_type,
    strip_decorations,
)
from conform.scrape.text import plain

_COLUMNS = {
    role: re.compile(pattern)
    for role, pattern in {
        "default": r"\bdefault(?:s|_?value)?\b|^(?:def\.?|initial value)$|默认|デフォルト",
        "description": r"descri|^(?:details?|purpose|meaning|explanation|effect|behaviou?r|summary|info\w*"
        r"|function|what .*|definition|desc|doc\w*|use|usage|action)$|说明|描述|説明",
        "type": r"\btypes?\b|类型|^型$",
        "values": r"\bvalues?\b|^(?:choices|accepts|allowed|range)$",
        "option": r"\b(?:options?|param(?:eter)?s?|arg(?:ument)?s?|settings?|props?|config\w*"
        r"|kwargs?)\b|参数|选项",
        "name": r"\b(?:names?|propert(?:y|ies)|attributes?|fields?|keys?|keyword|variables?|flags?)\b"
        r"|属性|名",
        "remarks": r"^(?:notes?|remarks?|comments?)$",
        "flag": r"^(?:required|optional|mandatory)\??$",
    }.items()
}
_OUTCOME = re.compile(r"⟪?(?:[Rr]eturns|[Tt]hrows|[Rr]aises):?⟫?")
_TWO_TITLES = re.compile(r"\w(?: ?[(\[/&,] ?| and )default")  # "Type (default)"
_OUTSIDE_CODE = re.compile(r"\b(?:env(?:ironment)?|cli|command.line|flags?)\b")
_NAMES_IN_CODE = re.compile(
    r"^(?!.*(?:type|default|desc|value)).*\b(?:option|config\w*|setting|key|property|param\w*)s?\b"
)
_OTHER_THINGS = re.compile(
    r"\b(?:methods?|events?|functions?|errors?|codes?|commands?|files?|packages?|hooks?|class|tokens?"
    r"|slots?)\b"
)


def recognise(table: Block, context: Context) -> list[Draft | Block]:
    rows = [row for row in table.children if len(row.children) > 1]
    if not rows:
        return []
    titles = [plain(prose_of(cell)).lower() for cell in rows[0].children]
    if any(titles) and not _name_in(rows[0].children[0]).lstrip("⟪").startswith("⟦"):
        rows = rows[1:]
    elif (context.cue == "options" or context.parameters) and not context.path:
        rows = rows if any(titles) else rows[1:]
        titles = _implied_titles(rows, len(titles))
    if (columns := _roles(tuple(titles), _first_column(titles, rows))) is None:
        return []
    rows = [row for row in rows if not _OUTCOME.fullmatch(_name_in(row.children[0]))]
    drafts: list[Draft] = []
    for row in rows:
        cells = {role: row.children[at] for role, at in columns.items() if at < len(row.children)}
        if draft := _draft(row, cells, context):
            drafts.append(draft)
    named = _COLUMNS["option"].search(titles[columns["name"]]) is not None
    if len(drafts) * 2 < len(rows) or not _is_reference(drafts, columns, named, context):
        return []
    return list(drafts)


def _name_in(cell: Block) -> str:
    """The cell's text, or the title of the object that it declares."""
    if cell.children and cell.children[0].kind == "section":
        return f"⟦{plain(cell.children[0].text)}⟧"
    return prose_of(cell)


def _first_column(titles: list[str], rows: list[Block]) -> int:
    """The names in code may stand second, after those for people, the environment or the command line."""
    if not _NAMES_IN_CODE.search(titles[1]):
        return 0
    labelled = all(
        re.match("⟪?[A-Z][a-z]", _name_in(row.children[0])) and _name_in(row.children[1]).startswith("⟦")
        for row in rows[:3]
    )
    return int(bool(_OUTSIDE_CODE.search(titles[0]) or (labelled and not _OTHER_THINGS.search(titles[0]))))


def _implied_titles(rows: list[Block], width: int) -> list[str]:
    """The header of a table that has none: names first, descriptions last, and types or defaults between."""
    titles = ["name", *[""] * (width - 2), "description"]
    for index in range(1, width - 1):
        texts = [plain(prose_of(cell)) for row in rows for cell in row.children[index : index + 1]]
        if sum(bool(re.fullmatch(LITERAL, text)) for text in texts) * 2 > len(texts):
            titles[index] = "default"
        elif sum(map(is_type, texts)) * 2 > len(texts):
            titles[index] = "type"
    return titles


@lru_cache(256)  # the tables of one site mostly share their headers
def _roles(titles: tuple[str, ...], first: int) -> dict[str, int] | None:
    columns: dict[str, int] = {}
    for index, title in enumerate(titles[first:], first):
        roles = [role for role, pattern in _COLUMNS.items() if pattern.search(title)]
        if "default" in roles and roles[1:] and _TWO_TITLES.search(title):
            columns.setdefault(roles.pop(0), index)
        if index == first and {"option", "name"} & set(roles):
            roles = ["name"]
        elif "description" in roles and index:
            roles = ["description"]
        elif roles == ["option"] and "name" in columns:
            roles = ["values"]
        if roles:
            columns.setdefault("name" if roles[0] == "option" else roles[0], index)
    if "name" not in columns and (not titles or 0 in columns.values() or (titles[0] and len(columns) < 2)):
        return None
    if "name" not in columns and "description" not in columns:
        return None
    name = titles[columns.setdefault("name", 0)]
    if any(
        _OTHER_THINGS.search(title) and not _COLUMNS["option"].search(title)
        for title in (name, titles[first])
    ):
        return None
    if "description" not in columns:
        spare = [index for index in range(first, len(titles)) if index not in columns.values()]
        if "remarks" in columns:
            columns["description"] = columns.pop("remarks")
        elif spare and {"type", "default"} & set(columns):
            columns["description"] = spare[-1]
        elif "default" not in columns:
            return None
    return columns


def _draft(row: Block, cells: dict[str, Block], context: Context) -> Draft | None:
    texts = {role: prose_of(cell) for role, cell in cells.items()}
    head = parse_head(re.sub(r"^[\s↳└├─›»>.]+|^- ", "", _name_in(cells["name"]))) if "name" in cells else None
    if not head or (head.quoted and context.path) or (head.call and context.cue != "options"):
        return None
    if head.rest and not head.marked and not looks_like_code(head.name) and head.rest[0].isalpha():
        return None
    head.default = head.default or stated_default(head.rest) or stated_default(texts.get("flag", ""))
    head.rest = ""
    body = list(cells["description"].children) if "description" in cells else []
    if body and body[0].kind == "paragraph":
        opening = Head(head.name, separated=True, type=texts.get("type"))
        body[0] = Block("paragraph", body[0].line, strip_decorations(opening, body[0].text) or body[0].text)
        head.type, head.default = head.type or opening.type, head.default or opening.default
    draft = head.draft(row.line, body + (cells["remarks"].children if "remarks" in cells else []))
    if kind := texts.get("type") or texts.get("values"):
        draft.type, default, _ = split_type(kind)
        draft.default = draft.default or default
    if values := texts.get("values"):
        draft.values = stated_values(f"one of {values}") or values_in_type(plain(values))
        draft.default = draft.default or stated_default(values)
    if sum(cell is cells.get("default") for cell in cells.values()) > 1:
        draft.default = draft.default or closing_value(texts["default"])
    elif "default" in cells:
        code = [block for block in cells["default"].children if block.kind == "code"]
        draft.default = plain(code[0].text) if code else labelled_default(texts["default"]) or draft.default
    return draft


def _is_reference(drafts: list[Draft], columns: dict[str, int], named: bool, context: Context) -> bool:
    words = sum(draft.name.istitle() and draft.name.isalpha() for draft in drafts)
    if "default" in columns:
        return True
    if context.path and (context.cue == "other" or not context.may_have_keys):
        return False
    if named:
        return True
    if words * 2 > len(drafts) or context.cue == "other":
        return False
    if context.cue in ("options", "members") or context.parameters:
        return True
    return bool({"type", "values", "flag"} & set(columns))
