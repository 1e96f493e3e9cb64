"""Reading and writing users' files, and the place of the per-user cache."""

import contextlib
import fcntl
import os
import stat
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from conform.errors import ConformError

_BLOCK = 1 << 20
_TEMPORARY = ".conform-{}.tmp"


def cache_folder() -> Path:
    if chosen := os.environ.get("CONFORM_CACHE"):
        return Path(chosen).resolve() / "conform-cache"  # a folder of our own, since clearing empties it
    import platformdirs

    return platformdirs.user_cache_path("conform").resolve()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            # In blocks, since one read would reserve the whole limit.
            data = b"".join(islice(iter(partial(file.read, _BLOCK), b""), limit // _BLOCK + 1))
    except OSError as error:
        raise ConformError(f"cannot be read: {error.strerror}", "Check the path.", file=path) from error
    if len(data) > limit:
        raise ConformError(f"is larger than the limit of {limit >> 20} MiB", "Split it.", file=path)
    return data


def decode(data: bytes, file: object) -> str:
    """UTF-8 text, without its byte order mark."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ConformError("is not UTF-8 text", "Save it as UTF-8.", file=file, line=line) from error


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leaves the old content or the new, never a part, and keeps links and permissions."""
    real = path.resolve()
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(real.parent)
        with _temporary(real.parent) as (temporary, file):
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
            if real.exists():
                temporary.chmod(stat.S_IMODE(real.stat().st_mode))
            temporary.replace(real)
    except OSError as error:
        raise ConformError(
            f"cannot be written: {error.strerror}", "Choose a folder that you can write to.", file=path
        ) from error


@contextlib.contextmanager
def _temporary(folder: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """A new hidden file, which is locked for as long as its writer lives."""
    while True:
        path = folder / _TEMPORARY.format(os.urandom(6).hex())
        try:
            with path.open("xb") as file:
                with contextlib.suppress(OSError):  # some network file systems have no locks
                    fcntl.flock(file, fcntl.LOCK_EX)
                if path.exists():  # until it was locked, another writer could take it for abandoned
                    yield path, file
                    return
        finally:
            path.unlink(missing_ok=True)


def _remove_abandoned(folder: Path) -> None:
    """Removes the temporary files of writers that were killed."""
    for path in folder.glob(_TEMPORARY.format("[0-9a-f]" * 12)):
        with contextlib.suppress(OSError), path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()


def from_here(path: Path) -> str:
    """A path as reports show it: from the working folder, so that they name no one's home."""
    return Path(os.path.relpath(path)).as_posix()
