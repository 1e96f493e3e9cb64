"""conform beside vitest, node:test and a bare Node script, on the same distinct observations.

Run from the project's folder: python -m bench.runners [large] [small] [suite] [help]
"""

import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from bench.timing import CONFORM, ROOT, medians, print_ratios
from conform.claims.emit import suite_text
from conform.claims.load import load_suite
from conform.targets import install, parse_target

SUITE = ROOT / "claims" / "beeai-ts.yaml"
# Every tool gets the same probes, and a list of [probe, options, input, expected value].
LOAD = """
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);
const cases = require("./cases.json");
const probes = {};
for (const [name] of cases) probes[name] ??= require(`./${name}.cjs`);
"""
SCRIPTS = {
    "bare.mjs": "for (const [name, options, input] of cases) await probes[name](options, input);",
    "node.test.mjs": """
        import assert from "node:assert"; import test from "node:test";
        cases.forEach(([name, options, input, value], n) =>
          test(`arm ${n}`, async () => assert.deepStrictEqual(await probes[name](options, input), value)));
    """,
    "vitest.test.mjs": """
        import { expect, test } from "vitest";
        cases.forEach(([name, options, input, value], n) =>
          test(`arm ${n}`, async () => expect(await probes[name](options, input)).toEqual(value)));
    """,
}
BARE = ["node", "bare.mjs"]
RUNNERS = {
    "node:test": ["node", "--test", "--test-reporter=dot", "node.test.mjs"],
    "vitest": ["node", "node_modules/vitest/vitest.mjs", "run", "--reporter=dot", "vitest.test.mjs"],
    "bare Node script": BARE,
}

Arm = tuple[str, str, dict[str, Any], dict[str, Any]]  # the claim's option, probe, options, input


def rule_arms() -> list[Arm]:
    """With their 400 controls, 10,000 distinct observations."""
    tools = ("alpha", "beta", "gamma")
    histories = (steps for length in range(7) for steps in itertools.product(tools, repeat=length))
    values = [(name, n) for name in ("minInvocations", "maxInvocations", "forceAtStep") for n in range(1, 8)]
    values += [("onlyAfter", ["alpha"]), ("forceAfter", ["alpha"]), ("consecutiveAllowed", False)]
    return [
        (name, "rule", {name: value}, {"steps": list(steps)})
        for steps in itertools.islice(histories, 400)
        for name, value in values
    ]


def reported_arms() -> list[Arm]:
    """The 15 rule arms and 7 agent arms of the first public reports, as arms and controls."""
    counting = {"onlySuccessInvocations": False}
    plain = [
        ("maxInvocations", 2, "beta beta"),
        ("consecutiveAllowed", False, "alpha beta"),
        ("forceAtStep", 2, "alpha"),
        ("onlyAfter", ["alpha"], "alpha"),
        ("customChecks", ["under 3 steps"], "beta! beta! beta!"),
    ]
    failed = [
        ("maxInvocations", 2, "beta! beta! beta! beta! beta!"),
        ("consecutiveAllowed", False, "alpha beta!"),
        ("forceAtStep", 2, "alpha!"),
        ("minInvocations", 1, "beta!"),
        ("onlyAfter", ["alpha"], "alpha!"),
    ]
    agent = [
        ("onlyAfter", {"onlyAfter": ["alpha"]}, "alpha beta"),
        ("maxInvocations", {"maxInvocations": 1}, "beta beta"),
        ("forceAfter", {"forceAfter": ["alpha"]}, "alpha beta"),
        ("forceAfter", {"onlyAfter": ["alpha"], "forceAfter": ["alpha"]}, "alpha beta"),
        ("onlyAfter", {"onlyBefore": ["alpha"]}, "alpha beta"),
        ("onlyAfter", {"onlyBefore": ["alpha"], "onlyAfter": ["gamma"]}, "gamma alpha beta"),
        ("customChecks", {"customChecks": ["alpha has not run"]}, "alpha beta"),
    ]
    return [
        *((name, "rule", {name: value}, {"steps": steps.split()}) for name, value, steps in plain),
        *(("onlySuccessInvocations", "rule", {n: v, **counting}, {"steps": s.split()}) for n, v, s in failed),
        *((name, "agent", options, {"script": script.split()}) for name, options, script in agent),
    ]


