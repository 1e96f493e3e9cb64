"""Markdown and MDX."""

import re
from collections import Counter
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock, lheading, paragraph
from markdown_it.token import Token

from conform.scrape import limits
from conform.scrape.blocks import Block, Kind, nest, slug
from conform.scrape.formats import inline, mdx
from conform.scrape.languages import canonical
from conform.scrape.text import light_markup

_CONTAINERS: dict[str, Kind] = {
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "blockquote": "note",
    "table": "table",
    "tr": "row",
    "th": "cell",
    "td": "cell",
}
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w#\"']).*?\n\1[ \t]*$", re.S | re.M)
_TITLE = re.compile(r"^title *[:=] *[\"']?(.*?)[\"']? *$", re.M)
_OWN_ANCHOR = re.compile(r"\\?\{(?:/\*|:)? ?#([\w.:-]+) ?(?:\*/)?\\?\}$|<a (?:name|id)=[\"']([^\"']+)")
_STRUCTURED_HTML = re.compile(r"<(?:table|dl|ul|ol|pre|h[1-6])\b", re.I)
_FENCE_LINE = re.compile(r"^ *(?::::+|!!!|\?\?\?\+?|///)(?: *[\w{].*)?$|\{/\*.{0,500}?\*/\}|\A\[!\w+\]", re.M)
_MAY_FENCE = re.compile(r":::|!!!|\?\?\?|/[/*]|\[!")
_CONTENTS_LINK = re.compile(r"\[[^\n]{1,200}\]\(#[^\s()]*\)")
_DEFINITION = re.compile(r"[\n\r] {0,3}: +")


