"""Times `conform explore` on beeai-framework against a bare Node loop over the same rule arms.

    python bench/explore.py [ROUNDS]

The loop is one process that only calls the probe. The command also starts up, searches the agent
probe, analyses everything, confirms its findings in fresh processes and reads the package's code.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import combinations, product
from pathlib import Path

from conform.explore.steering import steering_of
from conform.progress import Progress
from conform.run.column import install_for
from conform.run.plan import plan_run

SUITE = Path(__file__).parent.parent / "claims" / "beeai-ts.yaml"
LOOP = """
const observe = require(process.argv[1]);
const { sets, inputs } = require(process.argv[2]);
(async () => {
  const seen = [];
  for (const options of sets)
    for (const input of inputs) seen.push(await observe({ ...options }, input).catch((error) => error.message));
  console.log(seen.length);
})();
"""


def option_sets(values):
    singles = [{name: value} for name, its in values.items() for value in its]
    pairs = [
        {one: a, other: b}
        for one, other in combinations(values, 2)
        for a, b in product(values[one], values[other])
    ]
    return [{}, *singles, *pairs]


def timed(command, env=None):
    began = time.perf_counter()
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    return time.perf_counter() - began, done.stdout


def main(rounds):
    (plan,) = plan_run([SUITE])
    target = install_for(plan, plan.targets[0], Progress())
    steering = steering_of(plan.suite, "rule")
    env = os.environ | {"NODE_PATH": str(target.root / "node_modules")}
    bare, searched = [], []
    with tempfile.TemporaryDirectory() as folder:
        arms = Path(folder, "arms.json")
        arms.write_text(json.dumps({"sets": option_sets(steering.values), "inputs": steering.inputs}))
        for _ in range(rounds):
            seconds, looped = timed([target.executable, "-e", LOOP, plan.suite.probes["rule"], arms], env)
            bare.append(seconds)
            seconds, output = timed([sys.executable, "-m", "conform", "explore", SUITE, "--json"])
            searched.append(seconds)
    results = json.loads(output)
    calls = sum(search["calls"] for search in results["searches"])
    for name, times, work in (
        ("bare Node loop", bare, f"{int(looped):,} arms"),
        ("conform explore", searched, f"{calls:,} calls, {len(results['findings'])} findings"),
    ):
        print(f"{name:16} {statistics.median(times):6.2f} s  (best {min(times):.2f} s; {work})")
    print(f"ratio            {statistics.median(searched) / statistics.median(bare):6.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
