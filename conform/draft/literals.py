"""A claim file's values as source code. No text in a value can leave its literal."""

import json
import keyword
import re
from collections.abc import Callable

from conform.values import TAG, Json, show

_JS_NAME = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)

_JS_TAGS: dict[str, Callable[[Json], str]] = {
    "bigint": lambda text: f"BigInt({js(text)})",
    "bytes": lambda text: f'Buffer.from({js(text)}, "hex")',
    "date": lambda text: f"new Date({js(text)})",
    "map": lambda entries: f"new Map({js(entries)})",
    "number": lambda text: f"Number({js(text)})",
    "object": lambda entries: f"Object.fromEntries({js(entries)})",
    "regexp": lambda text: "new RegExp({}, {})".format(*map(js, str(text)[1:].rpartition("/")[::2])),
    "set": lambda items: f"new Set({js(items)})",
    "string": lambda text: f"JSON.parse({js(text)})",
    "undefined": lambda _: "undefined",
}
_PYTHON_TAGS: dict[str, Callable[[Json], str]] = {
    "bigint": lambda text: f"int({python(text)})",
    "bytes": lambda text: f"bytes.fromhex({python(text)})",
    "date": lambda text: f"datetime.{'datetime' if 'T' in text else 'date'}.fromisoformat({python(text)})",
    "map": lambda entries: (
        "{" + ", ".join(f"{_hashable(key)}: {python(item)}" for key, item in entries) + "}"
    ),
    "number": lambda text: f"float({python(text)})",
    "object": lambda entries: f"dict({python(entries)})",
    "set": lambda items: f"set([{', '.join(map(_hashable, items))}])",
    "string": lambda text: ascii(json.loads(text)),
    "tuple": lambda items: f"({', '.join(map(python, items))}{',' * (len(items) == 1)})",
}


def js(value: Json) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(js, value))}]"
    if not isinstance(value, dict):
        return show(value)
    if spell := _JS_TAGS.get(str(value.get(TAG))):
        return spell(value.get("value"))
    members = ", ".join(f"{_js_key(key)}: {js(item)}" for key, item in value.items())
    return f"{{ {members} }}" if members else "{}"


def _js_key(key: str) -> str:
    # Unless it is computed, this key sets the prototype.
    return f"[{show(key)}]" if key == "__proto__" else key if _JS_NAME.fullmatch(key) else show(key)


def js_member(name: str) -> str:
    return f".{name}" if _JS_NAME.fullmatch(name) else f"[{show(name)}]"


def python(value: Json) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(python, value))}]"
    if not isinstance(value, dict):
        return show(value) if isinstance(value, str) else repr(value)
    if spell := _PYTHON_TAGS.get(str(value.get(TAG))):
        return spell(value.get("value"))
    return "{" + ", ".join(f"{show(key)}: {python(item)}" for key, item in value.items()) + "}"


def _hashable(value: Json) -> str:
    if not isinstance(value, list):
        return python(value)
    return f"({', '.join(map(_hashable, value))}{',' * (len(value) == 1)})"


def is_python_name(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name)


def python_keywords(options: dict[str, Json]) -> list[str]:
    if all(map(is_python_name, options)):
        return [f"{name}={python(value)}" for name, value in options.items()]
    return [f"**{python(options)}"]
