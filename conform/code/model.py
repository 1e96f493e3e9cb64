"""What the types or the signature of a function or class accept."""

from msgspec import UNSET, Struct

from conform.values import Json


class Parameter(Struct, frozen=True):
    name: str
    file: str  # within the package
    line: int
    type: str = ""  # as written
    values: tuple[Json, ...] = ()  # the literals that the type lists; true and false for a boolean
    default: Json = UNSET  # only if it is a literal. Python's None is None here, and often a mere sentinel
    required: bool = False
    keyword: bool = True  # it can be passed by name: a keyword argument, or a key of an options object
    hidden: bool = False  # private, internal or deprecated, so docs may well omit it


class Signature(Struct, frozen=True):
    owner: str  # such as `parse` or `Parser.feed`; in Python, with its module
    parameters: tuple[Parameter, ...]
    open: bool  # it may take other keywords too: `**kwargs`, a decorator, or a type that was not followed
    file: str
    line: int

    def parameter(self, name: str) -> Parameter | None:
        named = [each for each in self.parameters if each.name == name]
        return max(named, key=lambda each: each.keyword, default=None)
