"""One JSDoc comment: Markdown, then tags."""

import re
import textwrap

from msgspec import Struct

from conform.scrape.blocks import Block, Prop
from conform.scrape.formats.markdown import fragment
from conform.scrape.text import balanced

_LINK = re.compile(r"\{@link(?:code|plain)? +([^\s|{}]+)(?:[ |]+([^{}]*))?\}")
_TAG = re.compile(r"\s*@(\w+)\b:?[ \t]*(.*)")
_TYPE = rf"\{{(?P<type>{balanced('{}', 2)})\}}"
_DEFAULT = rf"(?P<default>{balanced('[]', 1)})"
_PARAMETER = re.compile(
    rf"\s*(?:{_TYPE}\s*)?(?:\[(?P<optional>[\w$.]+(?:\[\][\w$.]+)?)(?: ?= ?{_DEFAULT})?\]"
    r"|(?:\.\.\.)?`?(?P<name>[\w$][\w$.\[\]]*)`?\??)[ \t]*(?:[-–—:](?=\s))?"
)


class Comment(Struct):
    body: list[Block] = []  # the description and examples
    parameters: list[Block] = []
    default: str | None = None
    defines: str | None = None  # the name in its @typedef


def read_comment(source: str, line: int) -> Comment:
    comment = Comment()
    for tag, text, below in _parts(source):
        at = line + below
        if tag in ("", "description", "desc", "summary", "remarks", "note"):
            comment.body += _markdown(text, at)
        elif tag in ("default", "defaultValue", "defaultvalue"):
            value, _, more = (text, "", "") if text.lstrip().startswith("```") else text.partition("\n\n")
            comment.default = _default(value)
            comment.body += _markdown(more, at + value.count("\n") + 2)
        elif tag == "example":
            code = [block for block in _markdown(text, at) if block.kind == "code"] if "```" in text else []
            comment.body += code or [
                Block("code", at + text.startswith("\n"), textwrap.dedent(text).strip(), language="js")
            ]
        elif tag in ("param", "arg", "argument", "property", "prop") and (found := _PARAMETER.match(text)):
            props: dict[str, Prop] = {key: found[key] for key in ("type", "default") if found[key]}
            body = _markdown(text[found.end() :], at)
            comment.parameters.append(
                Block("field", at, found["optional"] or found["name"], body, props=props)
            )
        elif tag == "typedef" and (found := _PARAMETER.match(text)):
            comment.defines = found["name"]
        else:
            comment.body.append(Block("note", at, children=_markdown(text, at), props={"aside": tag}))
    return comment


def _parts(source: str) -> list[tuple[str, str, int]]:
    """Each tag with its text, and how many lines into the comment it starts."""
    first, *rest = source[3:].removesuffix("*/").rstrip("* \t").split("\n")
    if all(line.lstrip().startswith("*") for line in rest if line.strip()):
        rest = [line.lstrip()[1:] for line in rest]
    # In a comment of one line, tags follow the description.
    opening = re.split(r" (?=@(?:default|defaultValue|deprecated|example|see)\b)", first.strip())
    lines = [(0, text) for text in opening] + list(enumerate(textwrap.dedent("\n".join(rest)).split("\n"), 1))
    parts: list[tuple[str, list[str], int]] = [("", [], 0)]
    fenced = False
    for below, text in lines:
        if not fenced and (tag := _TAG.fullmatch(text)):
            parts.append((tag[1], [tag[2]], below))
        else:
            parts[-1][1].append(text)
        fenced ^= text.count("```") == 1
    return [(tag, "\n".join(texts), below) for tag, texts, below in parts]


def _markdown(text: str, line: int) -> list[Block]:
    text = _LINK.sub(lambda link: link[2] or f"`{link[1]}`", text)
    return fragment(text, line, indented_code=False)


def _default(text: str) -> str | None:
    text = text.strip()
    if fenced := re.match(r"```\w*\n(.*?)```", text, re.S):
        return f"⟦{fenced[1].strip()}⟧"
    value = _LINK.sub(r"\1", text).partition(" // ")[0]
    return re.sub(r"`([^`]*)`", r"⟦\1⟧", value) or None
