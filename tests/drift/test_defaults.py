import pytest
from msgspec import UNSET

from conform.claims.load import load_suite
from conform.drift.defaults import default_in, default_to_write
from conform.values import same
from tests.support import Project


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


def test_accepting_drops_a_spaced_default_that_the_sentence_no_longer_states(tmp_path):
    project = Project(tmp_path)
    claim = {"id": "gap", "option": "gap", "says": "Defaults to ' '.", "reworded": "Defaults to ', '."}
    path = project.suite("npm:mini@1.0.0", {"module": "mini"}, [claim | {"default": " "}])
    assert project.conform("accept", path).returncode == 0
    assert load_suite(path).spec.claims[0].default is UNSET
