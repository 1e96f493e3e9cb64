"""The real shell steps of action.yml, in a sample repository."""

import base64
import json
import subprocess
import sys

import pytest

from tests.github.runner import SERVER
from tests.github.standin import JOB_TOKEN

REPORT = {"results.json", "index.html", "matrix.md", "junit.xml", "badge.svg"}


def marks(job):
    return [(level, each.get("file"), each.get("line"), each["title"]) for level, each, _ in job.commands]


def test_a_clean_run_installs_conform_passes_and_asks_the_api_nothing(job, api, sample):
    sample.write("venv.py", "raise SystemExit('the checkout was imported')")
    sample.write("conform/__init__.py", "raise SystemExit('the checkout was imported')")
    before = sorted(sample.folder.rglob("*"))
    done = job(installed=False).uses()
    assert not done.failed, done.log
    assert (done.outputs["status"], done.outputs["failures"], done.commands) == ("0", "0", [])
    assert done.outputs["summary"].startswith("2 pass")
    assert "Pads with this character." in done.summary
    assert api.files_of(1)["conform"].keys() == REPORT
    assert api.requests == []
    assert sorted(sample.folder.rglob("*")) == before


def test_a_reworded_sentence_is_marked_in_the_docs_and_a_new_one_is_a_warning(job, sample):
    sample.edit("docs/options.md", "with this character.", "with this string.\n- `side`: Where to pad.")
    done = job().uses()
    assert done.failed and done.outputs["status"] == "1"
    assert (done.outputs["stale"], done.outputs["unclaimed"]) == ("1", "1")
    assert marks(done) == [
        ("error", "docs/options.md", "4", "stale: fill"),
        ("warning", "docs/options.md", "5", "no claim: side"),
    ]
    assert "Pads with this string." in done.commands[0][2]


def test_a_new_failure_is_marked_in_the_docs_and_still_uploaded(job, api, sample):
    sample.library(ignores_fill=True)
    done = job().uses(paths="pad.yaml", working_directory="claims")
    assert done.failed and (done.outputs["status"], done.outputs["failures"]) == ("1", "1")
    assert marks(done) == [("error", "docs/options.md", "4", "fail (inert): fill")]
    assert '"..ab"' in done.commands[0][2] and "fail (inert)" in done.summary
    assert api.files_of(1)["conform"].keys() == REPORT


def test_remote_docs_are_fetched_and_their_drift_is_marked_in_the_claim_file(job, sample, elsewhere):
    page = (sample.folder / "docs/options.md").read_bytes().replace(b"character", b"string")
    elsewhere.scripted.append((200, page))
    sample.edit("claims/pad.yaml", "../docs/options.md", f'"{elsewhere.url}/options.md"')
    assert marks(job().uses()) == [("error", "claims/pad.yaml", "12", "stale: fill")]


def test_a_sentence_with_no_claim_can_be_made_to_fail(job, sample):
    sample.edit("docs/options.md", "character.", "character.\n- `side`: Where to pad.")
    done = job().uses(require_claims="true")
    assert done.failed and marks(done) == [("error", "docs/options.md", "5", "no claim: side")]


def test_a_mistake_in_a_claim_file_is_marked_and_never_borrows_earlier_results(job, api, sample):
    one = job().uses()
    sample.edit("claims/pad.yaml", "option: fill", "opton: fill")
    one.uses()
    assert one.failed and one.outputs["status"] == "2"
    assert marks(one) == [("error", "claims/pad.yaml", "13", "The check itself broke")]
    assert "The check itself broke" in one.summary
    assert api.files_of(1)["conform"].keys() == {"error.txt"}


def test_a_check_that_is_killed_is_reported_and_its_installs_are_not_cached(job, sample):
    sample.write("claims/fatal.py", "import os\ndef observe(*_): os.kill(os.getppid(), 9)")
    sample.claims(probe="fatal.py")
    done = job().uses()
    assert done.failed and done.outputs["status"] == "2" and done.caches == {}
    assert "killed by signal 9" in done.summary


def test_an_npm_target_is_checked_and_cached(job, sample):
    target = sample.npm_package("exports.pad = (text, o) => text.padStart(o.width ?? 0, o.fill)")
    done = job().uses(targets=target)
    assert not done.failed and target in done.summary and len(done.caches) == 1


def test_the_cache_goes_by_what_is_installed(job, sample):
    first = job().uses()
    (key,) = first.caches
    sample.edit("claims/pad.yaml", "id: fill", "id: filler")
    assert job().uses().caches == {key: first.temp / "conform-cache"}
    sample.python_package("def pad(text, **options): return text", version="2.0.0")
    assert len(job().uses(targets="pypi:./mini-2.0.0-py3-none-any.whl").caches) == 2


