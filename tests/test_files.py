import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from conform.files import write_atomically

KILLED_WRITER = """
import os, pathlib, signal
from conform.files import write_atomically
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
write_atomically(pathlib.Path("report"), "never finished")
"""


def test_a_killed_writer_keeps_the_old_file_and_the_next_one_tidies_up(tmp_path):
    (tmp_path / "report").write_text("old")
    (tmp_path / ".conform-mine.tmp").write_text("someone else's")
    for _ in range(3):
        assert (
            subprocess.run([sys.executable, "-c", KILLED_WRITER], cwd=tmp_path).returncode == -signal.SIGKILL
        )
    assert (tmp_path / "report").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 3
    write_atomically(tmp_path / "report", "new")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".conform-mine.tmp", "report"]


def test_writers_at_the_same_time_leave_each_other_alone(tmp_path):
    contents = [f"{number:03}" * 1000 for number in range(200)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda content: write_atomically(tmp_path / "report", content), contents))
    assert [path.read_text() in contents for path in tmp_path.iterdir()] == [True]


def test_the_longest_name_that_the_folder_allows_can_be_written(tmp_path):
    path = tmp_path / ("n" * os.pathconf(tmp_path, "PC_NAME_MAX"))
    write_atomically(path, "text")
    assert path.read_text() == "text"
