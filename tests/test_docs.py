"""The manual's commands and examples."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from conform.claims.document import parse
from conform.cli import conform
from tests.support import ROOT, arm, claim

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = conform.list_commands(click.Context(conform))
ENV = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def blocks(page):
    """Each fenced block's language and code, with the line that leads to it."""
    return re.findall(r"([^\n]*)\n\n```(\w+)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def check_options(text):
    """Each `conform …` line names a command, and only options that it has."""
    lines = re.findall(r"^\s*conform (\w[^\n|>#]*)", text.replace("\\\n", " "), re.MULTILINE)
    for name, *args in map(shlex.split, lines):
        context = click.Context(conform)
        assert name in COMMANDS
        command = conform.get_command(context, name)
        command.make_parser(click.Context(command, parent=context)).parse_args(args)
    return len(lines)


def test_the_tutorial_runs_as_written(tmp_path):
    printed, commands = "", 0
    for lead, language, code in blocks(ROOT / "docs" / "tutorial.md"):
        if language == "sh":
            done = subprocess.run(
                code, shell=True, cwd=tmp_path, env=os.environ | ENV, capture_output=True, text=True
            )
            assert done.returncode == ("# exits 1" in code), done.stdout + done.stderr
            printed, commands = done.stdout, commands + 1
        elif language == "text":
            assert code.strip() in printed
        else:
            with (tmp_path / re.search(r"`([^`]+)`:$", lead)[1]).open("a") as file:
                file.write(code)
    assert commands == 4
    (draft,) = (tmp_path / "report" / "drafts").glob("*.md")
    assert "The string to use at the beginning of each line" in draft.read_text()


@pytest.mark.parametrize(
    ("language", "target", "checked"),
    [
        (
            "js",
            "npm:quick-lru@7.1.0",
            claim(
                "maxSize",
                arm({"maxSize": 9}, ["a", "b", "c"], [True] * 3, control={"options": {"maxSize": 1}}),
            ),
        ),
        (
            "python",
            "pypi:networkx==2.8.7",
            claim("root", arm({"root": "a"}, [[*"ab"], [*"bc"], [*"ca"], [*"xy"]], False)),
        ),
    ],
)
def test_the_example_probes_work(project, language, target, checked):
    (code,) = (code for _, its, code in blocks(ROOT / "docs" / "probes.md") if its == language)
    probe = project.write("probe.mjs" if language == "js" else "probe.py", code)
    project.suite(target, probe.name, [checked])
    assert list(project.run().verdicts.values()) == ["pass"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_yaml_and_links_are_sound(page):
    for _, language, code in blocks(page):
        if language == "sh":
            check_options(code)
        elif language == "yaml":
            parse(code, page)  # raises on a mistake
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / path if path else page
        assert linked.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example(name):
    examples = conform.get_command(click.Context(conform), name).help.partition("Example")[2]
    assert check_options(examples)


@pytest.mark.parametrize(("typed", "offered"), [("conform ru", "run"), ("conform run --tar", "--target")])
def test_shell_completion(typed, offered):
    script = (
        'eval "$(_CONFORM_COMPLETE=bash_source conform)"; '
        f"COMP_WORDS=({typed}); COMP_CWORD={typed.count(' ')}; "
        '_conform_completion conform; echo "${COMPREPLY[@]}"'
    )
    done = subprocess.run(["bash", "-c", script], env=os.environ | ENV, capture_output=True, text=True)
    assert done.stdout.split() == [offered]


def test_help_imports_no_heavy_library():
    code = "import sys, conform.cli as c; c.conform(['--help'], standalone_mode=False); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not modules & {"yaml", "jsonschema", "requests", "markdown_it", "bs4", "jinja2", "msgspec"}
