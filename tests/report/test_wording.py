from conform.report.wording import repeat_command
from tests.report.documents import cell, column, document


def test_a_local_target_is_repeated_by_its_path_from_the_working_folder():
    results = document(cell(target="npm:../lib"), columns=[column("npm:../lib", path="lib")])
    command = repeat_command(results.results[0], results.suites[0])
    assert command == "conform run claims/pad.yaml --claim width --target npm:./lib -v"
