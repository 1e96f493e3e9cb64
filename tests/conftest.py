import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def _own_cache():
    """Tests share installs with each other and between runs, but not with the user's cache."""
    os.environ["CONFORM_CACHE"] = str(ROOT / ".pytest_cache" / "conform")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
