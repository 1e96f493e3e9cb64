"""The prose of docstrings, which is laid out by indentation and may be reST, Markdown or neither."""

import re
from collections.abc import Callable
from typing import TypeAlias

from conform.scrape import limits
from conform.scrape.blocks import Block
from conform.scrape.languages import canonical
from conform.scrape.text import light_markup

Line: TypeAlias = tuple[int, str]  # with its number in the file

_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)]) +")
_DIRECTIVE = re.compile(r"\s*\.\. +([\w:-]+) ?:: *(.*)")
_LABELLED = re.compile(r"\s*(?:``?[^`]+``?|'[^']*'|\"[^\"]*\"|\*\*[^*]+\*\*) ?(?::|-+ )")


def indent_of(line: Line) -> int:
    return len(line[1]) - len(line[1].lstrip())


def end_of_indented(lines: list[Line], start: int) -> int:
    """Where the lines that are indented under the one at `start` end."""
    indent = indent_of(lines[start])
    end = start + 1
    for index in range(start + 1, len(lines)):
        if lines[index][1].strip():
            if indent_of(lines[index]) <= indent:
                break
            end = index + 1
    return end


def with_opening(line: Line, opening: str, rest: list[Line]) -> list[Line]:
    """A body that starts on its name's line and goes on below."""
    indent = min((indent_of(line) for line in rest if line[1].strip()), default=0)
    return [(line[0], " " * indent + opening.strip()), *rest]


def doctest_code(lines: list[str]) -> str:
    """The statements, with a blank line for each line of output so that line numbers hold."""
    return "\n".join(line.lstrip()[4:] if line.lstrip().startswith((">>>", "... ")) else "" for line in lines)


def prose(lines: list[Line], depth: int = 0) -> list[Block]:
    if depth > limits.DEPTH:
        raise limits.too_deep(lines[0][0])
    blocks: list[Block] = []
    at = 0
    while at < len(lines):
        number, text = lines[at]
        stripped = text.strip()
        if not stripped:
            end = at + 1
        elif stripped.startswith(">>>"):
            end = _until(lines, at, lambda line: not line.strip())
            blocks.append(
                Block("code", number, doctest_code([line for _, line in lines[at:end]]), language="py")
            )
        elif stripped.startswith("```"):
            end = _until(lines, at, lambda line: line.strip().startswith("```")) + 1
            blocks += _code(lines[at + 1 : end - 1], stripped.strip("` ").partition(" ")[0])
        elif directive := _DIRECTIVE.match(text):
            end = end_of_indented(lines, at)
            blocks += _directive(directive, lines[at], lines[at + 1 : end], depth)
        elif bullet := _BULLET.match(text):
            end = end_of_indented(lines, at)
            if not blocks or blocks[-1].kind != "list":
                blocks.append(Block("list", number))
            body = prose(with_opening(lines[at], text[bullet.end() :], lines[at + 1 : end]), depth + 1)
            blocks[-1].children.append(Block("item", number, children=body))
        else:
            end = _paragraph(lines, at, blocks)
        at = end
    return blocks


def _until(lines: list[Line], start: int, stops: Callable[[str], bool]) -> int:
    return next((index for index in range(start + 1, len(lines)) if stops(lines[index][1])), len(lines))


def _paragraph(lines: list[Line], start: int, blocks: list[Block]) -> int:
    end = _until(lines, start, _interrupts)
    text = "\n".join(line.strip() for _, line in lines[start:end])
    literal = text.endswith("::")
    blocks.append(Block("paragraph", lines[start][0], light_markup(text[:-1] if literal else text)))
    if not literal:
        return end
    after = end_of_indented(lines, end - 1)
    blocks += _code(lines[end:after], "py")
    return after


def _interrupts(line: str) -> bool:
    text = line.strip()
    return not text or text.startswith((">>>", "```", ".. ", "- ", "* ")) or _LABELLED.match(line) is not None


def _directive(directive: re.Match[str], line: Line, body: list[Line], depth: int) -> list[Block]:
    kind, argument = directive.groups()
    if kind in ("code", "code-block", "sourcecode"):
        return _code(body, argument)
    if kind.startswith(("version", "deprecated")) or kind in ("math", "seealso", "image", "plot"):
        return [Block("note", line[0], children=prose(body, depth + 1), props={"aside": kind})]
    return [Block("note", line[0], children=prose(with_opening(line, argument, body), depth + 1))]


def _code(lines: list[Line], language: str) -> list[Block]:
    written = [line for line in lines if line[1].strip()]
    if not written:
        return []
    indent = min(map(indent_of, written))
    code = [text[indent:] for number, text in lines if number >= written[0][0]]
    text = doctest_code(code) if code[0].startswith(">>>") else "\n".join(code)
    return [Block("code", written[0][0], text, language=canonical(language) or "py")]
