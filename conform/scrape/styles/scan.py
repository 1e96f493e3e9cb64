"""Finds the keys and comments of a code block, line by line: examples in docs rarely parse."""

import re

from msgspec import Struct

_STRING = r"""\"(?>(?:[^"\\]|\\.)*)\"|(?<![^\W_bfru])'(?>(?:[^'\\]|\\.)*)'|`[^`]*+`"""
_SLASHES = re.compile(rf"{_STRING}|(?P<comment>(?<![:\\])//+|/\*+)|(?P<bracket>[()\[\]{{}}])")
_HASHES = re.compile(rf"{_STRING}|(?P<comment>(?<![^\s,])#+:?)|(?P<bracket>[()\[\]{{}}])")
_KEY = re.compile(
    r"(?:[-,] |readonly )?(?P<quote>[\"']?)(?P<name>(?:[^\W\d]"
    r"|\$)[\w$-]*+(?>(?:\.\w++)*))(?P=quote)(?P<optional>\?)?"
    r"\s*(?:(?P<sign>:(?!//)|=(?![=>]))\s*(?P<value>.*)|(?P<method>\(.*\)\s*\{.*)|,?$)"
)
_CALLEE = re.compile(r"(?<![\w$.])([\w$.]++)(?:<[^()]*>)?\($")
_DECLARATION = re.compile(r"\b(?:interface|type|class)\s+([\w$]+)")
_OPENS_BODY = re.compile(r"(?:\)(?::[^=(){}]+)?|=>|\b(?:else|try|do|finally))\s*\{$")
_DIRECTIVE = re.compile(
    r"\[!code [^\]]*\]|^\s*(?:eslint-|@ts-|prettier-|highlight-|noqa|type: ignore|pylint:).*|\(\d+\)!?$"
)
_KEYWORDS = {"else", "try", "finally", "return", "break", "continue", "pass", "except", "if", "for", "while"}


class Key(Struct):
    name: str
    line: int  # from 0
    path: tuple[str, ...]
    owner: str | None
    value: str
    typed: bool  # whether the value is a type
    positional: bool
    leading: list[str] = []
    trailing: list[str] = []


class _Scope(Struct):
    bracket: str
    key: Key | None = None
    owner: str | None = None
    typed: bool = False
    statements: bool = False  # a function's body, whose lines are not options
    indent: int = -1


def split_comments(code: str, language: str | None) -> list[tuple[str, str | None, str]]:
    """For each line: its code, its comment if it has one, and a copy with nothing but its brackets."""
    slashes = language in ("js", "ts", "json") or (
        language not in ("py", "yaml", "toml", "ini", "sh") and "//" in code.replace("://", "")
    )
    tokens = _SLASHES if slashes or (language is None and "/*" in code) else _HASHES
    lines: list[tuple[str, str | None, str]] = []
    in_comment = False
    for line in code.expandtabs(4).split("\n"):
        if in_comment:
            comment, end, _ = line.partition("*/")
            lines.append(("", re.sub(r"^\s*\*+", "", comment), ""))
            in_comment = not end
            continue
        brackets, start, text = [" "] * len(line), len(line), None
        for token in tokens.finditer(line[:2000]):
            if token["bracket"]:
                brackets[token.start()] = token[0]
            elif token["comment"]:
                start, text = token.start(), line[token.end() :]
                if token[0].startswith("/*"):
                    text, end, after = text.partition("*/")
                    in_comment = not end
                    if after.strip(" ,;"):
                        start, text = len(line), None
                        continue
                break
        lines.append((line[:start].rstrip(), text and _DIRECTIVE.sub("", text).rstrip(), "".join(brackets)))
    return lines


def keys_of(code: str, language: str | None) -> list[Key]:
    source, lines = code.expandtabs(4).split("\n"), split_comments(code, language)
    layout = "".join("k" if text else " " if comment is None else "c" for text, comment, _ in lines)
    below = len(re.findall("kc+ ", layout)) > max(2, 2 * len(re.findall(" c+k", layout)))
    scanner = _Scanner(language, below)
    for number, (text, comment, brackets) in enumerate(lines):
        if text:
            scanner.code(number, text, comment, brackets)
        elif comment is not None:
            scanner.comment(number, comment, len(source[number]) - len(source[number].lstrip()))
        else:
            scanner.blank()
    scanner.blank()
    return scanner.keys


