"""What probes import, receive and return."""

import json

import pytest

from tests.support import arm, claim

UPPER = claim("upper", arm({"upper": True}, "a", "A"))
SHOUT = "(text, options) => (options.upper ? text.toUpperCase() : text)"


@pytest.mark.parametrize("kind", ["commonjs", "module"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("probe.mjs", 'import shout from "mini"; export default (options, input) => shout(input, options);'),
        ("probe.cjs", 'module.exports = async (o, input) => (await import("mini")).default(input, o);'),
        ("probe.mjs", 'export { default } from "./helper.cjs";'),
    ],
)
def test_a_probe_gets_the_targets_copy_and_not_the_one_beside_it(project, kind, name, text):
    export = "module.exports =" if kind == "commonjs" else "export default"
    target = project.npm_package(f"{export} {SHOUT};", type=kind)
    project.write("node_modules/mini/index.js", 'module.exports = () => "the wrong copy";')
    project.write("package.json", json.dumps({"name": "mini", "exports": "./node_modules/mini/index.js"}))
    project.write(
        "helper.cjs", 'const m = require("mini"); module.exports = (o, t) => (m.default ?? m)(t, o);'
    )
    project.write(name, text)
    project.suite(target, name, [UPPER])
    assert project.run().verdicts == {"upper": "pass"}


def test_a_python_probe_may_be_async_and_named_like_the_library(project):
    target = project.python_package("def shout(text, upper=False): return text.upper() if upper else text")
    project.write(
        "mini.py", "import mini\nasync def observe(options, input): return mini.shout(input, **options)"
    )
    project.suite(target, "mini.py", [UPPER])
    assert project.run().verdicts == {"upper": "pass"}
    assert not (project.folder / "__pycache__").exists()


def test_the_built_in_probe_fills_its_slots(language):
    package = (
        "exports.text = { pad: (left, text, options) => left + text + (options.right ?? '') };",
        "class text:\n    pad = staticmethod(lambda left, text, right='': left + text + right)",
    )
    language.suite("", "", [], package=package)
    target = language.pick("npm:./mini", "pypi:./mini-1.0.0-py3-none-any.whl")
    spread = {"module": "mini", "export": "text.pad", "args": ["$inputs"]}
    claims = [
        claim("right", arm({"right": ">"}, "a", "<a>")),
        claim("right", arm({"right": "]"}, ["[", "a"], "[a]"), id="spread", probe=spread),
    ]
    language.project.suite(target, {"module": "mini", "export": "text.pad", "args": ["<", "$input"]}, claims)
    assert language.project.run().verdicts == {"right": "pass", "spread": "pass"}


def observed(language, node, python, input=None):
    language.suite(node, python, [claim("on", arm({"on": True}, input, 0))])
    return language.project.run().results["on"]["arms"][0]["call"]["observation"]["value"]


def test_different_values_never_compare_equal(language):
    values = observed(
        language,
        """
        const cycle = []; cycle.push(cycle);
        class Point { x = 1; }
        module.exports = () => [
          null, undefined, NaN, Infinity, -Infinity, "NaN", 1, 1n, "1", true, [], {}, { a: undefined },
          new Map(), new Set(), new Map([[1, 2]]), new Set([1]), [1], new Date(0), new Date(1),
          new Date(NaN), new Date(0).toJSON(), Buffer.from("a"), Buffer.from("b"), cycle, [[]], /a/, /a/g,
          "\\ud800", "\\ud801", { $conform: "undefined" }, new Point(), { x: 1 }, new URL("a:b"),
          new URL("a:c"), new Error("a"), new Error("b"), Symbol("a"), () => 1, () => 2,
          new Int16Array([1]), new Int16Array([2]),
        ];
        """,
        """
        import dataclasses, datetime, decimal, enum, re
        cycle = []; cycle.append(cycle)
        Point = dataclasses.make_dataclass("Point", ["x"], slots=True)
        Colour = enum.Enum("Colour", "RED BLUE")
        def observe(options, input):
            return [
                None, float("nan"), float("inf"), -float("inf"), "NaN", 1, 2**70, 2**70 + 1, "1", True,
                [], {}, set(), {1}, [1], {1: 2}, {"1": 2}, datetime.date.min, datetime.datetime.min,
                "0001-01-01", b"a", b"b", cycle, [[]], re.compile("a"), re.compile("a", re.I), "\\ud800",
                "\\ud801", Point(1), Point(2), {"x": 1}, {"$conform": "undefined"}, decimal.Decimal(1),
                decimal.Decimal(2), Colour.RED, Colour.BLUE, ValueError("a"), ValueError("b"), iter([1]),
                iter([2]), range(1), range(2), len, min,
            ]
        """,
    )
    assert len({json.dumps(value) for value in values}) == len(values) > 40


def test_tagged_forms_reach_the_probe_as_the_values_they_stand_for(language):
    sent = [
        {"$conform": "number", "value": "Infinity"},
        {"$conform": "bytes", "value": "00ff"},
        {"$conform": "set", "value": [1]},
        {"$conform": "map", "value": [[1, 2]]},
        {"$conform": "object", "value": [["$conform", 1]]},
        {"$set": 1, "__proto__": {"é": "日本語\u2028"}},
    ]
    echo = ("module.exports = (options, input) => input;", "def observe(options, input): return input")
    assert observed(language, *echo, sent) == sent


def test_an_object_that_the_probe_left_unconverted_is_no_finding(language):
    language.suite(
        "class Box { constructor(on) { this.on = on; } }; module.exports = (o) => new Box(!!o.on);",
        "import types\ndef observe(options, input): return types.SimpleNamespace(on='on' in options)",
        [
            claim("on", arm({"on": True}, None, {"on": True})),
            claim("on", {"options": {"on": True}, "expect": {"value.on": True}}, id="field"),
        ],
    )
    assert language.project.run().verdicts == {"on": "inconclusive", "field": "pass"}


def test_a_required_es_module_never_gets_another_copy(project):
    project.write("node_modules/mini/index.js", f"module.exports = {SHOUT};")
    project.write("helper.mjs", 'import shout from "mini"; export default (o, text) => shout(text, o);')
    project.write("probe.cjs", 'module.exports = require("./helper.mjs").default;')
    project.suite(project.npm_package("module.exports = (text) => text;"), "probe.cjs", [UPPER])
    assert project.run().verdicts["upper"] in ("error", "inconclusive")


def test_a_python_library_cannot_import_what_lies_beside_the_probe(project):
    library = "import importlib.util\ndef found(): return bool(importlib.util.find_spec('helper'))"
    project.write("helper.py", "")
    project.write("probe.py", "import mini\ndef observe(o, input): return [bool(o), mini.found()]")
    project.suite(
        project.python_package(library), "probe.py", [claim("on", arm({"on": 1}, 0, [True, False]))]
    )
    assert project.run().verdicts == {"on": "pass"}


def test_identical_observations_are_made_once(project):
    log = project.folder / "calls.log"
    project.write(
        "probe.cjs",
        f'module.exports = (o, t) => require("fs").appendFileSync("{log}", t) ?? require("mini")(t, o);',
    )
    shared = arm({"upper": True}, "b", "B")
    claims = [claim("upper", UPPER["arms"][0], shared, shared, id=name) for name in ("one", "two")]
    project.suite(project.npm_package(f"module.exports = {SHOUT};"), "probe.cjs", claims)
    assert project.run().status == 0
    assert log.read_text().count("b") == 2
