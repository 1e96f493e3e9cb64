"""Options by name. A dotted name reaches into nested options, unless it is a key as it stands."""

from msgspec import UNSET

from conform.values import TAG, Json, Options, same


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


def alike_but_for(name: str, left_out: Json, passed: Json) -> bool:
    """Equal, except that one result holds the option that it was given, where the other lacks it."""
    if isinstance(left_out, dict) and isinstance(passed, dict):
        key = name.rpartition(".")[2]
        keys = {*left_out, *passed} - ({key} if left_out.get(key) in (None, {TAG: "undefined"}) else set())
        return all(alike_but_for(name, left_out.get(each, UNSET), passed.get(each, UNSET)) for each in keys)
    if isinstance(left_out, list) and isinstance(passed, list) and len(left_out) == len(passed):
        return all(alike_but_for(name, *items) for items in zip(left_out, passed, strict=True))
    return same(left_out, passed)


def with_value(options: Options, name: str, value: Json) -> Options:
    head, _, rest = name.partition(".")
    if name in options or not rest:
        return {**options, name: value}
    inner = options.get(head)
    return {**options, head: with_value(inner if isinstance(inner, dict) else {}, rest, value)}
