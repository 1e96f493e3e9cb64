from tests.support import conform


def test_a_mistyped_command_gets_a_suggestion():
    done = conform("snyc")
    assert done.returncode == 2
    assert "Did you mean `sync`?" in done.stderr
