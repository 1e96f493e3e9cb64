"""conform draft"""

import sys
from pathlib import Path

import click


@click.command(short_help="Write an issue draft for each cause of failure.")
@click.argument("source", metavar="RESULTS", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write one file for each draft there, instead of printing them.",
)
@click.option(
    "--claim",
    "claims",
    multiple=True,
    metavar="ID",
    help="Only this claim, finding, option or glob. Repeatable.",
)
@click.option("--search", is_flag=True, help="Search the package's GitHub tracker for prior reports.")
@click.option("--no-fetch", is_flag=True, help="Do not read docs that are at a URL. The drafts say so.")
def command(source: Path, out: Path | None, claims: tuple[str, ...], search: bool, no_fetch: bool) -> None:
    """Write a Markdown issue draft for each cause of the failures and proven findings in RESULTS.

    RESULTS is a results.json or its folder. Each draft's script is run before it is included, and the
    live sentence and the newest release are checked. Nothing is ever filed.

    This runs the probes that RESULTS holds, so trust it as you would a claim file.

    Exits 0, or 1 if a script does not reproduce its fault.

    \b
    Examples:
      conform draft reports/ --out reports/drafts
      conform draft reports/ --claim timeout --search
    """
    from functools import cache

    from conform.draft.drafts import drafts_of
    from conform.files import write_atomically
    from conform.progress import Progress
    from conform.results.store import read_results
    from conform.values import printable

    results, progress, tracker = read_results(source), Progress(), None
    if search:
        from conform.github.client import GitHub
        from conform.github.search import search_issues

        github = GitHub(progress)
        tracker = cache(lambda repository, term: search_issues(github, repository, [term]))
    reproduced: list[bool] = []
    for draft in drafts_of(results, claims, progress=progress, fetch=not no_fetch, tracker=tracker):
        if out is None:
            click.echo("\n" * bool(reproduced) + draft.markdown, nl=False)
            if draft.attachments:
                progress.say(f"The script of {draft.name} is too long for an issue. --out writes it.")
        else:
            for path, text in {**draft.attachments, f"{draft.name}.md": draft.markdown}.items():
                write_atomically(out / path, text)
            click.echo(printable(f"{out / draft.name}.md: {draft.title}"))
            for warning in draft.warnings:
                click.echo(printable(f"  {warning}"))
        reproduced.append(draft.reproduced)
    if not reproduced:
        progress.say("No drafts: the results hold no failure and no proven finding.")
    sys.exit(0 if all(reproduced) else 1)
