"""What reading an example means in any language: follow names, and note each call of the library."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from msgspec.structs import replace

from conform.audit.terms import (
    IT,
    UNKNOWN,
    Invocation,
    Member,
    Name,
    Prepared,
    Term,
    Use,
    is_known,
    is_mapping,
    last_name,
    parts,
    root_of,
)
from conform.scrape.model import Example

# Constants that hold each other can stand for a value of any size.
_MOST_PARTS = 2000
_FILLS = re.compile(
    r"(?:add|set|use|register|insert|append|extend|remove|update|push|enable|disable)(?![a-z])"
)


def nowhere(_name: str, _page: str) -> None:
    """For a reader to which no bare name means anything."""


class Reader(ABC):
    languages: tuple[str | None, ...]

    def __init__(self, defined: Callable[[str, str], Name | None]) -> None:
        self._defined = defined
        self._imported: dict[str, Name] = {}
        self.example = Example(language=None, code="", file="", line=1)
        self.restart()

    def restart(self) -> None:
        """Forgets all but the imports."""
        self.uses: list[Use] = []
        self._made: dict[int, Use] = {}  # by the identity of its call
        self._scope: dict[str, Term] = {}
        self._page: tuple[str, str | None] | None = None

    def read(self, example: Example) -> None:
        # A page's examples build on each other, but each docstring starts afresh.
        page = (example.file, example.owner if example.file.endswith((".py", ".pyi", ".ts")) else None)
        if page != self._page:
            self._page, self._scope = page, {}
        self.example = example
        self.read_code(example.code)

    @abstractmethod
    def read_code(self, code: str) -> None: ...

    @abstractmethod
    def implied(self, name: str) -> Term:
        """What a name means that nothing defines."""

    def bind(self, name: str, term: Term) -> None:
        self._scope[name] = term if _is_small(term) else UNKNOWN
        if isinstance(term, Name):
            self._imported.setdefault(name, term)

    @contextmanager
    def function_scope(self) -> Iterator[None]:
        outer = self._scope
        self._scope = dict(outer)
        yield
        self._scope = outer

    def look_up(self, name: str) -> Term:
        if name not in self._scope:
            return self._defined(name, self.example.file) or self._imported.get(name) or self.implied(name)
        term = self._scope[name]
        if use := self._made.get(id(term)):
            steps = [step for step in use.then if _FILLS.match(last_name(step.callee)) and is_known(step)]
            return Prepared(term, tuple(steps)) if steps else term
        return term

    def member(self, base: Term, name: str) -> Term:
        if isinstance(base, Name):
            return replace(base, path=(*base.path, name))
        if is_mapping(base):
            return base.get(name, UNKNOWN)
        root = root_of(base)
        return Member(base, name) if root and root.own else UNKNOWN

    def invoke(self, call: Invocation, line: int, text: str) -> Term:
        """`line` counts from 0 within the example."""
        root, callee = root_of(call.callee), call.callee
        if root is None or not _is_small(call):
            return UNKNOWN
        if not root.own:
            return call
        if isinstance(callee, Member) and (origin := self.use_of(callee.base)):
            origin.then.append(replace(call, callee=Member(IT, callee.name)))
        elif origin := self.use_of(callee):
            origin.then.append(replace(call, callee=IT))
        elif call.args and _FILLS.match(last_name(callee)) and (origin := self.use_of(call.args[0])):
            origin.then.append(replace(call, args=(IT, *call.args[1:])))
        use = self._made[id(call)] = Use(call, self.example, self.example.line + line, text)
        self.uses.append(use)
        return call

    def use_of(self, term: Term) -> Use | None:
        return self._made.get(id(term.value if isinstance(term, Prepared) else term))


def _is_small(term: Term) -> bool:
    return not list(islice(parts(term), _MOST_PARTS, _MOST_PARTS + 1))
