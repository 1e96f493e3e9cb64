"""`conform report`: renders stored results again."""

from pathlib import Path

import click

from conform.cli import _shared

_FORMATS = ("terminal", "markdown", "html", "junit", "badge", "json")


@click.command(short_help="Render stored results as a page, Markdown, JUnit or a badge.")
@click.argument("source", metavar="RESULTS", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "formats",
    type=click.Choice(_FORMATS, case_sensitive=False),
    multiple=True,
    help="The format to print, or with --out the formats to write. [default: terminal; with --out, all]",
)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Write files into this folder.")
@click.option(
    "--previous",
    type=click.Path(path_type=Path),
    metavar="OLD",
    help="Lead with what changed since these results.",
)
@_shared.verbose_option
def command(
    source: Path, formats: tuple[str, ...], out: Path | None, previous: Path | None, verbose: bool
) -> None:
    """Render RESULTS, a results.json or its folder, without running anything.

    The exit status is 0 whatever the verdicts are.

    \b
    Examples:
      conform report out/
      conform report out/ --format markdown --previous last-week/
      conform report results.json --out site/
    """
    from conform.report import folder, terminal
    from conform.results.store import read_results

    if out is None and len(set(formats)) > 1:
        raise click.UsageError("Only one format can be printed. Add --out DIR to write several.")
    if out is not None and "terminal" in formats:
        raise click.UsageError("The terminal format has no file. Leave out --out to print it.")
    results = read_results(source)
    old = read_results(previous) if previous else None
    if out is not None:
        folder.write_reports(results, out, previous=old, formats=formats or folder.FORMATS)
    elif formats and formats[0] != "terminal":
        content = folder.FORMATS[formats[0]][1](results, old)
        click.echo(content.encode() if isinstance(content, str) else content, nl=False)
    else:
        pen = terminal.screen()
        click.echo(
            terminal.render(results, previous=old, verbose=verbose, width=pen.width, colour=pen.colour),
            nl=False,
        )
