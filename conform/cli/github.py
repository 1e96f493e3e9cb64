"""`conform github`: what the steps of action.yml and weekly/action.yml call."""

import json
import os
from pathlib import Path

import click

from conform.errors import ConformError


@click.group(hidden=True)
def command() -> None:
    """Steps of the GitHub Action. They read its inputs from the environment.

    \b
    Example:
      conform github report
    """
    if not os.environ.get("GITHUB_ACTIONS"):
        raise ConformError("this is a step of the GitHub Action", "Use `conform run` or `conform weekly`.")


@command.command()
def prepare() -> None:
    """Check the inputs, and name the folders, the artifact and the cache."""
    from conform.github import action, inputs

    action.prepare(inputs.read_inputs())


@command.command()
def remove_credentials() -> None:
    """Remove what actions/checkout persisted."""
    from conform.github import commands, credentials

    env = os.environ
    job = credentials.JobToken(env["GITHUB_SERVER_URL"], env["JOB_TOKEN"])
    removed = credentials.remove(Path(env["GITHUB_WORKSPACE"]), Path(env["RUNNER_TEMP"]), job)
    commands.set_outputs(restorable=json.dumps(removed.restorable) if removed.restorable else "")
    if removed.others:
        message = (
            "A token or SSH key that actions/checkout persisted was removed, so that probes cannot read it. "
            "A later step that needs it must check out again. `persist-credentials: false` ends this warning."
        )
        print(commands.Annotation("warning", "Checkout credentials removed", message))


@command.command()
def restore_credentials() -> None:
    """Give the job's own token back to git."""
    from conform.github import credentials

    job = credentials.JobToken(os.environ["GITHUB_SERVER_URL"], os.environ["JOB_TOKEN"])
    credentials.restore([Path(each) for each in json.loads(os.environ["RESTORABLE"])], job)


@command.command()
def check() -> None:
    """Run the suites, or merge the shards."""
    from conform.github import action, inputs

    action.check(inputs.handed_on())


@command.command()
@click.pass_context
def report(ctx: click.Context) -> None:
    """Annotate, write the job summary, set the outputs and exit by the check's status."""
    from conform.github import action, inputs

    ctx.exit(action.report(inputs.handed_on(), os.environ.get("REPORT_URL")))


@command.command()
@click.argument("artifact", type=click.Path(path_type=Path))
def publish(artifact: Path) -> None:
    """Make the weekly report from the check's artifact."""
    from conform.github import weekly

    weekly.publish(artifact)
