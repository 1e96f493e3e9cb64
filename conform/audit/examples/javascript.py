"""JavaScript and TypeScript examples, read with tree-sitter."""

import re
from collections.abc import Callable
from contextlib import nullcontext

from tree_sitter import Node

from conform.audit.examples.reader import Reader, nowhere
from conform.audit.terms import UNKNOWN, Invocation, Name, Term, is_literal, is_mapping, tagged
from conform.scrape.formats.syntax import parse, text_of
from conform.values import TAG

_WORDS: dict[str, Term] = {
    "true": True,
    "false": False,
    "null": None,
    "undefined": {TAG: "undefined"},
    "Infinity": tagged("number", "Infinity"),
    "NaN": tagged("number", "NaN"),
}
# These only build a value, so a probe may repeat them.
_PURE = {"Date", "Map", "Set", "RegExp", "Uint8Array", "URL", "Buffer.from"}
_WRAPPERS = {
    "parenthesized_expression", "await_expression", "as_expression", "satisfies_expression",
    "non_null_expression",
}  # fmt: skip
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_RESULT = re.compile(r"\)?;?[ \t]*\n?[ \t]*// ?(?:=>|→|->|(?i:returns|outputs?|result):?) *(?P<shown>.+)")


class JavaScriptReader(Reader):
    languages = ("js", "ts", None)

    def __init__(self, package: str, defined: Callable[[str, str], Name | None]) -> None:
        super().__init__(defined)
        self._package = package
        self._source = b""

    def read_code(self, code: str) -> None:
        self._source = code.encode(errors="replace")
        self.value(parse(code, "typescript"))

    def implied(self, name: str) -> Term:
        return Name(self._package) if names_package(name, self._package) else UNKNOWN

    def member(self, base: Term, name: str) -> Term:
        return base if name == "default" and isinstance(base, Name) else super().member(base, name)

    def value(self, node: Node | None) -> Term:
        if node is None:
            return UNKNOWN
        kind, field = node.type, node.child_by_field_name
        children = [child for child in node.named_children if child.type != "comment"]
        if kind in ("call_expression", "new_expression") and not node.has_error:
            return self._call(node)
        if kind in _WRAPPERS and children:
            return self.value(children[0])
        if kind == "array":
            return [self.value(child) for child in children]
        if kind == "object" and not node.has_error:
            return self._object(children)
        if kind == "member_expression":
            return self.member(self.value(field("object")), text_of(field("property")))
        if (scalar := _scalar(node)) is not UNKNOWN:
            return scalar
        if kind in ("identifier", "shorthand_property_identifier"):
            return self.look_up(text_of(node))
        if kind == "binary_expression" and text_of(field("operator")) == "+":
            sides = [self.value(child) for child in children]
            return "".join(sides)[:100_000] if all(isinstance(side, str) for side in sides) else UNKNOWN
        if kind in ("variable_declarator", "assignment_expression"):
            self._assign(field("name") or field("left"), self.value(field("value") or field("right")))
        elif kind == "import_statement":
            self._import(node)
        else:
            self._pass_over(node, children)
        return UNKNOWN

    def _pass_over(self, node: Node, children: list[Node]) -> None:
        """Notes the calls within, and that the names which it binds are no longer known."""
        field = node.child_by_field_name
        if node.type in ("function_declaration", "class_declaration", "for_in_statement"):
            self._assign(field("name") or field("left"), UNKNOWN)
        parameters = field("parameters") or field("parameter")
        with self.function_scope() if parameters else nullcontext():
            self._assign(parameters, UNKNOWN)
            for child in children:
                self.value(child)

    def _object(self, members: list[Node]) -> Term:
        made: dict[str, Term] = {}
        for member in members:
            key = member.child_by_field_name("key") or member.child_by_field_name("name") or member
            value = self.value(member.child_by_field_name("value") or member)
            name = _scalar(key) if key.type in ("string", "number") else text_of(key)
            if key.type in ("spread_element", "computed_property_name") or name in (UNKNOWN, TAG):
                return UNKNOWN
            made[str(name)] = value
        return made

    def _assign(self, pattern: Node | None, term: Term) -> None:
        if pattern is None:
            return
        if pattern.type in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
            self.bind(text_of(pattern), term)
        elif pattern.type == "object_pattern":
            for child in pattern.named_children:
                key = text_of(child.child_by_field_name("key") or child)
                self._assign(child.child_by_field_name("value") or child, self.member(term, key))
        elif pattern.type in ("member_expression", "subscript_expression"):
            # After `options.x = …` the object is not as it was written.
            base = pattern.child_by_field_name("object")
            if is_mapping(self.value(base)):
                self._assign(base, UNKNOWN)
        else:
            for child in pattern.named_children:
                self._assign(child, UNKNOWN)

    def _module(self, specifier: Term) -> Term:
        if not isinstance(specifier, str):
            return UNKNOWN
        if specifier == self._package or specifier.startswith(f"{self._package}/"):
            return Name(specifier)
        return Name(self._package) if re.fullmatch(r"\.\.?/?(?:index(?:\.js)?)?", specifier) else UNKNOWN

    def _import(self, statement: Node) -> None:
        module = self._module(self.value(statement.child_by_field_name("source")))
        for clause in statement.named_children:
            if clause.type == "import_require_clause":
                self._assign(clause.named_children[0], self._module(self.value(clause.named_children[-1])))
            for part in clause.named_children if clause.type == "import_clause" else ():
                for each in part.named_children if part.type == "named_imports" else ():
                    name = each.child_by_field_name("name")
                    self._assign(
                        each.child_by_field_name("alias") or name, self.member(module, text_of(name))
                    )
                if part.type != "named_imports":
                    self._assign((part.named_children or [part])[0], module)

    def _call(self, node: Node) -> Term:
        function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        written = node.child_by_field_name("arguments")
        name, callee = text_of(function), self.value(function)
        if written and written.type != "arguments":
            return UNKNOWN
        given = [child for child in written.named_children if child.type != "comment"] if written else []
        args = tuple(map(self.value, given))
        if name in ("require", "import") and args:
            return self._module(args[0])
        if name in _PURE and callee is UNKNOWN and args:
            callee = Name("", tuple(name.split(".")), own=False)
        call = Invocation(callee, args, new=node.type == "new_expression")
        term = self.invoke(call, node.start_point[0], text_of(node))
        if (use := self.use_of(term)) and _stands_alone(node) and not any(map(_has_names, given)):
            after = _RESULT.match(self._source[node.end_byte : node.end_byte + 2000].decode(errors="replace"))
            if after and is_literal(shown := literal(after["shown"])):
                use.shown = shown
        return term


