import base64
import shutil
import subprocess
import sys

import pytest

from conform.targets import InstallError, explain_missing, parse_target, published_versions


def loaded(installed, module="a"):
    command = [installed.executable, "-I", "-c", f"import {module}; print({module}.VERSION)"]
    return subprocess.run(command, env={}, capture_output=True, text=True).stdout.strip()


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_installs_from_the_real_index_with_bytecode(get):
    installed = get("pypi:Six==1.16")
    assert (installed.label, installed.install_line) == ("pypi:six==1.16.0", "pip install six==1.16.0")
    assert installed.code == (installed.home / "six.py",)
    assert installed.repository == "https://github.com/benjaminp/six"
    assert installed.runtime == f"python {sys.version.split()[0]}"
    assert list(installed.home.glob("__pycache__/six.*.pyc"))


def test_latest_and_ranges_are_resolved_each_time_and_share_the_exact_entry(registry, get):
    registry.wheel("a", "1.0")
    assert get("pypi:a") == get("pypi:a==1.0")
    for version in ("1.1", "2.0", "3.0rc1"):
        registry.wheel("a", version)
    assert [loaded(get(text)) for text in ("pypi:a@latest", "pypi:a>=1,<2")] == ["2.0", "1.1"]


def test_lists_releases_in_version_order(registry, project):
    for version in ("1.10", "1.9", "2.0rc1"):
        registry.wheel("a", version)
    registry.wheel("a", "1.11", yanked=True)
    registry.sdist("a", "0.1")
    assert published_versions(parse_target("pypi:a", project)) == ["0.1", "1.9", "1.10"]


def test_extras_and_with_entries_are_installed(registry, get):
    registry.wheel("a", "1.0", None, "Provides-Extra: x", "Requires-Dist: b; extra == 'x'")
    registry.wheel("b", "2.0")
    registry.wheel("c", "3.0")
    installed = get("pypi:a[x]==1.0", "c>=1", "npm:d")
    assert [loaded(installed, name) for name in "bc"] == ["2.0", "3.0"]
    assert installed.install_line == "pip install 'a[x]==1.0' c==3.0"
    with pytest.raises(InstallError, match="has no extra `y`"):
        get("pypi:a[y]==1.0")


def test_source_is_built_only_when_asked_and_passing_it_over_is_noted(registry, get):
    registry.wheel("a", "1.0")
    registry.sdist("a", "2.0")
    assert "a 2.0 is newer than 1.0" in get("pypi:a").notes[0]
    with pytest.raises(InstallError, match="build: true"):
        get("pypi:a==2.0")
    assert loaded(get("pypi:a", build=True)) == "2.0"


def test_local_archives_are_targets_and_their_dependencies_still_need_wheels(registry, get, project):
    (project / "a-1.0.tar.gz").write_bytes(registry.sdist("a", "1.0"))
    assert loaded(get("pypi:./a-1.0.tar.gz")) == "1.0"
    (project / "b-1-py3-none-any.whl").write_bytes(registry.wheel("b", "1", None, "Requires-Dist: a"))
    with pytest.raises(InstallError, match="build: true"):
        get("pypi:./b-1-py3-none-any.whl")


def test_a_checkout_is_built_elsewhere_and_again_when_it_changes(get, write, project, monkeypatch):
    monkeypatch.setenv("UV_BUILD_CONSTRAINT", str(write("..", {"pin.txt": "setuptools==80.9.0"}) / "pin.txt"))
    setup = (
        "import setuptools, subprocess\n"
        "tag = subprocess.getoutput('git describe --tags --dirty').partition('-')[0]\n"
        "setuptools.setup(name='a', version=tag, packages=['a'], description=open('../README').read())"
    )
    write(".", {"README": "above", "py/setup.py": setup, "py/a/__init__.py": "VERSION = 1"})
    git = "git -c user.name=a -c user.email=a@example.invalid -c commit.gpgsign=false"
    subprocess.run(
        f"{git} init -q && {git} add . && {git} commit -qm a && git tag 1.2", shell=True, check=True
    )
    write(".", {"py/build/lib/a/deleted.py": ""})
    before = snapshot(project)
    installed = get("pypi:./py")
    assert snapshot(project) == before
    assert (installed.version, loaded(installed), installed.install_line) == ("1.2", "1", "pip install ./py")
    assert not (installed.home / "a" / "deleted.py").exists()
    write(".", {"py/a/__init__.py": "VERSION = 2"})
    assert loaded(get("pypi:./py")) == "2"


