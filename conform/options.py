"""Options by name. A dotted name reaches into nested options, unless it is a key as it stands."""

from msgspec import UNSET

from conform.values import Json, Options


def value_of(options: Options, name: str) -> Json:
    """The option's value, or UNSET."""
    if name in options:
        return options[name]
    head, _, rest = name.partition(".")
    inner = options.get(head)
    return value_of(inner, rest) if rest and isinstance(inner, dict) else UNSET


def without(options: Options, name: str) -> Options:
    """An emptied parent stays, because its presence may switch a feature on."""
    if name in options:
        return {key: value for key, value in options.items() if key != name}
    head, _, rest = name.partition(".")
    inner = options.get(head)
    return {**options, head: without(inner, rest)} if rest and isinstance(inner, dict) else options


def with_value(options: Options, name: str, value: Json) -> Options:
    head, _, rest = name.partition(".")
    if name in options or not rest:
        return {**options, name: value}
    inner = options.get(head)
    return {**options, head: with_value(inner if isinstance(inner, dict) else {}, rest, value)}
