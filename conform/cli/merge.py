"""`conform merge`: one run from its shards."""

from pathlib import Path

import click


@click.command(short_help="Put the shards of a run together.")
@click.argument("sources", metavar="RESULTS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Write the reports into this folder."
)
@click.option("--json", "as_json", is_flag=True, help="Print the results document.")
@click.pass_context
def command(ctx: click.Context, sources: tuple[Path, ...], out: Path | None, as_json: bool) -> None:
    """Merge the results of `conform run --shard I/N` into those of the whole run.

    Name every shard once, as a results.json or its folder. The exit status is the whole run's.

    \b
    Example:
      conform merge shard-1/ shard-2/ --out out/
    """
    from conform.report import folder, terminal
    from conform.results.merge import merge
    from conform.results.store import read_results, to_json

    results = merge([(source, read_results(source)) for source in sources])
    pen = terminal.screen()
    click.echo(
        to_json(results) if as_json else terminal.render(results, width=pen.width, colour=pen.colour),
        nl=False,
    )
    if out is not None:
        folder.write_reports(results, out)
    ctx.exit(results.status)
