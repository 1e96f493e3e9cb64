"""`conform accept`: takes the changes that `conform sync` marked."""

from pathlib import Path

import click


@click.command(short_help="Accept reworded and removed sentences.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--claim", "ids", metavar="ID", multiple=True, help="Accept only this claim. May be repeated.")
def command(paths: tuple[Path, ...], ids: tuple[str, ...]) -> None:
    """Accept the changes that `conform sync` marked in claim files (by default, those in claims/).

    A reworded claim takes the new wording. A removed one is skipped. Both keep their arms.

    \b
    Examples:
      conform accept
      conform accept claims/api.yaml --claim timeout
    """
    from conform.claims.edit import ClaimFile
    from conform.claims.load import claim_files
    from conform.cli._changes import show_changes
    from conform.drift.sync import accept
    from conform.errors import ConformError, suggestion

    files = [ClaimFile(path) for path in claim_files(paths)]
    known = {claim.id: None for file in files for claim in file.spec.claims}
    for wanted in ids:
        if wanted not in known:
            remedy = suggestion(wanted, list(known)) + "`conform sync --check` lists the changed claims."
            raise ConformError(f"no claim has the id `{wanted}`", remedy)
    accepted = False
    for file in files:
        if changes := accept(file, ids):
            accepted = file.save()
            show_changes(file.path, changes, "accepted ")
    if not accepted:
        click.echo(
            "Nothing is marked as reworded or removed. `conform sync` looks for changes and marks them."
        )
