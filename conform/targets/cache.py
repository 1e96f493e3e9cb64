"""The cache of installs, shared by concurrent runs.

An entry is a folder. Its record is written last, so a folder without one is an interrupted install.
A run holds a shared lock on what it uses until it ends, and nothing so held is removed.
"""

import contextlib
import fcntl
import hashlib
import os
import shutil
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from conform.errors import ConformError
from conform.files import cache_folder, write_atomically

Record = TypeVar("Record")

_FORMAT = 1
_RECORD = ".conform.json"
_IN_USE = "in-use.lock"
_COPIES_KEPT = 2
_DAYS_KEPT = 30

_held: dict[Path, BinaryIO] = {}
_holding = threading.Lock()


def key(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode([_FORMAT, *parts])).hexdigest()[:16]


def entry(
    folder: Path,
    kind: type[Record],
    make: Callable[[Path], Record],
    waiting: Callable[[], None] = lambda: None,
    intact: Callable[[Record], bool] = lambda _: True,
) -> Record:
    """The record of an entry, which `make` fills first unless a run has already done so."""
    _hold(cache_folder() / _IN_USE)
    if (record := _read(folder, kind)) is not None and intact(record):
        return record
    from filelock import FileLock, Timeout

    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        waiting()
        lock.acquire()
    try:
        if (record := _read(folder, kind)) is not None and intact(record):
            return record
        _remove(folder)
        folder.mkdir()
        try:
            made = make(folder)
            write_atomically(folder / _RECORD, msgspec.json.encode(made))
        except BaseException:
            with contextlib.suppress(OSError):
                _remove(folder)
            raise
        return made
    finally:
        lock.release()


def local_copy(family: str, content: str) -> Path:
    """The place for one state of something local. Superseded states of the same family are removed."""
    _hold(cache_folder() / _IN_USE)
    copies = cache_folder() / "local"
    folder = copies / f"{family}-{content}"
    lease = _hold(folder.with_suffix(".use"))
    with contextlib.suppress(OSError):
        os.utime(lease.fileno())
    if not (folder / _RECORD).exists():
        _prune(copies, family)
    return folder


def clear_cache() -> None:
    """Empties the cache. Refuses while another run uses it."""
    root = cache_folder()
    with _holding:
        while _held:
            _held.popitem()[1].close()
    if not root.exists():
        return
    try:
        with (root / _IN_USE).open("ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Records go first, so that an interrupted clearing leaves no entry that looks whole.
            for record in root.glob(f"*/*/{_RECORD}"):
                record.unlink()
            for child in root.iterdir():
                if child.name != _IN_USE:
                    _remove(child)
    except BlockingIOError:
        raise ConformError(
            "another run of conform is using the cache", "Clear it once that has ended."
        ) from None
    except OSError as error:
        raise ConformError(f"cannot be cleared: {error.strerror}", "Remove it by hand.", file=root) from error


def _read(folder: Path, kind: type[Record]) -> Record | None:
    try:
        return msgspec.json.decode((folder / _RECORD).read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _hold(path: Path) -> BinaryIO:
    """Takes a shared lock until the process ends. Another thread may still use a superseded state."""
    with _holding:
        while not ((file := _held.get(path)) and _is_at(file, path)):
            if file:
                _held.pop(path).close()
            path.parent.mkdir(parents=True, exist_ok=True)
            _held[path] = os.fdopen(os.open(path, os.O_RDONLY | os.O_CREAT, 0o666), "rb")
            fcntl.flock(_held[path], fcntl.LOCK_SH)
        return file


def _is_at(file: BinaryIO, path: Path) -> bool:
    """False for a lock whose file was removed while we waited for it."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def _prune(copies: Path, family: str) -> None:
    used = {}
    for lease in copies.glob("*.use"):
        with contextlib.suppress(FileNotFoundError):
            used[lease] = lease.stat().st_mtime
    ours = sorted((lease for lease in used if lease.name.startswith(family)), key=used.__getitem__)
    forgotten = [lease for lease, when in used.items() if when < time.time() - _DAYS_KEPT * 86400]
    for lease in ours[:-_COPIES_KEPT] + forgotten:
        with contextlib.suppress(OSError), lease.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if _is_at(file, lease):
                _remove(lease.with_suffix(""))
                lease.with_suffix(".lock").unlink(missing_ok=True)
                lease.unlink()


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        (path / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