def write_suite(folder: Path, arms: list[Arm], values: list[Any] | None = None) -> Path:
    claims: dict[str, Any] = {}
    for number, (option, probe, options, input) in enumerate(arms):
        arm = {
            "probe": probe,
            "options": options,
            "input": input,
            "expect": {"value": values and values[number]},
        }
        if option not in options:
            arm["control"] = {"options": {option: ["alpha"]}}
        claims.setdefault(option, {"id": option, "option": option, "says": "Timed.", "arms": []})[
            "arms"
        ].append(arm)
    spec = load_suite(SUITE).spec
    suite = {
        "format": 1,
        "docs": {"source": spec.docs.source},
        "targets": list(spec.targets),
        "with": list(spec.beside),
        "probes": {"rule": "rule.cjs", "agent": "agent.cjs"},
        "claims": list(claims.values()),
    }
    (folder / "suite.yaml").write_text(suite_text(suite, ""))
    return folder / "suite.yaml"


def write_cases(folder: Path, suite: Path) -> dict[str, Any]:
    """The suite's distinct calls. Only time is measured, so each expects what a bare script observes."""

    calls = dict.fromkeys(
        call for claim in load_suite(suite).claims for arm in claim.arms for call in arm.calls
    )
    cases = [[call.probe, *call.unpack()] for call in calls]
    (folder / "cases.json").write_text(json.dumps(cases))
    record = "for (const [n, o, i] of cases) console.log(JSON.stringify(await probes[n](o, i)));"
    (folder / "record.mjs").write_text(LOAD + record)
    lines = subprocess.check_output(["node", "record.mjs"], cwd=folder, text=True).splitlines()
    values = [json.loads(line) for line in lines]
    (folder / "cases.json").write_text(json.dumps([[*c, v] for c, v in zip(cases, values, strict=True)]))
    return {json.dumps(case): value for case, value in zip(cases, values, strict=True)}


def race(folder: Path, title: str, arms: list[Arm]) -> None:
    observed = write_cases(folder, write_suite(folder, arms))
    write_suite(folder, arms, [observed[json.dumps(arm[1:])] for arm in arms])
    times = medians({"conform": [CONFORM, "run", "suite.yaml"], **RUNNERS}, folder)
    print_ratios(f"{title}: {len(observed):,} distinct observations", times)


def prepare(folder: Path) -> None:
    """The other tools get the very packages that conform installed, and vitest beside them."""
    spec = load_suite(SUITE).spec
    library = install(parse_target(spec.targets[0], ROOT), spec.beside).root / "node_modules"
    vitest = install(parse_target("npm:vitest@3", ROOT)).home
    (folder / "node_modules").mkdir()
    for package in (*library.iterdir(), vitest):
        (folder / "node_modules" / package.name).symlink_to(package)
    for probe in (ROOT / "probes" / "beeai").glob("*.cjs"):
        shutil.copy(probe, folder)
    for name, body in SCRIPTS.items():
        (folder / name).write_text(LOAD + body)


def main(parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare(folder)
        if "large" in parts:
            race(folder, "Rule arms", rule_arms())
        if "small" in parts:
            race(folder, "The 22 reported arms and their controls", reported_arms())
        if "suite" in parts:
            count = len(write_cases(folder, SUITE))
            times = medians({"conform": [CONFORM, "run", str(SUITE)], "bare Node script": BARE}, folder, 3)
            print_ratios(f"The bundled suite, its 6 failures confirmed: {count} distinct observations", times)
        if "help" in parts:
            times = medians({"conform": [CONFORM, "--help"], "empty": [sys.executable, "-c", ""]}, folder, 21)
            print(f"--help: {1000 * (times['conform'] - times['empty']):.0f} ms over an empty interpreter")


if __name__ == "__main__":
    main(sys.argv[1:] or ["large", "small", "suite", "help"])
