"""`conform cache`: where installs are kept, and how to remove them."""

import click


@click.group()
def command() -> None:
    """Show or clear the cache of installed targets.

    CONFORM_CACHE moves it to another folder.

    \b
    Examples:
      conform cache path
      conform cache clear
    """


@command.command()
def path() -> None:
    """Print the cache's folder.

    \b
    Example:
      du -sh "$(conform cache path)"
    """
    from conform.files import cache_folder

    click.echo(cache_folder())


@command.command()
def clear() -> None:
    """Remove everything in the cache.

    The next run installs its targets again.

    \b
    Example:
      conform cache clear
    """
    from conform.files import cache_folder
    from conform.targets import clear_cache

    clear_cache()
    click.echo(f"cleared {cache_folder()}")
