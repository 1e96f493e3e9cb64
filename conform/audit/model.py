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
    of_options: bool = False  # the docs call its list one of options, whichever function takes them
    siblings: tuple[str, ...] = ()  # the options that are documented in one list with it
    parameter: Parameter | None = None
    passed: list[Json] = []  # the literal values that examples give it
    uses: list[Use] = []  # the calls that pass it
    restated: list["Option"] = []  # as other entries give its default, such as a comment in the types

    @property
    def listed(self) -> Entry | None:
        """Its entry, unless that is a mere mention in running text."""
        return self.entry if self.certain or self.siblings else None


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

    def statements(self) -> list[Option]:
        """Each option, once for each entry that gives it another default."""
        return [each for option in self.options.values() for each in (option, *option.restated)]

    def option(self, name: str) -> Option:
        return self.options.setdefault(name, Option(name))