def test_inputs_and_what_the_check_prints_stay_text(job, sample):
    name = "$(touch made) `touch made` ##[warning]x.yaml"
    (sample.folder / "claims/pad.yaml").rename(sample.folder / "claims" / name)
    sample.write(
        "claims/loud.py", r"def observe(*_): raise SystemExit('\n::warning::x\r##[warning]x\x1b[2J')"
    )
    sample.edit(f"claims/{name}", "{module: mini, export: pad}", "loud.py")
    done = job().uses(paths=f"claims/{name}")
    assert done.outputs["errors"] == "2" and not (sample.folder / "made").exists()
    assert {(level, each["title"][:6]) for level, each, _ in done.commands} == {("error", "error:")}
    assert "\x1b" not in done.log


@pytest.mark.parametrize("given", [{"name": "../up"}, {"shard": "half"}, {"latest": "yes"}])
def test_a_bad_input_is_named(job, given):
    done = job().uses(**given)
    assert done.failed and done.outputs["status"] == "2"
    assert f"the input `{next(iter(given))}`" in done.log


def test_shards_merge_to_the_whole_run_and_a_missing_one_breaks_it(job, api, sample):
    sample.claims("second")
    sample.library(ignores_fill=True)
    whole = job(run=1).uses()
    first = job(run=2).uses(shard="1/2")
    assert not first.failed and first.commands == []

    early = job(run=2, checkout=False).uses(merge="true")
    assert early.failed and "shard 2/2 is missing" in early.summary

    job(run=2).uses(shard="2/2")
    merged = job(run=2, checkout=False).uses(merge="true")
    assert merged.failed and merged.outputs["status"] == "1"
    assert merged.commands == whole.commands != []
    assert api.files_of(2)["conform"] == api.files_of(1)["conform"]


def test_a_merge_with_no_shard_breaks(job):
    done = job(checkout=False).uses(merge="true")
    assert done.failed and "No shard" in done.summary


_WATCHER = """
import json, os, pathlib, mini

def observe(options, input):
    seen = [file.read_text() for pattern in {files!r} for file in pathlib.Path({root!r}).glob(pattern)]
    # The probe's own process and the two of conform above it, all started by this test.
    pid = os.getpid()
    for _ in range(3):
        seen.append(pathlib.Path(f"/proc/{{pid}}/environ").read_text(errors="replace"))
        pid = int(pathlib.Path(f"/proc/{{pid}}/stat").read_text().rpartition(")")[2].split()[1])
    pathlib.Path({root!r}, f"seen-{{os.getpid()}}.json").write_text(json.dumps(seen))
    return mini.pad(input, **options)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_probes_find_no_credentials_and_later_steps_get_the_jobs_token_back(job, sample, tmp_path):
    def git(*arguments):
        return subprocess.run(["git", *arguments], cwd=sample.folder, capture_output=True, text=True).stdout

    own, other = (base64.b64encode(f"x-access-token:{each}".encode()).decode() for each in (JOB_TOKEN, "pat"))
    key = f"http.{SERVER}/.extraheader"
    one = job(env={"GITHUB_TOKEN": JOB_TOKEN, "ACTIONS_ID_TOKEN_REQUEST_TOKEN": JOB_TOKEN})
    # As actions/checkout leaves things since v6; up to v5, with a submodule; and with a key.
    kept = one.temp / "git-credentials-0a1b.config"
    git("init")
    git("config", "--file", kept, key, f"AUTHORIZATION: basic {own}")
    git("config", f"includeIf.gitdir:{sample.folder}/.git.path", kept)
    git("init", "old")
    git("-C", "old", "config", key, f"AUTHORIZATION: basic {own}")
    git(
        "config",
        "--file",
        sample.write("old/.git/modules/a/config", ""),
        key,
        f"AUTHORIZATION: basic {other}",
    )
    git("-C", "old", "config", "core.sshCommand", '"/usr/bin/ssh" -i "$RUNNER_TEMP/0c2d"')
    (one.temp / "0c2d").write_text("a private key")
    files = ["work/**/config", "temp-0/git-credentials-*", "temp-0/0c2d"]
    sample.write("claims/watcher.py", _WATCHER.format(files=files, root=str(tmp_path)))
    sample.claims(probe="watcher.py")

    one.uses()
    assert not one.failed, one.log
    seen = "".join(text for file in tmp_path.glob("seen-*") for text in json.loads(file.read_text()))
    assert "includeIf" in seen and "CONFORM_INPUTS" in seen
    assert [each for each in (own, other, JOB_TOKEN, "a private key", "GITHUB_ENV=") if each in seen] == []
    assert git("config", key) == git("-C", "old", "config", key) == f"AUTHORIZATION: basic {own}\n"
    assert marks(one) == [("warning", None, None, "Checkout credentials removed")]
