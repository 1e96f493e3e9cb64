"""How a step speaks to the runner: workflow commands, outputs and the job summary."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from conform.values import printable

# The runner drops a summary over 1 MiB, and masking a secret in it may lengthen it.
SUMMARY_BYTES = 1_000_000
# The runner keeps 4,096 UTF-16 units, and a character may take two.
_MESSAGE_LENGTH = 2000
_TITLE_LENGTH = 120
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Annotation(Struct, frozen=True):
    level: Literal["error", "warning", "notice"]
    title: str
    message: str
    file: str | None = None  # from the root of the repository
    line: int | None = None

    def __str__(self) -> str:
        """The workflow command, which is always one line."""
        message = "\n".join(map(printable, self.message.split("\n")))
        if len(message) > _MESSAGE_LENGTH:
            message = f"{message[:_MESSAGE_LENGTH]}…\nThe rest is in the job summary."
        given = {"file": self.file, "line": self.file and self.line, "title": self.title[:_TITLE_LENGTH]}
        properties = ",".join(
            f"{name}={printable(str(value)).translate(_IN_PROPERTY)}"
            for name, value in given.items()
            if value
        )
        return f"::{self.level} {properties}::{message.translate(_IN_MESSAGE)}"


@contextlib.contextmanager
def commands_stopped() -> Iterator[None]:
    """The runner obeys nothing that is printed meanwhile. No other process learns the word that ends it."""
    word = secrets.token_hex(16)
    print(f"::stop-commands::{word}", flush=True)
    try:
        yield
    finally:
        print(f"\n::{word}::", flush=True)


def set_outputs(**outputs: object) -> None:
    """`a_name` becomes `a-name`. Each value is one line, so none can begin another output."""
    lines = (f"{name.replace('_', '-')}={printable(str(value))}\n" for name, value in outputs.items())
    _append("GITHUB_OUTPUT", "".join(lines))


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def run_url() -> str:
    return "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}/actions/runs/{GITHUB_RUN_ID}".format_map(os.environ)


def _append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)
