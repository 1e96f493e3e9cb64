"""Reading and writing users' files, and the place of the per-user cache."""

import os
import stat
from pathlib import Path

from conform.errors import ConformError


def cache_folder() -> Path:
    if chosen := os.environ.get("CONFORM_CACHE"):
        return Path(chosen).resolve() / "conform-cache"  # a folder of our own, since clearing empties it
    import platformdirs

    return platformdirs.user_cache_path("conform").resolve()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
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
    draft = real.with_name(f".{real.name}.{os.urandom(4).hex()}.tmp")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                draft.chmod(stat.S_IMODE(real.stat().st_mode))
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ConformError(
            f"cannot be written: {error.strerror}", "Choose a folder that you can write to.", file=path
        ) from error


def from_here(path: Path) -> str:
    """A path as reports show it: from the working folder, so that they name no one's home."""

    return Path(os.path.relpath(path)).as_posix()
