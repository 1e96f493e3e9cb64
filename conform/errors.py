"""The errors that users see. A finding about a library is never one of these."""


class ConformError(Exception):
    """Something that stops conform itself: where it is, what is wrong and what to do."""

    def __init__(self, cause: str, remedy: str = "", *, file: object = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.file = None if file is None else str(file)
        self.line = line

    def __str__(self) -> str:
        place = "".join(f"{part}:" for part in (self.file, self.line) if part is not None)
        text = f"{place} {self.cause}".lstrip()
        return f"{text}\n  {self.remedy}" if self.remedy else text


def suggestion(typed: str, known: list[str]) -> str:
    """A "Did you mean" sentence for a mistyped name, or nothing when no name is close."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(typed.lower(), by_lower, n=1)
    return f"Did you mean `{by_lower[close[0]]}`? " if close else ""
