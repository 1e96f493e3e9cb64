"""`conform scrape`: lists the entries of some documentation."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from conform.cli import _shared

if TYPE_CHECKING:
    from collections.abc import Iterator

    from conform.scrape.model import Entry


@click.command(short_help="List the options that documentation describes.")
@click.argument("source")
@_shared.section_option
@_shared.language_option
@_shared.json_option
def command(source: str, section: str | None, language: str | None, as_json: bool) -> None:
    """List the options that documentation describes, with their sentences and defaults.

    SOURCE is a file, a folder, a quoted glob, a URL, npm:NAME or pypi:NAME.

    \b
    Examples:
      conform scrape README.md --section Options
      conform scrape npm:picomatch --json
    """
    from pathlib import Path

    from conform.progress import Progress
    from conform.results.store import to_json
    from conform.scrape import read_docs
    from conform.values import printable

    progress = Progress()
    docs = read_docs(source, base=Path(), section=section, language=language, progress=progress)
    if as_json:
        click.echo(to_json({"entries": docs.entries, "why_empty": docs.why_empty}), nl=False)
    elif docs.entries:
        click.echo("\n".join(map(printable, _listing(docs.entries))))
    if docs.why_empty:
        progress.say(f"No entries in {source}. {docs.why_empty}")


def _listing(entries: tuple[Entry, ...]) -> Iterator[str]:
    import shutil
    import textwrap
    from itertools import groupby

    width = min(shutil.get_terminal_size().columns, 100)
    for (file, owner, language), group in groupby(entries, lambda e: (e.file, e.owner, e.language)):
        yield f"{file}{f': {owner}' if owner else ''}{f' ({language})' if language else ''}"
        for entry in group:
            facts = [f"line {entry.line}", entry.type, entry.default and f"default {entry.default}"]
            facts.append("named once" if entry.mentions == 1 else f"named {entry.mentions} times")
            title = f"{entry.path or entry.option}  ({'; '.join(filter(None, facts))})"
            yield from textwrap.wrap(title, width, initial_indent="  ", subsequent_indent=" " * 8)
            for sentence in entry.sentences:
                yield from textwrap.wrap(sentence, width, initial_indent="    - ", subsequent_indent=" " * 6)
        yield ""
    sentences = sum(len(entry.sentences) for entry in entries)
    noun = "entry" if len(entries) == 1 else "entries"
    yield f"{len(entries)} {noun}, {sentences} sentence{'s' * (sentences != 1)}"
