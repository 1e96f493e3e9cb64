"""The steps of action.yml, around the check itself."""

import hashlib
import os
import platform
import shutil
from pathlib import Path

from conform import __version__
from conform.errors import ConformError
from conform.github.annotations import annotations
from conform.github.commands import SUMMARY_BYTES, add_summary, run_url, set_outputs
from conform.github.inputs import Inputs, scratch
from conform.github.outcome import alarm, read_outcome, record_failure, run_check
from conform.report import markdown, tally
from conform.results.store import FILE_NAME


def prepare(inputs: Inputs) -> None:
    """Names the folders, the artifact and the cache."""
    # An earlier use of the Action in this job must not lend its results to one that crashes.
    shutil.rmtree(scratch(inputs.name), ignore_errors=True)
    set_outputs(
        inputs=inputs.encode(),
        report=inputs.report,
        shards=inputs.shards if inputs.merge else "",
        artifact=f"{inputs.name}-shard-{inputs.shard.replace('/', '-of-')}" if inputs.shard else inputs.name,
        cache_key=_cache_key(inputs),
    )


def _cache_key(inputs: Inputs) -> str:
    """Goes by what is installed, so that editing a claim keeps the cache. Empty for no cache."""
    from conform.run.plan import plan_run
    from conform.targets.node import find_node

    # The newest releases would be stale by the next run, and their code has no say in others' installs.
    if inputs.merge or inputs.latest or not inputs.cache:
        return ""
    try:
        os.chdir(inputs.checkout.folder)
        plans = plan_run([Path(path) for path in inputs.paths], inputs.targets)
        on_node = any(target.registry == "npm" for plan in plans for target in plan.targets)
        runtimes = (platform.python_version(), on_node and find_node().version)
    except (ConformError, OSError):
        return ""  # the check meets the same error, and reports it
    installs = [([each.text for each in plan.targets], plan.suite.spec.beside) for plan in plans]
    digest = hashlib.sha256(repr((__version__, runtimes, inputs.shard, installs)).encode()).hexdigest()
    return f"conform-{platform.system()}-{platform.machine()}-{digest[:32]}"


def check(inputs: Inputs) -> None:
    """Leaves the outcome in the report's folder."""
    out = f"--out={inputs.report}"
    if inputs.merge:
        # download-artifact gives each artifact a folder, unless there is only one.
        if shards := sorted(map(str, inputs.shards.rglob(FILE_NAME))):
            run_check(["merge", out, *shards], inputs.report, inputs.shards)
        else:
            record_failure(inputs.report, f"No shard of `{inputs.name}` left results. See the shards' jobs.")
    elif not inputs.checkout.folder.is_dir():
        record_failure(inputs.report, f"`working-directory` is no folder: {inputs.checkout.folder}")
    else:
        options = [f"--target={target}" for target in inputs.targets]
        options += ["--latest"] * inputs.latest + ["--fetch"] * inputs.fetch
        options += [f"--shard={inputs.shard}"] * bool(inputs.shard)
        run_check(["run", out, *options, "--", *inputs.paths], inputs.report, inputs.checkout.folder)


def report(inputs: Inputs, report_url: str | None) -> int:
    """Annotates, writes the summary and sets the outputs. Returns the step's exit status."""
    outcome = read_outcome(inputs.report)
    results = outcome.results
    cells = results.results if results else ()
    unclaimed = sum(len(tally.unclaimed(suite)) for suite in results.suites) if results else 0
    status = max(outcome.status, int(inputs.require_claims and unclaimed > 0))
    set_outputs(
        status=status,
        summary=tally.summary(results) if results else "the check itself broke",
        failures=sum(cell.verdict == "fail" and cell.known is None for cell in cells),
        stale=sum(cell.verdict == "stale" for cell in cells),
        errors=sum(cell.verdict == "error" for cell in cells),
        unclaimed=unclaimed,
    )
    # The merge tells the whole once. A shard that failed on a verdict would cancel the other shards.
    if results and results.shard:
        return 0
    for annotation in annotations(outcome, inputs.checkout, "error" if inputs.require_claims else "warning"):
        print(annotation)
    summary = alarm(outcome.breakdown, "That is no verdict on the docs.") if outcome.breakdown else ""
    if results:
        room = SUMMARY_BYTES - len(summary.encode())
        summary += markdown.render(results, limit=room, full_report=report_url or run_url())
    add_summary(summary)
    return status
