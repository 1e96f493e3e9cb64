"""Decides whether a quoted sentence still stands in the docs."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from typing import TypeAlias

from conform.scrape.blocks import Block, descend
from conform.scrape.model import Drift, Entry, Place
from conform.scrape.styles.comments import comment_text
from conform.scrape.styles.head import parse_head
from conform.scrape.styles.scan import split_comments
from conform.scrape.text import plain, split_sentences

Words: TypeAlias = tuple[str, ...]
Passage: TypeAlias = list[tuple[str, Place]]  # consecutive sentences, each with its place

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--", "`\u200b\u00ad")
_STYLING = re.compile(
    r"\((?:optional|required)\):?"
    r"|(?<![\w*])(\*\*?|__?)(?P<text>(?:[^\W_]|\()(?:(?![.!?:] )[^*]){0,200}?)\1(?![\w*])",
    re.I,
)
_NAMED = re.compile(r"[⟦⟪]+(?:\w+\.)*([\w$-]+):?[⟧⟫]+ ?[:–—-]? ")
_ALIKE = 0.5  # the share of words below which a sentence is another one, not a rewording
_LONGEST = 300  # words in one sentence of a run
_COMPARED = 200  # sentences that one lost sentence is compared with


def words_of(sentence: str) -> Words:
    """What is left of a sentence when styling is ignored."""
    text = unicodedata.normalize("NFC", sentence).translate(_TYPOGRAPHY).replace("…", "...")
    words = _STYLING.sub(lambda found: found["text"] or "", text).split()
    # From every word, so that sentences which are quoted in a row need not be split again.
    return tuple(word[:-1] if word[-1] in ".。:" and word[1:] else word for word in words)


def _key(words: Words) -> Words:
    """A capital at the start of a sentence is styling too."""
    return (words[0][:1].lower() + words[0][1:], *words[1:]) if words else words


class _Index:
    """Finds whole sentences, and runs of them."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.counts: Counter[Words] = Counter()
        self._keys: list[Words | None] = []
        self._places: list[Place | None] = []
        self._starts: dict[Words, list[int]] = defaultdict(list)
        self._pairs: dict[tuple[Words, Words], list[int]] = defaultdict(list)
        for passage in passages:
            for sentence, place in passage:
                if key := _key(words_of(sentence)):
                    self._starts[key].append(len(self._keys))
                    if self._keys and (previous := self._keys[-1]):
                        self._pairs[previous, key].append(len(self._keys) - 1)
                    self._keys.append(key)
                    self._places.append(place)
                    self.counts[key] += 1
            self._keys.append(None)
            self._places.append(None)

    def __iter__(self) -> Iterator[tuple[Words, Place]]:
        return ((key, place) for key, place in zip(self._keys, self._places, strict=True) if key and place)

    def find(self, words: Words) -> tuple[Place, list[Words]] | None:
        """The place of the first run that has exactly these words, and its sentences."""
        for start in self._candidates(words):
            at, end = 0, start
            while (key := self._keys[end]) and key == _key(words[at : at + len(key)]):
                at, end = at + len(key), end + 1
            if at == len(words) and (place := self._places[start]):
                return place, [key for key in self._keys[start:end] if key]
        return None

    def _candidates(self, words: Words) -> Iterator[int]:
        yield from self._starts.get(_key(words), ())
        for cut in range(1, min(len(words), _LONGEST)):
            if (first := _key(words[:cut])) in self._starts:
                for end in range(cut + 1, min(len(words), cut + _LONGEST) + 1):
                    yield from self._pairs.get((first, _key(words[cut:end])), ())


