import contextlib
import itertools

import pytest

from tests.github.runner import Job
from tests.github.standin import Api, Server
from tests.support import Project

_LIBRARY = """
def pad(text, width=0, fill=" "):
    return text.rjust(width, {fill})
"""
_DOCS = """\
# Options

- `width`: Pads the text to this width.
- `fill`: Pads with this character.
"""
_CLAIMS = """\
format: 1
docs: {{source: ../docs/options.md}}
targets: [pypi:../mini-1.0.0-py3-none-any.whl]
probe: {probe}
claims:
  - id: width
    option: width
    says: Pads the text to this width.
    line: 3
    arms:
      - {{options: {{width: 4}}, input: ab, expect: {{value: "  ab"}}}}
  - id: fill
    option: fill
    says: Pads with this character.
    line: 4
    arms:
      - {{options: {{width: 4, fill: .}}, input: ab, expect: {{value: ..ab}}}}
"""


class Sample(Project):
    """A repository with a small library, its docs and a suite, all in agreement."""

    def __init__(self, folder):
        super().__init__(folder)
        self.write("docs/options.md", _DOCS)
        self.claims()
        self.library()

    def claims(self, name="pad", probe="{module: mini, export: pad}"):
        self.write(f"claims/{name}.yaml", _CLAIMS.format(probe=probe))

    def library(self, ignores_fill=False):
        self.python_package(_LIBRARY.format(fill='" "' if ignores_fill else "fill"))

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))


@pytest.fixture
def elsewhere():
    with contextlib.closing(Server()) as server:
        yield server


@pytest.fixture
def api(elsewhere):
    with contextlib.closing(Api(elsewhere)) as server:
        yield server


@pytest.fixture
def sample(tmp_path):
    return Sample(tmp_path / "work")


@pytest.fixture
def job(api, sample, tmp_path):
    """Starts a job of a run. One with `checkout=False` has an empty workspace."""
    numbers, caches = itertools.count(), {}

    def start(run=1, checkout=True, **how):
        (tmp_path / "empty").mkdir(exist_ok=True)
        workspace = sample.folder if checkout else tmp_path / "empty"
        return Job(api, workspace, tmp_path / f"temp-{next(numbers)}", run, caches=caches, **how)

    return start