class _Scanner:
    def __init__(self, language: str | None, below: bool) -> None:
        """`below` is for a block that sets its comments under their keys."""
        self._below = below
        self.keys: list[Key] = []
        self._language = language
        self._scopes: list[_Scope] = []
        self._pending: list[tuple[int, str]] = []
        self._pending_indent = 0
        self._continued: Key | None = None  # the key whose trailing comment a next line may continue
        self._indent = 0  # of the last line of code

    def blank(self) -> None:
        """A comment that ends in a key is an option that has been commented out."""
        self._continue_trailing()
        start = 0
        for index, (number, text) in enumerate(self._pending):
            found = _KEY.fullmatch(text.strip())
            if found and _is_commented_out(found) and index > start and self._holds_keys():
                key = self._key(found, number)
                key.leading = [comment for _, comment in self._pending[start:index]]
                start = index + 1
        self._pending, self._continued = [], None

    def comment(self, number: int, text: str, indent: int) -> None:
        """A commented-out option with a comment of its own describes nothing below it."""
        code, own, _ = split_comments(text, self._language)[0]
        if (
            own
            and self._holds_keys()
            and (found := _KEY.fullmatch(code.strip()))
            and _is_commented_out(found)
        ):
            self._key(found, number).trailing = [own]
        elif self._continued and not self._pending and (self._below or indent > self._indent):
            self._continued.trailing.append(text)
        else:
            self._pending.append((number, text))
            self._pending_indent = indent

    def code(self, number: int, text: str, comment: str | None, brackets: str) -> None:
        indent = len(text) - len(text.lstrip())
        while self._scopes and self._scopes[-1].indent >= indent + text.lstrip().startswith("- "):
            self._scopes.pop()
        if self._language == "yaml" and indent < min(self._indent, self._pending_indent):
            self._pending = []  # they close the mapping above
        found = _KEY.fullmatch(text.strip())
        if comment:
            self._continue_trailing()
        key = None
        scope = self._scopes[-1] if self._scopes else None
        if found and self._is_key(found, scope):
            key = self._key(found, number)
            key.leading = [line for _, line in self._pending]
            key.trailing = [comment] if comment else []
        elif (
            scope and scope.key and scope.bracket == "[" and scope.key.line == number - 1 - len(self._pending)
        ):
            # A comment that opens an array describes the array.
            scope.key.trailing = scope.key.trailing or [line for _, line in self._pending]
        elif text.strip()[0] in ")]}":
            self.blank()
        self._pending, self._indent = [], indent
        self._continued = (
            key if (comment or self._below) and key and not text.endswith(("{", "[", "(", ":")) else None
        )
        self._follow_brackets(text, brackets, key)
        if key and not key.value and found and found["sign"] == ":" and self._language in ("yaml", None):
            self._scopes.append(_Scope(":", key, indent=indent))
        elif (
            self._language == "py"
            and text.endswith(":")
            and not (self._scopes and self._scopes[-1].indent < 0)
        ):
            declared = _DECLARATION.match(text.strip())
            self._scopes.append(_Scope(":", None, declared and declared[1], True, not declared, indent))

    def _continue_trailing(self) -> None:
        """Comment lines that no key below needs may finish the sentence of the trailing comment above."""
        key, lines = self._continued, [text for _, text in self._pending]
        if (
            key
            and lines
            and key.trailing
            and not key.trailing[-1].endswith(".")
            and re.match(r" ?[a-z]+\b(?![:=(])", lines[0])
        ):
            key.trailing += lines
            self._pending = []

    def _holds_keys(self) -> bool:
        return not self._scopes[-1].statements if self._scopes else self._language not in ("js", "ts", "py")

    def _is_key(self, found: re.Match[str], scope: _Scope | None) -> bool:
        if found["name"] in _KEYWORDS or (scope and scope.statements):
            return False
        if not found["sign"]:
            return (
                scope is not None
                and scope.bracket == ("{" if found["method"] else "(")
                and not found["quote"]
            )
        if scope is None and found["sign"] == "=":
            return self._language in ("toml", "ini") or found["name"].isupper()
        return True

    def _key(self, found: re.Match[str], number: int) -> Key:
        scopes = self._scopes[-12:]
        value = (found["value"] or "").rstrip(",;")
        annotated = self._language == "py" and found["sign"] == ":" and not found["quote"]
        key = Key(
            found["name"],
            number,
            tuple(scope.key.name for scope in scopes if scope.key),
            next((scope.owner for scope in reversed(scopes) if scope.owner), None),
            value,
            typed=bool(
                found["optional"] or annotated or (scopes and scopes[-1].typed and found["sign"] == ":")
            ),
            positional=not found["sign"] and not found["method"],
        )
        self.keys.append(key)
        return key

    def _follow_brackets(self, text: str, brackets: str, key: Key | None) -> None:
        for found in re.finditer(r"\S", brackets[: len(text)]):
            if found[0] in ")]}":
                if self._scopes and self._scopes[-1].indent < 0:
                    self._scopes.pop()
                continue
            before = text[max(found.end() - 120, 0) : found.end()]
            outer = self._scopes[-1] if self._scopes else _Scope("")
            declared = _DECLARATION.search(before) if found[0] == "{" else None
            named = _CALLEE.search(before) if found[0] == "(" else declared
            body = found[0] == "{" and not declared and _OPENS_BODY.search(before) is not None
            in_callback = outer.statements and any(scope.key for scope in self._scopes[-12:])
            owner = named[1] if named and named[1] not in ("function", "async") else None
            self._scopes.append(
                _Scope(found[0], key, owner, bool(declared) or outer.typed, body or in_callback)
            )
            key = None


def _is_commented_out(found: re.Match[str]) -> bool:
    value = found["value"] or ""
    is_label = found["name"].lower() in ("default", "defaults", "type", "example", "note", "see", "todo")
    is_sum = re.fullmatch(r"[\d *+]+", value) is not None
    return (
        bool(value)
        and not is_label
        and (" " not in value or is_sum or value.endswith(",") or value[0] in "[{'\"")
    )
