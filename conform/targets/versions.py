"""The order of versions and the meaning of ranges: semver for npm, PEP 440 for PyPI."""

import contextlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from conform.errors import ConformError
from conform.targets.model import Installed, Registry, Target
from conform.targets.syntax import canonical, parse_target

_PARTIAL_SEMVER = re.compile(r"v?(\d+(?:\.\d+){0,2})(?:-([\w.-]+))?(?:\+[\w.-]+)?", re.ASCII)
_LONGEST = 256  # npm's own limit


def is_older(registry: Registry, version: str, than: str) -> bool:
    """`than` may be partial: `2.1` is `2.1.0`."""
    return bool(_order(registry, version) < _order(registry, than))


def releases(registry: Registry, versions: Iterable[str]) -> list[str]:
    """Oldest first, without prereleases."""
    by_order = {_order(registry, version): version for version in versions}
    return [
        by_order[key] for key in sorted(by_order) if (key[1] if registry == "npm" else not key.is_prerelease)
    ]


def parse_pattern(pattern: str) -> Target:
    """A target that stands for versions, and so cannot be a tag such as `latest`."""
    wanted = parse_target(pattern, Path())
    if not wanted.path and wanted.text.endswith(("@latest", "==latest")):
        raise _no_range("latest")
    if wanted.version:
        satisfies(wanted.registry, "1.0.0", wanted.version)
    return wanted


def covers(pattern: str, installed: Installed) -> bool:
    """Whether a target such as `npm:name@<2` includes the installed name and version."""
    wanted = parse_pattern(pattern)
    if wanted.path:
        return wanted.text == installed.label
    name = canonical(installed.name) if installed.registry == "pypi" else installed.name
    if (wanted.registry, wanted.name) != (installed.registry, name):
        return False
    return not wanted.version or satisfies(wanted.registry, installed.version, wanted.version)


def satisfies(registry: Registry, version: str, allowed: str) -> bool:
    """A prerelease is in a range if it lies within its bounds."""
    if registry == "pypi":
        from packaging.specifiers import SpecifierSet

        return SpecifierSet(allowed).contains(version, prereleases=True)
    import nodesemver  # type: ignore[import-untyped]

    if nodesemver.valid_range(allowed, loose=False) is None:
        raise _no_range(allowed)
    return bool(nodesemver.satisfies(version, allowed, loose=False, include_prerelease=True))


def _no_range(text: str) -> ConformError:
    return ConformError(f"`{text}` is not a range of versions", "Write one such as `1.2.3` or `<2`.")


def _order(registry: Registry, version: str) -> Any:
    if registry == "pypi":
        from packaging.version import Version

        with contextlib.suppress(ValueError):
            return Version(version)
    elif len(version) <= _LONGEST and (found := _PARTIAL_SEMVER.fullmatch(version.strip())):
        numbers = (*map(int, found[1].split(".")), 0, 0)[:3]
        parts = found[2].split(".") if found[2] else []
        return numbers, not parts, tuple((0, int(part)) if part.isdigit() else (1, part) for part in parts)
    raise ConformError(f"`{version}` is not a version", "Write one such as `2.1` or `2.1.3`.")
