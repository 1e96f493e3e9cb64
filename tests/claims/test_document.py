import json

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from conform.claims.document import line_of, parse
from conform.errors import ConformError
from conform.values import same
from tests.claims.samples import json_values

PIECES = [
    *"-?:,[]{}#&*!|>'\"%\t\n ",
    "\n  ",
    "- ",
    ": ",
    "a",
    "1",
    "<<: ",
    "&a ",
    "*a ",
    "---",
    "\r\n",
    "é",
    "claims: ",
]


@settings(max_examples=300)
@given(json_values)
def test_json_is_read_as_json(value):
    # JSON may hold these unescaped, and YAML may not.
    text = "".join(
        c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(value, ensure_ascii=False)
    )
    assert same(parse(text, "f")[0], value)


@settings(max_examples=300)
@given(json_values, st.booleans())
def test_shared_values_come_back_through_their_aliases(value, flow):
    data = {"a": [value], "b": value, "c": {"d": value}}
    text = yaml.safe_dump(data, default_flow_style=flow, default_style='"')
    untagged = text
    for kind in ("int", "float", "bool", "null"):
        for part in text.split(f'!!{kind} "')[1:]:
            written = part.partition('"')[0]
            untagged = untagged.replace(f'!!{kind} "{written}"', written)
    assert same(parse(untagged, "f")[0], data)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_json_or_an_error_with_a_line(text):
    try:
        data, _ = parse(text, "f")
    except ConformError as error:
        assert error.remedy
        assert 1 <= error.line <= text.count("\n") + 2
    else:
        assert same(json.loads(json.dumps(data)), data)
        if data is not None:
            assert 1 <= line_of(text, ("a", 0)) <= text.count("\n") + 1


def test_own_keys_and_earlier_merges_win():
    text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}"
    assert parse(text, "f")[0]["c"] == {"x": 3, "y": 1, "z": 2}
