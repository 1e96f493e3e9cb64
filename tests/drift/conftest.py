import pytest

from tests.drift.project import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
