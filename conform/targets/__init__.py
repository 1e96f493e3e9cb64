"""Installs, caches and diagnoses npm and PyPI packages."""

from conform.targets.cache import clear_cache
from conform.targets.installer import install, published_versions
from conform.targets.missing import explain_missing
from conform.targets.model import Installed, InstallError, Registry, Target
from conform.targets.syntax import parse_target
from conform.targets.versions import covers, is_older

__all__ = [
    "InstallError",
    "Installed",
    "Registry",
    "Target",
    "clear_cache",
    "covers",
    "explain_missing",
    "install",
    "is_older",
    "parse_target",
    "published_versions",
]
