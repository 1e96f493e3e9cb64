"""What an example says, as data: literals, the library's own names, and calls of them."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec import UNSET, Struct

from conform.scrape.model import Example
from conform.values import TAG, Json

# A JSON value, tagged where JSON lacks it, in which the classes below may stand anywhere.
Term: TypeAlias = Any


class Hole(Struct, frozen=True):
    name: str


UNKNOWN = Hole("unknown")  # anything that is not literal, such as a callback or the content of a file
IT = Hole("it")  # in a step: the value that the step acts on
OPTIONS = Hole("options")  # in a scene: where the probe's options go


class Name(Struct, frozen=True):
    """A dotted name in a module. JavaScript's globals have the module ""."""

    module: str
    path: tuple[str, ...] = ()
    own: bool = True  # False for the language's own pure constructors, such as Date


class Member(Struct, frozen=True):
    base: Term
    name: str


class Invocation(Struct, frozen=True):
    callee: Term
    args: tuple[Term, ...] = ()
    keywords: dict[str, Term] = {}
    new: bool = False


class Prepared(Struct, frozen=True):
    """A value that was made and then filled, such as a graph and its edges."""

    value: Invocation
    steps: tuple[Invocation, ...]


class Use(Struct):
    """One call of the library in an example."""

    call: Invocation
    example: Example
    line: int
    text: str  # as written
    shown: Json = UNSET  # the result that the example prints beside it
    then: list[Invocation] = []  # what the example goes on to call on its result


def parts(term: Term) -> Iterator[Term]:
    """The term and everything in it."""
    stack = [term]
    while stack:
        yield (part := stack.pop())
        if isinstance(part, list | tuple):
            stack += part
        elif isinstance(part, dict):
            stack += part.values()
        elif isinstance(part, Member):
            stack.append(part.base)
        elif isinstance(part, Invocation):
            stack += [part.callee, *part.args, *part.keywords.values()]
        elif isinstance(part, Prepared):
            stack += [part.value, *part.steps]


def is_known(term: Term) -> bool:
    return not any(part is UNKNOWN for part in parts(term))


def is_literal(term: Term) -> bool:
    return not any(isinstance(part, Struct) for part in parts(term))


def is_mapping(term: Term) -> bool:
    return isinstance(term, dict) and TAG not in term


def tagged(tag: str, value: Term) -> Term:
    return {TAG: tag, "value": value}


def root_of(term: Term) -> Name | None:
    """The name at the start of a chain of calls and members."""
    while isinstance(term, Member | Invocation | Prepared):
        term = (
            term.base
            if isinstance(term, Member)
            else term.callee
            if isinstance(term, Invocation)
            else term.value
        )
    return term if isinstance(term, Name) else None


def last_name(callee: Term) -> str:
    if isinstance(callee, Name):
        return callee.path[-1] if callee.path else ""
    return callee.name if isinstance(callee, Member) else ""
