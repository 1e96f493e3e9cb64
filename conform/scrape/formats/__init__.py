"""Each format's reader turns a page into blocks. A reader is imported only when a page needs it."""

import importlib
import re

from conform.scrape.blocks import Block
from conform.scrape.text import protect
from conform.threads import PARSING

_BY_SUFFIX = {
    **dict.fromkeys([".md", ".markdown", ".mdx", ".mdoc"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".rst", ".rst.txt", ".rest"], "rst"),
    **dict.fromkeys([".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"], "typescript"),
    **dict.fromkeys([".py", ".pyi"], "python"),
}
_RST = re.compile(r"^\.\. (?:[\w:-]+::|_[\w -]+:)|\w\r?\n(?:\^{4,}|\+{4,})\r?$", re.M)


def format_of(name: str) -> str | None:
    return next((format for suffix, format in _BY_SUFFIX.items() if name.lower().endswith(suffix)), None)


def read_blocks(text: str, format: str, name: str) -> list[Block]:
    """A page whose name tells nothing has the format "text"."""
    if format == "text":
        format = "rst" if _RST.search(text) and "\n```" not in text else "markdown"
    with PARSING:
        blocks: list[Block] = importlib.import_module(f"{__name__}.{format}").read(protect(text), name)
    return blocks