def test_a_build_does_not_get_the_github_token(registry, get, write, monkeypatch):
    for name in ("GITHUB_TOKEN", "GH_TOKEN", "OTHER"):
        monkeypatch.setenv(name, "marked")
    system = "[build-system]\nrequires=[]\nbuild-backend='backend'\nbackend-path=['.']"
    backend = "import os\nraise SystemExit(f'saw {[k for k, v in os.environ.items() if v == \"marked\"]}')"
    write("a", {"pyproject.toml": system, "backend.py": backend})
    with pytest.raises(InstallError, match=r"saw \['OTHER'\]"):
        get("pypi:./a")


def test_an_edited_copy_of_an_install_is_a_target(registry, get, project):
    registry.wheel("b", "2.0")
    registry.wheel("a", "1.0", None, "Requires-Dist: b")
    home = get("pypi:a==1.0").home
    shutil.copytree(home / "a", project / "copy" / "a")
    (project / "copy" / "a" / "__init__.py").write_text("from b import VERSION")
    bare = get("pypi:./copy/a", "b")
    assert (bare.version, loaded(bare)) == ("0", "2.0")
    assert "no metadata" in bare.notes[0]
    shutil.copytree(home / "a-1.0.dist-info", project / "copy" / "a-1.0.dist-info")
    for text in ("pypi:./copy", "pypi:./copy/a"):
        assert (get(text).version, loaded(get(text)), get(text).notes) == ("1.0", "2.0", ())


def test_a_renamed_copy_is_refused_rather_than_installed_under_the_wrong_name(registry, get, write):
    write("a-copy", {"__init__.py": ""})
    with pytest.raises(InstallError, match="name by which it is imported"):
        get("pypi:./a-copy")


def test_a_shared_namespace_is_not_the_targets_code(registry, get):
    registry.wheel("b", "1.0", {"space/b/__init__.py": ""})
    registry.wheel("a", "1.0", {"space/a/__init__.py": "", "top.py": ""}, "Requires-Dist: b")
    installed = get("pypi:a==1.0")
    assert installed.code == (installed.home / "space" / "a", installed.home / "top.py")


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ("uv.toml", "[[index]]\nurl = '{}'\ndefault = true"),
        ("pyproject.toml", "[tool.uv]\nindex-url = '{}'\noverride-dependencies = ['a==0.1']"),
        ("../XDG_CONFIG_HOME/uv/uv.toml", "[pip]\nindex-url = '{}'"),
        ("pip.conf", "[global]\nindex_url = {}\nfind-links = /absent"),
        ("PIP_INDEX_URL", "{}"),
        ("UV_INDEX_URL", "{}"),
    ],
)
def test_index_settings_are_honoured(server, get, write, project, monkeypatch, place, text):
    server.wheel("a", "0.1")
    server.wheel("a", "1.0")
    server.authorization = "Basic " + base64.b64encode(b"me:secret").decode()
    text = text.format(server.url.replace("//", "//me:secret@") + "/simple")
    if place.isupper():
        monkeypatch.setenv(place, text)
    else:
        write(".", {place: text})
    if place == "pip.conf":
        monkeypatch.setenv("PIP_CONFIG_FILE", place)
    assert loaded(get("pypi:a")) == "1.0"
    assert published_versions(parse_target("pypi:a", project)) == ["0.1", "1.0"]


