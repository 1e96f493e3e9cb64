"""Whole runs: targets, shards, output and what they survive."""

import json
import random
import shutil
import subprocess
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from conform.results.store import read_results
from tests.support import CONFORM, arm, claim

WORKS = "module.exports = (text, o) => (o.upper ? text.toUpperCase() : o.twice ? text + text : text);"
BROKEN = WORKS.replace("o.upper", "false")
CLAIMS = [claim("upper", arm({"upper": True}, "a", "A")), claim("twice", arm({"twice": True}, "a", "aa"))]
PROBE = {"module": "mini"}


def cells(run):
    return {(each["target"], each["claim"]): each["verdict"] for each in run.document["results"]}


def test_each_version_is_judged_by_the_sentences_that_it_ships(project):
    readme = "# Options\n\n- `upper`: About upper.\n- `twice`: About twice{}.\n"
    old = project.npm_package(BROKEN, folder="old", files={"README.md": readme.format("")})
    new = project.npm_package(
        WORKS, folder="new", version="2.0.0", files={"README.md": readme.format(" too")}
    )
    project.suite([old, new, "npm:./absent"], PROBE, CLAIMS, docs={"source": "package:README.md"})
    assert cells(project.run()) == {
        (old, "upper"): "fail",
        (old, "twice"): "pass",
        (new, "upper"): "pass",
        (new, "twice"): "stale",
        ("npm:./absent", "upper"): "error",
        ("npm:./absent", "twice"): "error",
    }
    assert set(cells(project.run("--target", new))) == {(new, "upper"), (new, "twice")}


def test_docs_that_cannot_be_read_are_an_error_and_not_stale(project):
    project.suite(project.npm_package(WORKS), PROBE, CLAIMS, docs={"source": "absent.md"})
    assert set(project.run().verdicts.values()) == {"error"}


def test_a_page_with_nothing_left_is_stale_on_disk_and_an_error_at_a_url(project):
    target = project.npm_package(WORKS)
    project.suite(target, PROBE, CLAIMS)
    project.write("suite.md", "# Sign in\n")
    assert set(project.run().verdicts.values()) == {"stale"}
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=project.folder)) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            docs = {"source": f"http://127.0.0.1:{server.server_port}/suite.md"}
            project.suite(target, PROBE, CLAIMS, name="remote", docs=docs)
            run = project.run("--fetch", suite="remote.yaml")
        finally:
            server.shutdown()
    assert set(run.verdicts.values()) == {"error"}
    assert "yields nothing" in run.results["upper"]["reason"]


def test_a_stale_claim_asks_only_for_the_steps_that_are_left(project):
    project.suite(project.npm_package(WORKS), PROBE, CLAIMS)
    project.write("suite.md", "# Options\n\n- `upper`: About upper too.\n")
    assert all("conform sync" in each["reason"] for each in project.run().results.values())
    project.conform("sync", "suite.yaml")
    reasons = [each["reason"] for each in project.run().results.values()]
    assert len(reasons) == 2
    assert all("conform accept" in reason and "conform sync" not in reason for reason in reasons)


def test_a_target_that_does_not_install_is_told_before_any_claim_has_arms(project):
    project.suite("npm:./absent", PROBE, [claim("upper")])
    assert "Install notes" in project.conform("run", "suite.yaml").stdout


def test_an_option_given_as_a_claim_leads_to_its_id(project):
    project.suite("npm:./mini", PROBE, [claim("upper", id="package.module.function.upper")])
    done = project.conform("run", "suite.yaml", "--claim", "upper")
    assert "Did you mean `package.module.function.upper`?" in done.stderr


def test_merged_shards_equal_one_run_whatever_the_worker_count(project):
    targets = [project.npm_package(BROKEN, folder="old"), project.npm_package(WORKS, folder="new")]
    files = [project.suite(targets, PROBE, CLAIMS, name=name) for name in ("one", "two")]
    assert project.conform("run", *files, "--out", "whole", "--jobs", "1").returncode == 1
    for number in (1, 2, 3):
        project.conform("run", *files, "--shard", f"{number}/3", "--out", f"part{number}", "--jobs", "3")
    assert project.conform("merge", "part3", "part1", "part2", "--out", "merged").returncode == 1
    assert read_results(project.folder / "merged") == read_results(project.folder / "whole")
    assert project.conform("merge", "part1", "part2").returncode == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--claim", "uper"], "Did you mean `upper`?"),
        (["--target", "mini"], "does not start with `npm:`"),
        (["--shard", "3/2"], "write i/n"),
        (["absent.yaml"], "no such file"),
    ],
)
def test_bad_arguments_are_explained(project, args, message):
    project.suite("npm:./mini", PROBE, CLAIMS)
    done = project.conform("run", "suite.yaml", *args)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_folder_that_cannot_be_written_loses_no_results(project):
    project.suite(project.npm_package(WORKS), PROBE, CLAIMS)
    project.write("taken", "a file")
    done = project.conform("run", "suite.yaml", "--json", "--out", "taken/out")
    assert done.returncode == 2
    assert "cannot be written" in done.stderr
    assert len(json.loads(done.stdout)["results"]) == 2


def test_kills_and_concurrent_runs_damage_no_cache_and_no_report(project):
    project.suite(project.npm_package(WORKS), PROBE, CLAIMS)
    command, out = [*CONFORM, "run", "suite.yaml", "--out", "out"], project.folder / "out"
    began = time.monotonic()
    subprocess.run(command, cwd=project.folder, check=True, capture_output=True)
    whole = time.monotonic() - began
    reports = {file.name: file.read_bytes() for file in out.iterdir()}
    dice = random.Random(0)
    for round in range(6):
        if round % 2:
            project.npm_package(f"{WORKS} // {round}")  # so that it is installed again
        both = [subprocess.Popen(command, cwd=project.folder, stdout=subprocess.DEVNULL) for _ in range(2)]
        time.sleep(dice.uniform(0, whole if round % 2 else whole / 4))
        both[0].kill()
        both[0].wait()
        assert both[1].wait() == 0
        assert {name: (out / name).read_bytes() for name in reports} == reports


def test_a_missing_node_is_explained(project, tmp_path_factory):
    project.suite(project.npm_package(WORKS), PROBE, CLAIMS)
    empty = tmp_path_factory.mktemp("path")
    (empty / "sh").symlink_to(shutil.which("sh"))
    run = project.run(env={"PATH": str(empty)})
    assert "Node" in run.results["upper"]["reason"]
    assert run.status == 2


def test_json_in_a_log_commands_nothing_and_reads_back_whole(project):
    hostile = "##[error]x\x9b31m\u2028é"
    project.suite(
        project.npm_package(WORKS), PROBE, [claim("twice", arm({"twice": True}, hostile, hostile * 2))]
    )
    printed = project.conform("run", "suite.yaml", "--json").stdout
    assert not any(part in printed for part in ("##[", "\x9b", "\u2028"))
    assert json.loads(printed)["results"][0]["arms"][0]["call"]["input"] == hostile
