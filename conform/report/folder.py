"""All the formats, as the files of one folder."""

from collections.abc import Callable, Iterable
from pathlib import Path

from conform.files import write_atomically
from conform.report import badge, junit, markdown, page
from conform.results import store
from conform.results.model import Results

# Each format's file, and how it is rendered from the results and those of an earlier run.
FORMATS: dict[str, tuple[str, Callable[[Results, Results | None], str | bytes]]] = {
    "json": (store.FILE_NAME, lambda results, _: store.to_json(results)),
    "markdown": ("matrix.md", lambda results, previous: markdown.render(results, previous=previous)),
    "html": ("index.html", lambda results, previous: page.render(results, previous=previous)),
    "junit": ("junit.xml", lambda results, _: junit.render(results)),
    "badge": ("badge.svg", lambda results, _: badge.render(results)),
}


def write_reports(
    results: Results, out: Path, *, previous: Results | None = None, formats: Iterable[str] = FORMATS
) -> None:
    """Renders everything before it writes anything, and replaces each file whole."""
    files = {name: render(results, previous) for name, render in map(FORMATS.__getitem__, formats)}
    for name, content in files.items():
        write_atomically(out / name, content)
