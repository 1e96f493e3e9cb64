"""Single elements of built HTML: those that readers skip, anchors, and highlighted code."""

import re
from collections import deque
from itertools import accumulate, islice

from bs4.element import NavigableString, Tag

from conform.scrape.blocks import Block, Prop
from conform.scrape.languages import KNOWN, canonical

_HIDDEN = {"script", "style", "nav", "footer", "button", "svg", "template", "head", "select", "noscript"}
_HIDDEN_CLASS = re.compile(
    r"(?:^| )(?:\S*(?:sidebar|breadcrumbs?|linenos|gutter|line-?number|viewcode-link|headerlink|sr-only)"
    r"|toc|toctree-wrapper|\S*-index-\S*)(?: |$)",
    re.I,
)
_FIELD_HEAD = re.compile(r"(?:^| )(?:field|param|prop|property|option)-head(?:er)?(?: |$)")
_LANGUAGE = re.compile(r"(?:language|lang|highlight(?:-source)?)-([\w+#]+)")
_PERMALINK = re.compile(r"[\s#¶§🔗\u200b\ue000-\uf8ff]*")
_LINE_CLASS = re.compile(r"(?:^|[ -])line(?: |$)")
_DRAWN = "\r"  # the end of a line of code that is not the end of a line of the page


def attribute(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name) or "")


def is_hidden(tag: Tag) -> bool:
    if tag.name in _HIDDEN or attribute(tag, "role") in ("navigation", "tablist") or tag.get("id") == "toc":
        return True
    if "table-of-contents" in attribute(tag, "class").split():
        return True
    if tag.name == "summary" and "aria-expanded" in tag.attrs and re.match("(?:Show|Hide) ", tag.get_text()):
        return True
    if tag.attrs.get("aria-hidden") == "true" and not tag.find(["pre", "p", "code", "table"]):
        return True
    if tag.name == "a" and attribute(tag, "href").startswith("#") and _PERMALINK.fullmatch(tag.get_text()):
        return True
    # Layout classes such as `has-sidebar` sit on wrappers of the whole page.
    return _HIDDEN_CLASS.search(attribute(tag, "class")) is not None and not tag.find(["h1", "h2", "code"])


def anchor_of(heading: Tag) -> str | None:
    """The id on a heading, inside it, on an empty element before it, or on the section that it opens."""
    before = next((node for node in heading.previous_siblings if isinstance(node, Tag)), None)
    around = [] if before and before.contents else [heading.parent, before]
    ids = (attribute(tag, "id") for tag in [heading, heading.find(id=True), *around] if isinstance(tag, Tag))
    return next(filter(None, ids), None)


def field_head(tag: Tag) -> tuple[str, dict[str, Prop]] | None:
    """The name, type and default in the row of labels that a parameter's component is built into."""
    if not _FIELD_HEAD.search(attribute(tag, "class")):
        return None
    boxes = [box for box in tag.find_all(["div", "button"]) if not box.find("div")] or tag.find_all()
    boxes = [box for box in boxes if not _PERMALINK.fullmatch(box.get_text())]
    start = next(
        (at for at, box in enumerate(boxes) if any(str(v).endswith("-name") for v in box.attrs.values())), 0
    )
    name, *labels = [box.get_text().strip() for box in boxes[start:]] or [""]
    props: dict[str, Prop] = {}
    for label in labels:
        if default := re.fullmatch(r'(?i)default:?\s*("?)(.+)\1', label, re.S):
            props["default"] = f"⟦{default[2]}⟧"  # builders quote every value, even a number
        elif label.lower() not in ("required", "optional", "deprecated"):
            props.setdefault("type", label)
    return (name, props) if re.fullmatch(r"[\w$][\w$.\[\]-]*", name) else None


def tab_languages(page: Tag) -> dict[int, str]:
    """The language of each tab's panel that has one, by the panel's id. Tabs and panels share an order."""
    languages = {}
    waiting: dict[int, deque[str]] = {}  # the labels of each tab list, under the elements around it
    for tag in page.find_all(role=("tablist", "tabpanel")):
        around = [id(parent) for parent in islice(tag.parents, 4)]
        if tag["role"] == "tablist":
            labels = deque(tab.get_text().strip().lower() for tab in tag.find_all(role="tab"))
            waiting |= {key: labels for key in around if not waiting.get(key)}
        elif (labels := next(filter(None, map(waiting.get, around)), deque())) and (
            language := KNOWN.get(labels.popleft())
        ):
            languages[id(tag)] = language
    return languages


def is_code(tag: Tag) -> bool:
    """Some highlighters use no <pre>, but an element that names a language and holds lines."""
    return tag.name == "pre" or (
        "language-" in attribute(tag, "class")
        and bool(tag.find(class_=_LINE_CLASS))
        and not tag.find(["pre", "p"])
    )


def code_block(pre: Tag, line: int) -> Block:
    text = _code_text(pre)
    if text.startswith("\n"):
        text, line = text[1:], line + 1
    lines = accumulate((end == "\n" for end in re.findall(f"[\n{_DRAWN}]", text)), initial=line)
    return Block("code", line, text.replace(_DRAWN, "\n"), language=_language(pre), lines=tuple(lines))


def _language(pre: Tag) -> str | None:
    for tag in [pre, pre.find("code"), *pre.find_parents(limit=3)]:
        if isinstance(tag, Tag):
            classes = attribute(tag, "class")
            names = [attribute(tag, "data-language"), attribute(tag, "language"), *_LANGUAGE.findall(classes)]
            names += [word for word in classes.split() if word in KNOWN]
            if name := next(filter(None, names), None):
                return None if name in ("default", "none") else canonical(name)
    return None


def _code_text(tag: Tag) -> str:
    """Highlighters end a line with a newline, a <br> or the end of an element."""
    pieces: list[str] = []
    for node in tag.contents:
        if not isinstance(node, Tag):
            pieces.append(str(node) if type(node) is NavigableString else "")
        elif node.name == "br":
            pieces.append(_DRAWN)
        elif node.name == "code" or not is_hidden(node):
            pieces.append(text := _code_text(node))
            is_line = node.name == "div" or _LINE_CLASS.search(attribute(node, "class"))
            newline_follows = isinstance(node.next_sibling, str) and node.next_sibling.startswith("\n")
            if is_line and not text.endswith(("\n", _DRAWN)) and not newline_follows:
                pieces.append(_DRAWN)
    return "".join(pieces)
