"""A folder with docs and a claim file, worked on through the command line."""

import contextlib

from click.testing import CliRunner

from conform.claims.load import load_suite
from conform.cli import conform


def page(options, owner="pad"):
    bullets = "".join(f"- `{name}` (boolean): {text}\n" for name, text in options.items())
    return f"## `{owner}(text, options)`\n\n### Options\n\n{bullets}\n"


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.docs = folder / "api.md"
        self.file = folder / "claims" / "pad.yaml"

    def conform(self, *arguments):
        with contextlib.chdir(self.folder):
            return CliRunner().invoke(conform, arguments, catch_exceptions=False)

    def write(self, docs, claims=None):
        self.docs.write_bytes(docs.encode())
        if claims is not None:
            self.file.parent.mkdir(exist_ok=True)
            self.file.write_bytes(claims.encode())

    @property
    def text(self):
        return self.file.read_bytes().decode()

    @property
    def claims(self):
        return {claim.spec.id: claim.spec for claim in load_suite(self.file).claims}
