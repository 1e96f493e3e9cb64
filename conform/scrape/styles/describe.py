"""Reads the blocks that describe an option: its labelled fields, sentences, default and allowed values."""

import re
from collections import deque

from msgspec import Struct

from conform.scrape.blocks import Block, prose_of
from conform.scrape.styles.comments import listed_defaults
from conform.scrape.styles.context import Context
from conform.scrape.styles.defaults import (
    LITERAL,
    labelled_default,
    stated_default,
    stated_values,
    values_in_type,
)
from conform.scrape.styles.head import TYPE_WORD, is_type, split_type
from conform.scrape.text import plain, split_sentences

_LABELS = {
    "type": r"(?:data |value )?types?",
    "default": r"defaults?(?: ?values?)?",
    "values": r"(?:(?:allowed|possible|valid|accepted|available|supported) )?(?:values|choices)"
    r"|(?:allowed|possible|valid|available) options|enum",
    "description": r"description|details|summary|remarks",
    "flag": r"required|optional",
    "aside": r"since|added in|version|examples?|cli|alias(?:es)?"
    r"|env(?:ironment)?(?: var\w*)?"
    r"|see(?: also)?|related|inherited from|overrides|defined in|scope|kind|signature|source|stability",
}
_LABEL = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _LABELS.items())
_FIELD = re.compile(
    rf"[ \t]*(?:⟪⟦(?=(?:default|example|since|see|remarks)(?: ?value)?⟧⟫(?![:(]| [-–—(]))|⟪?)(?:{_LABEL})"
    r"(?:⟫? ?[:：]⟫?|⟧?⟫|$|(?:(?<=type)|(?<=default))(?= ⟦[^⟦⟧]*⟧\.?$))[ \t]*",
    re.I,
)
_NEXT_FIELD = re.compile(
    r"(?:(?<=[⟧⟫])[,.;]? +(?:[|·•-] )?| (?=⟪))(?=⟪?(?i:default|type|required)(?: [Vv]alue)?⟫?:)"
)
_BOILERPLATE = re.compile(
    r"⟪?(?:(?:New|Added|Changed|Available) (?:in|since):? (?:version )?v?\d[\w.]*"
    r"|\(?(?:Optional|Required|Experimental)\)?)[.:]?⟫?$|Defined in \S+$",
    re.I,
)
_FLAG = re.compile(
    r"^(?:⟪?[(\[](?:optional|required)[)\]]⟫?[:.]?|(?:optional|required)(?::| -))\s*|\s*\((?:optional"
    r"|required)\)(?=\.?$)",
    re.I,
)
_DECLARATION = re.compile(r"(?:\w+ )?([\w$]+)\??: ?(\S.{0,300})")
_NAMES_A_TYPE = re.compile(r"(?!True|False|None)[A-Z][a-z].*|string|number|boolean|function|object|array")
_IS_DEFAULT = re.compile(r"[(\[:–—-] ?⟪?(?:the )?default(?: value)?⟫?[)\].,]|is the default\b", re.I)
_EXPLAINED = re.compile(
    rf"({LITERAL}|\w+)(?: [-–—] "
    r"|(?<=⟧) (?!(?:if|when|unless|on|in|for|or|and|with|under)\b)(?=(?:\w+ ){4}))(\w.*)",
    re.S,
)
_TYPE = rf"[⟦⟪<]*{TYPE_WORD}(?:\[\])?[>⟫⟧]*"
_ONLY_A_TYPE = re.compile(
    rf"(?P<type>{_TYPE}(?: ?\| ?{_TYPE}){{0,9}})(?:(?: =|, [Dd]efault:) (?P<default>{LITERAL}))?"
)
# A default may be shown under its option's name, perhaps as the only key of an object.
_KEYED = re.compile(rf"(\{{ ?)?[\"']?(?P<name>[\w$-]+)[\"']? ?[:=] ?(?P<value>{LITERAL}),?(?(1) ?\}})")
_CODED_FIELD = re.compile(r"(?i:default|type): ")
_CHOICE = re.compile(rf"({LITERAL})(?:\s*[-–—:(]|\s*$|\s+\w)")


class Description(Struct):
    sentences: list[str] = []  # marked
    labelled: list[str] = []  # the lines that are fields, not sentences
    type: str | None = None
    default: str | None = None  # from a labelled field
    values: tuple[str, ...] = ()


def field_label(text: str) -> tuple[str, str] | None:
    """The kind and value of a line such as `Default: 3`."""
    found = _FIELD.match(text)
    return (found.lastgroup or "", text[found.end() :].strip()) if found else None


def declared_type(name: str, text: str) -> str | None:
    """The type in a line such as `name?: string`, which generators put under the name."""
    found = _DECLARATION.fullmatch(plain(text)) if name in text[:200] else None
    return found[2] if found and found[1] == name else None


