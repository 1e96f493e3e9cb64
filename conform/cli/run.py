"""conform run"""

import re
import sys
from pathlib import Path

import click

from conform.cli import _shared


def _shard(_context: click.Context, _parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)) or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write i/n, with i from 1 to n, such as 2/4")
    return int(found[1]), int(found[2])


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@_shared.target_option
@click.option("--latest", is_flag=True, help="Use the newest release of each suite's packages.")
@click.option(
    "--claim", "claims", multiple=True, metavar="ID", help="Judge only this id or glob. Repeatable."
)
@click.option("--fetch", is_flag=True, help="Also check the sentences of docs that are at a URL.")
@click.option("--shard", callback=_shard, metavar="I/N", help="Run one share of the suite-and-target pairs.")
@_shared.timeout_option
@_shared.jobs_option
@_shared.out_option
@_shared.json_option
@_shared.verbose_option
def command(
    paths: tuple[Path, ...],
    targets: tuple[str, ...],
    latest: bool,
    claims: tuple[str, ...],
    fetch: bool,
    shard: tuple[int, int] | None,
    timeout: float | None,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
    verbose: bool,
) -> None:
    """Give a verdict on each documented sentence.

    PATHS are claim files or folders of them; the default is claims/.

    Exits 0 if nothing is unexpected; 1 for a new failure, a known one that now passes, or a stale or
    inconclusive claim; 2 for an error, or if there is nothing to check.

    \b
    Examples:
      conform run
      conform run claims/lib.yaml --claim timeout -v
      conform run --target npm:lib@1.4.0 --target npm:./ --out reports
    """
    from conform.harness.pool import Pool
    from conform.progress import Progress
    from conform.run.column import Workshop
    from conform.run.plan import plan_run
    from conform.run.runner import run

    plans = plan_run(paths, targets, claims, latest=latest)
    with Pool(jobs) as pool:
        results = run(plans, Workshop(pool, Progress(), timeout), fetch=fetch, shard=shard)
    _shared.deliver(results, as_json=as_json, out=out, verbose=verbose)
    if results.status == 2 and not any(result.status for result in results.results):
        click.echo("error: nothing to check: no claim has an arm to run. Add `arms` to a claim.", err=True)
    sys.exit(results.status)
