import json

import pytest

PROBE = {"module": "mini", "export": "shape"}


class Search:
    def __init__(self, done):
        assert done.stdout, done.stderr
        self.status, self.stdout = done.returncode, done.stdout
        self.document = json.loads(done.stdout)
        self.findings = {finding["id"]: finding for finding in self.document["findings"]}
        self.proven = [name for name, finding in self.findings.items() if finding["proven"]]
        self.searches = self.document["searches"]

    def calls(self, name):
        return [(each["call"]["options"], each["call"]["input"]) for each in self.findings[name]["witness"]]


@pytest.fixture
def search(project):
    def run(*args, suites=("suite.yaml",)):
        return Search(project.conform("explore", *suites, "--json", *args))

    return run


@pytest.fixture
def library(project):
    """A package with `shape(text, o)`, and a suite without arms whose claims are `docs`."""

    def write(body, docs, values=None, inputs=("ab", " Ab c ", "aa"), *, files=None, more=None, **suite):
        source = f"let state = 0;\nexports.shape = (text, o) => {{\n{body}\n}};"
        suite.setdefault("target", project.npm_package(source, files=files))
        claims = [{"id": option, "option": option, "says": says} for option, says in docs.items()]
        section = {"values": values or {}, "inputs": list(inputs), **(more or {})}
        return project.suite(suite.pop("target"), suite.pop("probe", PROBE), claims, search=section, **suite)

    return write