@cache
def _parser(indented_code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.DEPTH + 5}).enable("table")
    parser.block.ruler.before("table", "tag", mdx.tag_rule, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.at("html_block", mdx.html_rule, {"alt": ["paragraph", "reference", "blockquote"]})
    if not indented_code:
        parser.disable("code")
        parser.block.ruler.at("lheading", _from_own_margin(lheading))
        parser.block.ruler.at("paragraph", _from_own_margin(paragraph))
    return parser


def _from_own_margin(rule: RuleFuncBlockType) -> RuleFuncBlockType:
    """markdown-it lets nothing indented end a paragraph, even where indentation does not mean code."""

    def shifted(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        margin, state.blkIndent = state.blkIndent, state.sCount[line]
        outer, state.listIndent = state.listIndent, -1
        matched = rule(state, line, end_line, silent)
        state.blkIndent, state.listIndent = margin, outer
        return matched

    return shifted


def read(text: str, name: str) -> list[Block]:
    title = None
    if front := _FRONT_MATTER.match(text):
        title = _TITLE.search(front[0])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    is_mdx = name.lower().endswith(".mdx")
    text, constants = mdx.take_exports(text) if is_mdx else (text, {})
    blocks = fragment(text, 1, indented_code=not (is_mdx or mdx.indents_prose(text)), constants=constants)
    return [Block("section", 1, light_markup(title[1]), blocks, props={"page": name})] if title else blocks


def fragment(
    text: str, line: int, *, indented_code: bool = True, constants: mdx.Constants | None = None
) -> list[Block]:
    """The blocks of Markdown that starts on `line` of its page."""
    parser = _parser(indented_code)
    builder = _Builder(line, constants or {})
    tokens: list[Token] = []
    parser.block.parse(text.replace("\0", "\ufffd"), parser, builder.env, tokens)
    for token in tokens:
        builder.take(token)
    return builder.finish()


class _Builder:
    def __init__(self, first_line: int, constants: mdx.Constants) -> None:
        self._constants = constants
        self.env: dict[str, Any] = {}
        self._first_line = self._line = first_line
        self._stack = [Block("note", first_line)]
        self._heading = 0
        self._slugs: Counter[str] = Counter()

    def take(self, token: Token) -> None:
        if token.map:
            self._line = self._first_line + token.map[0]
        if token.type == "inline":
            self._add_text(token.content)
        elif (name := token.type.rpartition("_")[0]) in _CONTAINERS:
            if token.nesting > 0:
                self._open(Block(_CONTAINERS[name], self._line))
            else:
                self._close(_CONTAINERS[name], "")
        elif name == "heading":
            self._heading = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type in ("fence", "code_block"):
            language = canonical(re.split(r"[^\w#+-]", token.info.strip(" {."), maxsplit=1)[0])
            self._add(Block("code", self._line + (token.type == "fence"), token.content, language=language))
        elif token.type == "html_block":
            self._add_html(token.content)
        elif token.type == "tag":
            self._add_tag(token.meta["tag"])

    def finish(self) -> list[Block]:
        while len(self._stack) > 1:
            self._pop()
        return nest(self._stack[0].children)

    def marked(self, source: str) -> str:
        return inline.marked(source, self.env)

    def _add(self, block: Block) -> None:
        self._stack[-1].children.append(block)

    def _open(self, block: Block) -> None:
        if len(self._stack) > limits.DEPTH:
            raise limits.too_deep(self._line)
        self._add(block)
        self._stack.append(block)

    def _pop(self) -> None:
        block = self._stack.pop()
        block.children = nest(block.children)

    def _close(self, kind: Kind, text: str) -> None:
        """Closes the innermost such block, with any component left open inside it."""
        for depth in range(len(self._stack) - 1, 0, -1):
            block = self._stack[depth]
            if block.kind == kind and block.text == text:
                while len(self._stack) > depth:
                    self._pop()
                return
            if block.kind != "component":
                return

    def _add_tag(self, tag: mdx.Tag) -> None:
        if tag.name.islower():
            return  # only layout
        if tag.closes:
            self._close("component", tag.name)
        else:
            component = mdx.component(tag, self._line, self.marked, self._constants)
            (self._add if tag.empty else self._open)(component)

    def _add_html(self, source: str) -> None:
        if _STRUCTURED_HTML.search(source) and not source.lstrip().startswith("<!--"):
            from conform.scrape.formats.html import fragment as html_fragment

            self._stack[-1].children += html_fragment(source, self._line)
        else:
            self._add_text(source.strip())

    def _add_text(self, source: str) -> None:
        if self._heading:
            self._add_heading(source)
            return
        text = self.marked(_FENCE_LINE.sub("", source) if _MAY_FENCE.search(source) else source).rstrip()
        line = self._line + (len(text) - len(text.lstrip("\n")))
        if text.startswith(": ") or _DEFINITION.search(text):
            self._add_definition(text)
        elif text := text.lstrip():
            self._add(added := Block("paragraph", line, text))
            if self._stack[-1].kind == "item" and _CONTENTS_LINK.fullmatch(source):
                added.props["aside"] = "contents"
        if (block := self._stack[-1]).kind == "component" and source.endswith(f"</{block.text}>"):
            self._pop()

    def _add_heading(self, source: str) -> None:
        source = re.sub(r" \{\{ ?\w+: .{0,200}\}\}$", "", source)  # attributes for the site's builder
        own = _OWN_ANCHOR.search(source)
        title = self.marked(source[: own.start()] if own and own[1] else source).strip()
        anchor = slug(title)
        self._slugs[anchor] += 1
        if self._slugs[anchor] > 1:
            anchor += f"-{self._slugs[anchor] - 1}"
        anchor = own[1] or own[2] if own else anchor
        self._add(Block("section", self._line, title, level=self._heading, anchor=anchor))

    def _add_definition(self, text: str) -> None:
        """A term, then lines that start with a colon."""
        siblings, line = self._stack[-1].children, self._line
        term, *definitions = _DEFINITION.split("\n" + text)
        if not term and siblings and siblings[-1].kind == "paragraph":
            term, line = siblings[-1].text, siblings.pop().line
        if not (siblings and siblings[-1].kind == "list" and siblings[-1].children[-1].text):
            siblings.append(Block("list", line))
        body = [Block("paragraph", self._line, definition) for definition in definitions]
        siblings[-1].children.append(Block("item", line, term.strip(), body))
