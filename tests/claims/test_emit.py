import pytest
import yaml
from hypothesis import given, settings

from conform.claims.document import parse
from conform.claims.emit import comment, fragment, inline, suite_text
from conform.claims.format import ArmSpec, ClaimSpec, DocsSpec, SuiteSpec
from conform.claims.read import parse_content
from conform.errors import ConformError
from conform.values import same
from tests.claims.samples import TRICKY, json_values


@settings(max_examples=300)
@given(json_values)
def test_both_yaml_versions_read_back_what_was_written(value):
    for text in (fragment({"claims": [{"input": value, "expect": value}]}), inline([value])):
        expected = [value] if text[0] == "[" else {"claims": [{"input": value, "expect": value}]}
        assert same(parse(text, "f")[0], expected)
        assert same(yaml.safe_load(text), expected)


@pytest.mark.parametrize("text", [*TRICKY, "k" * 2000])
def test_text_stays_text_as_a_key_a_value_and_an_item(text):
    data = {text: text, "list": [text], "expect": {text: {text: text}}}
    assert parse(fragment(data), "f")[0] == yaml.safe_load(fragment(data)) == data


def test_a_suite_is_written_in_the_readable_style_without_its_defaults():
    arm = ArmSpec(options={"dot": True}, input=["no", 1e3], expect={"value[0]": False})
    claim = ClaimSpec("dot", "dot", "Match dotfiles, too.", default=None, arms=(arm,))
    spec = SuiteSpec(1, DocsSpec("README.md"), ("npm:a@1",), (claim,), beside=("b",))
    text = suite_text(spec, header="Mine")
    assert text == (
        "# Mine\nformat: 1\ndocs:\n  source: README.md\ntargets: [npm:a@1]\nwith: [b]\nclaims:\n"
        "  - id: dot\n    option: dot\n    says: Match dotfiles, too.\n    default: null\n    arms:\n"
        '      - options: {dot: true}\n        input: ["no", 1000.0]\n'
        "        expect:\n          value[0]: false\n"
    )
    assert parse_content(text, "f").spec == spec


def test_no_character_breaks_out_of_a_comment():
    assert parse(comment("a\rb: 1\u2028c: 2\x85d: 3\x00") + "e: 4", "f")[0] == {"e": 4}


def test_half_a_character_is_refused():
    with pytest.raises(ConformError, match="D800"):
        inline("\ud800")
