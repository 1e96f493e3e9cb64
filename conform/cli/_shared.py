"""Options and output that several commands have in common."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from conform.results.model import Results


def _seconds(_context: click.Context, _parameter: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= 86400:  # unlike click's range, this refuses nan
        raise click.BadParameter("give more than 0 seconds, and at most a day")
    return seconds


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Print every arm's observation.")
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write results.json and the reports there.",
)
target_option = click.option(
    "--target", "targets", multiple=True, metavar="TARGET", help="Use this in place of `targets`. Repeatable."
)
section_option = click.option("--section", metavar="TITLE", help="Read only the part under this heading.")
language_option = click.option(
    "--language", metavar="NAME", help="Read only this language's code tabs, such as ts or py."
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Workers at once. [default: cores, up to 4]",
)
timeout_option = click.option(
    "--timeout",
    type=float,
    callback=_seconds,
    metavar="SECONDS",
    help="The limit for one arm. [default: the claim file's, or 10]",
)


def deliver(results: Results, *, as_json: bool, out: Path | None = None, verbose: bool = False) -> None:
    """Prints the results before it writes them, so that a folder that cannot be written loses nothing."""
    try:
        if as_json:
            from conform.results.store import to_json

            sys.stdout.buffer.write(to_json(results))
        else:
            from conform.report.terminal import render, screen

            pen = screen()
            print(render(results, verbose=verbose, width=pen.width, colour=pen.colour).rstrip("\n"))
        sys.stdout.flush()
    finally:
        if out:
            from conform.report.folder import write_reports

            write_reports(results, out)
