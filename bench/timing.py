"""Times whole commands against each other, taking turns so that they meet the same machine."""

import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).parent.parent
CONFORM = str(Path(sys.executable).with_name("conform"))


def seconds(command: Sequence[str], cwd: Path, worst: int = 0) -> float:
    began = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if not 0 <= done.returncode <= worst:
        sys.exit(
            f"{' '.join(command)} exited with {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
        )
    return time.perf_counter() - began


def medians(commands: Mapping[str, Sequence[str]], cwd: Path, rounds: int = 7) -> dict[str, float]:
    """Median wall times, after one round that warms every tool's caches."""
    times = [{name: seconds(command, cwd) for name, command in commands.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(each[name] for each in times[1:]) for name in commands}


def print_ratios(title: str, times: Mapping[str, float], ours: str = "conform") -> None:
    print(title)
    for name, time_taken in times.items():
        print(f"  {name:28}{time_taken:7.2f} s {time_taken / times[ours]:6.2f} × {ours}'s time")
