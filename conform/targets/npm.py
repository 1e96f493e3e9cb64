"""npm targets, through the user's own npm, with every script off."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from conform.errors import ConformError
from conform.files import decode
from conform.targets import syntax
from conform.targets.model import Environment, InstallError, Target
from conform.targets.node import find_node, on_path
from conform.targets.tools import failure, repository_url, run_tool, scratch

# These outrank any npmrc, which may say where packages come from but not what an install is.
_FIXED = (
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--no-update-notifier",
    "--no-color",
    "--loglevel=error",
    "--global=false",
    "--location=project",
    "--workspaces=false",
    "--dry-run=false",
    "--force=false",
)
_LAYOUT = (
    "--save",
    "--save-prod",
    "--package-lock-only=false",
    "--package-lock",
    "--omit-lockfile-registry-resolved",
    "--install-strategy=hoisted",
    "--include=optional",
    "--include=peer",
    "--strict-peer-deps=false",
)
_SETTINGS = "Check your connection, and the registry, proxy and certificate settings in `npm config list`."
_REMEDIES = {
    "E404": "Check the name. A private package needs its registry and token in an `.npmrc`.",
    "ETARGET": "Choose a published version: `npm view <package> versions` lists them.",
    "E401": "Log in to the registry, or put its token in an `.npmrc`.",
    "E403": "Check that the registry lets you have this package.",
    "EUNSUPPORTEDPROTOCOL": "It has a dependency such as `workspace:*`, which only its own package manager "
    "rewrites. Pack it with that (`pnpm pack`, `yarn pack`) and name the archive.",
    "EBADPLATFORM": "Run conform on a system that the package supports.",
    "ENOSPC": "Free some disk space; `conform cache clear` may help.",
}


class Npm:
    def __init__(self, project: Path) -> None:
        self._npmrc = _project_npmrc(project) or _project_npmrc(Path.cwd())

    def resolve(self, target: Target) -> tuple[str, tuple[str, ...]]:
        # Unlike `npm view`, this picks as an install would: by `latest`, deprecation and release age.
        spec = syntax.requirement(target)
        with scratch() as folder:
            done = self._run(folder, ["pack", "--dry-run", "--json", "--prefer-online"], [spec])
        return _packed(_answer(done, f"npm cannot find {spec}"))["version"], ()

    def versions(self, name: str) -> list[str]:
        with scratch() as folder:
            done = self._run(folder, ["view", "--json"], [name, "versions"])
        answer = _answer(done, f"npm cannot list the versions of {name}")
        # Whether one answer is wrapped in a list depends on the version of npm.
        return re.findall(r'"(\d+\.\d+\.\d+)"', json.dumps(answer))

    def pack(self, source: Path, into: Path) -> tuple[Path, str, tuple[str, ...]]:
        if source.is_dir() and not {"name", "version"} <= read_manifest(source).keys():
            raise InstallError(
                f"the folder `{source.name}` has no valid package.json with a name and a version",
                "Name the folder of the package itself.",
            )
        with scratch() as folder:
            # Through a link, since npm reads `#` and `%` in a path as parts of a URL.
            link = folder / ("source" if source.is_dir() else "source.tgz")
            link.symlink_to(source)
            done = self._run(folder, ["pack", "--json", f"--pack-destination={folder}/"], [f"./{link.name}"])
            answer = _answer(done, f"npm cannot pack `{source.name}`", "Check that `npm pack` accepts it.")
            link.unlink()
            archive = into / f"{_packed(answer)['name'].replace('/', '+')}.tgz"
            shutil.move(next(folder.glob("*.tgz")), archive)
        return archive, hashlib.sha256(archive.read_bytes()).hexdigest(), ()

    def install(self, packages: list[Target], root: Path) -> Environment:
        names = [one.name for one in packages]
        specs: dict[str, str] = {}
        for index, (name, package) in enumerate(zip(names, packages, strict=True)):
            if package.path:
                shutil.copyfile(package.path, root / f"local-{index}.tgz")
            specs.setdefault(name, f"./local-{index}.tgz" if package.path else syntax.requirement(package))
        command, notes = ["npm", "install", "--ignore-scripts"], []
        peers: dict[str, str] = {}

        def attempt(*, legacy: bool) -> subprocess.CompletedProcess[str]:
            flags = ["install", *_LAYOUT, f"--legacy-peer-deps={str(legacy).lower()}"]
            # A retry needs only what the first attempt has just fetched.
            return self._run(root, flags + ["--prefer-offline"] * legacy, list(specs.values()))

        done = attempt(legacy=False)
        home = root / "node_modules" / names[0]
        if done.returncode and "ERESOLVE" in done.stderr:
            notes.append(_conflict(done.stderr))
            command.append("--legacy-peer-deps")
            done = attempt(legacy=True)
            # That flag leaves out every peer, also those that the target cannot do without.
            if peers := {name: spec for name, spec in _required_peers(home).items() if name not in specs}:
                specs |= peers
                notes.append(f"Its required peers were then added by name: {', '.join(peers.values())}.")
                done = attempt(legacy=True)
        if done.returncode:
            raise _failure(f"npm cannot install {packages[0].text}", done)
        manifest = read_manifest(home)
        if not manifest.get("version"):
            raise InstallError(f"npm ended without installing {packages[0].text}", _SETTINGS)
        if scripted := _scripted(root):
            notes.append(f"Install scripts were not run for: {', '.join(scripted)}.")
        repository = manifest.get("repository")
        repository = repository.get("url") if isinstance(repository, dict) else repository
        return Environment(
            name=names[0],
            home=str(home.relative_to(root)),
            code=(str(home.relative_to(root)),),
            command=tuple(command),
            versions=tuple(
                package.version
                if syntax.is_exact(package)
                else str(read_manifest(root / "node_modules" / name).get("version"))
                for name, package in zip(names, packages, strict=True)
            ),
            peers=tuple(peers.values()),
            repository=repository_url(repository) if isinstance(repository, str) else None,
            notes=tuple(notes),
        )

    def _run(self, folder: Path, flags: list[str], operands: list[str]) -> subprocess.CompletedProcess[str]:
        """Runs npm in a project of our own, which borrows the npmrc of the user's."""
        if not (folder / "package.json").exists():
            (folder / "package.json").write_text('{"name": "conform-environment", "private": true}\n')
        # Before version 11, npm runs `prepare` despite --ignore-scripts. This shell runs nothing.
        fixed = [*_FIXED, f"--script-shell={shutil.which('true', path=os.defpath)}"]
        # A version manager's shim would choose by our folder, not the user's.
        node = Path(find_node().executable)
        npm = on_path("npm")
        environment = dict(os.environ, PATH=f"{node.parent}{os.pathsep}{os.environ.get('PATH', '')}")
        if node != Path(on_path("node")).resolve() and Path(npm).parent == Path(on_path("node")).parent:
            npm = shutil.which("npm", path=node.parent) or npm
        borrowed = folder / ".npmrc"
        if self._npmrc:
            borrowed.symlink_to(self._npmrc)
            fixed += _relative_cafile(self._npmrc)
        try:
            return run_tool([npm, *fixed, *flags, "--", *operands], folder, environment)
        finally:
            borrowed.unlink(missing_ok=True)


