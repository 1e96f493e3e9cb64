"""The tags in Markdown: components, their attributes, and inline HTML. Nothing is evaluated."""

import html
import re
from collections.abc import Callable
from typing import TypeAlias

from markdown_it.rules_block import StateBlock, html_block
from msgspec import Struct

from conform.scrape.blocks import Block, Prop
from conform.scrape.languages import KNOWN
from conform.scrape.text import BREAK, TAG_MARKS, plain

_TAG_START = re.compile(r"<(/?)([A-Z][\w.]*|details|div|section)(?=[\s/>])")
_ORDINARY_TAG = re.compile(r"</?(?:p|ul|ol|dl|h[1-6]|summary|hr)[\s/>]|<(?:img|br)\b[^\n]*>\n")
_TAG_END = re.compile(r"\s*(/?)>")
_ATTRIBUTE = re.compile(r"""\s*([\w:@.-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\{)|([\w.-]+)))?""")
# A quotation mark after a letter is an apostrophe in JSX text, not the start of a string.
_IN_BRACES = re.compile(
    r"""[{}\[\]]|"(?>(?:[^"\\\n]|\\.)*)"|(?<!\w)'(?>(?:[^'\\\n]|\\.)*)'|`(?>(?:[^`\\]|\\.)*)`"""
)
_TABLE_TAG = re.compile(r"<(/?)table\b", re.I)
_INDENTS_PROSE = re.compile(r"^ *(?:</[A-Z][\w.]*>|(?:!!!|\?\?\?\+?|===) [\w\"]|:   )", re.M)
_ELEMENT = re.compile(
    r"a|abbr|big|center|del|details|div|font|h\d|hr|img|ins|mark|nobr|ol|picture|s|section|small|source|span"
    r"|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul|video|wbr"
)
_MARKS = TAG_MARKS | dict.fromkeys(["br", "p", "li"], BREAK * 2)


_EXPORT = re.compile(r"^export const (\w+) = (?=[{\[])", re.M)
Constants: TypeAlias = dict[str, tuple[str, int]]  # the source and line of each exported array or object


class Tag(Struct, frozen=True):
    name: str
    closes: bool
    empty: bool
    attributes: list[tuple[str, str, bool, int]]  # name, value, whether an expression, lines below the tag's


def indents_prose(text: str) -> bool:
    """Whether the page has components, admonitions or tabs, whose indented content is not code."""
    return _INDENTS_PROSE.search(text) is not None


def take_exports(text: str) -> tuple[str, Constants]:
    """The page with blank lines in place of its exported constants, which components refer to by name."""
    kept, constants, position, line = [], {}, 0, 1
    while (found := _EXPORT.search(text, position)) and (end := _brackets_end(text, found.end())):
        line += text.count("\n", position, found.end())
        constants[found[1]] = (source := text[found.end() : end], line)
        kept += [text[position : found.start()], "\n" * source.count("\n")]
        position, line = end, line + source.count("\n")
    return "".join(kept) + text[position:], constants


def tag_mark(tag: str) -> str:
    """What an inline tag adds to marked text. `Array<string>` is a type, and stays."""
    found = re.match(r"<(/?)([\w.-]+)", tag)
    if not found:
        return ""
    if marks := _MARKS.get(found[2].lower()):
        return marks[bool(found[1])]
    return "" if found[1] or _ELEMENT.fullmatch(found[2]) or tag != f"<{found[2]}>" else tag


def tag_rule(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """A markdown-it block rule for a tag at the start of a line, and for a whole HTML table."""
    source, start = state.src, state.bMarks[line] + state.tShift[line]
    if not source.startswith("<", start) or state.is_code_block(line):
        return False
    # A tag that never ends is searched for to the end of the page, so that may happen only a few times.
    if state.env.get("unended", 0) > 20:
        return False
    tag, end = None, None
    if table := _TABLE_TAG.match(source, start):
        end = None if table[1] else _table_end(source, start)
    elif opening := _TAG_START.match(source, start):
        tag, end = _scan_tag(source, opening)
    else:
        return False
    if end is None or end > state.eMarks[end_line - 1]:
        state.env["unended"] = state.env.get("unended", 0) + 1
        return False
    last = line + source.count("\n", start, end)
    rest = source[end : min(state.eMarks[last], end + 2000)].rstrip()
    if tag and rest and not tag.closes and not _wraps_line(tag, rest):
        return False
    if not silent:
        token = state.push("tag" if tag else "html_block", "", 0)
        token.map, token.meta, token.content = [line, last + 1], {"tag": tag}, source[start:end]
        state.line = last + 1
        if rest:
            state.push("inline", "", 0).content = source[end : state.eMarks[last]].strip()
    return True


def html_rule(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """CommonMark's HTML block, which here also ends before a component's tag."""
    start = state.bMarks[line] + state.tShift[line]
    if not silent and _ORDINARY_TAG.match(state.src, start):
        for below in range(line + 1, end_line):
            tag = _TAG_START.match(state.src, state.bMarks[below] + state.tShift[below])
            if (
                state.isEmpty(below)
                or state.sCount[below] < state.blkIndent
                or (tag and not tag[2].islower())
            ):
                end_line = below
                break
    return html_block(state, line, end_line, silent)


def _wraps_line(tag: Tag, rest: str) -> bool:
    """Whether the tag is a container, rather than the first word of a paragraph."""
    closing = f"</{tag.name}>"
    return not tag.empty and (rest.endswith(closing) or (closing not in rest and bool(tag.attributes)))


def _table_end(source: str, start: int) -> int | None:
    depth = 0
    for tag in _TABLE_TAG.finditer(source, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return source.find(">", tag.end()) + 1 or None
    return None


def _scan_tag(source: str, opening: re.Match[str]) -> tuple[Tag | None, int | None]:
    position, attributes, lines = opening.end(), [], 0
    while not (end := _TAG_END.match(source, position)):
        found = _ATTRIBUTE.match(source, position)
        if not found or not (after := _brackets_end(source, found.start(4)) if found[4] else found.end()):
            return None, None
        value = source[found.end() : after - 1] if found[4] else found[2] or found[3] or found[5] or ""
        attributes.append((found[1], value, bool(found[4]), lines + found[0].count("\n")))
        lines += source.count("\n", position, after)
        position = after
    return Tag(opening[2], bool(opening[1]), bool(end[1]), attributes), end.end()


def _brackets_end(source: str, start: int) -> int | None:
    depth, (opening, closing) = 0, ("{", "}") if source[start] == "{" else ("[", "]")
    for token in _IN_BRACES.finditer(source, start):
        depth += (token[0] == opening) - (token[0] == closing)
        if not depth:
            return token.end()
    return None


def component(tag: Tag, line: int, marked: Callable[[str], str], constants: Constants) -> Block:
    props: dict[str, Prop] = {}
    for name, value, is_expression, below in tag.attributes:
        if is_expression and value in constants:
            # Taken, so that using a constant many times cannot multiply the page.
            value, below = constants.pop(value)
            below -= line
        if not is_expression:
            props[name] = marked(value) if name == "description" else html.unescape(value)
        elif re.fullmatch(r"[\w.-]*", value) or name == "style":
            props[name] = value
        else:
            from conform.scrape.formats.jsx import literal

            props[name] = literal(name, value, line + below, marked)
    block = Block("component", line, tag.name, props=props)
    if "tab" in tag.name.lower():
        block.language = KNOWN.get(plain(block.prop("label", "title", "value", "language") or "").lower())
    return block
