"""conform adopt"""

from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Turn a finding into an arm, or acknowledge it.")
@click.argument("path", metavar="SUITE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("wanted", metavar="ID")
@click.option("--expect", metavar="JSON", help="The value that the docs promise for the witness.")
@click.option("--acknowledge", "why", metavar="WHY", help="Add no arm, and keep the finding quiet.")
@click.option(
    "--from",
    "source",
    type=click.Path(path_type=Path),
    metavar="RESULTS",
    help="Take the finding from a results.json instead of searching again.",
)
@_shared.target_option
def command(
    path: Path,
    wanted: str,
    expect: str | None,
    why: str | None,
    source: Path | None,
    targets: tuple[str, ...],
) -> None:
    """Write a finding of `conform explore` into its claim file, as an arm that `conform run` checks.

    ID is the finding's id, or its start. Read the new arm: it must say what the docs promise.

    \b
    Examples:
      conform adopt claims/lib.yaml default:depth
      conform adopt claims/lib.yaml inert:trim --expect '"a b"'
      conform adopt claims/lib.yaml beside:pad --acknowledge "pads to the width"
    """
    import msgspec
    from msgspec.structs import replace

    from conform.claims.edit import ClaimFile
    from conform.claims.emit import fragment
    from conform.errors import ConformError
    from conform.explore import adopt
    from conform.explore.engine import explore
    from conform.explore.steering import with_all_probes
    from conform.harness.pool import Pool
    from conform.progress import Progress
    from conform.results.store import read_results
    from conform.run.column import Workshop
    from conform.run.plan import plan_run
    from conform.values import printable

    if expect is not None and why is not None:
        raise click.UsageError("--expect is for an arm, and --acknowledge adds none.")
    try:
        value = msgspec.UNSET if expect is None else msgspec.json.decode(expect)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ConformError(f"--expect is not JSON: {error}", """Text needs quotes: '"a b"'.""") from error
    file = ClaimFile(path)
    (plan,) = plan_run([path], targets)
    plan = replace(plan, suite=with_all_probes(plan.suite))
    if source:
        results = read_results(source)
    else:
        with Pool() as pool:
            results = explore([plan], Workshop(pool, Progress()))
    # A suite is named by its file's stem, or by its path if another of the run had that stem.
    findings = [each for each in results.findings if Path(each.suite).name in (path.stem, path.name)]
    if not findings and (errors := [search.error for search in results.searches if search.error]):
        raise ConformError(errors[0], file=path)
    finding = adopt.chosen(findings, wanted)
    if why is None:
        claim, arm = adopt.add_arm(file, plan.suite, finding, value)
        done = f"the claim `{claim}` has this arm:\n{fragment([arm], 2)}"
        if not finding.proven and expect is None:
            done += (
                "It comes from a lead. Keep it only if the docs promise this: `conform run` will go by it."
            )
    else:
        adopt.acknowledge(file, finding, why)
        done = f"acknowledged {finding.id}"
    file.save()
    click.echo("\n".join(map(printable, f"{path}: {done}".splitlines())))
