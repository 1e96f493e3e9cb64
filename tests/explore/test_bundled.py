"""The search of the bundled beeai-framework suite, on the published package."""

import json

import yaml

from tests.support import ROOT


def test_the_known_faults_are_found_with_every_expectation_altered(project, search):
    suite = yaml.safe_load((ROOT / "claims" / "beeai-ts.yaml").read_text(encoding="utf-8"))
    suite["probes"] = {name: str(ROOT / "claims" / path) for name, path in suite["probes"].items()}
    for claim in suite["claims"]:
        for arm in claim["arms"]:
            arm["expect"] = {"value": "altered"}
    project.write("suite.yaml", json.dumps(suite))
    found = search()
    assert (found.status, found.proven) == (0, [])
    assert [(each["kind"], set(each["options"])) for each in found.findings.values()][:4] == [
        ("inert", {"onlyBefore"}),
        ("interaction", {"forcePreventStop", "forceAfter", "forceAtStep"}),
        (
            "scope",
            {"onlySuccessInvocations", "onlyAfter", "forceAfter", "consecutiveAllowed"}
            | {"minInvocations", "maxInvocations"},
        ),
        ("interaction", {"onlyAfter", "forceAfter"}),
    ]
    clash, undocumented = list(found.findings)[4:]
    assert clash.startswith("clash:") and undocumented == "undocumented:reason"
    assert found.calls("inert:onlyBefore")[0] == ({"onlyBefore": ["alpha"]}, {"script": ["alpha", "beta"]})
    stored = [
        each for each in found.findings["inert:onlyBefore"]["mentions"] if each["name"] == "this.before"
    ]
    assert len(stored) == 8 and not any("_run" in each["function"] for each in stored)
