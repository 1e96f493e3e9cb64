"""Why a worker could not import a module, and what to do about it."""

import re
import sys
from pathlib import Path

from conform.targets.model import Installed
from conform.targets.syntax import canonical

# Widely used packages whose name on PyPI is not the one that is imported.
_DISTRIBUTIONS = {
    "attr": "attrs",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python",
    "dateutil": "python-dateutil",
    "dotenv": "python-dotenv",
    "jwt": "pyjwt",
    "PIL": "pillow",
    "pkg_resources": "setuptools<81",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


def explain_missing(installed: Installed, module: str, importer: str | None) -> str:
    """`importer` is the file that asked for `module`, or None if the probe did."""
    root = installed.root.resolve()
    file = Path(importer.removeprefix("file://")).resolve() if importer else None
    if file and not file.is_relative_to(root):
        file = None  # the probe, or a file of the user's that it imports
    who = (
        f"`{file.relative_to(root if installed.registry == 'npm' else _home(installed, file))}`"
        if file
        else ""
    )
    explain = _npm if installed.registry == "npm" else _pypi
    return explain(installed, module, file, who or "The probe")


def _npm(installed: Installed, module: str, file: Path | None, who: str) -> str:
    from conform.targets.npm import declared, is_optional_peer, read_manifest

    module = module.removeprefix("file://")
    inside = f"{installed.root}/node_modules/"
    if module.startswith(inside):
        module = module.removeprefix(inside)
    elif module.startswith(("/", ".", "#")):
        name = Path(module).name if module.startswith("/") else module
        remedy = _unbuilt(installed) if file else ""
        return f"{who} imports the file `{name}`, which does not exist.{remedy}"
    if module.startswith("node:"):
        return f"{who} imports `{module}`, which {installed.runtime} does not have."
    package = "/".join(module.split("/")[: 2 if module.startswith("@") else 1])
    if module == installed.name:
        return (
            f"{installed.name} {installed.version} has no main entry for this kind of import. An ES module "
            f"needs an `.mjs` probe, and some packages offer only subpaths.{_unbuilt(installed)}"
        )
    if package == installed.name:
        return _lacks(installed, module, file, who)
    above = (
        [folder for folder in file.parents if folder.is_relative_to(installed.root.resolve())] if file else []
    )
    copies = (read_manifest(folder / "node_modules" / package) for folder in above or [installed.root])
    if version := next(filter(None, copies), {}).get("version"):
        return (
            f"{who} imports `{module}`, which {package} {version} does not have. "
            f"Name a version that has it: {_with(f'{package}@VERSION')}"
        )
    if not file:
        return _for_probe(installed, package, package)
    # The nearest manifest with a name: builds leave nameless ones that only set the module type.
    manifest = next((found for found in map(read_manifest, above) if "name" in found), {})
    owner = manifest.get("name", installed.name)
    for field, kind in (
        ("optionalDependencies", "declares only as an optional dependency"),
        ("dependencies", "declares but npm left out"),
        ("peerDependencies", "declares only as a peer"),
        ("devDependencies", "declares only for its own development"),
    ):
        if package in declared(manifest, field):
            if is_optional_peer(manifest, package):
                kind = "declares only as an optional peer"
            allowed = str(manifest[field][package])
            spec = f"{package}@{allowed}" if re.fullmatch(r"[\d<>=^~][^:/]*", allowed) else package
            return f"{who} imports `{package}`, which {owner} {kind}. Add it to the claim file: {_with(spec)}"
    return _undeclared(who, package, owner, package)


def _pypi(installed: Installed, module: str, file: Path | None, who: str) -> str:
    from importlib.metadata import Distribution, distributions

    from packaging.requirements import Requirement

    top = module.partition(".")[0]
    path = installed.home.joinpath(*module.split("."))
    own = (code.with_name(code.name.partition(".")[0]) for code in installed.code)
    if any(map(path.is_relative_to, own)):
        return _lacks(installed, module, file, who)
    if canonical(top) == installed.name:
        return _lacks(installed, module, file, who) + _imported_as(installed)
    if top in sys.stdlib_module_names:
        return f"{who} imports `{module}`, which {installed.runtime} does not have here."
    present = list(distributions(path=[str(installed.home)]))

    def shipping(relative: Path) -> list[Distribution]:
        return [one for one in present if str(relative) in map(str, one.files or [])]

    if providers := shipping(Path(top, "__init__.py")) or shipping(Path(f"{top}.py")):
        name, version = providers[0].name, providers[0].version
        return (
            f"{who} imports `{module}`, which {name} {version} does not have. "
            f"Name a version that has it: {_with(f'{name}==VERSION')}"
        )
    # Under a namespace such as `google`, the package is named for the whole path.
    package = _DISTRIBUTIONS.get(top) or canonical(module if (installed.home / top).is_dir() else top)
    if not file:
        return _for_probe(installed, module, package)
    owners = shipping(file.relative_to(_home(installed, file)))
    owner = owners[0].name if owners else installed.name
    for line in (owners[0].requires or []) if owners else []:
        wanted = Requirement(line)
        extra = re.search(r"""extra == ["']([^"']+)""", line)
        if extra and canonical(wanted.name) in (package, f"python-{package}", f"py{package}"):
            return (
                f"{who} imports `{module}`, which {owner} declares only in its extra `{extra[1]}`. "
                f"Add it to the claim file: {_with(f'{wanted.name}{wanted.specifier}')}"
            )
    caveat = "" if top in _DISTRIBUTIONS else " (its name on PyPI may differ)"
    return _undeclared(who, module, owner, package) + caveat


def _home(installed: Installed, file: Path) -> Path:
    home = installed.home.resolve()
    return home if file.is_relative_to(home) else installed.root.resolve()


def _lacks(installed: Installed, module: str, file: Path | None, who: str) -> str:
    release = f"{installed.name} {installed.version}"
    if file:
        return f"{who} imports `{module}`, which {release} does not ship.{_unbuilt(installed)}"
    return (
        f"{release} has no `{module}`: this version lacks that API. Check the probe's import, "
        f"or give the claim a `since:` with the first version that has it.{_unbuilt(installed)}"
    )


def _unbuilt(installed: Installed) -> str:
    if installed.registry == "npm" and installed.label != f"npm:{installed.name}@{installed.version}":
        return " A local package is packed with its scripts off: build it first, and check its `files`."
    return ""


def _imported_as(installed: Installed) -> str:
    if installed.registry == "npm" or not installed.code:
        return ""
    modules = (
        ".".join(path.relative_to(installed.home).parts)
        for path in installed.code
        if path.suffix in ("", ".py")
    )
    return f" {installed.name} is imported as `{'`, `'.join(name.removesuffix('.py') for name in modules)}`."


def _for_probe(installed: Installed, module: str, package: str) -> str:
    absent = f"The probe imports `{module}`, which is not installed beside {installed.name}."
    return f"{absent}{_imported_as(installed)} Add it to the claim file: {_with(package)}"


def _undeclared(who: str, module: str, owner: str, package: str) -> str:
    return (
        f"{who} imports `{module}`, which {owner} never declared. Add it to the claim file: {_with(package)}"
    )


def _with(spec: str) -> str:
    plain = re.fullmatch(r"\w[\w@.=^~-]*", spec)
    return f"`with: [{spec}]`" if plain else f'`with: ["{spec}"]`'
