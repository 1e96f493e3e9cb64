"""`conform diff`: what changed between two runs."""

from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Show what changed between two runs.")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@_shared.json_option
@click.pass_context
def command(ctx: click.Context, old: Path, new: Path, as_json: bool) -> None:
    """List the sentences that are newly false, mended, reworded, added or removed.

    OLD and NEW are each a results.json or its folder. The exit status is 1 if a sentence that passed
    now fails. A removed claim or an error is never a regression or a mend.

    \b
    Example:
      conform diff last-week/ out/
    """
    from conform.report import terminal
    from conform.results.diff import compare
    from conform.results.store import read_results, to_json

    diff = compare(read_results(old), read_results(new))
    if as_json:
        click.echo(to_json(diff), nl=False)
    else:
        click.echo(terminal.render_diff(diff, terminal.screen()), nl=False)
    ctx.exit(diff.status)
