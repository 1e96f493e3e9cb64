"""How a run's time and memory grow when one dimension grows tenfold. Linear is at most 10.

Run from the project's folder: python -m bench.scale [arms] [claims] [suites] [targets]
"""

import contextlib
import itertools
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from bench.timing import CONFORM, ROOT
from conform.claims.emit import suite_text
from conform.claims.load import load_suite

BEEAI = load_suite(ROOT / "claims" / "beeai-ts.yaml").spec


def write_suite(file: Path, claims: int, arms: int, targets: list[str]) -> None:
    """Arms on the leaking beeai package, made distinct by their `minInvocations`."""
    histories = list(itertools.product(("alpha", "beta", "gamma"), repeat=4))
    numbers = itertools.count(5)

    def arm(index: int) -> dict[str, Any]:
        steps = list(histories[index % len(histories)])
        options = {"minInvocations": next(numbers)}
        return {"options": options, "input": {"steps": steps}, "expect": {"value.preventStop": True}}

    suite = {
        "format": 1,
        "docs": {"source": BEEAI.docs.source},
        "targets": targets,
        "with": list(BEEAI.beside),
        "probe": str(ROOT / "probes" / "beeai" / "rule.cjs"),
        "claims": [
            {"id": f"c{n}", "option": "minInvocations", "says": "Timed.", "arms": list(map(arm, range(arms)))}
            for n in range(claims)
        ],
    }
    file.write_text(suite_text(suite, ""))


def with_arms(folder: Path, count: int) -> None:
    write_suite(folder / "suite.yaml", 20, count // 20, list(BEEAI.targets))


def with_claims(folder: Path, count: int) -> None:
    write_suite(folder / "suite.yaml", count, 5, list(BEEAI.targets))


def with_suites(folder: Path, count: int) -> None:
    for number in range(count):
        write_suite(folder / f"suite{number}.yaml", 10, 10, list(BEEAI.targets))


def with_targets(folder: Path, count: int) -> None:
    """js-yaml, because fewer than ten releases of beeai-framework have this API."""
    versions = [f"3.{minor}.0" for minor in range(5, 15)][:count]
    arms = [
        {"options": {"indent": 4}, "input": {"a": {"b": n}}, "expect": {"value": f"a:\n    b: {n}\n"}}
        for n in range(10_000)
    ]
    suite = {
        "format": 1,
        "docs": {"source": BEEAI.docs.source},
        "targets": [f"npm:js-yaml@{version}" for version in versions],
        "probe": {"module": "js-yaml", "export": "dump"},
        "claims": [{"id": "indent", "option": "indent", "says": "Timed.", "arms": arms}],
    }
    (folder / "suite.yaml").write_text(suite_text(suite, ""))


SHAPES: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "arms": (with_arms, 100_000),
    "claims": (with_claims, 2_000),
    "suites": (with_suites, 100),
    "targets": (with_targets, 10),
}


def measure(folder: Path) -> tuple[float, int]:
    """Wall seconds, and the peak of the whole process tree's resident memory in MiB."""
    began, peak = time.perf_counter(), 0
    command = [CONFORM, "run", ".", "--out", "out"]
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (run, *run.children(recursive=True))))
            time.sleep(0.1)
    if run.returncode:
        sys.exit(f"the run exited with {run.returncode}")
    return time.perf_counter() - began, peak >> 20


def main(names: list[str]) -> None:
    for name in names:
        write, size = SHAPES[name]
        times = []
        for count in (size // 10, size):
            folder = Path(tempfile.mkdtemp())
            write(folder, count)
            (first, first_peak), (again, peak) = measure(folder), measure(folder)
            peak = max(first_peak, peak)
            print(f"{count:>7,} {name:8} first {first:5.1f} s, again {again:5.1f} s, {peak} MiB")
            times.append(again)
            shutil.rmtree(folder)
        print(f"        ten times the {name}: {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main(sys.argv[1:] or list(SHAPES))
