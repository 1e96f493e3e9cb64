import json
import os
import shutil
import subprocess

import pytest

from conform.targets import InstallError, explain_missing, parse_target, published_versions


def loaded(installed, name=None):
    command = [installed.executable, "-p", f"require('{name or installed.name}')"]
    return subprocess.run(command, cwd=installed.root, env={}, capture_output=True, text=True).stdout.strip()


def test_installs_from_the_real_registry(get):
    installed = get("npm:ms@2.1.3")
    assert (installed.label, installed.repository) == ("npm:ms@2.1.3", "https://github.com/vercel/ms")
    assert installed.install_line == "npm install --ignore-scripts ms@2.1.3"
    assert (installed.home / "readme.md").is_file()


def test_latest_and_ranges_are_resolved_each_time_and_share_the_exact_entry(registry, get):
    registry.npm("@s/a", "1.0.0")
    assert get("npm:@s/a") == get("npm:@s/a@1.0.0")
    registry.npm("@s/a", "1.1.0")
    registry.npm("@s/a", "2.0.0", tag="next")
    assert [loaded(get(f"npm:@s/a@{spec}")) for spec in ("latest", "next")] == ["1.1.0", "2.0.0"]
    assert get("npm:@s/a@^1").label == "npm:@s/a@1.1.0"


def test_lists_releases_in_version_order(registry, project):
    for version in ("1.10.0", "1.9.0", "2.0.0-rc.1"):
        registry.npm("a", version)
    registry.npm("b", "1.0.0")
    assert published_versions(parse_target("npm:a@1.9.0", project)) == ["1.9.0", "1.10.0"]
    assert published_versions(parse_target("npm:b", project)) == ["1.0.0"]


def test_with_entries_are_installed_beside_and_never_replace_the_target(registry, get, write):
    for name, version in (("a", "1.0.0"), ("a", "2.0.0"), ("b", "1.5.0")):
        registry.npm(name, version)
    write("c", {"package.json": {"name": "c", "version": "1.0.0"}, "index.js": "module.exports = 'c'"})
    installed = get("npm:a@1.0.0", "b@^1", "a@2.0.0", "./c", "pypi:d")
    assert [loaded(installed, name) for name in "abc"] == ["1.0.0", "1.5.0", "c"]
    assert installed.install_line == "npm install --ignore-scripts --install-links a@1.0.0 b@1.5.0 ./c"


@pytest.mark.parametrize(
    ("target", "beside", "line", "version"),
    [
        ("npm:./deep/a", "a@1.0.0", "--install-links ./a", "local"),
        ("npm:a@1.0.0", "./deep/a", "a@1.0.0", "1.0.0"),
    ],
)
def test_the_install_line_leaves_out_an_entry_that_would_replace_the_target(
    registry, get, write, target, beside, line, version
):
    registry.npm("a", "1.0.0")
    write(
        "deep/a", {"package.json": {"name": "a", "version": "2.0.0"}, "index.js": "module.exports = 'local'"}
    )
    installed = get(target, beside)
    assert (installed.install_line, loaded(installed)) == (f"npm install --ignore-scripts {line}", version)


def test_a_peer_conflict_is_retried_with_the_required_peers_and_stays_noted(registry, get):
    for name, version in (("host", "1.0.0"), ("host", "2.0.0"), ("needed", "1.0.0")):
        registry.npm(name, version)
    registry.npm("a", "1.0.0", peerDependencies={"host": "^1", "needed": "^1"})
    installed = get("npm:a@1.0.0", "host@2.0.0")
    assert [loaded(installed, name) for name in ("host", "needed")] == ["2.0.0", "1.0.0"]
    assert "peer conflict (a@1.0.0 wants host@^1)" in installed.notes[0]
    assert installed.install_line.endswith("--legacy-peer-deps a@1.0.0 host@2.0.0 'needed@^1'")
    assert get("npm:a@1.0.0", "host@2.0.0") == installed


def test_no_script_runs_and_the_folder_is_not_written(registry, get, write, tmp_path):
    scripts = dict.fromkeys(("prepack", "prepare", "postpack", "postinstall"), f"touch {tmp_path}/ran")
    registry.npm("b", "1.0.0", scripts=scripts)
    manifest = {"name": "a", "version": "1.0.0", "scripts": scripts, "dependencies": {"b": "1"}}
    folder = write("a", {"package.json": manifest, ".npmrc": "ignore-scripts=false"})
    installed = get("npm:./a")
    assert not (tmp_path / "ran").exists()
    assert sorted(path.name for path in folder.iterdir()) == [".npmrc", "package.json"]
    assert installed.notes == ("Install scripts were not run for: a, b.",)


