"""Which files of a local folder matter, and whether they have changed."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from conform.files import cache_folder
from conform.targets.model import InstallError

_MOST_FILES = 200_000
# A larger file is known by its size and times, so that data beside the code is not read on every run.
_LARGEST_READ = 8 << 20
_NEVER_PACKED = {".git", ".hg", ".svn", "__pycache__", ".tox", ".nox", ".hypothesis"}
_NEVER_PACKED |= {".mypy_cache", ".pytest_cache", ".ruff_cache"}


def fingerprint(path: Path) -> str:
    """Changes whenever the content of a folder or an archive does."""
    digest = hashlib.sha256()
    files = source_files(path) if path.is_dir() else [str(path)]
    if (path / "__init__.py").exists():  # a copy of an installed package has its metadata beside it
        files += sorted(map(str, path.parent.glob("*.dist-info/METADATA")))
    for file in files:
        status = os.stat(file)  # noqa: PTH116
        digest.update(
            os.fsencode(f"{file.removeprefix(str(path))}\0{status.st_size}\0{status.st_mode & 0o100}")
        )
        if status.st_size > _LARGEST_READ or not os.access(file, os.R_OK):
            digest.update(f"{status.st_mtime_ns} {status.st_ctime_ns}".encode())
        else:
            with open(file, "rb", buffering=0) as content:  # noqa: PTH123
                digest.update(content.readall())
    return digest.hexdigest()


def source_files(folder: Path) -> list[str]:
    """In a fixed order, through links, and without what tools keep beside the source."""
    files = []
    for file in _walk(str(folder), (str(cache_folder()), str(folder.resolve()))):
        files.append(file)
        if len(files) > _MOST_FILES:
            raise InstallError(
                f"the folder `{folder.name}` holds more than {_MOST_FILES:,} files",
                "Name the package's own folder, or an archive of it.",
            )
    return files


def _walk(folder: str, above: tuple[str, ...]) -> Iterator[str]:
    try:
        with os.scandir(folder) as listing:
            children = {child.name: child for child in listing}
    except PermissionError:
        return
    # An environment made in the package's own folder must not hide the package.
    if len(above) > 2 and ("pyvenv.cfg" in children or "conda-meta" in children):
        return
    for name, child in sorted(children.items()):
        if name in _NEVER_PACKED or (name == "node_modules" and _holds_dependencies(Path(folder))):
            continue
        try:
            is_file, is_folder = child.is_file(), child.is_dir()
        except OSError:  # a link to itself
            continue
        if is_file:
            yield child.path
        elif is_folder:
            real = os.path.realpath(child.path) if child.is_symlink() else f"{above[-1]}/{name}"
            loops = child.is_symlink() and any(Path(seen).is_relative_to(real) for seen in above[1:])
            if real != above[0] and not loops:
                yield from _walk(child.path, (*above, real))


def _holds_dependencies(folder: Path) -> bool:
    """False for a `node_modules` that is shipped: bundled dependencies, or a bundler's output."""
    try:
        manifest = (folder / "package.json").read_bytes()
    except OSError:
        return False
    return b'"name"' in manifest and b'"bundleDep' not in manifest and b'"bundledDep' not in manifest
