"""From a target to its environment in the cache. A warm install loads nothing that talks to npm or uv."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from conform.errors import ConformError
from conform.files import cache_folder
from conform.progress import Progress
from conform.targets import cache, local, syntax
from conform.targets.model import Environment, Installed, InstallError, Registry, Target
from conform.targets.node import find_node


class _Client(Protocol):
    """What differs between npm and PyPI. `project` is the folder whose registry settings apply."""

    def resolve(self, target: Target) -> tuple[str, tuple[str, ...]]:
        """The exact version that a range or tag means today, and any notes on that choice."""

    def versions(self, name: str) -> list[str]: ...

    def pack(self, source: Path, into: Path) -> tuple[Path, str, tuple[str, ...]]:
        """The archive that users would get of something local, a digest of its content, and any notes."""

    def install(self, packages: list[Target], root: Path) -> Environment:
        """Installs the target, which comes first, and its `with` entries. Local ones are packed and named."""


class _Packed(Struct, frozen=True):
    archive: str
    digest: str
    notes: tuple[str, ...]
    settled: bool  # false if the source changed while it was packed, and then it serves no later run


def install(
    target: Target,
    beside: Sequence[str] = (),
    *,
    base: Path | None = None,
    build: bool = False,
    progress: Progress | None = None,
) -> Installed:
    """Installs a target and the `with` entries `beside` it, unless the cache has them."""
    say = progress.say if progress else lambda _: None
    try:
        return _install(target, beside, (base or Path()).absolute(), build and target.registry == "pypi", say)
    except InstallError:
        raise
    except ConformError as error:
        raise InstallError(error.cause, error.remedy, file=error.file) from error
    except OSError as error:
        raise InstallError(
            f"cannot install {target.text}: {error.strerror or error}: `{Path(error.filename or '').name}`",
            "Check that the target can be read and the cache written. CONFORM_CACHE moves the cache.",
        ) from error


def published_versions(target: Target, *, base: Path | None = None) -> list[str]:
    """Every release of the target's package, oldest first, without prereleases."""
    from conform.targets.versions import releases

    if target.path:
        raise InstallError(
            f"`{target.text}` is local, so it has no published versions",
            f"Name the package, as in `{target.registry}:name`.",
        )
    client = _client(target.registry, (base or Path()).absolute(), build=False)
    return releases(target.registry, client.versions(target.name))


def _install(
    target: Target, beside: Sequence[str], base: Path, build: bool, say: Callable[[str], None]
) -> Installed:
    registry = target.registry
    if registry == "npm":
        node = find_node()
        runtime, platform = f"node {node.version}", node.architecture
    else:
        runtime = f"python {sys.version.split()[0]}"
        platform = f"{os.path.realpath(sys.executable)} {sys.version} {os.uname().machine}"

    def client() -> _Client:
        return _client(registry, base, build=build)

    notes: list[str] = []
    if not target.path and not syntax.is_exact(target):
        version, remarks = client().resolve(target)
        target = replace(target, version=syntax.pin(registry, version))
        notes += remarks
    wanted, contents = [], []
    packages: list[Target] = []
    for written in (target, *syntax.parse_beside(beside, registry, base)):
        package, packed = _pack(written, platform, client, say) if written.path else (written, None)
        # A `with` list serves every target of a suite, so it may name the one being installed.
        if packages and package.name == packages[0].name:
            continue
        wanted.append(written)
        packages.append(package)
        if packed:
            contents.append(packed.digest)
            notes += packed.notes

    asked = [(str(one.path), one.extras) if one.path else syntax.requirement(one) for one in wanted]
    family = cache.key(registry, platform, build, asked)
    if contents:
        root = cache.local_copy(family, cache.key(contents))
    else:
        root = (
            cache_folder() / registry / f"{re.sub(r'[^a-z0-9.-]+', '_', str(asked[0]).lower())[:80]}-{family}"
        )
    label = target.text if target.path else f"{registry}:{syntax.requirement(target)}"

    def make(folder: Path) -> Environment:
        say(f"installing {label}")
        return client().install(packages, folder)

    def intact(found: Environment) -> bool:
        return all((root / path).exists() for path in (found.home, *found.code))

    found = cache.entry(
        root, Environment, make, lambda: say(f"waiting for another install of {label}"), intact
    )
    return Installed(
        label=label if target.path else f"{registry}:{_at(target, found.versions[0])}",
        registry=registry,
        name=found.name,
        version=found.versions[0],
        root=root,
        home=root / found.home,
        code=tuple(root / path for path in found.code),
        executable=node.executable if registry == "npm" else str(root / "bin" / "python"),
        runtime=runtime,
        install_line=_install_line(wanted, found),
        repository=found.repository,
        notes=(*notes, *found.notes),
    )


def _pack(
    package: Target, platform: str, client: Callable[[], _Client], say: Callable[[str], None]
) -> tuple[Target, _Packed]:
    """The package as its archive, under the name that it turns out to have."""
    source = package.path
    assert source
    if not (source.is_dir() or source.is_file()):
        raise InstallError(
            f"`{package.text}` names no folder or archive",
            "A path is relative to the claim file, or on the command line to the current folder.",
        )

    family, before = cache.key(package.registry, platform, str(source)), local.fingerprint(source)
    made: list[_Packed] = []

    def make(folder: Path) -> _Packed:
        say(f"packing {package.text}")
        archive, digest, notes = client().pack(source, folder)
        made.append(_Packed(archive.name, digest, notes, settled=local.fingerprint(source) == before))
        return made[0]

    attempt = 0
    while True:
        folder = cache.local_copy(family, cache.key(before, attempt))
        packed = cache.entry(folder, _Packed, make)
        if packed.settled or made:
            name = syntax.archived_name(package.registry, packed.archive)
            return replace(package, name=name, path=folder / packed.archive), packed
        attempt += 1


def _install_line(wanted: list[Target], found: Environment) -> str:
    """The target and its `with` entries, at the versions that were installed."""
    words = list(found.command)
    if wanted[0].registry == "npm" and any(package.path and package.path.is_dir() for package in wanted):
        words.append("--install-links")  # a copy with its dependencies, where npm would link
    for package, version in zip(wanted, found.versions, strict=True):
        words.append(syntax.written_path(package) if package.path else _at(package, version))
    return shlex.join([*words, *found.peers])


def _at(package: Target, version: str) -> str:
    return syntax.requirement(replace(package, version=syntax.pin(package.registry, version)))


def _client(registry: Registry, project: Path, *, build: bool) -> _Client:
    if registry == "npm":
        from conform.targets.npm import Npm

        return Npm(project)
    from conform.targets.pypi import Uv

    return Uv(project, build=build)
