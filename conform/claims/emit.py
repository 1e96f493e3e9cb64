"""Data to YAML text that people can read and that loads as the same JSON values.

The claim file's structs may stand anywhere in the data; keys at their default are left out.
"""

import math
import re
from collections.abc import Iterator

import msgspec

from conform.errors import ConformError
from conform.values import Json, same

WIDTH = 100
# The format's own nesting has a line for each key. The user's data stays on one line while it fits.
_OUTLINED = {"docs", "claims", "arms", "expect", "control", "workarounds", "probes", "search", "values"}
_LONGEST_KEY = 1000  # YAML finds the colon of a longer key only after a `?`
# All that YAML 1.1 or 1.2 reads as something other than text, and a little more.
_RETYPED = re.compile(
    r"y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(inf|nan)|[-+]?[0-9.][-+0-9a-fxotz_:. ]*", re.IGNORECASE
)
_SYNTAX = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@` ]|^\.\.\.|: | #|[: ]$""")
_FLOW_SYNTAX = re.compile(r"[,\[\]{}?]")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def suite_text(suite: Json, header: str = "") -> str:
    """A whole claim file from a SuiteSpec or a mapping, under a comment."""
    data = plain(suite)
    claims = data.pop("claims")
    body = "\n".join(fragment([claim], indent=2) for claim in claims)
    return comment(header) + fragment(data) + (f"claims:\n{body}" if claims else "claims: []\n")


def fragment(data: Json, indent: int = 0) -> str:
    """A part of a claim file, such as a list of arms, as whole lines."""
    return "".join(f"{' ' * indent}{line}\n" for line in block(plain(data), WIDTH - indent))


def comment(text: str, indent: int = 0) -> str:
    """Whole comment lines, out of which no character of the text can break."""
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    return "".join(f"{' ' * indent}# {line}".rstrip() + "\n" for line in lines)


def plain(value: Json) -> Json:
    """Mappings, lists and scalars alone."""
    if isinstance(value, msgspec.Struct):
        data = {}
        for field in msgspec.structs.fields(value):
            held = getattr(value, field.name)
            made = field.default_factory
            if not same(held, field.default if made is msgspec.NODEFAULT else made()):
                data[field.encode_name] = plain(held)
        return data
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def block(data: Json, width: int = WIDTH, outlined: bool = True) -> Iterator[str]:
    """The lines of plain data, starting at column 0."""
    if not data or not isinstance(data, dict | list):
        yield inline(data)
    elif isinstance(data, list):
        for item in data:
            text = None if outlined and isinstance(item, dict) else _fitted(item, width - 2)
            for number, line in enumerate([text] if text else block(item, width - 2, outlined)):
                yield ("  " if number else "- ") + line
    else:
        for key, value in data.items():
            name = _key(key, flow=False)
            if name.startswith("? "):
                yield name
                name = ""
            outline = outlined and key in _OUTLINED
            if text := _fitted(value, 0 if outline else width - len(name) - 2):
                yield f"{name}: {text}"
            else:
                yield f"{name}:"
                yield from (f"  {line}" for line in block(value, width - 2, outline))


def _fitted(value: Json, width: int) -> str | None:
    """The value on one line, unless it is too long and can be broken."""
    if not value or not isinstance(value, dict | list):
        return inline(value)
    return text if width > 0 and len(text := inline(value)) <= width else None


def inline(value: Json, *, flow: bool = False) -> str:
    """Plain data on one line. `flow` says that it will stand between brackets or braces."""
    if isinstance(value, str):
        return _text(value, flow)
    if isinstance(value, dict):
        return "{" + ", ".join(pair(key, item) for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, flow=True) for item in value) + "]"
    if isinstance(value, float):
        if not math.isfinite(value):
            return repr(value).replace("inf", ".inf").replace("nan", ".nan")
        # YAML 1.1 reads an exponent only after a point.
        return repr(value) if "." in repr(value) else repr(value).replace("e", ".0e")
    return msgspec.json.encode(value).decode()


def pair(key: str, value: Json) -> str:
    """One key and its value, to stand between braces."""
    return f"{_key(key, flow=True)}: {inline(value, flow=True)}"


def _key(key: str, flow: bool) -> str:
    text = _text(key, flow)
    return f"? {text}" if len(text.encode()) > _LONGEST_KEY else text


def _text(text: str, flow: bool) -> str:
    if text and text.isprintable():
        if not (_RETYPED.fullmatch(text) or _SYNTAX.search(text) or (flow and _FLOW_SYNTAX.search(text))):
            return text
        if "'" not in text and ('"' in text or "\\" in text):
            return f"'{text}'"
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    if 0xD800 <= (code := ord(character)) <= 0xDFFF:
        cause = f"YAML cannot hold U+{code:X}, which is half of a character"
        raise ConformError(cause, "Build this text in the probe.")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
