"""Runs a script in a scratch folder, under a worker's environment, guards and limits."""

import contextlib
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from msgspec import Struct

from conform.draft.script import Script
from conform.harness.replies import Replies
from conform.harness.setup import Settings, Setup
from conform.harness.worker import MAX_MEMORY, MAX_OUTPUT
from conform.processes import ProcessGroup
from conform.targets import Installed
from conform.values import Json

_LAUNCH = Path(__file__).parent / "launch"
_LOAD_SECONDS = 30
_FOLDERS = re.compile(r"(?<![\w>.:/])(?:file://)?/(?:[^\s/'\"():]+/)+")
_COMPLAINT = re.compile(r"^[\w.]*(?:Error|Exception)\b.*", re.MULTILINE)


class Execution(Struct, frozen=True):
    output: str
    observations: list[Json]  # one for each of the script's labels, or none if it did not get to its end
    problem: str | None = None


def execute(script: Script, target: Installed, settings: Settings) -> Execution:
    setup = Setup(target, _LAUNCH / "script", settings)
    scrub = Replies(setup).scrub
    with tempfile.TemporaryDirectory(prefix="conform-scratch-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        for path, text in script.files.items():
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_text(text, encoding="utf-8")
        notes, out, err = (scratch / f".{name}" for name in ("notes", "out", "err"))
        orders = {"network": settings.network, "confined": settings.confined, "labels": script.labels}
        env = setup.environment(str(scratch)) | {"CONFORM_LAUNCH": json.dumps(orders | {"notes": str(notes)})}
        with out.open("wb") as stdout, err.open("wb") as stderr:
            command = _command(setup, scratch, script.main)
            group = ProcessGroup(command, stdout=stdout, stderr=stderr, cwd=scratch, env=env)
            try:
                problem = _wait(group, _LOAD_SECONDS + settings.timeout * len(script.labels), (out, err))
            finally:
                group.close()
        output, errors = (scrub(_read(file)) for file in (out, err))
        if not problem and notes.exists():
            observations = json.loads(notes.read_bytes())
            for thrown in filter(None, (each.get("throws") for each in observations)):
                thrown["message"] = scrub(str(thrown["message"]))
            return Execution(output, observations)
    complaint = (_COMPLAINT.findall(errors) or [f"exit status {group.process.returncode}"])[-1]
    return Execution(output, [], problem or f"it stopped with {_FOLDERS.sub('', complaint[:300])}")


def _command(setup: Setup, scratch: Path, main: str) -> list[str]:
    """A worker's command, with the script in the worker's place."""
    executable, *words = setup.command(str(scratch))
    flags = [word for word in words if word.startswith("-") and word != "-m"]
    if setup.target.registry == "pypi":
        return [executable, *flags, str(_LAUNCH / "python.py"), f"./{main}"]
    with contextlib.suppress(FileExistsError):  # a probe's helper may lie in a folder of that name
        (scratch / "node_modules").symlink_to(setup.target.root / "node_modules")
    return [executable, *flags, "--require", str(_LAUNCH / "node.cjs"), f"./{main}"]


def _wait(group: ProcessGroup, seconds: float, outputs: tuple[Path, ...]) -> str | None:
    """Why the script had to be stopped, if it had to."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(subprocess.TimeoutExpired):
            group.process.wait(0.1)
            return None
        with contextlib.suppress(OSError, psutil.Error):
            if sum(file.stat().st_size for file in outputs) > MAX_OUTPUT:
                return f"it printed more than {MAX_OUTPUT // 10**6} MB"
            if psutil.Process(group.process.pid).memory_info().rss > MAX_MEMORY:
                return "it ran out of memory"
    return f"it timed out after {seconds:g} s"


def _read(file: Path) -> str:
    with contextlib.suppress(OSError), file.open("rb") as opened:
        return opened.read(1 << 20).decode(errors="replace")
    return ""
