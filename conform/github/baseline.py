"""Each claim's last verdict, as a results document: a folder, kept on GitHub as an artifact."""

import datetime
import io
import shutil
import zipfile
import zlib
from pathlib import Path

from msgspec import Struct

from conform.errors import ConformError
from conform.files import read_bytes, write_atomically
from conform.github.client import GitHub, repository_name
from conform.results import store
from conform.results.model import Results

_DATE_FILE = "date.txt"


class Baseline(Struct, frozen=True):
    results: Results
    date: str


class _Run(Struct, frozen=True):
    id: int = 0
    repository_id: int | None = None
    head_repository_id: int | None = None
    head_branch: str | None = None


class _Artifact(Struct, frozen=True):
    id: int
    name: str
    expired: bool
    workflow_run: _Run | None = None


class _Page(Struct, frozen=True):
    artifacts: list[_Artifact]


def read_baseline(folder: Path) -> Baseline | None:
    if not (folder / store.FILE_NAME).exists():
        return None
    dated = folder / _DATE_FILE
    date = read_bytes(dated, 1 << 20).decode(errors="replace").strip()[:10] if dated.exists() else ""
    try:
        return Baseline(store.read_results(folder), date)
    except ConformError as error:
        raise ConformError(error.cause, "Delete it to start afresh.", file=error.file) from error


def write_baseline(folder: Path, results: Results) -> None:
    write_atomically(folder / store.FILE_NAME, store.to_json(results))
    write_atomically(folder / _DATE_FILE, f"{datetime.date.today()}\n")


def download_baseline(
    github: GitHub, repository: str, name: str, branch: str, run: int, folder: Path
) -> None:
    """From the latest earlier run on this branch that left one. A fork's run can upload under any name."""
    path = f"/repos/{repository_name(repository)}/actions/artifacts"
    ours = [
        (its.id, artifact.id)
        for page in github.pages(path, _Page, name=name)
        for artifact in page.artifacts
        if (its := artifact.workflow_run)
        and (artifact.name, artifact.expired, its.head_branch) == (name, False, branch)
        and its.head_repository_id is not None
        and its.head_repository_id == its.repository_id
        and its.id < run
    ]
    if not ours:
        return
    its_run, artifact_id = max(ours)
    data = github.download(f"{path}/{artifact_id}/zip")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in map(archive.getinfo, (_DATE_FILE, store.FILE_NAME)):
                if member.file_size > store.MAX_BYTES:
                    raise zipfile.BadZipFile(f"{member.filename} is too large")
                write_atomically(folder / member.filename, archive.read(member))
        read_baseline(folder)
    except (zipfile.BadZipFile, zlib.error, KeyError, ConformError) as error:
        shutil.rmtree(folder, ignore_errors=True)  # or the damage would be carried on to next week
        reason = error.cause if isinstance(error, ConformError) else error
        cause = f"the artifact `{name}` of run {its_run} cannot be read: {reason}"
        raise ConformError(cause, "Delete that artifact.") from error