def has_fields(blocks: list[Block]) -> bool:
    """Whether the blocks label a type or a default, as only an option's description does."""
    for block in blocks[:12]:
        is_label = block.kind == "section" and len(block.children) == 1 and block.text != "Types"
        lines = [block.text] if is_label else []
        if block.kind == "paragraph":
            lines = _lines(block.text)
        elif block.kind in ("list", "note"):
            items = [
                item for item in block.children[:8] if not any(inner.props for inner in item.children[:1])
            ]
            lines = [item.text or prose_of(item) for item in items]
        elif block.kind in ("table", "component"):
            lines = [f"{name}:" for name, _ in _laid_out_fields(block)]
        if any((label := field_label(line)) and label[0] in ("type", "default") for line in lines):
            return True
    return False


def describe(name: str, blocks: list[Block]) -> Description:
    reader = _Reader(name)
    reader.read(blocks)
    found = reader.found
    if found.default is None:
        stated = [
            default for sentence in reader.own_sentences() if (default := stated_default(sentence, name))
        ]
        # A value is better evidence than a phrase, wherever it stands.
        found.default = next((text for text in stated if " " not in text), stated[0] if stated else None)
    found.default = found.default or reader.shown
    if (keyed := _KEYED.fullmatch((found.default or "")[:2000])) and keyed["name"] == name:
        found.default = keyed["value"]
    if not found.values:
        found.values = next(filter(None, map(stated_values, found.sentences)), ())
    return found


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", _NEXT_FIELD.sub("\n", text) if ":" in text else text)


def _laid_out_fields(block: Block) -> list[tuple[str, str]]:
    """The labels and values of a component, or of a small table across or down, about one option."""
    if block.kind == "component":
        rows = _component_rows(block)
    else:
        rows = [[prose_of(cell) for cell in row.children] for row in block.children[:9]]
    pairs = [(row[0], row[1]) for row in rows if len(row) == 2]
    if len(rows) == 2 and _are_labels([plain(cell) for cell in rows[0]]):
        pairs = list(zip(rows[0], rows[1], strict=False))
    return [(label, value) for text, value in pairs if field_label(label := plain(text).rstrip(":"))]


def _are_labels(titles: list[str]) -> bool:
    """Beside a type and a default there may be columns of the page's own, but none for a name."""
    if all(map(field_label, titles)):
        return True
    is_wide = len(titles) > 2 and titles[0].lower() in ("type", "default", "required")
    return is_wide and not re.search(r"(?i)name|option\b|param|prop|key|field|desc", " ".join(titles))


def _component_rows(block: Block) -> list[list[str]]:
    """Attributes such as `['Default', '5']`, or a default and a type with no name to make them an option."""
    default = block.prop("default", "defaultValue")
    if default and block.props.keys() <= {"default", "defaultValue", "type", "required"}:
        rows = [("Type", block.prop("type")), ("Default", default)]
    else:
        pairs = [value for value in block.props.values() if isinstance(value, list) and len(value) == 2]
        rows = [(label.text, value.text) for label, value in pairs]
    return [[label, f"⟦{plain(value)}⟧"] for label, value in rows if value]


