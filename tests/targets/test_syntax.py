from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conform.errors import ConformError
from conform.targets import Installed, covers, is_older, parse_target
from conform.targets.syntax import parse_beside, requirement
from conform.targets.tools import failure, repository_url

BASE = Path("/base/claims")


@pytest.mark.parametrize(
    ("text", "name", "version"),
    [
        ("npm:a", "a", ""),
        (" NPM: a@latest ", "a", ""),
        ("npm:@scope/a@1.2.3", "@scope/a", "1.2.3"),
        ("npm:a@v1.2.3-rc.1", "a", "1.2.3-rc.1"),
        ("npm:a@>=1 <2 || ^3", "a", ">=1 <2 || ^3"),
        ("npm:chart.js@next", "chart.js", "next"),
        ("pypi:A_b.c", "a-b-c", ""),
        ("pypi:a@latest", "a", ""),
        ("pypi:a@1.2.3", "a", "==1.2.3"),
        ("pypi:a@<2", "a", "<2"),
        ("pypi:a[x] >= 1, <2", "a", ">=1,<2"),
    ],
)
def test_reads_registry_targets(text, name, version):
    target = parse_target(text, BASE)
    assert (target.name, target.version, target.path) == (name, version, None)


@pytest.mark.parametrize(
    ("text", "path", "extras"),
    [
        ("npm:.", "/base/claims", ()),
        ("npm:../my lib", "/base/my lib", ()),
        ("npm:/else/a", "/else/a", ()),
        ("npm:a-1.0.0.tgz", "/base/claims/a-1.0.0.tgz", ()),
        ("pypi:dist/a-1-py3-none-any.whl", "/base/claims/dist/a-1-py3-none-any.whl", ()),
        ("pypi:..[b, A]", "/base", ("a", "b")),
    ],
)
def test_reads_local_targets(text, path, extras):
    target = parse_target(text, BASE)
    assert (target.path, target.extras) == (Path(path), extras)


@pytest.mark.parametrize(
    "text",
    [
        *("a", "", "npm:", "pip:a", "npm:--global", "npm:a@", "npm:a==1", "npm:user/repo", "npm:a@npm:b"),
        *("npm:a@.", "npm:a@b.tgz", "pypi:-e", "pypi:a=1", "pypi:a@", "pypi:a@^1", "pypi:a\n--pre"),
        *("pypi:a==1; os_name=='nt'", "pypi:a===1", "pypi:a @ https://user:secret@example.invalid/a.whl"),
    ],
)
def test_a_mistake_has_a_remedy(text):
    with pytest.raises(ConformError) as caught:
        parse_target(text, BASE)
    assert caught.value.remedy
    assert "secret" not in str(caught.value)


@settings(derandomize=True, max_examples=500, database=None)
@given(st.sampled_from(["npm", "pypi"]), st.text("a1-@/.=<[], \n:~é", max_size=9))
def test_what_is_accepted_is_no_option_and_reads_back(registry, spec):
    try:
        target = parse_target(f"{registry}:{spec}", BASE)
    except ConformError:
        return
    if target.path:
        assert target.path.is_absolute()
    else:
        assert not requirement(target).startswith("-")
        again = parse_target(f"{registry}:{requirement(target)}", BASE)
        assert requirement(again) == requirement(target)


def test_with_entries_of_the_other_registry_are_dropped():
    kept = parse_beside(["a@1", "pypi:b==1", "npm:c"], "npm", BASE)
    assert [target.name for target in kept] == ["a", "c"]


@pytest.mark.parametrize(
    ("registry", "older", "newer"),
    [
        ("npm", "2.0.9", "2.1"),
        ("npm", "2.9.0", "v2.10.0"),
        ("npm", "2.0.0-rc.9", "2.0.0-rc.10"),
        ("npm", "2.0.0-rc.1", "2"),
        ("pypi", "2.1rc1", "2.1"),
        ("pypi", "2.1", "2.1.post1"),
    ],
)
def test_orders_versions(registry, older, newer):
    assert is_older(registry, older, newer)
    assert not is_older(registry, newer, older)


@pytest.mark.parametrize("registry", ["npm", "pypi"])
def test_a_partial_version_is_its_first_release_and_a_range_is_no_version(registry):
    assert not is_older(registry, "2.1.0", "2.1")
    for odd in (">=2", "1" * 5000):
        with pytest.raises(ConformError, match="not a version"):
            is_older(registry, "2.1.0", odd)


@pytest.mark.parametrize(
    ("pattern", "installed", "expected"),
    [
        ("npm:a", "npm a 1.2.3", True),
        ("npm:a@1.2.3", "npm a 1.2.3", True),
        ("npm:a@1.2", "npm a 1.2.3", True),
        ("npm:a@<2", "npm a 1.3.0-rc.1", True),
        ("npm:a@<2", "npm a 2.0.0", False),
        ("npm:a@^0.1.2 || >=3", "npm a 0.2.0", False),
        ("npm:a@1.0.0 - 1.2.3", "npm a 1.2.3", True),
        ("npm:b", "npm a 1.2.3", False),
        ("npm:a", "pypi a 1.2.3", False),
        ("pypi:A_b>=1,<2", "pypi a-b 1.5", True),
        ("pypi:a>=1,<2", "pypi a 2.0", False),
    ],
)
def test_a_pattern_covers_by_name_and_version(pattern, installed, expected):
    assert covers(pattern, Installed("label", *installed.split(), BASE, BASE, (), "", "", "")) is expected


@pytest.mark.parametrize("pattern", ["npm:a@next", "npm:a@latest", "pypi:a@latest"])
def test_a_tag_is_no_pattern(pattern):
    installed = Installed("label", pattern.partition(":")[0], "a", "1.0.0", BASE, BASE, (), "", "", "")
    with pytest.raises(ConformError, match="not a range"):
        covers(pattern, installed)


@pytest.mark.parametrize(
    "written",
    [
        *("o/r", "github:o/r", "git+https://token@github.com/o/r.git#main", "git@github.com:o/r.git"),
        *("git+ssh://git@github.com/o/r.git", "https://www.github.com/o/r/tree/main/python"),
    ],
)
def test_a_repository_is_its_web_address(written):
    assert repository_url(written) == "https://github.com/o/r"


def test_a_tools_words_lose_addresses_credentials_and_folders():
    said = (
        "npm error GET https://me:secret@example.invalid/a failed\nnpm error open '/srv/me/@s/a.json' of @s/a"
    )
    assert failure("no", said, "").cause == "no\n    GET <address> failed\n    open '…/a.json' of @s/a"
