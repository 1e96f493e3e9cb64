"""The inputs of the Action. They arrive in INPUT_ variables, so no shell ever reads them."""

import os
import re
from pathlib import Path

import msgspec
from msgspec import Struct

from conform.errors import ConformError
from conform.github.annotations import Checkout


class Inputs(Struct, frozen=True):
    name: str
    paths: tuple[str, ...]
    targets: tuple[str, ...]
    latest: bool
    fetch: bool
    require_claims: bool
    shard: str
    merge: bool
    cache: bool
    checkout: Checkout

    @property
    def report(self) -> Path:
        return scratch(self.name) / "report"

    @property
    def shards(self) -> Path:
        return scratch(self.name) / "shards"

    def encode(self) -> str:
        """The first step reads and checks the inputs, and hands them to the others like this."""
        return msgspec.json.encode(self, enc_hook=str).decode()


def handed_on() -> Inputs:
    return msgspec.json.decode(os.environ["CONFORM_INPUTS"], type=Inputs, dec_hook=lambda _, path: Path(path))


def _given(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def artifact_name() -> str:
    """It also names folders, a glob and the tracking issue."""
    if not re.fullmatch(r"\w+([.-]\w+)*", name := _given("name"), re.ASCII):
        raise ConformError(f"the input `name` is `{name}`", "Use words joined by `-` or `.`.")
    return name


def scratch(name: str) -> Path:
    return Path(os.environ["RUNNER_TEMP"], "conform-reports", name)


def flag(name: str) -> bool:
    if (value := _given(name).lower()) not in ("true", "false"):
        raise ConformError(f"the input `{name}` is `{value}`", "Write true or false.")
    return value == "true"


def read_inputs() -> Inputs:
    def lines(name: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, _given(name).splitlines())))

    if (shard := _given("shard")) and (
        flag("merge") or not re.fullmatch(r"\d{1,6}/\d{1,6}", shard, re.ASCII)
    ):
        raise ConformError(f"the input `shard` is `{shard}`", "Write i/n, such as 2/4, and not with `merge`.")
    workspace = Path(os.environ["GITHUB_WORKSPACE"]).resolve()
    return Inputs(
        artifact_name(),
        lines("paths"),
        lines("targets"),
        flag("latest"),
        flag("fetch"),
        flag("require-claims"),
        shard,
        flag("merge"),
        flag("cache"),
        Checkout(workspace, (workspace / _given("working-directory")).resolve()),
    )
