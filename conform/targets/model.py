"""What a target is, before and after it is installed."""

from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Struct

from conform.errors import ConformError

Registry: TypeAlias = Literal["npm", "pypi"]


class InstallError(ConformError):
    """A target that cannot be installed: an `error` in its column, while the others go on."""


class Target(Struct, frozen=True):
    """A package as the user asked for it."""

    text: str  # as written, such as `npm:name@^2`
    registry: Registry
    name: str = ""  # empty for a local target, whose name is known once it is packed
    version: str = ""  # exact, a range or a tag; empty means the newest
    path: Path | None = None  # a local folder or archive, absolute
    extras: tuple[str, ...] = ()  # PyPI only


class Installed(Struct, frozen=True):
    """A target in its own environment in the cache."""

    label: str  # the column's name: `npm:name@1.2.3`, `pypi:name==1.2.3`, or a local target as written
    registry: Registry
    name: str
    version: str
    root: Path  # the environment: holds `node_modules`, or is the virtual environment
    home: Path  # where `package:` paths start: the package's folder, or site-packages
    code: tuple[Path, ...]  # the target's own folders and files, without its dependencies
    executable: str  # the `node` or `python` that runs its workers
    runtime: str  # such as `node 20.20.2` or `python 3.11.7`
    install_line: str  # the shell command that gives a person the same packages in an empty folder
    repository: str | None = None  # the source repository's URL, if the package names one
    notes: tuple[str, ...] = ()  # what had to be done to install it


class Environment(Struct, frozen=True):
    """What the cache records of a finished install. Paths are relative, so that a cache can move."""

    name: str
    versions: tuple[str, ...]  # of the target, then of each `with` entry
    home: str
    code: tuple[str, ...]
    command: tuple[str, ...]  # the install line without its packages
    repository: str | None
    peers: tuple[str, ...] = ()  # what the install line must name beside them
    notes: tuple[str, ...] = ()
