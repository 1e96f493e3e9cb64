"""Where the user gets Python packages: uv's settings, or else pip's."""

import configparser
import os
import sys
import tomllib
from pathlib import Path
from typing import Any

from msgspec import Struct

from conform.files import decode
from conform.targets.model import InstallError

CHECK_SETTINGS = "Check your connection, and the index, proxy and certificate settings of uv or pip."

_PLACES = ("index", "index-url", "extra-index-url", "find-links", "no-index")
# A project's other settings, such as overrides and sources, would change what is installed.
_BORROWED = (
    *_PLACES,
    *("index-strategy", "keyring-provider", "allow-insecure-host", "native-tls", "system-certs", "offline"),
    *("http-proxy", "https-proxy", "no-proxy", "exclude-newer", "exclude-newer-package"),
)
_PLACE_VARIABLES = ("UV_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS")
_DROPPED_VARIABLES = (
    *("UV_OVERRIDE", "UV_EXCLUDE", "UV_PYTHON", "UV_SYSTEM_PYTHON", "UV_MANAGED_PYTHON", "UV_NO_BINARY"),
    *("UV_PROJECT", "UV_WORKING_DIR", "UV_RESOLUTION", "UV_REQUIRE_HASHES", "UV_VENV_SEED"),
    *("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX"),
    *("GITHUB_TOKEN", "GH_TOKEN"),  # given to conform for its client, and a build runs a package's code
)


class Settings(Struct, frozen=True):
    environment: dict[str, str]  # for uv
    project: dict[str, Any]  # for a uv.toml in the folder where uv runs
    indexes: list[tuple[str, str]]  # name and address, in uv's order; no address stands for uv's default
    links: list[str]
    merged: bool  # whether every index counts, or only the first that has the package
    insecure: list[str]


def read_settings(project: Path) -> Settings:
    environment = {name: value for name, value in os.environ.items() if name not in _DROPPED_VARIABLES}
    own: dict[str, Any] = {}
    if chosen := environment.get("UV_CONFIG_FILE"):
        environment["UV_CONFIG_FILE"] = str(Path(chosen).absolute())
        files = [_uv_file(Path(chosen).absolute())]
    elif _is_on(environment.pop("UV_NO_CONFIG", "")):
        environment["UV_CONFIG_FILE"] = "uv.toml"  # ours, which then holds at most pip's settings
        files = []
    else:
        own = _project_file(project) or _project_file(Path.cwd())
        files = [own, *(_uv_file(folder / "uv" / "uv.toml") for folder in _config_folders()[::-1])]
    pip = _pip_settings()
    in_files = any(key in file for file in files for key in _PLACES)
    only_pip = not (chosen or in_files or any(map(environment.get, _PLACE_VARIABLES)))
    if only_pip:
        own |= _pip_places(pip)
        files.append(own)
    for theirs, ours in (("cert", "SSL_CERT_FILE"), ("client-cert", "SSL_CLIENT_CERT")):
        if pip.get(theirs) and (only_pip or ours not in environment):
            environment[ours] = str(Path(pip[theirs]).expanduser().absolute())
    if pip.get("proxy") and not {"http_proxy", "https_proxy", "all_proxy"} & set(map(str.lower, environment)):
        environment["HTTP_PROXY"] = environment["HTTPS_PROXY"] = pip["proxy"]
    if pip.get("trusted-host"):
        environment.setdefault("UV_INSECURE_HOST", " ".join(pip["trusted-host"].split()))
    return _combine(environment, own, [_variables(environment), *files])


def _combine(environment: dict[str, str], own: dict[str, Any], layers: list[dict[str, Any]]) -> Settings:
    def first(key: str) -> Any:
        return next((layer[key] for layer in layers if layer.get(key)), None)

    extra: list[tuple[str, str]] = []
    default: list[tuple[str, str]] = []
    for layer in layers:
        for index in layer.get("index", []):
            if not index.get("explicit"):
                (default if index.get("default") else extra).append((index.get("name", ""), index["url"]))
        extra += [("", address) for address in layer.get("extra-index-url", [])]
        default += [("", layer["index-url"])] if layer.get("index-url") else []
    return Settings(
        environment=environment,
        project=own,
        indexes=[] if first("no-index") else [*extra, (default or [("", "")])[0]],
        links=[link for layer in layers for link in layer.get("find-links", [])],
        merged=(first("index-strategy") or "first-index") != "first-index",
        insecure=[host for layer in layers for host in layer.get("allow-insecure-host", [])],
    )


