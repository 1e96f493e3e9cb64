"""The `conform` command. Each subcommand is the `command` of the module that bears its name.

Command modules import the rest of conform inside their function, which keeps `--help` quick.
"""

import gc
import importlib
import os
import signal
import sys
from typing import Any

import click

from conform import __version__
from conform.cli._streams import guard_streams
from conform.errors import ConformError, suggestion
from conform.values import printable


def _complain(error: ConformError) -> None:
    click.echo("\n".join(map(printable, f"error: {error}".split("\n"))), err=True)


def _about_a_path(error: Exception) -> ConformError | None:
    """Even a look at a path can fail: in a closed folder, with too long a name or in a loop of links."""
    # Before Python 3.13, pathlib turns the last of these into a RuntimeError.
    found = error.__context__ if type(error) is RuntimeError else error
    if not isinstance(found, OSError) or found.filename is None:
        return None
    remedy = "Check the path and its permissions."
    return ConformError(f"cannot be used: {found.strerror}", remedy, file=found.filename)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        import pkgutil

        return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except click.UsageError as error:
            ctx.fail(f"{error.message} {suggestion(args[0], self.list_commands(ctx))}".rstrip())

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ConformError as error:
            _complain(error)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            ctx.exit(128 + signal.SIGINT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="conform")
def conform() -> None:
    """Check a library's documentation against its behaviour.

    \b
    Examples:
      conform audit npm:picomatch
      conform run claims/
    """


def main() -> None:
    # Both unwind like Ctrl-C, so that workers and scratch folders are cleaned up.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    guard_streams()
    # A run makes many objects and next to no cycles, so frequent collections would only cost time.
    gc.set_threshold(100_000)
    status = 2  # Python would exit with 1 on an exception, which here means that a sentence is false
    try:
        try:
            conform(prog_name="conform")
        except SystemExit as leaving:
            sys.stdout.flush()
            status = int(leaving.code or 0)
    except ConformError as error:
        _complain(error)
    except Exception as error:
        if not (known := _about_a_path(error)):
            sys.excepthook(*sys.exc_info())
        _complain(
            known or ConformError("this is a fault in conform itself, and says nothing about the library.")
        )
    sys.stderr.flush()
    # Leaving at once neither frees a large run piece by piece nor waits for an interrupted install.
    os._exit(status)
