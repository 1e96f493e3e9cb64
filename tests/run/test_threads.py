"""Columns run in threads. Here a library is slowed as it sets itself up, so that they meet in it."""

import subprocess
import sys

from tests.support import Run, arm, claim

DAWDLING = """
import sys, threading, time

def dawdle(frame, event, _):
    if frame.f_code.co_name == {function!r}:
        if {half_way}:
            time.sleep(0.005)
        return dawdle

threading.settrace(dawdle)
from conform.cli import main
main()
"""
LOUD = claim("loud", arm({"loud": True}, "a", "A"))


def run_slowing(project, function, *suites, half_way="True"):
    script = DAWDLING.format(function=function, half_way=half_way)
    command = [sys.executable, "-c", script, "run", *suites, "--json", "--jobs=4"]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, timeout=60)
    return [result["verdict"] for result in Run(done).document["results"]]


def test_python_targets_that_install_at_once_all_find_uv(project):
    source = "def say(text, loud=False): return text.upper() if loud else text"
    targets = [project.python_package(source, version=f"1.0.{patch}") for patch in range(4)]
    project.write("probe.py", "import mini\ndef observe(options, input): return mini.say(input, **options)")
    project.suite(targets, "probe.py", [LOUD])
    assert run_slowing(project, "_init_posix", "suite.yaml") == ["pass"] * 4


def test_docs_that_are_read_at_once_are_all_read_whole(project):
    target = project.npm_package("exports.say = (text, { loud }) => (loud ? text.toUpperCase() : text);")
    project.write("probe.cjs", "module.exports = (options, input) => require('mini').say(input, options);")
    suites = [project.suite(target, "probe.cjs", [LOUD], name=name).name for name in "abcd"]
    assert project.run(suite=suites[0]).status == 0
    assert run_slowing(project, "__compile__", *suites, half_way="'chain' in frame.f_locals") == ["pass"] * 4
