import pytest
from msgspec import UNSET

from conform.drift.defaults import default_in, default_to_write
from conform.values import same


@pytest.mark.parametrize(
    ("sentence", "default"),
    [
        ("Defaults to 5.", 5),
        ("If it is not set, it defaults to -1.5.", -1.5),
        ("The fill (default: ' ').", " "),
        ("Default: True", True),
        ("Defaults to None.", None),
        ("It is false by default.", False),
        ("Defaults to [].", []),
        ("Defaults to 5 seconds.", UNSET),
        ("Defaults to true, unless the output is a pipe.", UNSET),
        ("Defaults to true in production.", UNSET),
        ("Defaults to 60 * 1000.", UNSET),
        ("Defaults to 1,000.", UNSET),
        ("Defaults to 0644.", UNSET),
        ("Defaults to utf8.", UNSET),
        ("Defaults to undefined.", UNSET),
        ("Defaults to process.cwd().", UNSET),
        ("Defaults to '\\n'.", UNSET),
        ("Pass 5 for five.", UNSET),
    ],
)
def test_only_a_plain_literal_is_a_default(sentence, default):
    assert same(default_in(sentence), default)


def test_a_default_whose_spaces_may_have_been_collapsed_is_not_written():
    assert default_to_write("The fill (default: ' ').") is UNSET
    assert default_to_write("The fill (default: '-').") == "-"
