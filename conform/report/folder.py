"""All the formats, as the files of one folder."""

from pathlib import Path

from conform.files import write_atomically
from conform.report import badge, junit, markdown
from conform.results import store
from conform.results.model import Results


def write_reports(results: Results, out: Path, *, previous: Results | None = None) -> None:
    """Renders everything before it writes anything, and replaces each file whole."""
    files: dict[str, str | bytes] = {
        store.FILE_NAME: store.to_json(results),
        "matrix.md": markdown.render(results, previous=previous),
        "junit.xml": junit.render(results),
        "badge.svg": badge.render(results),
    }
    for name, content in files.items():
        write_atomically(out / name, content)
