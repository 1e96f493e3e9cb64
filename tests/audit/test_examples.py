"""Calls are read out of examples, and nothing is run."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET

from conform.audit.examples import javascript, python, uses_in
from conform.audit.examples.reader import nowhere
from conform.audit.terms import UNKNOWN, Invocation, Name, Prepared, is_known, tagged
from conform.audit.writers import NodeWriter, PythonWriter
from conform.scrape.model import Example
from conform.targets import Installed

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**12), 10**12) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


def uses(registry, *codes):
    package = Installed("", registry, "my-lib", "1", Path(), Path(), (Path("mini"),), "", "", "")
    examples = [Example(language=None, code=code, file="README.md", line=10) for code in codes]
    return uses_in(examples, package, nowhere)


@pytest.mark.parametrize(
    "code",
    [
        "const lib = require('my-lib'); lib.parse('a', {deep: true})",
        "const {parse: read} = require('my-lib'); read('a', {deep: true})",
        "import lib from 'my-lib'\nconst text = 'a', deep = true\nconsole.log(await lib.parse(text, {deep}))",
        "import * as lib from 'my-lib'; const options = {'deep': true}; lib.default.parse(`a`, options)",
        "import {parse as read} from 'my-lib'; const x: string = read('a' as string, {deep: true})",
        "myLib.parse('\\x61', {deep: true /* yes */})",
    ],
)
def test_javascript_imports_aliases_and_constants_are_followed(code):
    (use,) = uses("npm", code)
    assert use.call == Invocation(Name("my-lib", ("parse",)), ("a", {"deep": True}))


@pytest.mark.parametrize(
    "code",
    [
        "import mini as m\ntext = 'a'\nprint(m.parse(text, deep=True))",
        "from mini import parse as read\nread('a', deep=True)",
        ">>> mini.parse('a',\n...     deep=True)\n{'some': output",
        "mini.parse('a', deep=True)\nthis line is prose\n",
    ],
)
def test_python_imports_aliases_and_constants_are_followed(code):
    (use,) = uses("pypi", code)
    assert use.call == Invocation(Name("mini", ("parse",)), ("a",), {"deep": True})


def test_an_alias_may_be_imported_after_its_first_use():
    assert len(uses("npm", "pm('a')", "const pm = require('my-lib')")) == 1


def test_another_librarys_function_is_not_ours():
    assert not uses("npm", "const myLib = require('other'); myLib('a', {x: 1})")
    assert not uses("pypi", "from other import mini\nmini.parse('a')")


def test_a_parameter_hides_a_name_only_within_its_function():
    (use,) = uses("npm", "define(['x'], function (myLib) { myLib('inner') })", "myLib('outer')")
    assert use.call.args == ("outer",)


@pytest.mark.parametrize(
    ("registry", "code"),
    [
        ("npm", "myLib(fs.readFileSync('a'))"),
        ("npm", "const o = {a: 1}; o.a = 2; myLib(o)"),
        ("npm", "myLib(`${process.env.HOME}`)"),
        ("pypi", "import os\nmini.parse(os.system('true'))"),
        ("pypi", "mini.parse(open('a'))"),
        ("pypi", "text = 'a'\nfor text in lines:\n    mini.parse(text)"),
        ("pypi", "mini.parse('a', **more)"),
    ],
)
def test_what_is_not_literal_is_unknown(registry, code):
    assert not any(is_known(use.call) for use in uses(registry, code))


def test_a_value_that_is_made_and_filled_keeps_its_steps():
    *_, use = uses("pypi", "g = mini.Graph()\ng.add_edge(1, 2)\ng.draw()\nmini.size(g)")
    (graph,) = use.call.args
    assert isinstance(graph, Prepared)
    assert [step.args for step in graph.steps] == [(1, 2)]


def test_constants_that_hold_each_other_do_not_explode():
    code = "a0 = [1, 1]\n" + "".join(f"a{n + 1} = [a{n}, a{n}]\n" for n in range(60)) + "mini.parse(a60)"
    assert not any(is_known(use.call) for use in uses("pypi", code))


def test_a_shown_result_belongs_to_the_call_that_stands_alone():
    found = uses("npm", "myLib('a')\n//=> {n: [1]}\nString(myLib('b')) //=> 'x'\nmyLib('c') //=> a number")
    assert [use.shown for use in found] == [{"n": [1]}, UNSET, UNSET]


@pytest.mark.parametrize(
    ("text", "value"),
    [("/a+/i", tagged("regexp", "/a+/i")), ("1_000", 1000), ("0x10", 16), ("-.5", -0.5), ("10 MB", UNKNOWN)],
)
def test_javascript_literals(text, value):
    assert javascript.literal(text) == value


@given(VALUES)
def test_a_value_is_written_and_read_back_alike(value):
    assert json.dumps(javascript.literal(NodeWriter({}, {}).code(value))) == json.dumps(value)
    assert json.dumps(python.literal(PythonWriter({}, {}).code(value))) == json.dumps(value)


@given(st.lists(st.sampled_from([*"(){}[],.:=;'\"`\\\n *", "mini", "myLib", "new ", "import ", "1", "=>"])))
def test_broken_code_gives_only_calls_of_the_library(pieces):
    for registry in ("npm", "pypi"):
        assert all(use.line >= 10 for use in uses(registry, "".join(pieces)))
