import os
import subprocess
import sys

import pytest

from conform.claims import read
from conform.claims.load import claim_files, load_suite
from conform.errors import ConformError
from conform.values import same

SUITE = """\
format: 1
docs:
  source: d.md
targets: [npm:a@1]
probe: {module: a}
claims:
  - id: a
    option: a
    says: Été, 日本語.
    arms:
      - options: {a: 1}
        input: x
        expect:
          value: 1
"""
SAYS = "says: Été, 日本語."
SECOND = "value: 1\n  - id: b\n    option: b\n    says: B"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORM_CACHE", str(tmp_path / "cache"))

    def loaded(text):
        path = tmp_path / "suite.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_suite(path)

    return loaded


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause", "remedy"),
    [
        ("says:", "say:", 9, "unknown key `say`", "Did you mean `says`?"),
        ("id:", "ID:", 7, "unknown key `ID`", "Did you mean `id`?"),
        ("{module", "{modul", 5, "unknown key `modul`", "Did you mean `module`?"),
        ("value: 1", SECOND + "\n    skipp: x", 18, "unknown key `skipp`", "Did you mean `skip`?"),
        (SAYS, "says: A\n    expect: {value: 1}", 10, "unknown key `expect`", "item of `arms`"),
        ("    option: a\n", "", 7, "lacks `option`", "Add it"),
        (SUITE, "", 1, "is empty", "Fill it in"),
        ("format: 1", "format: 2", 1, "newer than", "Upgrade"),
        ("format: 1", "format: 1.0", 1, "cannot be 1.0", "`format: 1`"),
        ("[npm:a@1]", "npm:a@1", 4, "must be a list", "brackets"),
        ("docs:\n  source:", "docs:", 2, "must be a mapping", "source, section"),
        ("claims:", "network: ofline\nclaims:", 6, 'cannot be "ofline"', "Did you mean `offline`?"),
        (SAYS, "says: A\n    since: 1.10", 10, "must be text", "quotes"),
        (SAYS, "says: A\n    skip: true", 10, "must be text", "Why the claim"),
        (SAYS, "says: A\n    line: 3.0", 10, "must be a whole number", "line in the docs"),
        ("value: 1", "value: 1\n          value: 2", 15, "`value` appears twice", "Remove"),
        ("value: 1", SECOND.replace("id: b", "id: a"), 15, "also used on line 7", "its own id"),
        ("value: 1", "", 13, "`expect` is empty", "what the docs promise"),
        ("\n          value: 1", " {}", 13, "`expect` is empty", "what the docs promise"),
        ("value: 1", "value: 1\n        control: {options: {a: 1.0}}", 15, "identical", "another value"),
        ("value: 1", "value[: 1", 14, "not JMESPath", "looks like"),
        ("{a: 1}", "{A: 1}", 11, "passes `a`", "They pass `A`."),
        ("\n          value: 1", " 1", 13, "must be a mapping", "`expect: {value: 3}`"),
        ("{module: a}", "{module: a, args: [$inputs]}", 12, "list of arguments", '`["x"]`'),
        ("{module: a}", "p.mjs", 5, "does not exist", "claim file's folder"),
        (SAYS, "says: Default: 3", 9, "not valid YAML", "in quotes"),
        (SAYS, 'says: "\\d"', 9, "escape", "single quotes"),
        ("option: a", "option:a", 8, "not valid YAML", "space after the colon"),
        ("{a: 1}", "{a: 1", 11, "not valid YAML", "Close the bracket"),
        ("    option", "\xa0" * 4 + "option", 8, "special space", "plain one"),
        ("option: a", "option:\xa0a", 8, "special space", "plain one"),
        ("format: 1", "```yaml\nformat: 1", 1, "Markdown fence", "Remove"),
        ("claims:", "<<<<<<< ours\nclaims:", 6, "merge conflict", "Resolve"),
        ("input: x", "input: \x1b", 12, "control character", "escape"),
        ("input: x", "input: *.js", 12, "not valid YAML", "in quotes"),
        # YAML would read each of these without complaint, as something else.
        ("{a: 1}", "{a: 1, b:2}", 11, "`b:2` has no value", "space after the colon"),
        ("input: x", "input: {js,ts}", 12, "`js` has no value", "in quotes"),
        ("input: x", "input: #fff", 12, "#fff is a comment", "Quote it"),
        ("input: x", "input: &amp", 12, "anchor with no value", "in quotes"),
        ("input: x", "input: ! a", 12, "tag !", "in quotes"),
        ("value: 1", "!not value: 1", 14, "tag !not", "in quotes"),
        ("input: x", "input: 007", 12, "octal", "Quote it"),
        # An anchor may be used again.
        ("input: x", "input: [&a 1, &a 2]\n        nam: n", 13, "unknown key", "Did you mean `name`?"),
    ],
)
def test_a_mistake_names_its_file_line_and_remedy(load, right, wrong, line, cause, remedy):
    with pytest.raises(ConformError) as refusal:
        load(SUITE.replace(right, wrong))
    assert (refusal.value.file.rpartition("/")[2], refusal.value.line) == ("suite.yaml", line)
    assert cause in refusal.value.cause
    assert remedy in refusal.value.remedy


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((word, word) for word in ("no", "on", "y", "2024-01-01", "1:30", "1_000", "1.2.3")),
        ("1e3", 1000),
        ('"1e3"', "1e3"),
        ("0x10", 16),
        ("true", True),
        ("", None),
        ("{on: 1, 2: a, null: b}", {"on": 1, "2": "a", "null": "b"}),
        (str(2**70 + 1), 2**70 + 1),
    ],
)
def test_what_was_typed_reaches_the_arm_even_through_the_cache(load, typed, meant):
    text = SUITE.replace("input: x", f"input: {typed}") + "#" * 5000
    for _ in ("parsed", "cached"):
        assert same(load(text).claims[0].spec.arms[0].input, meant)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SUITE,
        SUITE.replace("\n", "\r\n"),
        SUITE.replace("\n", "  \n"),
        SUITE.rstrip(),
        SUITE.replace("    ", "\t"),
        SUITE.replace("  ", "\t"),
        SUITE.replace("says: ", "says:\t"),
    ],
)
def test_a_file_as_editors_save_it_is_the_same_suite(load, saved):
    clean, other = load(SUITE), load(saved)
    assert (other.spec, other.claims[0].line) == (clean.spec, 7)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(load, encoding):
    with pytest.raises(ConformError, match="not UTF-8"):
        load(SUITE.encode(encoding, errors="replace"))


