import os
import subprocess
from pathlib import Path

import pytest

from tests.support import CONFORM, arm, claim


@pytest.mark.parametrize(("promised", "status"), [("A", 0), ("B", 1)])
def test_a_reader_that_has_left_changes_neither_status_nor_reports(project, promised, status):
    target = project.npm_package("module.exports = (text, o) => (o.upper ? text.toUpperCase() : text);")
    project.suite(target, {"module": "mini"}, [claim("upper", arm({"upper": True}, "a", promised))])
    reader, writer = os.pipe()
    os.close(reader)
    command = [*CONFORM, "run", "suite.yaml", "--out", "out"]
    done = subprocess.run(command, cwd=project.folder, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == status
    assert (project.folder / "out" / "index.html").exists()


def test_a_closed_standard_output_is_no_error():
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *CONFORM, "schema", "claims"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("args", [["schema", "claims"], ["--help"]])
def test_output_to_a_full_disk_is_an_error(args):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*CONFORM, *args], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("error: standard output cannot be written")
