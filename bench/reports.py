"""How each report's time grows when its input grows tenfold. Linear is about 10.

Run from the project's folder: python -m bench.reports
"""

import time
from functools import partial

from conform.report import folder, terminal
from tests.report.documents import arm, cell, document, large


def with_arms(count):
    arms = tuple(arm(f"arm {n}", observed="  ab", checks=()) for n in range(count // 20))
    return document(*(cell(f"option{n}", arms=arms) for n in range(20)))


def with_suites(count):
    return document(
        *(cell(f"o{n}", "pass" if n else "fail", suite=f"s{s}") for s in range(count) for n in range(20))
    )


SHAPES = {
    "100,000 arms": (with_arms, 100_000),
    "2,000 claims": (partial(large, targets=1), 2_000),
    "100 suites": (with_suites, 100),
    "10 targets of 2,000 claims": (partial(large, 2_000), 10),
}
FORMATS = {"terminal": lambda results, _: terminal.render(results)} | {
    name: render for name, (_, render) in folder.FORMATS.items()
}


def seconds(render, results):
    """The best of three, with the results as their own earlier run so that the diff is timed too."""
    times = []
    for _ in range(3):
        start = time.process_time()
        render(results, results)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    for shape, (make, size) in SHAPES.items():
        small, big = make(size // 10), make(size)
        print(shape)
        for name, render in FORMATS.items():
            taken = seconds(render, big)
            print(
                f"  {name:9}{taken:7.3f} s  {taken / seconds(render, small):5.1f} times a tenth of the size"
            )