class _Reader:
    def __init__(self, name: str) -> None:
        self.found = Description()
        self.shown: str | None = None  # the default in a code block, which any sentence overrules
        self._name = name
        self._about_values: set[str] = set()  # sentences whose defaults are not this option's
        self._awaited = ""  # a label whose value is the next block

    def own_sentences(self) -> list[str]:
        return [sentence for sentence in self.found.sentences if sentence not in self._about_values]

    def read(self, blocks: list[Block]) -> None:
        for block in blocks:
            awaited, self._awaited = self._awaited, ""
            if "aside" in block.props:
                continue
            is_value = block.kind in ("code", "paragraph") and not field_label(block.text)
            if block.kind == "code" and not awaited:
                self._code(block)
            elif awaited in ("type", "default", "values") and is_value:
                self._field(awaited, _as_value(block))
            elif block.kind == "paragraph":
                self._paragraph(block.text)
            elif block.kind == "table" or (block.kind == "component" and not block.children):
                for label, value in _laid_out_fields(block):
                    self._paragraph(f"{label}: {value}")
            elif block.kind in ("section", "item") and (field := field_label(block.text)):
                self._awaited = field[0]
                if field[1] and field[0] in ("type", "default"):
                    self._field(*field)
                self.read([] if field[0] in ("aside", "flag") else block.children)
                self._awaited = ""
            elif block.kind == "section" and block.text == "Options":
                # The option's own default may follow the list of its values.
                closing = [last for last in block.children[-1:] if last.kind == "paragraph"]
                self.read(closing if has_fields(closing) else [])
            elif block.kind == "list":
                self._list(block, awaited)
            elif block.kind == "item" and block.text and block.children[:1]:
                self._prose(f"{block.text}: {block.children[0].text}")
                self.read(block.children[1:])
            elif block.kind not in ("section", "code", "field"):
                self.read(block.children)

    def _code(self, block: Block) -> None:
        lead = plain(self.found.sentences[-1]) if self.found.sentences else ""
        if not lead:
            self._declaration(block.text.strip().rstrip(";,"), is_code=True)
        if self.shown or "efault" not in lead + block.text:
            return
        if re.fullmatch(r"Defaults?(?: value)?:", lead):
            self.shown = plain(_as_value(block))
        elif not lead and (fields := re.fullmatch(r"(?i:type: .*\n)?Default: (.+)", block.text.strip())):
            self.shown = labelled_default(fields[1])
        else:
            self.shown = listed_defaults(block, Context(lead=lead)).get(self._name)

    def _list(self, block: Block, awaited: str) -> None:
        if awaited == "aside":
            return
        found, start = self.found, len(self.found.sentences)
        self.read(block.children)
        choices = [
            choice for item in block.children if (choice := _CHOICE.match(item.text or prose_of(item)))
        ]
        values = tuple(plain(choice[1]) for choice in choices)
        if len(choices) == len(block.children) > 1 and not any(map(_CODED_FIELD.match, values)):
            self._about_values.update(found.sentences[start:])
            if not any(map(_NAMES_A_TYPE.fullmatch, values)):
                found.values = found.values or values
                marked = (plain(choice[1]) for choice in choices if _IS_DEFAULT.search(choice.string[:500]))
                found.default = found.default or next(marked, None)

    def _declaration(self, text: str, *, is_code: bool = False) -> bool:
        """Reads an opening such as `size?: number = 5`, or a type alone with perhaps its default."""
        found = self.found
        if not found.type and (kind := declared_type(self._name, text)):
            kind, _, default = kind.partition(" = ")
            if not is_code or (is_type(kind) and default):  # other code is an example
                found.type, found.default = kind, default if default not in ("", "...") else None
        elif not is_code and (typed := _ONLY_A_TYPE.fullmatch(text)):
            found.type = found.type or plain(typed["type"]).strip("<>")
            found.default = found.default or (typed["default"] and labelled_default(typed["default"]))
        else:
            return False
        return True

    def _paragraph(self, text: str) -> None:
        if not self.found.sentences and self._declaration(text):
            return
        lines = deque(_lines(text))
        if not any(map(_FIELD.match, lines)):
            self._prose(text)
            return
        prose: list[str] = []
        while lines:
            line = lines.popleft().rstrip()
            field = field_label(line)
            # A wrapped sentence may happen to put "default:" at the start of a line.
            if not field or (prose and line[:1].islower() and not prose[-1].rstrip().endswith(".")):
                prose.append(line)
                continue
            self._prose("\n".join(prose))
            prose, value = [], field[1]
            while lines and len(value) < 2000 and not field_label(lines[0]) and _unfinished(value, lines[0]):
                value += " " + lines.popleft()
            self._field(field[0], value.strip())
            if field[0] != "description" and (whole := split_sentences(line.removesuffix(field[1]) + value)):
                self.found.labelled.append(plain(whole[0]))
        self._prose("\n".join(prose))

    def _field(self, label: str, value: str) -> None:
        found = self.found
        self._awaited = "" if value else label
        if not value:
            return
        if label == "description" or (label == "flag" and value.count(" ") > 1 + (value[0] == ",")):
            self._prose(value)
        elif label == "type" and not found.type:
            first = self._without_prose(value)
            found.type, default, _ = split_type(re.sub(r"^⟦(?:type \w+ =[\s|]*)", "⟦", first))
            found.default = found.default or default
        elif label == "default":
            first = self._without_prose(value)
            found.default = found.default or labelled_default(first)
        elif label == "flag":
            found.default = found.default or stated_default(value)
        elif label == "values":
            found.values = stated_values(f"one of {value}") or values_in_type(plain(value))
            self._prose(value if len(split_sentences(value)) > 1 else "")

    def _without_prose(self, value: str) -> str:
        """A field's value, once any description that follows it on the line has been read."""
        first, *others = split_sentences(value) or [value]
        if explained := _EXPLAINED.fullmatch(first):
            first, others = explained[1], [explained[2], *others]
        self._prose(" ".join(others))
        return first

    def _prose(self, text: str) -> None:
        if not text:
            return
        for sentence in split_sentences(text):
            if "ptional" in sentence or "equired" in sentence:
                sentence = _FLAG.sub("", sentence)
            if sentence and not _BOILERPLATE.match(sentence):
                self.found.sentences.append(sentence)
        if "efault" in text[-40:] and re.search(r"[Dd]efaults?(?: value)? (?:is|to):?\s*$", text[-40:]):
            self._awaited = "default"


def _unfinished(value: str, following: str) -> bool:
    """Whether a field's value goes on in the next line."""
    if any(value.count(left) > value.count(right) for left, right in ("⟦⟧", "()", "[]", "{}")):
        return True
    return not value or value.endswith((",", "|")) or (following[:1].islower() and value[-1] not in "⟧.")


def _as_value(block: Block) -> str:
    if block.kind != "code":
        return block.text
    code = block.text.strip().partition("\n\n")[0]
    code = re.sub(r"^[\w.]+ = ", "", code)
    return code if "\n" not in code and re.match(rf"{LITERAL}\s+[(<]", code) else f"⟦{code}⟧"
