"""`conform weekly`: the newest releases and the live docs, against each claim's last verdict."""

from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Check the newest releases and live docs, and say what changed.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="conform-weekly",
    show_default=True,
    metavar="DIR",
    help="Where the reports and the baseline are kept.",
)
@click.option(
    "--issue", metavar="OWNER/REPO", help="Keep a tracking issue in your repository. Needs GITHUB_TOKEN."
)
@_shared.timeout_option
@_shared.jobs_option
@click.pass_context
def command(
    ctx: click.Context,
    paths: tuple[Path, ...],
    out: Path,
    issue: str | None,
    timeout: float | None,
    jobs: int | None,
) -> None:
    """Run the suites (by default, those in claims/) on the newest releases and the live docs.

    The report leads with what changed since the baseline in DIR/baseline, which this run then updates.
    A claim that ends in an error keeps its last verdict there. The exit status is that of `conform run`.

    \b
    Examples:
      conform weekly
      conform weekly claims/ --out weekly/ --issue me/my-library
    """
    from conform.errors import ConformError
    from conform.github.client import GitHub
    from conform.github.outcome import Outcome
    from conform.github.tracker import Tracker
    from conform.github.weekly import advance, write_week
    from conform.harness.pool import Pool
    from conform.progress import Progress
    from conform.report import terminal
    from conform.run.column import Workshop
    from conform.run.plan import plan_run
    from conform.run.runner import run
    from conform.values import printable

    progress = Progress()
    tracker = Tracker(GitHub(progress), issue, "conform") if issue else None
    try:
        plans = plan_run(paths, latest=True)
        with Pool(jobs) as pool:
            outcome = Outcome(run(plans, Workshop(pool, progress, timeout), fetch=True))
    except ConformError as error:
        outcome = Outcome(failure=str(error))
    week = write_week(outcome, out / "baseline", out)
    click.echo("\n".join(map(printable, [f"This week: {week.headline}.", *week.lead(), ""])))
    if outcome.results:
        pen = terminal.screen()
        click.echo(
            terminal.render(outcome.results, previous=week.previous, width=pen.width, colour=pen.colour)
        )
    click.echo(printable(f"The report is in {out / 'index.html'} and {out / 'weekly.md'}."))
    if tracker:
        click.echo(printable(f"The tracking issue is {tracker.publish(week, None)}"))
    advance(week, out / "baseline")
    if breakdown := week.outcome.breakdown:
        raise ConformError(f"the check itself broke.\n{breakdown}")
    ctx.exit(week.outcome.status)