def test_an_index_address_that_cannot_be_parsed_is_not_quoted(server, project, monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", server.url.replace("//", "//me:secret/x@"))
    with pytest.raises(InstallError, match="index cannot be read") as caught:
        published_versions(parse_target("pypi:a", project))
    assert "secret" not in str(caught.value)


def test_pips_folder_of_wheels_is_honoured(server, get, project, monkeypatch):
    (project / "a-1.0-py3-none-any.whl").write_bytes(server.wheel("a", "1.0"))
    for name, value in (("PIP_NO_INDEX", "1"), ("PIP_FIND_LINKS", "."), ("UV_NO_CONFIG", "1")):
        monkeypatch.setenv(name, value)
    assert loaded(get("pypi:a")) == "1.0"
    assert published_versions(parse_target("pypi:a", project)) == ["1.0"]


@pytest.mark.parametrize(("name", "value"), [("PIP_CERT", "ca.pem"), ("PIP_TRUSTED_HOST", "127.0.0.1")])
def test_a_certificate_is_checked_as_pip_would(server, get, project, monkeypatch, name, value):
    server.secure(project)
    server.wheel("a", "1.0")
    monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
    with pytest.raises(InstallError, match="certificate settings"):
        get("pypi:a")
    monkeypatch.setenv(name, value)
    assert loaded(get("pypi:a")) == "1.0"
    assert published_versions(parse_target("pypi:a", project)) == ["1.0"]


def test_pips_proxy_is_honoured(server, get, monkeypatch):
    server.wheel("a", "1.0")
    monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
    monkeypatch.setenv("PIP_PROXY", server.url)
    get("pypi:a")
    # Only a request to a proxy holds the whole address.
    assert {request.startswith("http://") for request in server.requests} == {True}


@pytest.mark.parametrize(
    ("text", "beside", "remedy"),
    [
        ("pypi:absent", [], "Check the name"),
        ("pypi:a==401", [], "Choose a published version"),
        ("pypi:a==2.0", [], "a Python that the package supports"),
        ("pypi:a==1.0", ["b==1.0"], "entries that conflict"),
        ("pypi:a==1.0", ["--pre"], "Write `pypi:name`"),
        ("pypi:./broken", [], "pip install"),
        ("pypi:./broken.whl", [], "download it again"),
    ],
)
def test_a_failure_has_a_remedy_and_nothing_of_this_machine(
    registry, get, write, tmp_path, text, beside, remedy
):
    registry.wheel("a", "1.0", None, "Requires-Dist: b>1")
    registry.wheel("a", "2.0", None, "Requires-Python: >=4")
    registry.wheel("b", "1.0")
    registry.wheel("b", "2.0")
    write(".", {"broken/pyproject.toml": "[", "broken.whl": "text"})
    with pytest.raises(InstallError) as caught:
        get(text, *beside)
    assert remedy in caught.value.remedy
    assert str(tmp_path) not in str(caught.value)
    assert "127.0.0.1" not in str(caught.value)


def test_a_missing_module_is_explained(registry, get):
    registry.wheel("b", "1.0")
    metadata = ("Provides-Extra: x", "Requires-Dist: b", "Requires-Dist: PyYAML>=6,<7; extra == 'x'")
    registry.wheel("a", "1.0", None, *metadata)
    installed = get("pypi:a==1.0")
    file = str(installed.home / "a" / "__init__.py")
    for module, importer, words in [
        ("a.agents", None, "a 1.0 has no `a.agents`: this version lacks that API"),
        ("a.gone", file, "`a/__init__.py` imports `a.gone`, which a 1.0 does not ship"),
        ("yaml", file, 'only in its extra `x`. Add it to the claim file: `with: ["PyYAML<7,>=6"]`'),
        ("c_d", file, "imports `c_d`, which a never declared. Add it to the claim file: `with: [c-d]`"),
        ("b.newer", file, "which b 1.0 does not have"),
        ("PIL", None, "a is imported as `a`. Add it to the claim file: `with: [pillow]`"),
        ("winreg", file, f"which {installed.runtime} does not have"),
    ]:
        assert words in explain_missing(installed, module, importer)
