"""`conform sync`: refreshes claim files from their docs."""

from pathlib import Path

import click


@click.command(short_help="Refresh claim files from their documentation.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the docs have drifted.")
@click.option(
    "--target", metavar="TARGET", help="Read package: docs from this package, not the suite's first."
)
def command(paths: tuple[Path, ...], check: bool, target: str | None) -> None:
    """Refresh claim files (by default, those in claims/) from their documentation.

    New sentences arrive untested. Reworded and removed ones are stale until `conform accept`.
    Arms, comments and formatting are kept.

    \b
    Examples:
      conform sync claims/api.yaml
      conform sync --check
    """
    import shlex

    from conform.claims.edit import ClaimFile
    from conform.claims.load import claim_files
    from conform.cli._changes import show_changes
    from conform.drift.sync import docs_of, sync
    from conform.errors import ConformError
    from conform.progress import Progress
    from conform.targets import parse_target
    from conform.values import printable

    package = parse_target(target, Path()) if target else None
    progress = Progress()
    kinds: set[str] = set()
    errors = []
    unsynced = False
    for path in claim_files(paths):
        try:
            file = ClaimFile(path)
            changes = sync(file, docs_of(file, package, progress))
            if not check:
                file.save()
            elif changes:
                unsynced |= file.changed
        except ConformError as error:
            # One page that is down does not hold up the other suites.
            errors.append(str(error) if error.file == str(path) else f"{path}: {error}")
            continue
        show_changes(path, changes)
        kinds.update(change.kind for change in changes if change.kind != "moved")
    named = printable("".join(f" {shlex.quote(str(path))}" for path in paths))
    if unsynced and kinds:
        chosen = printable(f" --target {shlex.quote(target)}") if target else ""
        click.echo(f"\nThe docs have drifted. Run: conform sync{named}{chosen}")
    if kinds & {"reworded", "removed"}:
        lead = "Then check" if unsynced else "\nCheck"
        click.echo(f"{lead} the arms against the new wording, and run: conform accept{named}")
    if errors:
        raise ConformError("\nerror: ".join(errors))
    if check and kinds:
        click.get_current_context().exit(1)
