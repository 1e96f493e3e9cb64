"""What a check leaves in its folder for later steps and jobs: results, or why there are none."""

import re
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from conform.errors import ConformError
from conform.files import read_bytes, write_atomically
from conform.github.commands import commands_stopped
from conform.processes import ProcessGroup
from conform.report import markup
from conform.results.model import Results
from conform.results.store import FILE_NAME, read_results
from conform.values import printable

_FAILURE_FILE = "error.txt"
_FAILURE_LENGTH = 1500
_LINES_KEPT = 30
_LINE_BYTES = 16 << 10
_DIED = "The check left no results: its job died, timed out or never started."
_NOTHING = "There is nothing to check: no claim has an arm to run."


class Outcome(Struct, frozen=True):
    results: Results | None = None
    failure: str | None = None  # why the check did not finish

    @property
    def status(self) -> int:
        return self.results.status if self.results and not self.failure else 2

    @property
    def breakdown(self) -> str | None:
        """Why the check cannot be trusted as a whole, if it cannot."""
        if self.status != 2:
            return None
        if self.failure or not self.results:
            return self.failure
        reasons = [cell.reason or "error" for cell in self.results.results if cell.verdict == "error"]
        if not reasons:
            return _NOTHING
        return (
            f"{len(reasons):,} of {len(self.results.results):,} checks ended in an error. First: {reasons[0]}"
        )


def alarm(breakdown: str, consequence: str) -> str:
    """Markdown that nobody can take for a clean result."""
    cause = markup.fenced(breakdown[:_FAILURE_LENGTH])
    return f"> [!CAUTION]\n> **The check itself broke.** {consequence}\n\n{cause}\n\n"


def run_check(arguments: Sequence[str], folder: Path, cwd: Path) -> None:
    """Runs a conform command that writes to `folder`. It has its own process, so a crash is reported too."""
    command = [sys.executable, "-I", "-X", "utf8", "-m", "conform", *arguments]
    last: deque[str] = deque(maxlen=_LINES_KEPT)
    with commands_stopped():
        group = ProcessGroup(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        try:
            assert group.process.stdout
            while line := group.process.stdout.readline(_LINE_BYTES):
                last.append(printable(line.decode(errors="replace").removesuffix("\n")))
                print(last[-1], flush=True)
            code = group.process.wait()
        finally:
            group.close()
    if code not in (0, 1, 2) or not (folder / FILE_NAME).exists():
        said = "\n".join(last)
        error = re.search(r"^error: (.*)", said, re.DOTALL | re.IGNORECASE | re.MULTILINE)
        ending = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
        record_failure(folder, error[1] if error else f"conform {ending}.\n{said[-1000:]}")


def record_failure(folder: Path, failure: str) -> None:
    write_atomically(folder / _FAILURE_FILE, failure.strip() + "\n")


def read_outcome(folder: Path) -> Outcome:
    """The folder may come from a job that ran anyone's code. Two files are read from it, as data."""
    try:
        if (folder / _FAILURE_FILE).exists():
            text = read_bytes(folder / _FAILURE_FILE, 1 << 20).decode(errors="replace")
            return Outcome(failure=text.strip() or _DIED)
        return Outcome(read_results(folder)) if (folder / FILE_NAME).exists() else Outcome(failure=_DIED)
    except ConformError as error:
        return Outcome(failure=f"{Path(error.file or '').name} {error.cause}")
