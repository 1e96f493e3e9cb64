import pytest

from conform.progress import Progress
from conform.targets import install, parse_target


@pytest.fixture
def installed(project):
    return lambda target: install(parse_target(target, project.folder), progress=Progress(quiet=True))
