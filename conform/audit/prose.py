"""Entries for options that docs describe in running text or in a block of defaults, and in no list."""

import re
from collections.abc import Iterator

from conform.audit.examples.javascript import literal
from conform.audit.outline import Outline, paragraphs
from conform.audit.terms import Term, is_literal, is_mapping
from conform.scrape.blocks import Block, descend
from conform.scrape.model import Entry
from conform.scrape.text import plain, restore, split_sentences
from conform.values import TAG, show

_CODE = re.compile(r"⟦([A-Za-z_]\w*)(?: ?[=:][^⟦⟧]*)?⟧")
_NOUN = r"(?:keyword\s+)?(?:parameter|argument|option|keyword|kwarg|flag)"
_ALL_DEFAULTS = re.compile(r"(?i)\bdefault (?:options|settings|config\w*)|^defaults$")


def mentioned(blocks: list[Block], file: str) -> Iterator[tuple[Entry, bool]]:
    """An entry for each name in code marks, and whether its sentence calls it a parameter."""
    for paragraph in paragraphs(blocks):
        for sentence in split_sentences(paragraph.text):
            for found in _CODE.finditer(sentence):
                named = re.search(rf"(?i)\b{_NOUN}\s+$", sentence[: found.start()]) or re.match(
                    rf"(?i)\s+{_NOUN}\b", sentence[found.end() :]
                )
                line = paragraph.line + paragraph.text.partition(found[0])[0].count("\n")
                says = plain(sentence)
                yield Entry(option=found[1], text=says, sentences=(says,), file=file, line=line), bool(named)


def listed_defaults(outline: Outline) -> Iterator[Entry]:
    """The keys of a JavaScript object that is the first code under a heading such as "Default options"."""
    for file in outline.prose_pages:
        for section in descend(outline.blocks(file)):
            is_about = section.kind == "section" and _ALL_DEFAULTS.search(plain(section.text))
            if is_about and outline.is_current(file, section.line):
                code = next((block for block in section.children if block.kind == "code"), None)
                yield from _keys(code, file) if code else ()


def _keys(block: Block, file: str) -> Iterator[Entry]:
    code = restore(block.text)
    values: dict[str, Term] = next(filter(is_mapping, map(literal, (code, f"{{{code}\n}}"))), {})
    lines = [line.strip() for line in code.split("\n")]
    for name, value in values.items():
        opening = re.compile(rf"['\"]?{re.escape(name)}['\"]?\s*:")
        index = next((index for index, line in enumerate(lines) if opening.match(line)), None)
        if index is not None and is_literal(value) and TAG not in show(value):
            says = lines[index].removesuffix(",")
            yield Entry(
                option=name,
                text=says,
                sentences=(says,),
                default=show(value),
                file=file,
                line=block.line_of(index),
            )
