"""The calls in the docs' examples. Examples are parsed and never executed."""

import contextlib
from collections.abc import Callable, Sequence

from conform.audit.examples.javascript import JavaScriptReader
from conform.audit.examples.python import PythonReader
from conform.audit.examples.reader import Reader
from conform.audit.terms import Name, Use
from conform.scrape.model import Example
from conform.targets.model import Installed

_LONGEST_EXAMPLE = 50_000


def uses_in(
    examples: Sequence[Example], package: Installed, defined: Callable[[str, str], Name | None]
) -> list[Use]:
    """`defined` gives what a bare name on a page means, where no example imports it."""
    reader: Reader
    if package.registry == "npm":
        reader = JavaScriptReader(package.name, defined)
    else:
        reader = PythonReader({path.name.partition(".")[0] for path in package.code}, defined)
    readable = [
        example
        for example in examples
        if example.language in reader.languages and len(example.code) <= _LONGEST_EXAMPLE
    ]
    # An alias may be imported only after its first use, or on another page.
    for chosen in ([each for each in readable if "import" in each.code or "require" in each.code], readable):
        reader.restart()
        for example in chosen:
            with contextlib.suppress(RecursionError):
                reader.read(example)
    return reader.uses
