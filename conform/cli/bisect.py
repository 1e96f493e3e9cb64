"""conform bisect"""

import sys
from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Find the release at which a claim's verdict changed.")
@click.argument("suite", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--claim", required=True, metavar="ID", help="The claim to follow.")
@click.option("--from", "start", metavar="VERSION", help="The oldest version to try.")
@click.option("--to", "end", metavar="VERSION", help="The newest version to try.")
@click.option("--target", metavar="TARGET", help="The package, if the suite names none or several.")
@_shared.timeout_option
@_shared.json_option
def command(
    suite: Path,
    claim: str,
    start: str | None,
    end: str | None,
    target: str | None,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Find the first published version at which a claim's verdict changed.

    The search goes onward from --from, or back from --to if that is given alone. With neither it goes
    onward from the suite's oldest target and, if nothing changes there, back from it. Versions that will
    not install or give an error are stepped over.

    Exits 0 if it found a change, 1 if it found none, and 2 if no version gave a verdict.

    \b
    Examples:
      conform bisect claims/js-yaml.yaml --claim noArrayIndent
      conform bisect claims/lib.yaml --claim timeout --from 1.2 --to 2.0.0
    """
    from conform.harness.pool import Pool
    from conform.progress import Progress
    from conform.results.store import to_json
    from conform.run.bisect import bisect, describe
    from conform.run.column import Workshop
    from conform.run.plan import plan_run
    from conform.values import printable

    (plan,) = plan_run([suite], [target] if target else [], [claim])
    with Pool(None) as pool:
        found = bisect(plan, Workshop(pool, Progress(), timeout), start, end)
    if as_json:
        click.echo(to_json(found), nl=False)
    else:
        click.echo("\n".join(map(printable, describe(found))))
    sys.exit(found.status)
