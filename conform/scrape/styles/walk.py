"""Walks a page's blocks, offering each to the style for its kind."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from conform.scrape.blocks import Block, SectionKey, key_of
from conform.scrape.languages import KNOWN
from conform.scrape.model import Entry, Example
from conform.scrape.styles import comments, components, headings, lists, tables
from conform.scrape.styles.context import Context, after, called, is_signature, under
from conform.scrape.styles.defaults import values_in_type
from conform.scrape.styles.describe import describe
from conform.scrape.styles.draft import Draft
from conform.scrape.styles.head import default_in_type
from conform.scrape.text import plain, restore

_STYLES: dict[str, Callable[[Block, Context], list[Draft | Block]]] = {
    "list": lists.recognise,
    "table": tables.recognise,
    "code": comments.recognise,
    "component": components.recognise,
    "field": components.recognise,
}
_FILE_NAME = re.compile(r"[⟦⟪]*[\w./-]{1,100}\.[a-z]{2,5}[⟧⟫:]*")


class Walk:
    """The entries and examples of one page."""

    def __init__(self, blocks: list[Block], file: str, chosen: dict[SectionKey, bool] | None = None) -> None:
        """`chosen` has the sections to keep, and whether to take each to be about options."""
        self.examples: list[Example] = []
        self._found: list[Entry | None] = []
        self._commented: list[range] = []  # the entries of each code block that may be only an example
        self._file = file
        self._chosen = chosen or {}
        self._walk(blocks, Context(chosen=chosen is None))

    @property
    def entries(self) -> list[Entry]:
        """Without the comments of examples about options that the page also describes properly."""
        doubtful = {index for block in self._commented for index in block}
        found = dict(pair for pair in enumerate(self._found) if pair[1])
        proper = {entry.option for index, entry in found.items() if entry and index not in doubtful}
        for block in self._commented:
            repeated = sum(bool((entry := found.get(index)) and entry.option in proper) for index in block)
            # A long reference may share a name or two with something else on the page.
            if repeated > len(block) // 6:
                for index in block:
                    found.pop(index, None)
        return [entry for entry in found.values() if entry]

    def _walk(self, blocks: list[Block], context: Context, *, in_bullet: bool = False) -> list[Block]:
        """Collects the entries among the blocks, and returns the rest."""
        if len(blocks) == 1 and blocks[0].kind == "paragraph" and in_bullet:
            return blocks
        rest: list[Block] = []
        first = len(self._found)
        blocks = headings.adopt(blocks)
        titled = {} if context.barred else headings.recognise(blocks, context)
        context = components.among_defaults(blocks, context)
        previous = None
        blocks = blocks if in_bullet else lists.gather(blocks, context)
        for index, block in enumerate(blocks):
            if block.kind == "paragraph":
                rest.append(block)
                if not (previous and _is_caption(block.text)):
                    previous = block
                if not context.path and is_signature(block.text):
                    context = under(block, context)
                continue
            here = self._enter(
                block, after(previous, context) if previous and block.kind != "section" else context
            )
            previous = None
            if block.kind == "list" and block.children:
                here = called(blocks[index - 1], here) if index else here
                if any(last.text.startswith("Returns:") for last in block.children[-1].children[:1]):
                    context = replace(context, returned=True)
            start = len(self._found)
            if draft := titled.get(id(block)):
                self._add(draft, replace(here, path=()) if "option" in block.props else here)
            elif block.kind == "code":
                self._code(block, here)
                rest.append(block)
            elif parts := self._recognise(block, here):
                for part in parts:
                    if isinstance(part, Draft):
                        self._add(part, here)
                    else:
                        rest += self._walk([part], here)
            else:
                is_bullet = block.kind == "cell" or (block.kind == "item" and not block.text)
                children = self._walk(block.children, self._inside(block, here), in_bullet=is_bullet)
                rest.append(replace(block, children=children))
            listed = comments.listed_defaults(block, here) if here.chosen and not draft else {}
            if listed and self._give_defaults(listed, first) >= start:
                context = replace(context, defaults=listed)  # they are those of options yet to come
        return rest

    def _enter(self, block: Block, context: Context) -> Context:
        if not (block.anchor or block.language or key_of(block) in self._chosen):
            return context
        return replace(
            context,
            anchor=block.anchor or context.anchor,
            language=block.language or context.language,
            chosen=context.chosen or key_of(block) in self._chosen,
        )

    def _inside(self, block: Block, context: Context) -> Context:
        if "aside" in block.props:
            return replace(context, cue="never")
        if block.kind == "component":
            block = Block("note", block.line, block.prop("title", "label") or "")
        inside = under(block, context) if block.text else context
        return replace(inside, cue="options", near=True) if self._chosen.get(key_of(block)) else inside

    def _recognise(self, block: Block, context: Context) -> list[Draft | Block]:
        style = _STYLES.get(block.kind)
        return style(block, context) if style and not context.barred else []

    def _code(self, block: Block, context: Context) -> None:
        if not context.chosen:
            return
        self.examples.append(
            Example(
                language=context.language,
                code=restore(block.text),
                file=self._file,
                line=block.line,
                owner=context.owner,
            )
        )
        start = len(self._found)
        for draft in self._recognise(block, context):
            if isinstance(draft, Draft):
                self._add(draft, context)
        added = range(start, len(self._found))
        if not (context.cue == "options" and context.near and (len(added) > 5 or "efault" in block.text)):
            self._commented.append(added)

    def _give_defaults(self, listed: dict[str, str], first: int) -> int:
        """Gives them to the entries from `first` on, and returns where the first that they name stands."""
        earliest = end = len(self._found)
        for index in range(max(first, end - 500), end):
            if (entry := self._found[index]) and entry.option in listed:
                self._found[index] = replace(entry, default=entry.default or listed[entry.option])
                earliest = min(earliest, index)
        return earliest

    def _take_values(self, slot: int, default: str | None) -> tuple[str, ...]:
        """What looked like an option's keys are its values, if its default is one of them."""
        nested = list(filter(None, self._found[slot + 1 :])) if default else []
        names = tuple(entry.option for entry in nested)
        if (default or "").strip("'\"") not in names or any(entry.type or entry.default for entry in nested):
            return ()
        self._found[slot + 1 :] = [None] * (len(self._found) - slot - 1)
        return names

    def _take_own_row(self, slot: int, name: str) -> str | None:
        """The default in a table that only repeats the name of the option above it."""
        row = self._found[-1] if len(self._found) == slot + 2 else None
        if not row or row.option != name or row.text != f"Default: {row.default}":
            return None
        self._found[-1] = None
        return row.default

    def _add(self, draft: Draft, context: Context) -> None:
        path = _path(draft.name, context)
        slot = len(self._found)
        self._found.append(None)  # an option comes before those nested in it
        body = draft.body
        if any(block.kind != "paragraph" for block in body):
            kind = draft.type or describe(path[-1], body[:2]).type
            inside = replace(context, cue="", near=False, lead="", path=path, parent_type=kind)
            body = self._walk(
                body, replace(inside, within_defaults=True) if context.shows_defaults else inside
            )
        found = describe(path[-1], body)
        sentences = tuple(map(plain, found.sentences))
        kind, assigned = default_in_type(plain(draft.type or found.type or ""))
        default = draft.default or assigned or found.default or self._take_own_row(slot, path[-1])
        choices = self._take_values(slot, default)
        if default and not sentences:
            sentences = (f"Default: {default}",)  # all that is said, and worth checking
        if not (sentences and path[-1] and context.chosen):
            return
        self._found[slot] = entry = Entry(
            option=path[-1],
            owner=draft.owner or context.owner,
            path=".".join(path) if len(path) > 1 else None,
            type=kind or None,
            values=draft.values or values_in_type(kind or "") or found.values or choices,
            text=" ".join(sentences),
            sentences=sentences,
            default=default or context.defaults.get(path[-1]),
            labelled=(*draft.labelled, *found.labelled),
            language=context.language,
            file=self._file,
            line=draft.line,
            anchor=context.anchor,
        )
        for alias in draft.aliases:
            other = _path(alias, context)
            self._found.append(replace(entry, option=other[-1], path=".".join(other) if other[1:] else None))


def _is_caption(paragraph: str) -> bool:
    """Whether it only names the file or the language of the code below it."""
    return bool(_FILE_NAME.fullmatch(paragraph)) or paragraph.lower() in KNOWN


def _path(name: str, context: Context) -> tuple[str, ...]:
    parts = tuple(part.partition("[")[0].rstrip("?") for part in name.strip(".").split("."))
    if len(parts) > 1 and parts[0] in context.path:
        return context.path[: context.path.index(parts[0])] + parts
    return context.path + parts
