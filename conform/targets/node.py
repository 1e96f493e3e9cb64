"""Finds the Node that runs workers, without starting it on every run."""

import os
import re
import shutil
from pathlib import Path

import msgspec

from conform.files import cache_folder
from conform.targets import cache
from conform.targets.model import InstallError

_OLDEST = (20, 6)
_REMEDY = "Install Node.js 20.6 or later, with npm, and put both on PATH."
# Where version managers (asdf, mise, nodenv, Volta) record the Node that their shim starts.
_PINS = (".tool-versions", ".node-version", ".nvmrc", "mise.toml", ".mise.toml", "package.json")
_USER_PINS = (".config/mise/config.toml", ".nodenv/version", ".volta/tools/user/platform.json")


class Node(msgspec.Struct, frozen=True):
    executable: str
    version: str
    architecture: str
    identity: tuple[int, ...] | None


def on_path(program: str) -> str:
    if not (found := shutil.which(program)):
        raise InstallError(f"an npm target needs `{program}`, which is not on PATH", _REMEDY)
    return str(Path(found).absolute())


def find_node() -> Node:
    command = on_path("node")
    real = Path(command).resolve()
    node = _remembered(command, str(real), _identity(real))
    if node.executable != str(real):
        node = _remembered(command, str(real), _identity(real), _pins())
        if node.identity != _identity(Path(node.executable)):
            node = _ask(command)
    if tuple(map(int, re.findall(r"\d+", node.version)[:2])) < _OLDEST:
        raise InstallError(f"the `node` on PATH is version {node.version}, which is too old", _REMEDY)
    return node


def _remembered(command: str, *identity: object) -> Node:
    return cache.entry(cache_folder() / "node" / cache.key(*identity), Node, lambda _: _ask(command))


def _ask(command: str) -> Node:
    from conform.targets.tools import run_tool

    script = "JSON.stringify([process.execPath, process.versions.node, process.platform + process.arch])"
    environment = {name: value for name, value in os.environ.items() if name != "NODE_OPTIONS"}
    done = run_tool([command, "-p", script], Path.cwd(), environment)
    try:
        path, version, architecture = msgspec.json.decode(
            done.stdout.strip().rpartition("\n")[2], type=tuple[str, str, str]
        )
    except msgspec.DecodeError:
        raise InstallError("the `node` on PATH does not run", _REMEDY) from None
    real = Path(path).resolve()
    return Node(str(real), version, architecture, _identity(real))


def _pins() -> list[object]:
    here = Path.cwd()
    files = [folder / name for folder in (here, *here.parents, Path.home()) for name in _PINS]
    files += [Path.home() / name for name in _USER_PINS]
    chosen = sorted(item for item in os.environ.items() if re.fullmatch(r"\w*NODE\w*_VERSION", item[0]))
    return [*filter(None, map(_identity, files)), *chosen]


def _identity(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
