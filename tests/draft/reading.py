"""Making drafts, and reading them as their reader would."""

import json
import os
import subprocess
from itertools import pairwise

from markdown_it import MarkdownIt

from tests.support import arm, claim

SHOUT = {"module": "mini", "export": "shout"}
WORKS = "exports.shout = (text, { loud }) => (loud ? text.toUpperCase() : text);"
MUMBLES = "exports.shout = (text, { loud }) => (loud ? text + '?' : text);"
LOUD = claim("loud", arm({"loud": True}, "a", "A"))


class Drafts(dict):
    """Markdown by file name."""

    def __init__(self, project, *args, **how):
        self.done = project.conform("draft", "out", "--out", "drafts", *args, **how)
        super().__init__({path.stem: path.read_text() for path in sorted(project.folder.glob("drafts/*.md"))})

    @property
    def only(self):
        assert len(self) == 1, (list(self), self.done.stderr)
        return next(iter(self.values()))


def drafted(project, *args, **how):
    project.conform("run", "suite.yaml", "--out", "out")
    return Drafts(project, *args, **how)


def edit_results(project, change):
    path = project.folder / "out" / "results.json"
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))


def top(draft):
    return draft.partition("## What the docs say")[0]


def listings(draft):
    """Each code block, with the paragraph before it."""
    tokens = [token for token in MarkdownIt().parse(draft) if token.type in ("inline", "fence")]
    return [(before.content, token) for before, token in pairwise(tokens) if token.type == "fence"]


def output(draft):
    return next(token.content for _, token in listings(draft) if token.info == "text")


def script(draft):
    return next(token.content for lead, token in listings(draft) if "repro." in lead)


def follow(draft, folder):
    """Saves the draft's files and runs its commands. Returns what the last command printed."""
    commands = []
    for lead, token in listings(draft):
        if lead.startswith("Save as"):
            path = folder / lead.split("`")[1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(token.content)
        elif token.info == "sh":
            commands.append(token.content)
    setup, run = commands
    env = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    shell = ["sh", "-ec", f"{{\n{setup}}} >&2\n{run}"]
    done = subprocess.run(shell, cwd=folder, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout
