"""`conform schema`: prints a JSON Schema."""

import click


@click.command(short_help="Print the JSON Schema of claim files or results.")
@click.argument("document", type=click.Choice(["claims", "results"]))
def command(document: str) -> None:
    """Print the JSON Schema of claim files, for editors, or of results.json.

    \b
    Example:
      conform schema claims > claims.schema.json
    """
    import json

    if document == "claims":
        from conform.claims.schema import schema
    else:
        from conform.results.store import schema

    click.echo(json.dumps(schema(), indent=2))
