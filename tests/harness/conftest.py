import pytest


class Language:
    """Runs one probe body a case, in either harness. The probe looks a case up by its input."""

    def __init__(self, name, project):
        self.name = name
        self.project = project

    def pick(self, node, python):
        return node if self.name == "node" else python

    def suite(self, node, python, claims, *, package=("", ""), **more):
        if self.name == "node":
            target, probe = self.project.npm_package(package[0]), "probe.cjs"
        else:
            target, probe = self.project.python_package(package[1]), "probe.py"
        self.project.write(probe, self.pick(node, python))
        self.project.suite(target, probe, claims, **more)


@pytest.fixture(params=["node", "python"])
def language(request, project):
    return Language(request.param, project)