def read_manifest(folder: Path) -> dict[str, Any]:
    """A package.json, or nothing if it is missing or broken."""
    try:
        manifest = json.loads((folder / "package.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def declared(manifest: dict[str, Any], field: str) -> dict[str, Any]:
    """A table of a manifest. npm passes over one that is null or a list."""
    table = manifest.get(field)
    return table if isinstance(table, dict) else {}


def is_optional_peer(manifest: dict[str, Any], name: str) -> bool:
    return bool(declared(declared(manifest, "peerDependenciesMeta"), name).get("optional"))


def _project_npmrc(start: Path) -> Path | None:
    """The nearest one within the repository. npm finds the one in the home folder by itself."""
    for folder in (start, *start.parents):
        if folder == Path.home():
            break
        if (folder / ".npmrc").is_file():
            return folder / ".npmrc"
        if (folder / ".git").exists():
            break
    return None


def _relative_cafile(npmrc: Path) -> list[str]:
    found = re.search(
        r"""^\s*cafile\s*=\s*["']?([^/~$"'\s][^"'\r\n]*)""", decode(npmrc.read_bytes(), npmrc), re.M
    )
    return [f"--cafile={npmrc.parent / found[1].strip()}"] if found else []


def _answer(done: subprocess.CompletedProcess[str], cause: str, remedy: str = _SETTINGS) -> Any:
    if done.returncode:
        raise _failure(cause, done, remedy)
    try:
        return json.loads(done.stdout)
    except ValueError:
        raise _failure(cause, done, remedy) from None


def _packed(answer: Any) -> Any:
    """`npm pack` answers with a list or, from version 12, with an object by name."""
    return answer[0] if isinstance(answer, list) else next(iter(answer.values()))


def _failure(cause: str, done: subprocess.CompletedProcess[str], remedy: str = _SETTINGS) -> InstallError:
    code = re.search(r"\bcode (E\w+)", done.stderr)
    return failure(cause, done.stderr, _REMEDIES.get(code[1] if code else "", remedy))


def _conflict(output: str) -> str:
    wish = re.search(r'Could not resolve dependency:\n.*?peer\w* (\S+)@"([^"]*)" from (\S+)', output)
    detail = f" ({wish[3]} wants {wish[1]}@{wish[2]})" if wish else ""
    return (
        f"A plain `npm install` ends in a peer conflict{detail}, "
        "so it was installed with `--legacy-peer-deps`."
    )


def _required_peers(home: Path) -> dict[str, str]:
    manifest = read_manifest(home)
    peers = {}
    for name, allowed in declared(manifest, "peerDependencies").items():
        if not is_optional_peer(manifest, name):
            try:
                peers[name] = syntax.requirement(syntax.parse_target(f"npm:{name}@{allowed or '*'}", home))
            except ConformError:  # not from the registry; `explain_missing` speaks up if it is needed
                continue
    return peers


def _scripted(root: Path) -> list[str]:
    locked = json.loads((root / "package-lock.json").read_bytes()).get("packages", {})
    return sorted(
        {
            path.rpartition("node_modules/")[2]
            for path, package in locked.items()
            if package.get("hasInstallScript") and (root / path).exists()
        }
    )
