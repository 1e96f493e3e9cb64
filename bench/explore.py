"""Times `conform explore` on beeai-framework against a bare Node loop over the same 29,785 rule arms.

The loop is one process that only calls the probe. conform also starts up, analyses the observations,
confirms its findings in fresh processes and reads the package's code.

Run from the project's folder: python -m bench.explore
"""

import json
import tempfile
from itertools import combinations, product
from pathlib import Path

import yaml

from bench.timing import CONFORM, ROOT, medians, print_ratios
from conform.explore.steering import steering_of
from conform.progress import Progress
from conform.run.column import install_for
from conform.run.plan import plan_run

SUITE = ROOT / "claims" / "beeai-ts.yaml"
LOOP = """
const observe = require(process.argv[1]);
const { sets, inputs } = require("./arms.json");
(async () => {
  const seen = [];
  for (const options of sets)
    for (const input of inputs) seen.push(await observe({ ...options }, input).catch(String));
})();
"""


def option_sets(values):
    singles = [[{name: value} for value in its] for name, its in values.items()]
    pairs = [a | b for one, other in combinations(singles, 2) for a, b in product(one, other)]
    return [{}, *(each for its in singles for each in its), *pairs]


def rule_suite(probe):
    """The bundled suite without its second probe. The options that only that one sees are skipped."""
    suite = yaml.safe_load(SUITE.read_text(encoding="utf-8"))
    suite["probes"] = {"rule": str(probe)}
    del suite["search"]["probes"]["agent"]
    for claim in suite["claims"]:
        claim["arms"] = [arm for arm in claim["arms"] if arm.get("probe", "rule") == "rule"]
        claim |= {} if claim["arms"] else {"skip": "only an agent shows it"}
    return suite


def main():
    (plan,) = plan_run([SUITE])
    target = install_for(plan, plan.targets[0], Progress())
    probe, steering = plan.suite.probes["rule"], steering_of(plan.suite, "rule")
    sets = option_sets(steering.values)
    node = ["env", f"NODE_PATH={target.root / 'node_modules'}", target.executable]
    commands = {
        "conform": [CONFORM, "explore", "rule.yaml"],
        "bare Node loop": [*node, "-e", LOOP, str(probe)],
        "conform, both probes": [CONFORM, "explore", str(SUITE)],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "arms.json").write_text(json.dumps({"sets": sets, "inputs": steering.inputs}))
        (folder / "rule.yaml").write_text(json.dumps(rule_suite(probe)))
        print_ratios(f"{len(sets) * len(steering.inputs):,} rule arms", medians(commands, folder, rounds=11))


if __name__ == "__main__":
    main()
