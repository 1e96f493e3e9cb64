"""`conform init`: writes a first claim file and probe."""

from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Write a claim file from documentation.")
@click.argument("source")
@click.option("--target", metavar="TARGET", help="The package, such as npm:name@1.2.3 or pypi:./folder.")
@_shared.section_option
@_shared.language_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The claim file. [default: claims/NAME.yaml]",
)
def command(
    source: str, target: str | None, section: str | None, language: str | None, out: Path | None
) -> None:
    """Write a claim file with one untested claim for each documented sentence, and a probe to start from.

    SOURCE is a file, a folder, a quoted glob, a URL or package:PATH. It may also be npm:NAME or
    pypi:NAME, which needs no --target. No file is overwritten.

    \b
    Examples:
      conform init npm:picomatch --section "Picomatch options"
      conform init docs/api.md --target pypi:./ --out claims/api.yaml
    """
    import shlex

    from conform.claims.format import DocsSpec
    from conform.drift.start import start
    from conform.progress import Progress
    from conform.report.wording import count
    from conform.values import printable

    section, language = ((text or "").strip() or None for text in (section, language))
    started = start(DocsSpec(source.strip() or ".", section, language), target, out, Progress())
    for line in (
        f"Wrote {started.file} with {count(started.claims, 'untested claim')}.",
        f"{'Wrote' if started.probe_is_new else 'Kept'} the probe {started.probe}.",
        "Next: make the probe call the library, give a claim an arm, and run",
        f"  conform run {shlex.quote(str(started.file))}",
    ):
        click.echo(printable(line))
