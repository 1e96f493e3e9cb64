"""The docs of one source, read."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from conform.errors import ConformError, suggestion
from conform.progress import Progress
from conform.scrape import languages, limits
from conform.scrape.blocks import Block, SectionKey, descend, key_of
from conform.scrape.formats import read_blocks
from conform.scrape.locate import Locator
from conform.scrape.model import Drift, Entry, Example, Place
from conform.scrape.sources import Page
from conform.scrape.styles.context import owner_in
from conform.scrape.styles.walk import Walk
from conform.scrape.text import plain

_Tree = tuple[str, list[Block]]  # a page's name and blocks
_Section = tuple[str, Block]
_WORD = re.compile(r"[\w$]+")
_HYPHENATED = re.compile(r"(?<![\w$])[\w$]++(?>(?:-\w++)+)")


class Docs:
    def __init__(
        self, entries: list[Entry], examples: list[Example], trees: list[_Tree], names: Counter[str], why: str
    ) -> None:
        self.entries = tuple(replace(entry, mentions=max(names[entry.option], 1)) for entry in entries)
        self.examples = tuple(examples)
        self.why_empty = None if entries else why
        self._trees = trees
        self._names = names

    def locate(self, option: str, says: str, owner: str | None = None) -> Place | Drift:
        """Where the sentence stands, however it has been moved or restyled, or what has become of it."""
        return self._locator.locate(option, says, owner)

    def mentions(self, name: str) -> int:
        """How often the whole source has this name as a word, in text or in code."""
        return self._names[name]

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.entries, self._trees, self._names)


def read_pages(
    source: str,
    pages: list[Page],
    section: str | tuple[str, ...] | None,
    language: str | None,
    progress: Progress,
) -> Docs:
    trees = []
    for done, page in enumerate(pages):
        progress.count("Reading pages", done, len(pages))
        try:
            trees.append((page.name, _blocks(page)))
        except ConformError as error:
            if page.needed:
                raise
            progress.say(f"Left out {error}".split("\n")[0])
    progress.clear()
    names = _count_names(trees)
    if language:
        trees = _in_language(trees, language, source)
    if section:
        titles = [section] if isinstance(section, str) else section
        groups = [_sections(trees, title, source) for title in titles]
        trusted = [
            found for group in groups if not any(w.entries for w in _walks(trees, group)) for found in group
        ]
        sections = [found for group in groups for found in group]
        walks = _walks(trees, sections, trusted)
        trees = _outermost(sections)
    else:
        walks = [Walk(blocks, name) for name, blocks in trees]
    entries = [entry for walk in walks for entry in walk.entries]
    examples = [example for walk in walks for example in walk.examples]
    why = "" if entries else _why_empty(pages, trees, language)
    return Docs(entries, examples, trees, names, why)


def _walks(trees: list[_Tree], chosen: list[_Section], trusted: Sequence[_Section] = ()) -> list[Walk]:
    """Whole pages are walked even for a section, since the headings above it say what it is about."""
    keys: dict[str, dict[SectionKey, bool]] = {}
    for sections, trust in (chosen, False), (trusted, True):
        for name, block in sections:
            keys.setdefault(name, {})[key_of(block)] = trust
    return [Walk(blocks, name, keys[name]) for name, blocks in trees if name in keys]


def _blocks(page: Page) -> list[Block]:
    try:
        blocks = level = read_blocks(page.text(), page.format, page.module or page.name)
        for _ in range(limits.DEPTH):
            if not (level := [child for block in level for child in block.children]):
                return blocks
        error = limits.too_deep(level[0].line)
    except RecursionError:
        error = limits.too_deep(None)
    except ConformError as refusal:
        error = refusal
    error.file = error.file or page.name
    raise error


def _count_names(trees: list[_Tree]) -> Counter[str]:
    tokens: Counter[str] = Counter()
    for _, blocks in trees:
        texts = []
        for block in descend(blocks):
            texts.append(block.text)
            if block.kind == "component":
                texts += _prop_texts(block)
        tokens.update(" ".join(texts).split())
    names: Counter[str] = Counter()
    for token, count in tokens.items():
        for name in _WORD.findall(token) + (_HYPHENATED.findall(token) if "-" in token else []):
            names[name] += count
    return names


def _prop_texts(block: Block) -> list[str]:
    texts = []
    for key, value in block.props.items():
        if isinstance(value, str):
            texts.append(value)
        else:
            texts += [key] if isinstance(value, Block) and not block.text else []
            texts += [
                text
                for inner in (value if isinstance(value, list) else [value])
                for text in _prop_texts(inner)
            ]
    return texts


def _in_language(trees: list[_Tree], language: str, source: str) -> list[_Tree]:
    wanted = languages.canonical(language) or ""
    present = {block.language for _, blocks in trees for block in descend(blocks) if block.language}
    if wanted not in present and wanted not in languages.KNOWN:
        remedy = (
            f"{suggestion(language, list(languages.KNOWN))}It has: {', '.join(sorted(present)) or 'none'}."
        )
        raise ConformError(f"has no code in the language `{language}`", remedy, file=source)
    rivals = languages.rivals(wanted, present)

    def kept(blocks: list[Block]) -> list[Block]:
        return [
            replace(block, children=kept(block.children)) for block in blocks if block.language not in rivals
        ]

    return [(name, kept(blocks)) for name, blocks in trees]


def _sections(trees: list[_Tree], section: str, source: str) -> list[_Section]:
    """The sections with that title; failing that, with that anchor or about that function."""
    wanted = _title_key(section)
    sections = [
        (name, block) for name, blocks in trees for block in descend(blocks) if block.kind == "section"
    ]
    found = [(name, block) for name, block in sections if _title_key(block.text) == wanted] or [
        (name, block)
        for name, block in sections
        if (block.anchor or "").casefold() == wanted
        or f".{block.owner or owner_in(block.text)}".casefold().endswith(f".{wanted.removesuffix('()')}")
    ]
    if not found:
        titles = list(dict.fromkeys(plain(block.text) for _, block in sections))
        listed = f"Its sections include: {'; '.join(titles[:8])}." if titles else "It has no headings."
        raise ConformError(
            f"has no section `{section}`", suggestion(section, titles[:5000]) + listed, file=source
        )
    return found


def _outermost(sections: list[_Section]) -> list[_Tree]:
    inner = {id(child) for _, block in sections for child in descend(block.children)}
    return list({id(block): (name, [block]) for name, block in sections if id(block) not in inner}.values())


def _title_key(title: str) -> str:
    return re.sub("[`'\"‘’“”«»]", "", plain(title)).strip("#: ").casefold()


def _why_empty(pages: list[Page], trees: list[_Tree], language: str | None) -> str:
    formats = {page.format for page in pages}
    size = sum(len(block.text) for _, blocks in trees for block in descend(blocks))
    if formats == {"html"} and size < 200:
        return "The page has almost no text: scripts may build it in the browser. Try its Markdown source."
    if formats == {"python"}:
        return "No docstring lists parameters in the Google, NumPy or Sphinx style."
    if formats == {"typescript"}:
        return "No property or parameter has a JSDoc comment."
    if language:
        return f"Nothing describes options in the language `{language}`. Try without choosing a language."
    if not size:
        return "There is no text."
    return (
        "No table, list, heading, component or commented code block describes options. "
        "If one does, name its heading as the section; otherwise the reference may be on another page."
    )
