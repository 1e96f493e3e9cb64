"""conform audit"""

import sys
from pathlib import Path

import click

from conform.cli import _shared


@click.command(short_help="Check a package against its own docs, with nothing written.")
@click.argument("target")
@click.option("--docs", metavar="SOURCE", help="A file, folder or URL. [default: the docs in the package]")
@click.option("--with", "beside", multiple=True, metavar="SPEC", help="Install this beside it. Repeatable.")
@click.option("--build", is_flag=True, help="Build PyPI packages that have no wheel, which runs their code.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write what was derived as a claim file.",
)
@_shared.jobs_option
@_shared.out_option
@_shared.json_option
@click.option("-v", "--verbose", is_flag=True, help="Also print the witnesses of leads, and every check.")
def command(
    target: str,
    docs: str | None,
    beside: tuple[str, ...],
    build: bool,
    save: Path | None,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
    verbose: bool,
) -> None:
    """Install TARGET, read its docs, and check them on the calls in their own examples.

    It calls only what the examples call, in workers that are offline and may neither start programs
    nor write outside a scratch folder.

    Exits 1 for a proven finding, 2 if it could not work at all, and else 0.

    \b
    Examples:
      conform audit npm:picomatch@4.0.3
      conform audit pypi:tabulate --save claims/tabulate.yaml
      conform audit npm:./ --docs docs/api.md --out audit
    """
    import shlex
    import tempfile

    from conform.audit import suite
    from conform.audit.brief import briefly
    from conform.audit.engine import Audit
    from conform.harness.pool import Pool
    from conform.progress import Progress
    from conform.report.folder import write_reports
    from conform.report.terminal import screen
    from conform.run.column import Workshop
    from conform.targets import parse_target

    request = suite.Request(parse_target(target, Path.cwd()), docs, beside, save, build)
    if save:
        suite.check_free(save)
    progress = Progress()
    with tempfile.TemporaryDirectory(prefix="conform-audit-") as folder, Pool(jobs) as pool:
        results, spec = Audit(request, Workshop(pool, progress)).run(Path(folder))
        progress.clear()
        try:
            if as_json or verbose:
                _shared.deliver(results, as_json=as_json, verbose=verbose)
            else:
                print(briefly(results, screen()), flush=True)
        finally:
            if out:
                write_reports(results, out)
            if save:
                suite.save(spec, save)
                progress.say(f"Wrote {save}. Give a claim an arm, and run")
                progress.say(f"  conform run {shlex.quote(str(save))}")
    sys.exit(int(any(finding.proven for finding in results.findings)))
