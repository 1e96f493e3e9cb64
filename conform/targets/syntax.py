"""How targets and `with` entries are written. No name, version or path that passes can read as an option."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from conform.errors import ConformError
from conform.targets.model import Registry, Target

_PREFIX = re.compile(r"(npm|pypi):\s*(.*)", re.IGNORECASE | re.DOTALL)
_LOCAL = re.compile(r"[./~].*|[^@]*\.(tgz|tar\.gz|tar|whl)", re.IGNORECASE)
_NPM = re.compile(r"(?P<name>(@[\w~][\w.~-]*/[\w.~-]+|[a-zA-Z\d][\w.~-]*))(@(?P<version>.*))?", re.ASCII)
_NPM_VERSION = re.compile(r"[\w<>=^~*][\w<>=^~*|.+ -]*", re.ASCII)
_SEMVER = re.compile(r"=?v?(\d+\.\d+\.\d+(-[\w.-]+)?)(\+[\w.-]+)?", re.ASCII)
_PYPI = re.compile(
    r"(?P<name>[a-zA-Z\d]([\w.-]*[a-zA-Z\d])?) *(\[(?P<extras>[\w., -]*)\])? *(?P<version>[@<>=!~].*)?",
    re.ASCII,
)
_PLAIN_PIN = re.compile(r"==\d+(\.\d+)*", re.ASCII)
_EXTRAS = re.compile(r"(?P<path>.*?)(\[(?P<extras>[\w., -]*)\])?", re.ASCII)
_EXAMPLES: dict[Registry, str] = {
    "npm": "Write `npm:name`, `npm:name@1.2.3`, `npm:@scope/name@^2` or `npm:./folder`.",
    "pypi": "Write `pypi:name`, `pypi:name==1.2.3`, `pypi:name[extra]>=1,<2` or `pypi:./folder`.",
}
_LONGEST = 4096


def parse_target(text: str, base: Path) -> Target:
    """Reads a target. A local path is relative to `base`."""
    text = text.strip()
    registry, spec = _split(text)
    if registry is None:
        raise ConformError(
            f"the target `{text}` does not start with `npm:` or `pypi:`",
            "Write it like `npm:name@1.2.3`, `pypi:name==1.2.3` or `npm:./folder`.",
        )
    return _parse(text, registry, spec, base)


def parse_beside(entries: Sequence[str], registry: Registry, base: Path) -> list[Target]:
    """The `with` entries that concern one registry."""
    split = ((text.strip(), *_split(text.strip())) for text in entries)
    return [_parse(text, registry, spec, base) for text, named, spec in split if named in (None, registry)]


def is_exact(target: Target) -> bool:
    if target.registry == "npm":
        return bool(_SEMVER.fullmatch(target.version))
    return bool(re.fullmatch(r"==[^=,*]+", target.version))


def pin(registry: Registry, version: str) -> str:
    """An exact version in the form of `Target.version`."""
    return version if registry == "npm" else f"=={version}"


def requirement(target: Target) -> str:
    """A registry target as npm or uv takes it."""
    if target.registry == "npm":
        return f"{target.name}@{target.version}" if target.version else target.name
    return target.name + extras(target) + target.version


def extras(target: Target) -> str:
    return f"[{','.join(target.extras)}]" if target.extras else ""


def written_path(target: Target) -> str:
    """A local target's path for others to use: from the folder that holds it."""
    assert target.path
    return f"./{target.path.name}{extras(target)}"


def archived_name(registry: Registry, archive: str) -> str:
    """The package in an archive that we packed: `@scope+name.tgz`, or a wheel."""
    if registry == "npm":
        return archive.removesuffix(".tgz").replace("+", "/")
    return canonical(archive.partition("-")[0])


def canonical(name: str) -> str:
    """A PyPI name as PEP 503 compares it. `packaging.utils` costs a warm run too much to import."""
    return re.sub(r"[-_.]+", "-", name).lower()


def _split(text: str) -> tuple[Registry | None, str]:
    if found := _PREFIX.fullmatch(text):
        return "npm" if found[1].lower() == "npm" else "pypi", found[2]
    return None, text


def _parse(text: str, registry: Registry, spec: str, base: Path) -> Target:
    if len(spec) > _LONGEST or not spec.isprintable():
        raise _mistake(text[:80], registry, "is too long or holds a control character")
    if "://" in spec:
        # Not quoted back, since a URL may hold a password.
        raise ConformError(
            "a package cannot be given as a URL", f"Download or clone it, and write `{registry}:./its-path`."
        )
    path, wanted = spec.removeprefix("file:"), None
    if registry == "pypi" and (found := _EXTRAS.fullmatch(path)):
        path, wanted = found["path"], found["extras"]
    if _LOCAL.fullmatch(path):
        absolute = Path(os.path.abspath(base / os.path.expanduser(path)))  # noqa: PTH100, PTH111
        return Target(text, registry, path=absolute, extras=_extras(wanted))
    return _npm(text, spec) if registry == "npm" else _pypi(text, spec)


def _npm(text: str, spec: str) -> Target:
    if not (found := _NPM.fullmatch(spec)):
        raise _mistake(text, "npm", "is not an npm package")
    version = found["version"]
    if version is not None and (not _NPM_VERSION.fullmatch(version) or _LOCAL.fullmatch(version.lstrip("~"))):
        raise _mistake(text, "npm", "has no version, range or tag after its `@`")
    if version and (exact := _SEMVER.fullmatch(version)):
        version = exact[1]
    return Target(text, "npm", found["name"], "" if version in (None, "latest") else version)


def _pypi(text: str, spec: str) -> Target:
    if not (found := _PYPI.fullmatch(spec)):
        raise _mistake(text, "pypi", "is not a PyPI package")
    version = (found["version"] or "").replace(" ", "")
    if version in ("@latest", "==latest"):
        version = ""
    elif version.startswith("@"):
        version = version[1:] if version[1:2] in tuple("<>=!~") else f"=={version[1:]}"
    if version and not _PLAIN_PIN.fullmatch(version):
        from packaging.specifiers import InvalidSpecifier, SpecifierSet

        try:
            SpecifierSet(version)
        except InvalidSpecifier:
            raise _mistake(text, "pypi", "has no valid version or range") from None
        if "===" in version:
            raise _mistake(text, "pypi", "uses `===`, which compares text and not versions")
    return Target(text, "pypi", canonical(found["name"]), version, extras=_extras(found["extras"]))


def _extras(listed: str | None) -> tuple[str, ...]:
    return tuple(sorted({canonical(extra) for extra in (listed or "").replace(",", " ").split()}))


def _mistake(text: str, registry: Registry, cause: str) -> ConformError:
    return ConformError(f"`{text}` {cause}", _EXAMPLES[registry])
