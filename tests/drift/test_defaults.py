import pytest
from msgspec import UNSET

from conform.drift.defaults import default_in
from conform.values import same


@pytest.mark.parametrize(
    ("sentence", "default"),
    [
        ("Defaults to 5.", 5),
        ("If it is not set, it defaults to -1.5.", -1.5),
        ("The fill (default: '-').", "-"),
        ("The fill (default: ' ').", UNSET),  # the docs may have had two spaces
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