def test_a_folder_is_packed_and_installed_again_only_when_what_it_ships_changes(registry, get, write):
    manifest = {"name": "@s/a", "version": "1.0.0", "files": ["index.js"]}
    folder = write("my #1 %20", {"package.json": manifest, "index.js": "module.exports = 1", "notes.txt": ""})
    first = get(f"npm:{folder}")
    assert sorted(path.name for path in first.home.iterdir()) == ["index.js", "package.json"]
    assert not first.home.is_symlink()
    assert first.install_line.endswith(" './my #1 %20'")
    write(folder, {"notes.txt": "changed"})
    assert get(f"npm:{folder}") == first
    times = (folder / "index.js").stat()
    write(folder, {"index.js": "module.exports = 2"})
    os.utime(folder / "index.js", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert loaded(get(f"npm:{folder}")) == "2"


def test_an_archive_and_an_edited_copy_of_an_install_are_targets(registry, get, project):
    registry.npm("b", "1.0.0")
    (project / "a.tgz").write_bytes(registry.npm("a", "1.0.0", dependencies={"b": "1"}))
    shutil.copytree(get("npm:a.tgz").home, project / "copy")
    (project / "copy" / "index.js").write_text("module.exports = 'edited ' + require('b')")
    installed = get("npm:./copy")
    assert (installed.label, installed.name, loaded(installed)) == ("npm:./copy", "a", "edited 1.0.0")


def test_the_projects_npmrc_says_where_from_but_not_how(server, get, write, tmp_path, monkeypatch):
    server.npm("a", "1.0.0")
    server.authorization = "Bearer secret"
    monkeypatch.setenv("TOKEN", "secret")
    settings = f"registry={server.url}\n{server.url[5:]}/:_authToken=${{TOKEN}}\n"
    write(
        ".", {".npmrc": settings + "dry-run=true\npackage-lock-only=true\npackage-lock=false\nsave=false\n"}
    )
    installed = get("npm:a")
    assert loaded(installed) == "1.0.0"
    assert not list((tmp_path / "cache").rglob(".npmrc"))


def test_a_certificate_is_checked_against_the_projects_cafile(server, get, write, project):
    server.secure(project)
    server.npm("a", "1.0.0")
    write(".", {".npmrc": f"registry={server.url}"})
    with pytest.raises(InstallError, match="certificate settings"):
        get("npm:a@1.0.0")
    write(".", {".npmrc": f"registry={server.url}\r\ncafile=ca.pem\r\n"})
    assert loaded(get("npm:a@1.0.0")) == "1.0.0"


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("npm:absent@1.0.0", "Check the name"),
        ("npm:a@9.0.0", "Choose a published version"),
        ("npm:a@^9", "Choose a published version"),
        ("npm:./absent", "relative to the claim file"),
        ("npm:./empty", "folder of the package itself"),
        ("npm:./broken.tgz", "npm pack"),
        ("npm:./member", "pnpm pack"),
    ],
)
def test_a_failure_has_a_remedy_and_nothing_of_this_machine(registry, get, write, tmp_path, text, remedy):
    registry.npm("a", "1.0.0")
    member = {"name": "m", "version": "1.0.0", "dependencies": {"a": "workspace:*"}}
    write(".", {"empty/a": "", "broken.tgz": "text", "member/package.json": member})
    with pytest.raises(InstallError) as caught:
        get(text)
    assert remedy in caught.value.remedy
    assert str(tmp_path) not in str(caught.value)
    assert "127.0.0.1" not in str(caught.value)


def test_a_missing_or_old_node_is_named(get, write, monkeypatch):
    folder = write("bin", {"other": ""})
    monkeypatch.setenv("PATH", str(folder))
    with pytest.raises(InstallError, match="needs `node`"):
        get("npm:a@1.0.0")
    write("bin", {"node": f"#!/bin/sh\necho '{json.dumps([str(folder / 'node'), '20.5.1', 'x'])}'"})
    (folder / "node").chmod(0o755)
    with pytest.raises(InstallError, match=r"20\.5\.1, which is too old"):
        get("npm:a@1.0.0")


def test_a_shim_is_seen_through_and_asked_again_when_its_pin_changes(registry, get, write, monkeypatch):
    registry.npm("a", "1.0.0")
    real = get("npm:a@1.0.0").executable
    folder = write("shims", {"node": f'#!/bin/sh\necho >> "$0.log"\nexec {real} "$@"'})
    (folder / "node").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    assert get("npm:a@1.0.0").executable == real
    (folder / "node.log").unlink()
    get("npm:a@1.0.0")
    assert not (folder / "node.log").exists()
    write(".", {".node-version": "22"})
    get("npm:a@1.0.0")
    assert (folder / "node.log").exists()


def test_a_missing_module_is_explained(registry, get):
    peers = {"peerDependencies": {"@s/p": "^2"}, "peerDependenciesMeta": {"@s/p": {"optional": True}}}
    registry.npm("b", "1.0.0")
    registry.npm("a", "1.0.0", {"cjs/package.json": "{}"}, dependencies={"b": "1"}, **peers)
    installed = get("npm:a@1.0.0")
    file = str(installed.home / "cjs" / "x.js")
    assert explain_missing(installed, "zod/v3", file) == (
        "`node_modules/a/cjs/x.js` imports `zod`, which a never declared. "
        "Add it to the claim file: `with: [zod]`"
    )
    for module, importer, words in [
        ("@s/p/deep", file, 'only as an optional peer. Add it to the claim file: `with: ["@s/p@^2"]`'),
        ("a/agents", None, "a 1.0.0 has no `a/agents`: this version lacks that API"),
        (f"{installed.home}/agents.js", None, "has no `a/agents.js`"),
        ("a", None, "no main entry"),
        ("b/v3", file, "which b 1.0.0 does not have"),
        ("./gone.js", file, "the file `./gone.js`"),
        ("zod", "/elsewhere/helper.mjs", "The probe imports `zod`"),
        ("node:newer", file, f"which {installed.runtime} does not have"),
    ]:
        assert words in explain_missing(installed, module, importer)


@pytest.mark.parametrize("odd", [None, ["b"], {"b": None}])
def test_a_manifest_with_an_odd_table_is_explained_too(registry, get, odd):
    registry.npm("a", "1.0.0", devDependencies={"b": "1"}, peerDependenciesMeta=odd)
    installed = get("npm:a@1.0.0")
    assert "only for its own development" in explain_missing(installed, "b", str(installed.home / "index.js"))
