import pytest
from msgspec import UNSET

from conform.code.fallbacks import fallbacks

WAYS = {
    "destructured": ("function f({ destructured = 3 }) {}", [3]),
    "renamed": ("const { renamed: other = 'a' } = options;", ["a"]),
    "nullish": ("const x = options?.nullish ?? 1.5;", [1.5]),
    "quoted": ("const x = options['quoted'] || 2;", [2]),
    "unless": ("const x = options.unless !== false;", [True]),
    "only": ("if (options.only === true) act();", [False]),
    "ternary": ("const x = typeof options.ternary === 'number' ? options.ternary : 4;", [4]),
    "guarded": ("if (options.guarded === undefined) { options.guarded = 5; }", [5]),
    "helped": ("this.x = this.getValue(options.helped, true);", [True]),
    "spread": ("function f(options) { return { spread: 6, ...options }; }", [6]),
    "described": ("const defaults = { described: { default: 7, type: 'number' } };", [7]),
    "tested": ("if (options.tested) act(); if (x && !options.tested) act();", [False]),
    "computed": ("const x = options.computed ?? guess();", [UNSET]),
    "variable": ("variable = variable || 8;", []),
    "forced": ("if (options.other) options.forced = 9;", []),
    "bounded": ("Math.max(options.bounded, 10);", []),
    "inData": ("if (options.inData) act();", []),
}


@pytest.fixture
def target(project, installed):
    source = "\n".join(code for code, _ in WAYS.values()) + "\nconst loud = { preset: 1, other: true };"
    files = {"defaults.json": '{"inData": true}', "bin/run.js": "const x = options.nullish ?? 99;"}
    return installed(project.npm_package(source, files=files))


def test_the_ways_in_which_code_gives_a_default(target):
    found = {name: [each.value for each in fallbacks(target, name)] for name in WAYS}
    assert {name: sorted(set(values)) for name, values in found.items()} == {
        name: values for name, (_, values) in WAYS.items()
    }


def test_an_object_that_may_be_a_preset_comes_whole(target):
    assert [each.table for each in fallbacks(target, "preset")] == [{"preset": 1, "other": True}]
    assert [each.table for each in fallbacks(target, "spread")] == [None]