def loosely(name: str) -> str:
    """A name without the letter case and punctuation in which its spellings differ."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def names_package(name: str, package: str) -> bool:
    """`Lib` and `lib.js` both name a package called `lib`, `lib.js` or `@scope/lib`."""
    one, other = (loosely(re.sub(r"[.-]js$", "", each)) for each in (name, package.rpartition("/")[2]))
    return bool(one) and (one == other or loosely(name) == loosely(package.rpartition("/")[2]))


def literal(text: str) -> Term:
    """One expression, with no name known. In a list or an object, only the named parts are unknown."""
    root = parse(f"({text.strip().removesuffix(';')}\n)", "typescript")
    if root.has_error or root.named_child_count != 1:
        return UNKNOWN
    try:
        return JavaScriptReader("-", nowhere).value(root.named_children[0].named_children[0])
    except RecursionError:
        return UNKNOWN


def _stands_alone(call: Node) -> bool:
    """Whether a result printed after the statement is this call's."""
    parent = call.parent
    if parent and parent.type == "arguments" and parent.named_child_count == 1 and parent.parent:
        return text_of(parent.parent).startswith("console.log(")
    return parent is not None and parent.type in ("expression_statement", "variable_declarator")


def _has_names(node: Node) -> bool:
    """A name may have been given its value in another example."""
    return node.type in ("identifier", "shorthand_property_identifier") or any(
        map(_has_names, node.named_children)
    )


def _scalar(node: Node) -> Term:
    kind = node.type
    if kind in ("true", "false", "null", "undefined", "identifier"):
        return _WORDS.get(text_of(node), UNKNOWN)
    if kind in ("number", "unary_expression"):
        return _number(text_of(node).replace("_", ""))
    if kind == "regex":
        return tagged("regexp", text_of(node))
    if kind not in ("string", "template_string") or node.has_error:
        return UNKNOWN
    if any(child.type == "template_substitution" for child in node.named_children):
        return UNKNOWN
    try:
        text = _ESCAPE.sub(_unescaped, text_of(node)[1:-1])
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        return UNKNOWN


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2] or escape[3]
    return chr(int(code, 16)) if code else _ESCAPED.get(escape[4], escape[4])


def _number(text: str) -> Term:
    if re.fullmatch(r"-?\d{1,400}n", text):
        return tagged("bigint", text[:-1])
    if re.fullmatch(r"-?(?:0|[1-9]\d{0,14}|0x[0-9a-fA-F]{1,12}|0o[0-7]{1,15}|0b[01]{1,50})", text):
        return int(text, 0)
    if re.fullmatch(r"-?(?:(?:0|[1-9]\d{0,30})\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,2})?", text):
        return float(text)
    return tagged("number", text) if text == "-Infinity" else UNKNOWN
