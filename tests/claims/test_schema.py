import copy
import json
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from conform.claims.format import SuiteSpec
from conform.claims.schema import first_mistake, schema
from conform.cli import conform

ARM = {
    "name": "n",
    "probe": "p",
    "options": {"a": 1},
    "input": 1,
    "expect": {"value": 1},
    "unchanged": ["value"],
    "control": {"options": {}, "input": 2, "expect": {"value": 2}},
    "workarounds": [{"name": "w", "options": {}, "input": 1}],
}
CLAIM = {
    **dict.fromkeys(("id", "option", "says", "owner", "file", "anchor", "reworded", "skip", "since"), "a"),
    "line": 1,
    "removed": False,
    "default": 1,
    "known": {"why": "w", "targets": ["npm:a"]},
    "arms": [ARM],
}
FULL = {
    "format": 1,
    "title": "T",
    "docs": {"source": "d", "section": "s", "language": "ts"},
    "targets": ["npm:a"],
    "with": ["b"],
    "build": True,
    "probe": {"module": "a", "export": "b", "args": ["$options"]},
    "probes": {"p": "p.mjs"},
    "env": {"TZ": "UTC"},
    "timeout": 1,
    "network": "loopback",
    "claims": [{"id": "b", "option": "b", "says": "B"}, CLAIM],
}
REMOVED = object()
VALUES = [
    REMOVED,
    None,
    True,
    0,
    1,
    -1,
    1.5,
    10**6,
    "",
    " ",
    "x",
    [],
    ["x"],
    [1],
    {},
    {"x": 1},
    {"module": "m"},
]
VALIDATOR = Draft202012Validator(schema())


def paths(data, path=()):
    steps = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for step in steps:
        yield (*path, step)
        yield from paths(data[step], (*path, step))


@settings(max_examples=500)
@given(st.sampled_from(list(paths(FULL))), st.sampled_from(VALUES))
def test_the_loader_and_the_schema_accept_the_same_files(path, value):
    parent = data = copy.deepcopy(FULL)
    for step in path[:-1]:
        parent = parent[step]
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    try:
        msgspec.convert(data, SuiteSpec)
    except msgspec.ValidationError:
        assert not VALIDATOR.is_valid(data)
        mistake = first_mistake(data)
        assert mistake.path[: len(path) - 1] == path[:-1]
        assert mistake.remedy
    else:
        assert VALIDATOR.is_valid(data)


@pytest.mark.parametrize("document", ["claims", "results"])
def test_the_committed_schema_is_current(document):
    printed = CliRunner().invoke(conform, ["schema", document]).stdout
    Draft202012Validator.check_schema(json.loads(printed))
    committed = Path(__file__).parents[2] / "schemas" / f"{document}.schema.json"
    assert committed.read_text() == printed, f"Run: conform schema {document} > schemas/{committed.name}"
