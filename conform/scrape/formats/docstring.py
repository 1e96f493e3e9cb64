"""The sections of a docstring in the Google, NumPy or Sphinx style, even where they are mixed or untidy."""

import re

from conform.scrape.blocks import Block, Prop
from conform.scrape.formats.indented import Line, end_of_indented, indent_of, prose, with_opening
from conform.scrape.formats.sphinx import parameter_fields
from conform.scrape.text import balanced, light_markup

_PARAMETERS = re.compile(
    r"(?:(?:other|keyword|optional|required|named|additional|positional|init|input|extra)[ -])*"
    r"(?:args?|arguments?|params?|parameters?|kwargs|options|keywords)",
    re.I,
)
_TITLE = re.compile(
    rf"(?:\*\*)?({_PARAMETERS.pattern}|attributes|returns?|yields?|raises?|examples?|notes?|see also"
    r"|warns|usage)"
    r"(?:\*\*)? ?::?(?:\*\*)?",
    re.I,
)
_UNDERLINE = re.compile(r"\s*(?:-{3,}|={3,})\s*")
_SPHINX_FIELD = re.compile(r"\s*[:@](\w+(?:(?>(?::[\w:]+:`[^`]*`|[^:`])*))):(?!`|\w+:`)(.*)")
_NAME = r"[\\*`]*([^\W\d][\w.]*)[*`]*"
_GOOGLE_ITEM = re.compile(
    rf"\s*(?:[-*] +)?{_NAME}(?P<others>(?:, ?\*{{0,2}}\w+)*)\s*"
    rf"(?:\((?P<type>{balanced('()', 2)})\)\s*:?|:|-+(?= )|–)(?P<rest>.*)",
    re.S,
)
_NUMPY_ITEM = re.compile(
    rf"\s*{_NAME}(?P<others>(?:(?:, ?| and | or )[\\*]*[\w.]+)*)\s*(?::\s*(?P<type>.*)"
    r"|\((?P<bracketed>.*)\):?)?"
)


def read_docstring(lines: list[Line], *, with_attributes: bool = False) -> list[Block]:
    """`with_attributes` is for a class whose attributes are its constructor's parameters."""
    blocks: list[Block] = []
    pending: list[Line] = []
    fields: list[Block] = []
    at = 0
    while at < len(lines):
        title, start, end = _section(lines, at)
        field = None if title else _SPHINX_FIELD.fullmatch(lines[at][1])
        if title or field:
            blocks += prose(pending)
            pending = []
        if title:
            holds = _PARAMETERS.fullmatch(title) or (with_attributes and title.lower() == "attributes")
            body = _parameters(lines[start:end], numpy=start > at + 1) if holds else prose(lines[start:end])
            blocks.append(Block("section", lines[at][0], title.capitalize(), body))
        elif field:
            end = _end_of_field(lines, at)
            body = prose(with_opening(lines[at], field[2], lines[at + 1 : end]))
            fields.append(Block("item", lines[at][0], light_markup(field[1].strip()), body))
        else:
            pending.append(lines[at])
        at = end
    return sorted(blocks + prose(pending) + parameter_fields(fields), key=lambda block: block.line)


def _is_underlined(lines: list[Line], at: int) -> bool:
    return at + 1 < len(lines) and bool(lines[at][1].strip()) and bool(_UNDERLINE.fullmatch(lines[at + 1][1]))


def _section(lines: list[Line], at: int) -> tuple[str | None, int, int]:
    """The title of the section that starts here, and the range of its body."""
    text = lines[at][1].strip()
    if _is_underlined(lines, at):
        end = next((index for index in range(at + 2, len(lines)) if _is_underlined(lines, index)), len(lines))
        return text.rstrip(":"), at + 2, end
    if not (title := _TITLE.fullmatch(text)):
        return None, at, at + 1
    end = end_of_indented(lines, at)
    if end == at + 1:  # the body is not indented, so it lasts until the next title
        while (
            end < len(lines)
            and not _TITLE.match(lines[end][1].strip())
            and not _SPHINX_FIELD.match(lines[end][1])
        ):
            end += 1
    return title[1], at + 1, end


def _end_of_field(lines: list[Line], at: int) -> int:
    end = end_of_indented(lines, at)
    # Careless wrapping leaves the rest of a sentence at the margin.
    while end < len(lines) and lines[end][1].strip()[:1].islower() and not lines[end - 1][1].endswith("."):
        end += 1
    return end


def _parameters(lines: list[Line], *, numpy: bool) -> list[Block]:
    blocks: list[Block] = []
    other: list[Line] = []
    at = 0
    while at < len(lines):
        end = end_of_indented(lines, at) if lines[at][1].strip() else at + 1
        fields = _numpy_item(lines[at:end]) if numpy else None
        if fields is None and _GOOGLE_ITEM.match(_unwrapped(lines[at:end])[0][1]):
            while end < len(lines) and _continues(lines[end : end + 6], lines[at]):
                end = end_of_indented(lines, end)
            fields = _google_item(_unwrapped(lines[at:end]))
        if fields is None:
            other += lines[at:end]
        else:
            blocks += prose(other) + fields
            other = []
        at = end
    return blocks + prose(other)


def _continues(lines: list[Line], first: Line) -> bool:
    """Whether the next line goes on with the description, though it is not indented."""
    line = _unwrapped(lines)[0]
    return bool(line[1].strip()) and indent_of(line) == indent_of(first) and not _GOOGLE_ITEM.match(line[1])


def _unwrapped(lines: list[Line]) -> list[Line]:
    """With a type that runs over several lines joined to its name."""
    (number, head), rest = lines[0], lines[1:]
    for _ in range(5):
        is_open = re.fullmatch(r"\s*[\w*]+ ?(?:\(.*|: ?\{.*)", head) and not re.search(r"\) ?:", head)
        if rest and (
            head.endswith("\\") or (is_open and sum(map(head.count, "({")) > sum(map(head.count, ")}")))
        ):
            head, rest = head.rstrip("\\") + " " + rest[0][1].strip(), rest[1:]
    return [(number, head), *rest]


def _numpy_item(lines: list[Line]) -> list[Block] | None:
    (number, head), *rest = _unwrapped(lines)
    found = _NUMPY_ITEM.fullmatch(head.rstrip())
    if not found:
        return None
    kind = found["type"] or found["bracketed"] or ""
    if (
        not rest
        and (kind.count(" ") > 3 or (kind.endswith(".") and " " in kind))
        and not re.search(r"optional|default|[|{]", kind)
    ):
        return None  # a description in place of the type
    return _fields(found, number, kind, prose(rest))


def _google_item(lines: list[Line]) -> list[Block] | None:
    found = _GOOGLE_ITEM.match(lines[0][1])
    if not found or found[1] in ("Note", "Example", "Returns", "Raises", "Warning", "http", "https"):
        return None
    body = prose(with_opening(lines[0], found["rest"].lstrip(" -–:"), lines[1:]))
    return _fields(found, lines[0][0], found["type"] or "", body)


def _fields(found: re.Match[str], line: int, kind: str, body: list[Block]) -> list[Block]:
    names = [found[1], *(name for name in re.findall(r"\w+", found["others"]) if name not in ("and", "or"))]
    props: dict[str, Prop] = {"type": light_markup(kind)}
    if found.re is _NUMPY_ITEM and kind:
        props["labelled"] = light_markup(found[0])
    return [Block("field", line, name, body, props=props) for name in names[:20]]
