"""What audit works on: each function that the examples call, its options, and the calls as inputs."""

from msgspec import Struct

from conform.audit.terms import Invocation, Use
from conform.code.model import Parameter
from conform.scrape.model import Entry
from conform.values import Json, Options


class Option(Struct):
    name: str
    entry: Entry | None = None  # None if only an example names it
    certain: bool = False  # the entry is surely about an option of this very function
    shared: bool = False  # the entry serves other functions first, and this one may have its own default
    siblings: tuple[str, ...] = ()  # the options that are documented in one list with it
    parameter: Parameter | None = None
    passed: list[Json] = []  # the literal values that examples give it
    uses: list[Use] = []  # the calls that pass it


class Scene(Struct, frozen=True):
    """One call from an example, with a place for other options."""

    call: Invocation  # in JavaScript, OPTIONS is its last argument
    then: tuple[Invocation, ...]  # if there are any, their results are what is observed
    options: Options  # the literal ones that the example passes
    whole: bool  # those are all that it passes
    use: Use


class Subject(Struct):
    """A function, class or method that takes options."""

    name: str
    scenes: list[Scene] = []
    options: dict[str, Option] = {}
    fixed: Options = {}  # options without which no call works
    is_closed: bool = False  # its signature names every keyword that it takes
    takes_options: bool = True  # False if its last argument may be data, for all we know

    def option(self, name: str) -> Option:
        return self.options.setdefault(name, Option(name))
