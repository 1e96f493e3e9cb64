"""From a check's outcome to the weekly report, on GitHub or locally. No probe runs here."""

import os
from pathlib import Path

from msgspec.structs import replace

from conform import __version__
from conform.errors import ConformError
from conform.files import write_atomically
from conform.github import baseline, commands, inputs
from conform.github.client import GitHub
from conform.github.outcome import Outcome, read_outcome
from conform.github.tracker import Tracker
from conform.github.week import Week, week_of
from conform.progress import Progress
from conform.report import page
from conform.report.folder import FORMATS, write_reports
from conform.results.diff import carried_on
from conform.results.model import FORMAT, Results

_NO_RESULTS = Results(FORMAT, __version__, (), (), ())


def write_week(outcome: Outcome, kept: Path, out: Path, link: str | None = None) -> Week:
    """Compares with the baseline in `kept` and writes the reports. A broken week replaces them too."""
    try:
        earlier = baseline.read_baseline(kept)
    except ConformError as error:
        earlier, outcome = None, _without_baseline(outcome, error)
    week = week_of(outcome, earlier)
    results, previous = (outcome.results, week.previous) if outcome.results else (_NO_RESULTS, None)
    write_reports(results, out, previous=previous, formats=FORMATS.keys() - {"html"})
    write_atomically(
        out / FORMATS["html"][0], page.render(results, previous=previous, breakdown=outcome.breakdown)
    )
    write_atomically(out / "weekly.md", week.markdown(link=link))
    return week


def advance(week: Week, kept: Path) -> None:
    """Call it once the week has been told, or else its changes would never be."""
    results = week.outcome.results
    if week.outcome.failure or not results:
        return
    if any(cell.verdict not in ("error", "skipped", "untested") for cell in results.results):
        baseline.write_baseline(kept, carried_on(week.previous or _NO_RESULTS, results))


def publish(check: Path) -> None:
    """The step of weekly/action.yml. `check` holds the artifact of the job that ran the probes."""
    name, env, link = inputs.artifact_name(), os.environ, commands.run_url()
    kept, out = inputs.scratch(name) / "baseline", inputs.scratch(name) / "weekly"
    github, repository = GitHub(Progress()), env["GITHUB_REPOSITORY"]
    outcome = read_outcome(check)
    try:
        run = int(env["GITHUB_RUN_ID"])
        baseline.download_baseline(github, repository, f"{name}-baseline", env["GITHUB_REF_NAME"], run, kept)
    except ConformError as error:
        outcome = _without_baseline(outcome, error)
    try:
        week = write_week(outcome, kept, out, link)
    except (LookupError, ValueError, RecursionError) as error:
        # The results have the right shape, but their parts may not agree. That must not silence the issue.
        week = write_week(Outcome(failure=f"The results cannot be shown: {error!r}"), kept, out, link)
    commands.add_summary(week.markdown(commands.SUMMARY_BYTES, link))
    # Each run uploads the baseline, new or not, so that it cannot expire in a row of broken weeks.
    commands.set_outputs(
        report=out,
        baseline=kept,
        broken=str(bool(week.outcome.breakdown)).lower(),
        news=str(week.news).lower(),
        headline=week.headline,
    )
    if week.outcome.breakdown:
        print(commands.Annotation("error", "The check itself broke", week.outcome.breakdown))
    if inputs.flag("issue"):
        commands.set_outputs(issue_url=Tracker(github, repository, name).publish(week, link))
    advance(week, kept)


def _without_baseline(outcome: Outcome, error: ConformError) -> Outcome:
    """Not knowing the baseline differs from having none: to start afresh would lose a week's changes."""
    cause = f"The earlier results cannot be read: {error}"
    return replace(outcome, failure="\n".join(filter(None, (outcome.failure, cause))))