def _variables(environment: dict[str, str]) -> dict[str, Any]:
    def index(text: str, *, default: bool) -> dict[str, Any]:
        name, _, address = text.partition("=")
        named = address and ":" not in name and "/" not in name
        return {"name": name if named else "", "url": address if named else text, "default": default}

    return {
        "index": [
            index(text, default=variable == "UV_DEFAULT_INDEX")
            for variable in ("UV_INDEX", "UV_DEFAULT_INDEX")
            for text in environment.get(variable, "").split()
        ],
        "index-url": environment.get("UV_INDEX_URL"),
        "extra-index-url": environment.get("UV_EXTRA_INDEX_URL", "").split(),
        "find-links": list(filter(None, environment.get("UV_FIND_LINKS", "").split(","))),
        "index-strategy": environment.get("UV_INDEX_STRATEGY"),
        "allow-insecure-host": environment.get("UV_INSECURE_HOST", "").split(),
    }


def _project_file(start: Path) -> dict[str, Any]:
    for folder in (start, *start.parents):
        for name in ("uv.toml", "pyproject.toml"):
            if found := _uv_file(folder / name):
                return found
        if (folder / ".git").exists():
            break
    return {}


def _uv_file(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        table = tomllib.loads(decode(path.read_bytes(), path.name))
        if path.name == "pyproject.toml":
            table = table.get("tool", {}).get("uv", {})
        found = {key: value for key, value in (table | table.get("pip", {})).items() if key in _BORROWED}
        for index in found.get("index", []):
            index["url"] = _anchored(index["url"], path.parent)
        for key in {"extra-index-url", "find-links"} & found.keys():
            found[key] = [_anchored(place, path.parent) for place in found[key]]
        if "index-url" in found:
            found["index-url"] = _anchored(found["index-url"], path.parent)
    except (tomllib.TOMLDecodeError, AttributeError, KeyError, TypeError) as error:
        raise InstallError(
            f"uv's settings cannot be read: {error}", "Mend the file.", file=path.name
        ) from error
    return found


def _pip_settings() -> dict[str, str]:
    """Read in pip's own order, in which later files win and variables win over all."""
    *system, user = _config_folders()
    files = [*(folder / "pip" / "pip.conf" for folder in system), Path("/etc/pip.conf")]
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    if sys.platform == "darwin":
        files.append(Path("/Library/Application Support/pip/pip.conf"))
    if not (chosen and Path(chosen).exists()):
        files += [Path.home() / ".pip" / "pip.conf", user / "pip" / "pip.conf"]
        files.append(Path.home() / "Library/Application Support/pip/pip.conf")
    files += [Path(sys.prefix) / "pip.conf", *([Path(chosen)] if chosen else [])]
    parser = configparser.RawConfigParser()
    parser.optionxform = lambda optionstr: optionstr.lower().replace("_", "-")  # type: ignore[method-assign]
    try:
        parser.read([] if chosen == os.devnull else files, encoding="utf-8-sig")
    except (configparser.Error, UnicodeDecodeError) as error:
        # The parser's message would quote a line, which may hold a password.
        raise InstallError("pip's settings cannot be read", "`pip config debug` shows the files.") from error
    found = {
        key: value for part in ("global", "install") if part in parser for key, value in parser[part].items()
    }
    if bundle := os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE"):
        found.setdefault("cert", bundle)
    for name, value in os.environ.items():
        if name.startswith("PIP_") and value:
            found[name[4:].lower().replace("_", "-")] = value
    return found


def _pip_places(pip: dict[str, str]) -> dict[str, Any]:
    def places(key: str) -> list[str]:
        # pip passes over a folder that is not there, where uv would stop.
        listed = (_anchored(place, Path.cwd()) for place in pip.get(key, "").split())
        return [
            place
            for place in listed
            if place.startswith("http") or Path(place.removeprefix("file://")).exists()
        ]

    found = {
        "index-url": pip.get("index-url") and _anchored(pip["index-url"], Path.cwd()),
        "extra-index-url": places("extra-index-url"),
        "find-links": places("find-links"),
        "no-index": _is_on(pip.get("no-index", "")),
        # pip takes the best version from all of its indexes.
        "index-strategy": places("extra-index-url") and "unsafe-best-match",
    }
    return {key: value for key, value in found.items() if value}


def _config_folders() -> list[Path]:
    """The system's, then the user's."""
    system = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    return [
        Path("/etc"),
        *map(Path, system),
        Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"),
    ]


def _anchored(place: str, folder: Path) -> str:
    return place if "://" in place else str(folder / Path(place).expanduser())


def _is_on(value: str) -> bool:
    return value.lower() in ("1", "true", "yes", "on")
