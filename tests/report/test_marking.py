import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conform.report.marking import marked
from conform.values import same

values = st.recursive(
    st.sampled_from([None, True, 1, 0, "a", "b" * 40]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=8,
)


def marks(value, other):
    return [text for line in marked(value, other) for text, differs in line if differs]


@pytest.mark.parametrize(
    ("value", "other", "expected"),
    [
        ({"a": 1, "b": 2}, {"b": 3, "a": 1}, ["2"]),
        ({"a": 1, "b": 2}, {"a": 1}, ['"b": 2']),
        (["x", "y", "z"], ["x", "z"], ['"y"']),
        ([True], [1], ["true"]),
    ],
)
def test_only_the_difference_is_marked(value, other, expected):
    assert marks(value, other) == expected


@settings(derandomize=True, max_examples=300, deadline=None)
@given(values, values)
def test_the_text_is_the_value_and_marks_mean_a_difference(value, other):
    assert same(json.loads("".join(text for line in marked(value, other) for text, _ in line)), value)
    assert bool(marks(value, other) or marks(other, value)) != same(value, other)
