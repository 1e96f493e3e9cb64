"""conform as its users get it: from a wheel, outside the checkout."""

import os
import subprocess
import sys

from uv import find_uv_bin

from tests.support import ROOT, arm, claim


def test_a_built_wheel_runs_both_harnesses_and_writes_every_report(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv = find_uv_bin()
    subprocess.run([uv, "build", "-q", "--python", sys.executable, "--wheel", "-o", folder, ROOT], check=True)
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "--python", folder / "env", *folder.glob("*.whl")], check=True
    )
    targets = [
        project.npm_package(
            "exports.shout = (text, options) => (options.upper ? text.toUpperCase() : text);"
        ),
        project.python_package("def shout(text, upper=False): return text.upper() if upper else text"),
    ]
    project.suite(
        targets, {"module": "mini", "export": "shout"}, [claim("upper", arm({"upper": True}, "a", "A"))]
    )
    command = [folder / "env/bin/conform", "run", "suite.yaml", "--out", "out"]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "2 pass" in done.stdout
    assert {"results.json", "matrix.md", "index.html"} <= set(os.listdir(project.folder / "out"))  # noqa: PTH208
