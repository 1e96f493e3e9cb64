"""conform explore"""

import sys
from pathlib import Path

import click

from conform.cli import _shared

budget_option = click.option(
    "--budget",
    type=click.IntRange(1),
    metavar="N",
    help="The most combinations for each probe and target. [default: the claim file's, or 40000]",
)
seed_option = click.option(
    "--seed", type=int, default=0, metavar="N", help="Chooses the sample beyond the budget."
)


@click.command(short_help="Search for faults that no arm was written for.")
@click.argument("paths", metavar="SUITE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@_shared.target_option
@budget_option
@seed_option
@click.option("--fetch", is_flag=True, help="Also read docs that are at a URL.")
@_shared.timeout_option
@_shared.jobs_option
@_shared.out_option
@_shared.json_option
def command(
    paths: tuple[Path, ...],
    targets: tuple[str, ...],
    budget: int | None,
    seed: int,
    fetch: bool,
    timeout: float | None,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Search a suite's options, singly and in pairs, for faults that no arm was written for.

    Several targets are compared, and so are two claim files of which one borrows the other's arms.
    `conform adopt` turns a finding into an arm, or acknowledges it.

    Exits 1 for a proven finding that is not acknowledged, 2 for an error, and else 0.

    \b
    Examples:
      conform explore claims/lib.yaml
      conform explore claims/lib.yaml --target npm:lib@1.4.0 --target npm:./
      conform explore claims/lib-ts.yaml claims/lib-py.yaml --out search
    """
    from conform.explore.engine import explore, status_of
    from conform.harness.pool import Pool
    from conform.progress import Progress
    from conform.run.column import Workshop
    from conform.run.plan import plan_run

    plans = plan_run(paths, targets)
    with Pool(jobs) as pool:
        results = explore(plans, Workshop(pool, Progress(), timeout), budget=budget, seed=seed, fetch=fetch)
    _shared.deliver(results, as_json=as_json, out=out)
    sys.exit(status_of(results))
