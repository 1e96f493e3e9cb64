"""The files of an installed target, and the places in them where a name stands."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from tree_sitter import Node

from conform.scrape.formats.syntax import parse
from conform.targets.model import Installed

_CODE = re.compile(r"\.(?:[cm]?[jt]s|pyi?)$")
_DECLARATION = re.compile(r"\.d\.[cm]?ts$|\.pyi$")
_NOT_SHIPPED_FOR_USE = re.compile(r"(?:^|/)(?:tests?|__tests__|examples?|benchmarks?)/|\.(?:test|spec)\.\w+$")
_BUILD = re.compile(r"(?:^|(?<=[/.]))(?:cjs|commonjs|esm?|mjs|module|umd|browser|min|dist|lib|build|src)[/.]")
_LESSER_BUILDS = (r"\b(?:min|umd|browser)\b", r"(?<!\.d)\.[cm]?ts$", r"\b(?:cjs|commonjs|cts)\b")
_MAX_PARSED = 4 << 20


class Source(Struct, frozen=True, eq=False):
    name: str  # within the package
    data: bytes

    @property
    def is_python(self) -> bool:
        return self.name.endswith((".py", ".pyi"))

    @property
    def module(self) -> str:
        """The dotted name of a Python file."""
        return re.sub(r"(?:/__init__)?\.pyi?$", "", self.name).replace("/", ".")

    @property
    def is_declaration(self) -> bool:
        return is_declaration(self.name)


def is_code(name: str) -> bool:
    return bool(_CODE.search(name))


def is_declaration(name: str) -> bool:
    return bool(_DECLARATION.search(name))


def files_under(roots: Iterable[Path], skipping: tuple[str, ...] = ()) -> Iterator[str]:
    for root in roots:
        if root.is_file():
            yield str(root)
        for parent, folders, names in os.walk(root):
            folders[:] = sorted(set(folders) - {"__pycache__", *skipping})
            yield from (f"{parent}/{name}" for name in sorted(names))


def content(path: str) -> bytes:
    """Empty for a link, which may lead out of the package, and for what cannot be read."""
    try:
        with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:  # noqa: PTH123
            return file.read() or b""
    except OSError:
        return b""


@lru_cache(maxsize=2)
def own_sources(installed: Installed) -> tuple[Source, ...]:
    """The target's own code and declarations: one build of each, without tests and dependencies."""
    builds: dict[tuple[str, bool], list[tuple[str, str]]] = {}
    for path in files_under(installed.code, ("node_modules",)):
        name = path.removeprefix(f"{installed.home}/")
        if is_code(name) and not _NOT_SHIPPED_FOR_USE.search(name):
            stem = name if installed.registry == "pypi" else _BUILD.sub("", _CODE.sub(".", name))
            builds.setdefault((stem, is_declaration(name)), []).append((name, path))
    chosen = (file for twins in builds.values() for file in _best_build(twins))
    sources = (Source(name, content(path)) for name, path in chosen)
    return tuple(source for source in sources if len(source.data) <= _MAX_PARSED)


def _best_build(twins: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Files that nothing ranks apart, such as index.js and lib/index.js, are not twins after all."""

    def rank(name: str) -> tuple[bool, ...]:
        is_esm = bool(re.search(r"\b(?:esm?|mjs|mts|module)\b", name))
        return (*(bool(re.search(lesser, name)) for lesser in _LESSER_BUILDS), not is_esm)

    best = min(rank(name) for name, _ in twins)
    return [twin for twin in twins if rank(twin[0]) == best]


@lru_cache(maxsize=64)
def tree(source: Source) -> Node:
    # A byte that is not UTF-8 reaches the parser as one "?", so offsets hold.
    text = source.data.decode(errors="surrogateescape")
    return parse(text, "python" if source.is_python else "typescript")


def word(name: str) -> re.Pattern[bytes]:
    """Starts with the literal, so that the search is as quick as `in`."""
    literal = re.escape(name.encode(errors="replace"))
    return re.compile(rb"%b(?<![\w$]%b)(?![\w$])" % (literal, literal))


def nodes_named(source: Source, name: str) -> Iterator[Node]:
    """The smallest node around each occurrence of the word, outside comments and docstrings."""
    for found in word(name).finditer(source.data):
        node = tree(source).descendant_for_byte_range(*found.span())
        if node and not _is_prose(node):
            yield node


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def _is_prose(node: Node) -> bool:
    if node.type == "string_content" and node.parent and (statement := node.parent.parent):
        return statement.type == "expression_statement"
    return node.type == "comment"
