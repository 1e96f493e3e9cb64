"""Lists a package's versions from the simple repository API, which uv has no command for."""

import contextlib
import re
import warnings
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from bs4 import BeautifulSoup
from packaging.utils import parse_sdist_filename, parse_wheel_filename

from conform.targets.model import InstallError
from conform.targets.pypi_settings import CHECK_SETTINGS, Settings

_ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.1"


def list_versions(name: str, settings: Settings) -> list[str]:
    """Those with a file that is not yanked, in no order."""
    found: set[str] = set()
    try:
        for link in settings.links:
            found |= _versions(name, _files("", link, settings))
        for index, address in settings.indexes:
            listed = _versions(name, _files(index, f"{address.rstrip('/')}/{name}/", settings))
            found |= listed
            if listed and not settings.merged:
                break
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        # The error's own text may quote a password in the address.
        cause = f"the package index cannot be read ({type(error).__name__})"
        raise InstallError(cause, CHECK_SETTINGS) from None
    if not found:
        raise InstallError(f"no index lists a version of {name}", "Check the name, and your index settings.")
    return sorted(found)


def _versions(name: str, files: list[str]) -> set[str]:
    found = set()
    for file in files:
        with contextlib.suppress(ValueError):  # eggs, installers and versions from before PEP 440
            owner, version = (parse_wheel_filename if file.endswith(".whl") else parse_sdist_filename)(file)[
                :2
            ]
            if owner == name:
                found.add(str(version))
    return found


def _files(index: str, address: str, settings: Settings) -> list[str]:
    if not address.startswith(("http://", "https://")):
        path = Path(unquote(urlsplit(address).path) if address.startswith("file:") else address)
        page = path / "index.html" if path.is_dir() else path
        return _linked(page.read_bytes()) if page.is_file() else [file.name for file in path.glob("*")]
    environment, parts = settings.environment, urlsplit(address)
    login = f"UV_INDEX_{re.sub(r'[^A-Z0-9]', '_', index.upper())}_"
    user, password = environment.get(f"{login}USERNAME", ""), environment.get(f"{login}PASSWORD", "")
    insecure = {parts.hostname, f"{parts.hostname}:{parts.port}"} & {
        host.rpartition("://")[2].rstrip("/") for host in settings.insecure
    }
    if insecure:  # the user's own choice, of which pip and uv do not warn either
        warnings.filterwarnings("ignore", "Unverified HTTPS request")
    proxy = environment.get(f"{parts.scheme.upper()}_PROXY") or settings.project.get(f"{parts.scheme}-proxy")
    response = requests.get(
        address,
        headers={"Accept": _ACCEPT},
        auth=(user, password) if user or password else None,
        verify=not insecure and (environment.get("SSL_CERT_FILE") or True),
        cert=environment.get("SSL_CLIENT_CERT"),
        proxies={parts.scheme: proxy}
        if proxy and not requests.utils.should_bypass_proxies(address, None)
        else None,
        timeout=30,
    )
    if response.status_code == requests.codes.not_found:
        return []
    if not response.ok:
        raise InstallError(f"the package index answered with status {response.status_code}", CHECK_SETTINGS)
    if "json" in response.headers.get("Content-Type", ""):
        return [file["filename"] for file in response.json()["files"] if not file.get("yanked")]
    return _linked(response.content)


def _linked(page: bytes) -> list[str]:
    links = BeautifulSoup(page, "html.parser").select("a[href]:not([data-yanked])")
    return [unquote(urlsplit(str(link["href"])).path).rpartition("/")[2] for link in links]
