import pytest

from conform.report.wording import repeat_command
from tests.report.documents import cell, column, document


def command(results):
    return repeat_command(results.results[0], results.suites[0])


@pytest.mark.parametrize(
    ("written", "given"), [("npm:../lib", "npm:./lib"), ("pypi:../lib[x]", "'pypi:./lib[x]'")]
)
def test_a_local_target_is_repeated_by_its_path_from_the_working_folder(written, given):
    results = document(cell(target=written), columns=[column(written, path="lib")], source="README.md")
    assert command(results) == f"conform run claims/pad.yaml --claim width --target {given} -v"


@pytest.mark.parametrize("fetched", [True, False])
def test_docs_that_were_fetched_are_fetched_again(fetched):
    assert ("--fetch" in command(document(cell(), docs_checked=fetched))) == fetched
