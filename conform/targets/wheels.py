"""Local Python source on its way to a wheel, without a write to the user's folder."""

import base64
import hashlib
import os
import re
import shutil
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

from conform.targets.local import source_files
from conform.targets.model import InstallError

_WHEEL = "Wheel-Version: 1.0\nGenerator: conform\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_OF_THE_INSTALLER = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json")
# setuptools would ship what an earlier build left here, even files that have since been deleted.
_LEFT_BY_BUILDS = re.compile(r"build/(lib|bdist|temp)[^/]*/")


def is_project(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("pyproject.toml", "setup.py"))


def stage(project: Path, into: Path) -> Path:
    """A copy to build in. The rest of its repository is linked around it, for `../README.md` and git tags."""
    project = project.resolve()
    top = next((folder for folder in (project, *project.parents) if (folder / ".git").exists()), project)
    copy = into / top.name / project.relative_to(top)
    copy.mkdir(parents=True)
    for file in source_files(project):
        relative = os.path.relpath(file, project)
        if not _LEFT_BY_BUILDS.match(relative) and os.access(file, os.R_OK):
            (copy / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy / relative)
    for folder in project.parents[: len(project.relative_to(top).parts)]:
        _link_children(folder, into / top.name / folder.relative_to(top), but=".git")
    git = into / top.name / ".git"
    if (top / ".git").is_dir():
        git.mkdir()
        # Even `git describe --dirty` rewrites the index.
        _link_children(top / ".git", git, copied=("HEAD", "index"))
    elif (top / ".git").is_file():
        git.write_text(f"gitdir: {top / (top / '.git').read_text().removeprefix('gitdir:').strip()}\n")
    return copy


def _link_children(folder: Path, mirror: Path, *, but: str = "", copied: tuple[str, ...] = ()) -> None:
    for child in folder.iterdir():
        if child.name in copied:
            shutil.copyfile(child, mirror / child.name)
        elif child.name != but and not (mirror / child.name).exists():
            (mirror / child.name).symlink_to(child)


def rewrap(folder: Path, into: Path) -> tuple[Path, tuple[str, ...]]:
    """A wheel of code that needs no build: an unpacked wheel, or a copy of an installed package."""
    infos = list(folder.glob("*.dist-info"))
    notes: tuple[str, ...] = ()
    start = folder
    if not infos and (folder / "__init__.py").is_file() and folder.name.isidentifier():
        start = folder.parent
        infos = [info for info in start.glob("*.dist-info") if _ships(info, folder.name)][:1]
    elif len(infos) != 1:
        raise InstallError(
            f"the folder `{folder.name}` is not one Python package",
            "Name a folder with a pyproject.toml or setup.py, one with a single `.dist-info` folder, "
            "or a copy of an installed package under the name by which it is imported.",
        )
    files = {os.path.relpath(file, start): Path(file).read_bytes() for file in source_files(folder)}
    if infos:
        info = infos[0].name
        files |= {os.path.relpath(file, start): Path(file).read_bytes() for file in source_files(infos[0])}
    else:
        info = f"{folder.name}-0.dist-info"
        files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {folder.name}\nVersion: 0\n".encode()
        notes = (
            f"`{folder.name}` has no metadata, so it counts as version 0 and has no dependencies. "
            "Copy its `.dist-info` folder beside it, or list them under `with`.",
        )
    files = {
        name: data for name, data in files.items() if name.removeprefix(f"{info}/") not in _OF_THE_INSTALLER
    }
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    wheel = into / f"{info.removesuffix('.dist-info')}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        record = []
        for name, data in files.items():
            archive.writestr(name, data)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
            record.append(f'"{name}",sha256={digest},{len(data)}\n')
        archive.writestr(f"{info}/RECORD", "".join(record) + f"{info}/RECORD,,\n")
    return wheel, notes


def _ships(info: Path, package: str) -> bool:
    record = PathDistribution(info).read_text("RECORD") or ""
    return bool(re.search(rf'^"?{package}/__init__\.py', record, re.MULTILINE))


def content_digest(wheel: Path) -> str:
    """The same for two builds of the same source, whose timestamps differ."""
    digest = hashlib.sha256(wheel.name.encode())
    try:
        with zipfile.ZipFile(wheel) as archive:
            for name in sorted(archive.namelist()):
                with archive.open(name) as member:
                    digest.update(f"{name}\0{archive.getinfo(name).file_size}\0".encode())
                    while block := member.read(1 << 20):
                        digest.update(block)
    except zipfile.BadZipFile as error:
        raise InstallError(f"`{wheel.name}` is not a wheel", "Build or download it again.") from error
    return digest.hexdigest()
