import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from conform.cli import conform
from conform.errors import ConformError
from conform.files import cache_folder
from conform.progress import Progress
from conform.targets import InstallError, clear_cache
from conform.targets.local import fingerprint

INSTALL = """
import pathlib
from conform.targets import install, parse_target
installed = install(parse_target({!r}, pathlib.Path.cwd()))
"""
EXACT = pytest.mark.parametrize("text", ["npm:a@1.0.0", "pypi:a==1.0.0"])


@pytest.fixture(autouse=True)
def published(registry):
    registry.npm("a", "1.0.0")
    registry.wheel("a", "1.0.0")


def another_run(text):
    """A process that has installed `text`, and lives until its input is closed."""
    script = INSTALL.format(text) + "print(installed.root, flush=True); import sys; sys.stdin.read()"
    return subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def root_of(run):
    return Path(run.stdout.readline().decode().strip())


@pytest.mark.parametrize("text", ["npm:a@1.0.0", "pypi:a==1.0.0", "npm:./b", "pypi:./b"])
def test_a_warm_install_needs_no_network_no_process_and_no_heavy_import(registry, get, write, text):
    write("b", {"package.json": {"name": "b", "version": "1.0.0"}, "__init__.py": ""})
    get(text)
    registry.requests.clear()
    script = INSTALL.format(text) + "import sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"subprocess", "filelock", "packaging", "requests", "uv"} & set(modules)
    assert registry.requests == []


@EXACT
def test_threads_and_processes_install_once(registry, get, text, capsys):
    with another_run(text) as other, ThreadPoolExecutor() as pool:
        results = set(pool.map(lambda _: get(text, progress=Progress()), range(4)))
        assert root_of(other) in {each.root for each in results}
    assert len(results) == 1
    assert capsys.readouterr().err.count("installing") <= 1
    assert results.pop().code[0].is_dir()


@EXACT
def test_a_killed_install_leaves_no_process_and_is_not_reused(registry, get, text, monkeypatch):
    downloading, killed = threading.Event(), threading.Event()

    def stall(path):
        if path.endswith((".tgz", ".whl")):
            downloading.set()
            killed.wait(600)

    registry.on_request = stall
    # A client that gave up by itself would pass for one that was killed.
    monkeypatch.setenv("UV_HTTP_TIMEOUT", "600")
    with another_run(text) as other:
        assert downloading.wait(300)
        children = psutil.Process(other.pid).children(recursive=True)
        other.kill()
    deadline = time.monotonic() + 120
    while (alive := [child for child in children if is_alive(child)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    killed.set()
    assert children
    assert not alive
    [unfinished] = (path for path in cache_folder().glob("*/a_*") if path.is_dir())
    (unfinished / "debris").touch()
    installed = get(text)
    assert installed.root == unfinished
    assert installed.code[0].is_dir()
    assert not (unfinished / "debris").exists()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_entry_that_lost_its_files_or_its_record_is_installed_again(get):
    installed = get("pypi:a==1.0.0")
    (installed.root / ".conform.json").write_text("{")
    assert get("pypi:a==1.0.0") == installed
    installed.code[0].rename(installed.home / "moved")
    assert get("pypi:a==1.0.0").code[0].is_dir()


def test_superseded_copies_go_unless_a_run_uses_them(write):
    write("b", {"__init__.py": "0"})
    with another_run("pypi:./b") as other:
        roots = [root_of(other)]
        for edit in "1234":
            write("b", {"__init__.py": edit})
            with another_run("pypi:./b") as passing:
                roots.append(root_of(passing))
        assert [root.exists() for root in roots] == [True, False, False, True, True]


def test_a_run_keeps_every_state_that_its_threads_may_be_using(get, write):
    roots = []
    for edit in "123":
        write("b", {"__init__.py": edit})
        roots.append(get("pypi:./b").root)
    assert all(root.exists() for root in roots)
    assert len(list(cache_folder().glob("local/*/*.whl"))) == 3


def test_source_edited_while_it_is_packed_is_packed_again_later(get, write, monkeypatch):
    from conform.targets import wheels

    rewrap = wheels.rewrap
    write("b", {"__init__.py": "before"})
    with monkeypatch.context() as patch:
        patch.setattr(wheels, "rewrap", lambda _, into: rewrap(write("b", {"__init__.py": "during"}), into))
        get("pypi:./b")
    write("b", {"__init__.py": "before"})
    assert (get("pypi:./b").home / "b" / "__init__.py").read_text() == "before"


def test_a_fingerprint_ignores_what_tools_keep_and_survives_odd_files(write):
    folder = write("b", {"package.json": {"name": "b"}, "index.js": ""})
    before = fingerprint(folder)
    write("b", {".git/HEAD": "", "node_modules/c/index.js": "", "env/pyvenv.cfg": ""})
    for name, destination in (("up", ".."), ("loop", "loop"), ("dangling", "absent")):
        (folder / name).symlink_to(destination)
    os.mkfifo(folder / "pipe")
    assert fingerprint(folder) == before
    (folder / "index.js").rename(folder / "other.js")
    assert fingerprint(folder) != before


def test_a_folder_that_is_also_a_virtual_environment_is_still_watched(write):
    before = fingerprint(write("b", {"pyvenv.cfg": "", "index.js": "1"}))
    assert fingerprint(write("b", {"index.js": "2"})) != before


def test_clearing_spares_a_running_run(get):
    root = get("pypi:a==1.0.0").root
    (cache_folder() / "other").mkdir()
    with another_run("pypi:a==1.0.0") as other:
        other.stdout.readline()
        with pytest.raises(ConformError, match="another run"):
            clear_cache()
    assert root.exists()
    assert CliRunner().invoke(conform, ["cache", "clear"]).exit_code == 0
    assert [path.name for path in cache_folder().iterdir()] == ["in-use.lock"]
    assert get("pypi:a==1.0.0").code[0].is_dir()


def test_clearing_spares_what_else_is_in_the_chosen_folder(write, monkeypatch):
    folder = write("mine", {"notes.txt": "", "work/a": ""})
    monkeypatch.setenv("CONFORM_CACHE", str(folder))
    assert CliRunner().invoke(conform, ["cache", "path"]).output == f"{folder}/conform-cache\n"
    assert CliRunner().invoke(conform, ["cache", "clear"]).exit_code == 0
    assert sorted(path.name for path in folder.iterdir()) == ["notes.txt", "work"]


def test_a_cache_that_cannot_be_written_is_an_install_error(get, write, monkeypatch):
    monkeypatch.setenv("CONFORM_CACHE", str(write(".", {"file": ""}) / "file"))
    with pytest.raises(InstallError, match="CONFORM_CACHE"):
        get("pypi:a==1.0.0")
