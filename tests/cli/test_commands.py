import pytest

from tests.support import conform


def test_a_mistyped_command_gets_a_suggestion():
    done = conform("snyc")
    assert done.returncode == 2
    assert "Did you mean `sync`?" in done.stderr


@pytest.mark.parametrize("args", [["run", "x" * 300], ["report", "x" * 300], ["run", "."]])
def test_a_path_that_cannot_be_looked_at_is_an_error_that_names_it(project, args):
    (project.folder / "xxx.yaml").symlink_to("xxx.yaml")
    done = project.conform(*args)
    assert done.returncode == 2
    assert "xxx" in done.stderr and "conform itself" not in done.stderr


@pytest.mark.parametrize("value", ["NaN", "1e999", "[" * 50_000], ids=["NaN", "huge", "deep"])
def test_an_expected_value_that_is_not_json_is_refused(project, value):
    done = project.conform("adopt", project.write("suite.yaml", ""), "inert:a", "--expect", value)
    assert done.returncode == 2
    assert "--expect is not JSON" in done.stderr