class Locator:
    def __init__(
        self, entries: Iterable[Entry], pages: list[tuple[str, list[Block]]], names: Counter[str]
    ) -> None:
        self._entries = list(entries)
        self._pages = pages
        self._names = names
        self._by_option: dict[str, list[Entry]] = defaultdict(list)
        self._by_owner: dict[tuple[str, str | None], list[Entry]] = defaultdict(list)
        self._own: dict[int, _Index] = {}
        for entry in self._entries:
            for name in filter(None, (entry.option, entry.path)):
                self._by_option[name].append(entry)
                self._by_owner[name, entry.owner].append(entry)

    def locate(self, option: str, says: str, owner: str | None) -> Place | Drift:
        words = words_of(says)
        if option not in self._by_option:
            option = option.rpartition(".")[2]
        own = (owner and self._by_owner.get((option, owner))) or self._by_option.get(option)
        if own:
            if id(own) not in self._own:
                self._own[id(own)] = _Index(map(_passage, own))
            if found := self._own[id(own)].find(words):
                return self._narrowed(found[0], found[1][0])
        lines = {(entry.file, entry.line) for entry in own[:_COMPARED]} if own else None
        for place, index in self._items.get(option, [])[:_COMPARED]:
            if (lines is None or (place.file, place.line) in lines) and index.find(words):
                return place
        # Another option's sentence will do only for an option that the docs name but do not list.
        borrows = not own and self._names[option] > 0
        if borrows and (found := self._listed.find(words)):
            return found[0]
        if found := self._text.find(words):
            place, keys = found
            mine = self._own[id(own)].counts if own else Counter()
            if borrows or any(self._text.counts[key] > self._listed.counts[key] or mine[key] for key in keys):
                return place
        return Drift(self._rewording(words, own or []))

    def _narrowed(self, entry: Place, sentence: Words) -> Place:
        """The sentence's own line, if it stands between its entry's line and the next entry's."""
        lines, starts = self._lines.get((entry.file, sentence), []), self._lines[entry.file, ()]
        at, following = bisect_left(lines, entry.line), bisect_right(starts, entry.line)
        if at < len(lines) and (following == len(starts) or lines[at] < starts[following]):
            return Place(entry.file, lines[at], entry.anchor)
        return entry

    @cached_property
    def _lines(self) -> dict[tuple[str, Words], list[int]]:
        """On each page, the lines of each sentence and, under no words, those of the entries."""
        lines: dict[tuple[str, Words], list[int]] = defaultdict(list)
        for entry in self._entries:
            lines[entry.file, ()].append(entry.line)
        for key, place in self._text:
            lines[place.file, key].append(place.line)
        return {key: sorted(found) for key, found in lines.items()}

    @cached_property
    def _items(self) -> dict[str, list[tuple[Place, _Index]]]:
        """For each name that starts a list item, all that follows it, with its type and default."""
        items = defaultdict(list)
        anchors = {(entry.file, entry.line): entry.anchor for entry in self._entries}
        for file, blocks in self._pages:
            for item in descend(blocks):
                opening = item.children[0].text if item.kind == "item" and item.children else ""
                if named := _NAMED.match(opening):
                    place = Place(file, item.line, anchors.get((file, item.line)))
                    head = parse_head(opening)
                    texts = {opening[named.end() :], head.rest if head else ""}
                    index = _Index(_sentences(text, file, item.line, None) for text in texts)
                    items[named[1]].append((place, index))
        return items

    @cached_property
    def _listed(self) -> _Index:
        return _Index(map(_passage, self._entries))

    @cached_property
    def _passages(self) -> list[Passage]:
        passages: list[Passage] = []
        for file, blocks in self._pages:
            prose: Passage = []
            passages += [prose, *_read(blocks, file, None, prose)]
        return passages

    @cached_property
    def _text(self) -> _Index:
        return _Index(self._passages)

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        sentences = defaultdict(list)
        for sentence in dict.fromkeys(sentence for passage in self._passages for sentence, _ in passage):
            if _key(words := words_of(sentence)) not in self._listed.counts:
                for word in set(words):
                    sentences[word].append(sentence)
        return sentences

    def _rewording(self, words: Words, own: list[Entry]) -> str | None:
        sentences = [sentence for entry in own[:_COMPARED] for sentence in entry.sentences]
        labelled = [line for entry in own[:_COMPARED] for line in entry.labelled]
        if same_label := [line for line in labelled if _key(words_of(line))[:1] == _key(words)[:1]]:
            sentences = same_label + sentences * (len(words) > 6)
        # An option's only sentence is the successor of its old one, however different.
        if len(sentences) == 1 and _likeness(words, sentences[0]) > 0.2:
            return sentences[0]
        if not own:
            rarest = sorted(filter(None, map(self._by_word.get, dict.fromkeys(words))), key=len)[:3]
            sentences = [sentence for found in rarest for sentence in found[: _COMPARED // 10]]
        scored = [(_likeness(words, sentence), sentence) for sentence in sentences[:_COMPARED]]
        likeness, best = max(scored, key=lambda pair: pair[0], default=(0.0, ""))
        return best if likeness >= (_ALIKE if own else 0.7) else None


def _likeness(words: Words, sentence: str) -> float:
    old, new = ([word.lower().strip(",;:()") for word in text[:200]] for text in (words, words_of(sentence)))
    shared = sum(
        match.size for match in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    )
    # Against the shorter of the two as well, so that a long added clause does not hide the old sentence.
    return shared / max(len(old) + len(new), 1) + shared / max(2 * min(len(old), len(new)), 1)


def _passage(entry: Entry) -> Passage:
    place = Place(entry.file, entry.line, entry.anchor)
    return [(sentence, place) for sentence in entry.labelled + entry.sentences]


def _sentences(text: str, file: str, line: int, anchor: str | None) -> Passage:
    passage, position = [], 0
    for sentence in split_sentences(text):
        start = text.find(sentence, position)
        line += text.count("\n", position, start)
        passage.append((plain(sentence), Place(file, line, anchor)))
        position = start
    return passage


def _read(blocks: list[Block], file: str, anchor: str | None, prose: Passage) -> Iterator[Passage]:
    """Adds the running text to `prose`, and yields the passages that stand beside it."""
    for block in blocks:
        here = block.anchor or anchor
        if block.kind == "code":
            yield from _code(block, file, here)
        elif block.kind in ("paragraph", "section", "item") and block.text:
            prose += _sentences(block.text, file, block.line, here)
        yield from _read(block.children, file, here, prose)


def _code(block: Block, file: str, anchor: str | None) -> Iterator[Passage]:
    """Whole lines of code, and the sentences of comments, which may run over several lines."""
    lines: Passage = []
    run: list[str] = []
    alone = False
    source = [*block.text.split("\n"), ""]
    for index, (code, comment, _) in enumerate([*split_comments(block.text, block.language), ("", None, "")]):
        if run and (code or comment is None):
            start = block.line_of(index - len(run))
            yield _sentences(comment_text(run), file, start, anchor)
            # One line of a longer comment may be a fragment of a sentence.
            if len(run) == 1 and alone:
                lines.append((plain(source[index - 1]), Place(file, start, anchor)))
            run = []
        if comment is not None:
            run.append(comment)
            alone = not code
        if code:
            place = Place(file, block.line_of(index), anchor)
            lines.append((plain(source[index]), place))
            if (bare := plain(code).rstrip(",;")) != lines[-1][0]:
                yield [(bare, place)]
    yield lines
