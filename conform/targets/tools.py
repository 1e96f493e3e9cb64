"""Runs npm and uv, and makes what they say fit for a public report."""

import contextlib
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from conform.processes import run_command
from conform.targets.model import InstallError

_MINUTES = 15
_LINES = 12
_WIDTH = 400
_NOISE = re.compile(r"A complete log of this run|Log files were not written|^Using (C?Python|PyPy)|^$")
_PRIVATE = (
    (re.compile(r"\x1b\[[\d;]*m|^npm (error|ERR!) ?|^[ ×│╰├─▶]+"), ""),
    (re.compile(r"\b(?:https?|git\+\w+|socks\w*)://[^\s`'\"]*[^\s`'\").,:]"), "<address>"),
    (re.compile(r"(?:file://|(?<![\w.@>/*-]))/(?:[^\s/`'\":]+/)+"), "…/"),
    (re.compile(r"(?i)((?:_auth|token|password)\w*\s*=\s*)\S+"), r"\1…"),
    (re.compile(r"\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT) \S+"), r"\1"),
)


def run_tool(
    command: list[str], cwd: Path, environment: Mapping[str, str]
) -> subprocess.CompletedProcess[str]:
    name = Path(command[0]).name
    try:
        return run_command(command, _MINUTES * 60, cwd=cwd, env=environment)
    except subprocess.TimeoutExpired:
        raise InstallError(
            f"`{name}` did not finish in {_MINUTES} minutes", "Check your connection and registry settings."
        ) from None
    except OSError as error:
        raise InstallError(f"`{name}` cannot be started: {error.strerror}", "Install it again.") from error


def failure(cause: str, output: str, remedy: str) -> InstallError:
    """An error that ends with the tool's last words, less addresses, credentials and folders."""
    lines = []
    for line in output.replace(str(Path.home()) + "/", "/home/").splitlines()[-200:]:
        line = line[: _WIDTH * 10]
        for pattern, replacement in _PRIVATE:
            line = pattern.sub(replacement, line)
        if not _NOISE.search(line.strip()):
            lines.append(f"\n    {line.strip()[:_WIDTH]}")
    return InstallError(cause + "".join(lines[-_LINES:]), remedy)


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A private folder for the length of a command."""
    with tempfile.TemporaryDirectory(prefix="conform-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def repository_url(written: str) -> str | None:
    """The web address of a repository, from any of the ways that manifests spell it."""
    hosts = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
    written = written.strip().partition("#")[0].partition("?")[0].rstrip("/").removesuffix(".git")
    if short := re.fullmatch(r"(?:(github|gitlab|bitbucket):)?([\w-]+/[\w.-]+)", written):
        return f"https://{hosts[short[1] or 'github']}/{short[2]}"
    full = re.fullmatch(
        r"(?:[\w+]+://)?(?:[^/]*@)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)(?::\d+)?[:/]([\w./~-]+)", written
    )
    if not full:
        return None
    path = "/".join(full[2].split("/")[:2]).removesuffix(".git") if full[1] == "github.com" else full[2]
    return f"https://{full[1]}/{path}"
