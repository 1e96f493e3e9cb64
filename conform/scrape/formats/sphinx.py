"""What Sphinx's markup means, which reStructuredText, docstrings and built pages share."""

import re

from conform.scrape.blocks import Block, prose_of
from conform.scrape.text import plain

_CALLABLE = {"function", "method", "class", "exception", "classmethod", "staticmethod", "decorator", "module"}
_PARAMETER = re.compile(
    r"(?:param(?:eter)?|arg(?:ument)?|key(?:word)?|kwarg|kwparam) +(?:(?P<type>.+) +)?[\\*]*(?P<name>[\w.]+)"
    r"(?: ?\((?P<after>.*)\))?"
)
_TYPE = re.compile(r"(?:type|kwtype|paramtype) +[\\*]*([\w.]+)")


def described_object(kind: str, item: Block, name: str | None = None) -> Block:
    """The block for a directive such as `function` or `confval`, whose signature is the item's term."""
    if kind in _CALLABLE:
        named = re.match(r"[\w.$]*", plain(item.text))
        item.kind, item.owner = "section", name or (named[0] if named else None) or None
    elif kind in ("attribute", "property"):
        item.kind, item.props = "section", {"attribute": kind}
    elif kind == "data":
        item.kind = "section"
    elif kind in ("confval", "setting", "config"):
        item.kind, item.text = "section", f"⟦{plain(item.text)}⟧"
        item.props = {"option": kind}
    return item


def parameter_fields(items: list[Block]) -> list[Block]:
    """Turns `:param x:` items into fields, each with the type from its `:type x:`."""
    types = {found[1]: prose_of(item) for item in items if (found := _TYPE.fullmatch(plain(item.text)))}
    blocks: list[Block] = []
    for item in items:
        term = plain(item.text)
        if found := _PARAMETER.fullmatch(term[:300]):
            kind = types.get(found["name"]) or found["type"] or found["after"]
            blocks.append(Block("field", item.line, found["name"], item.children, props={"type": kind or ""}))
        elif not _TYPE.fullmatch(term):
            if not blocks or blocks[-1].kind != "list":
                blocks.append(Block("list", item.line))
            blocks[-1].children.append(item)
    return blocks
