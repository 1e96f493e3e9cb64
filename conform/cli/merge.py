"""`conform merge`: one run from its shards."""

from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Put the shards of a run together.")
@click.argument("sources", metavar="RESULTS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@_shared.out_option
@_shared.json_option
@click.pass_context
def command(ctx: click.Context, sources: tuple[Path, ...], out: Path | None, as_json: bool) -> None:
    """Merge the results of `conform run --shard I/N` into those of the whole run.

    Name every shard once, as a results.json or its folder. The exit status is the whole run's.

    \b
    Example:
      conform merge shard-1/ shard-2/ --out out/
    """
    from conform.results.merge import merge
    from conform.results.store import read_results

    results = merge([(source, read_results(source)) for source in sources])
    _shared.deliver(results, as_json=as_json, out=out)
    ctx.exit(results.status)
