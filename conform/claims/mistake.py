"""A mistake in a claim file, before its line is known."""

from typing import TypeAlias

KeyPath: TypeAlias = tuple[str | int, ...]


class Mistake(Exception):
    """Raised with a path into the data; the loader looks up the line, which takes a second parse."""

    def __init__(self, path: KeyPath, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.path = path
        self.cause = cause
        self.remedy = remedy
