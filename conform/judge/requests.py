"""How the judge asks for observations: it is a generator that yields requests and is sent answers."""

from collections.abc import Collection, Generator, Sequence
from typing import TypeAlias, TypeVar

from msgspec import Struct

from conform.observations import Call, Observation


class Warm(Struct, frozen=True):
    """One observation of each call, from a warm worker. Asking again gives the same one."""

    calls: Sequence[Call]


class Repeat(Struct, frozen=True):
    """New warm observations of two calls, in alternating order."""

    calls: tuple[Call, Call]
    least: int = 1  # times each, however slow they are


class Fresh(Struct, frozen=True):
    """Observations of each call, each from a process of its own. Asking again gives the same ones."""

    calls: Sequence[Call]
    count: int = 1
    if_cheap: bool = False  # none at all, if the probe is slow to load
    accused: Collection[Call] = ()  # watched for a slip of the probe's that the library swallows


Request: TypeAlias = Warm | Repeat | Fresh
Answer: TypeAlias = dict[Call, Sequence[Observation]]

Conclusion = TypeVar("Conclusion")
Inquiry: TypeAlias = Generator[Request, Answer, Conclusion]
