import json

import pytest


class Audited:
    def __init__(self, done):
        assert done.stdout, done.stderr
        self.status = done.returncode
        self.document = json.loads(done.stdout)
        findings = self.document["findings"]
        self.proven = {(each["kind"], *each["options"]): each for each in findings if each["proven"]}
        self.leads = {(each["kind"], *each["options"]): each for each in findings if not each["proven"]}
        self.unreached = " ".join(self.document["searches"][-1].get("unreached", ()))


@pytest.fixture
def audit(project):
    return lambda *args: Audited(project.conform("audit", *args, "--json"))
