import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conform.run.bisect import Trial, first_change
from tests.support import arm, claim, conform
from tests.targets.conftest import registry, server  # noqa: F401

WORKS = "exports.shout = (text, { loud }) => (loud ? text.toUpperCase() : text);"
MUMBLES = "exports.shout = (text, { loud }) => (loud ? text + '?' : text);"
LACKS_THE_API = "exports.whisper = () => '';"
LETTERS = {"p": "pass", "f": "fail", "s": "stale", "e": "error", "k": "skipped"}


def search(history):
    """One letter for each version. Returns the change, and the versions that were tried."""
    tried = []

    def attempt(version):
        tried.append(int(version))
        return Trial(version, LETTERS[history[int(version)]])

    change = first_change([str(number) for number in range(len(history))], attempt)
    return change and tuple(map(int, change)), tried


def test_finds_the_release_that_mended_a_real_fault():
    done = conform("bisect", "claims/js-yaml.yaml", "--claim", "noArrayIndent", "--to", "3.14.1", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["first"], found["stepped_over"]) == (0, "3.12.2", [])
    assert (found["before"]["version"], found["before"]["kind"]) == ("3.12.1", "scope")
    assert found["after"]["verdict"] == "pass"


def test_looks_back_for_a_regression_when_nothing_changes_after_the_suites_version():
    done = conform("bisect", "claims/tabulate.yaml", "--claim", "disable_numparse", "--to", "0.10.0")
    assert done.stdout.splitlines() == [
        "disable_numparse of pypi:tabulate changed at 0.10.0.",
        "  0.9.0: pass",
        "  0.10.0: fail (interaction)",
    ]


@pytest.mark.parametrize(
    ("history", "change"),
    [
        ("ffp", (1, 2)),
        ("ffffppppssss", (3, 4)),
        ("fpffffffffff", (0, 1)),
        ("ffeep", (1, 4)),
        ("ekfffp", (4, 5)),
        ("eeefpeeeeeeeeeeee", (3, 4)),
        ("fffffffffppeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee", (8, 9)),
        ("ffeff", None),
        ("eee", None),
    ],
)
def test_names_the_first_change_and_steps_over_unusable_versions(history, change):
    assert search(history)[0] == change


@given(st.integers(1, 300), st.integers(1, 300), st.sets(st.integers(0, 600), max_size=10))
def test_one_change_is_always_bracketed_by_its_nearest_usable_versions(old, new, broken):
    history = "".join("e" if at in broken else each for at, each in enumerate("f" * old + "p" * new))
    change, tried = search(history)
    assert change == ((history.rindex("f"), history.index("p")) if {"f", "p"} <= set(history) else None)
    assert len(set(tried)) == len(tried) <= 22 + 10 * len(broken)


def test_gives_up_on_a_long_history_without_one_verdict():
    change, tried = search("e" * 1000)
    assert change is None
    assert len(tried) <= 12


@pytest.fixture
def publish(project, registry, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("CONFORM_CACHE", str(tmp_path / "cache"))

    def publish(own, *sources):
        for number, source in enumerate(sources, 1):
            registry.npm("mini", f"{number}.0.0", {"index.js": source or ""})
            if source is None:
                del registry.pages[f"/mini/-/{number}.0.0.tgz"]
        loud = claim("loud", arm({"loud": True}, "a", "A"))
        project.suite(own, {"module": "mini", "export": "shout"}, [loud, claim("later")])
        return lambda *args: project.conform("bisect", "suite.yaml", "--claim", *args)

    return publish


def test_says_which_versions_it_stepped_over_and_why(publish):
    done = publish("npm:mini@1.0.0", MUMBLES, None, LACKS_THE_API, WORKS)("loud")
    lines = done.stdout.splitlines()
    assert lines[0] == "loud of npm:mini changed in one of 2.0.0 to 4.0.0."
    assert lines[3] == "Stepped over:"
    assert lines[4].startswith("  2.0.0: ")
    assert "has no function `shout`" in lines[5]


def test_without_bounds_it_looks_both_ways_from_the_suites_version(publish):
    bisect = publish("npm:mini@2.0.0", WORKS, MUMBLES, MUMBLES)
    assert json.loads(bisect("loud", "--json").stdout)["first"] == "2.0.0"
    unchanged = bisect("loud", "--from", "2")
    assert (unchanged.returncode, unchanged.stdout[:15]) == (1, "No change found")


def test_finds_a_change_across_the_suites_own_unusable_version(publish):
    found = json.loads(publish("npm:mini@2.0.0", WORKS, LACKS_THE_API, MUMBLES)("loud", "--json").stdout)
    assert (found["first"], found["stepped_over"]) == ("3.0.0", ["2.0.0"])


@pytest.mark.parametrize(
    ("own", "args", "message"),
    [
        ("npm:mini", ["loud", "--from", "2", "--to", "1"], "Its releases run from 1.0.0 to 2.0.0"),
        ("npm:mini", ["loud", "--from", "one"], "`one` is not a version"),
        ("npm:mini", ["l*"], "several claims match"),
        ("npm:mini", ["later"], "has no arms"),
        ("npm:./", ["loud"], "no published package"),
    ],
)
def test_a_search_that_cannot_start_says_why(publish, own, args, message):
    done = publish(own, WORKS, WORKS)(*args)
    assert done.returncode == 2
    assert message in done.stderr