BOMB = "".join(f"&a{n + 1} [{f'*a{n}, ' * 9}], " for n in range(40))
LADDER = "".join(f"&a{n + 1} [*a{n}], " for n in range(100))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (f"[&a0 x, {BOMB}]", "aliases expand"),
        (f"[&a0 x, {LADDER}]", "nested deeper"),
        ("&a [*a]", "no finished anchor"),
        ("[" * 100 + "]" * 100, "nested deeper"),
        ("[" * 200_000, "nested deeper"),
        ("\n" + " " * 10 + "- " * 50_000 + "x", "nested deeper"),
        ("9" * 5000, "too large"),
    ],
    ids=["bomb", "ladder", "cycle", "deep", "unclosed", "deep block", "number"],
)
def test_input_past_a_limit_is_refused(load, value, cause):
    with pytest.raises(ConformError, match=cause):
        load(SUITE.replace("input: x", f"input: {value}"))


def test_an_oversized_file_is_refused_unparsed(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(read.MAX_BYTES + 1)
    with pytest.raises(ConformError, match="larger than the limit of 64 MiB"):
        load_suite(tmp_path / "big.yaml")


def test_the_cache_follows_edits_and_survives_damage(load, tmp_path):
    text = SUITE + "#" * 5000
    load(text)
    assert load(text.replace("id: a", "id: b")).claims[0].spec.id == "b"
    (entry,) = (tmp_path / "cache" / "conform-cache" / "claims").iterdir()
    entry.write_bytes(entry.read_bytes()[:-20])
    assert load(text.replace("id: a", "id: b")).claims[0].spec.id == "b"


def test_a_cached_file_loads_without_the_parser_or_the_validator(load):
    path = load(SUITE + "#" * 5000).path
    code = (
        "import sys, pathlib; from conform.claims.load import load_suite;"
        "load_suite(pathlib.Path(sys.argv[1])); print({'yaml', 'jsonschema'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("name: no input", 11),
        ("input: [x]\n        expect: {value: 1}\nsearch:\n  inputs: [[x], y]", 15),
        ("input: [x]\n        expect: {value: 1}\nsearch:\n  probes: {'a:default': {inputs: [y]}}", 15),
        ("input: [x]\n        control: {input: y}", 13),
        ("input: [x]\n        workarounds: [{name: w, options: {}, input: {y: 1}}]", 13),
    ],
)
def test_every_input_that_is_spread_must_be_a_list(load, typed, line):
    spreading = SUITE.replace("{module: a}", "{module: a, args: [$inputs]}")
    assert load(spreading.replace("input: x", "input: [x]")).claims[0].arms
    if "expect" in typed:
        spreading = spreading.partition("        expect:")[0]
    with pytest.raises(ConformError, match="list of arguments") as refusal:
        load(spreading.replace("input: x", typed))
    assert refusal.value.line == line


def test_a_folder_that_cannot_be_listed_is_not_passed_over(tmp_path, monkeypatch):
    (tmp_path / "a.yaml").touch()
    (tmp_path / "closed").mkdir()
    scandir = os.scandir

    def refusing(path):  # permissions do not stop root
        if str(path).endswith("closed"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    with pytest.raises(ConformError, match="closed: cannot be read"):
        claim_files([tmp_path])
