"""Takes what actions/checkout persisted off the disk while probes run.

Up to v5 it writes an `extraheader` into the git config of the repository and its submodules. Since v6
that goes into RUNNER_TEMP/git-credentials-*.config. An SSH key is a file there too, named by
`core.sshCommand`. Nothing is kept aside, because a probe could read wherever it was kept.
"""

import base64
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from conform.errors import ConformError
from conform.processes import run_command

_AUTHORIZATION = "^AUTHORIZATION:"
_SSH_KEY = re.compile(r'-i "\$RUNNER_TEMP/([\w-]+)"')


class JobToken(Struct, frozen=True):
    """The job's own token, which alone the Action can get again afterwards."""

    server: str
    token: str

    @property
    def setting(self) -> tuple[str, str]:
        basic = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
        return f"http.{self.server}/.extraheader", f"AUTHORIZATION: basic {basic}"


class Removed(Struct, frozen=True):
    restorable: list[str]  # the config files that held the job's token
    others: bool  # whether another token or a key was removed, for good


def remove(workspace: Path, temp: Path, job: JobToken) -> Removed:
    restorable, others = [], False
    for config in (*sorted(temp.glob("git-credentials-*.config")), *_configs(workspace)):
        if not re.search(rb"(?i)extraheader|sshcommand", config.read_bytes()):
            continue
        settings = [each.partition("\n")[::2] for each in _git_config(config, "--null", "--list").split("\0")]
        headers = [
            (key, value)
            for key, value in settings
            if key.endswith(".extraheader") and re.match(_AUTHORIZATION, value)
        ]
        for key in dict(headers):
            _git_config(config, "--unset-all", key, _AUTHORIZATION)
        if job.setting in headers:
            restorable.append(str(config))
        others |= any(header != job.setting for header in headers)
        if named := _SSH_KEY.search(dict(settings).get("core.sshcommand", "")):
            others |= (temp / named[1]).exists()
            (temp / named[1]).unlink(missing_ok=True)
    return Removed(restorable, others)


def restore(configs: Sequence[Path], job: JobToken) -> None:
    key, value = job.setting
    for config in configs:
        # The token stays out of git's arguments, which audit logs record.
        placeholder = f"placeholder-{os.urandom(8).hex()}"
        _git_config(config, "--add", key, placeholder)
        config.write_bytes(config.read_bytes().replace(placeholder.encode(), value.encode()))


def _configs(workspace: Path) -> Iterator[Path]:
    """Of every repository in the workspace, since a job may check out several."""
    for folder, children, _ in os.walk(workspace):
        if ".git" in children:
            git = Path(folder, ".git")
            yield from (each for each in (git / "config", *git.glob("modules/**/config")) if _readable(each))
        children[:] = [child for child in children if child not in (".git", "node_modules")]


def _readable(file: Path) -> bool:
    """What a container left to another user is closed to probes as well."""
    return os.access(file, os.R_OK) and file.is_file()


def _git_config(config: Path, *arguments: str) -> str:
    done = run_command(["git", "config", "--file", str(config), *arguments], 60, cwd="/")
    if done.returncode:
        remedy = "Give actions/checkout `persist-credentials: false`."
        raise ConformError(f"git cannot edit it: {done.stderr.strip()}", remedy, file=config)
    return done.stdout
