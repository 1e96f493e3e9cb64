"""PyPI targets: a virtual environment for each, made by uv on the running interpreter."""

import contextlib
import re
import shutil
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

import tomli_w
import uv
from msgspec.structs import replace

from conform.targets import syntax, wheels
from conform.targets.model import Environment, InstallError, Target
from conform.targets.pypi_settings import CHECK_SETTINGS, read_settings
from conform.targets.tools import failure, repository_url, run_tool, scratch
from conform.targets.versions import is_older, releases, satisfies

_BUILD = (
    "To build from source, which runs the package's own code, add `build: true` to the claim file, "
    "or give `audit` the option --build."
)
_REMEDIES = {
    "no usable wheels|building from source is disabled|no wheels with a matching": _BUILD,
    "requires Python|does not satisfy Python": "Run conform on a Python that the package supports.",
    "Failed to fetch|error sending request|network was disabled|401 Unauth|403 Forb": CHECK_SETTINGS,
    "not found in the": "Check the name, and your index settings.",
    "no version of|only .* (is|are) available": "Choose a published version.",
    "No solution found": "Change the `with` entries that conflict, or choose another version.",
    "": "Check that `pip install` accepts it.",
}
_SOURCE_LABELS = ("source", "sourcecode", "repository", "code", "github")
_FORGES = ("https://github.com/", "https://gitlab.com/", "https://codeberg.org/", "https://bitbucket.org/")


class Uv:
    def __init__(self, project: Path, *, build: bool) -> None:
        self._settings = read_settings(project)
        self._wheels_only = [] if build else ["--only-binary=:all:"]

    def resolve(self, target: Target) -> tuple[str, tuple[str, ...]]:
        spec = target.name + target.version
        with scratch() as folder:
            (folder / "wanted.in").write_text(spec)
            flags = ["--no-deps", "--resolution=highest", "--python", sys.executable, *self._wheels_only]
            listing = self._run(f"uv cannot find {spec}", "pip", "compile", *flags, str(folder / "wanted.in"))
        if not (found := re.search(r"^[\w.-]+==([^\s;\\]+)", listing, re.MULTILINE)):
            raise InstallError(f"uv named no version for {spec}", "Name an exact version.")
        return found[1], self._passed_over(target, found[1])

    def versions(self, name: str) -> list[str]:
        from conform.targets.pypi_index import list_versions

        indexes = [(index, address or self._default_index()) for index, address in self._settings.indexes]
        return list_versions(name, replace(self._settings, indexes=indexes))

    def _default_index(self) -> str:
        flags = ["--emit-index-url", "--no-header", "--offline", "--python", sys.executable]
        listing = self._run("uv cannot name its index", "pip", "compile", *flags, "-")
        if not (found := re.search(r"^--index-url (\S+)", listing, re.MULTILINE)):
            raise InstallError("uv named no index", CHECK_SETTINGS)
        return found[1]

    def pack(self, source: Path, into: Path) -> tuple[Path, str, tuple[str, ...]]:
        notes: tuple[str, ...] = ()
        if source.is_dir() and not wheels.is_project(source):
            wheel, notes = wheels.rewrap(source, into)
        elif source.is_file() and source.suffix == ".whl":
            wheel = Path(shutil.copyfile(source, into / source.name))
        else:
            with scratch() as folder:
                staged = wheels.stage(source, folder) if source.is_dir() else source
                flags = ["--wheel", "--no-sources", "--python", sys.executable, f"--out-dir={into}"]
                self._run(f"uv cannot build `{source.name}`", "build", *flags, "--", str(staged))
            wheel = next(into.glob("*.whl"))
        return wheel, wheels.content_digest(wheel), notes

    def install(self, packages: list[Target], root: Path) -> Environment:
        names = [one.name for one in packages]
        specs = [
            f"{one.name}{syntax.extras(one)} @ {one.path.as_uri()}" if one.path else syntax.requirement(one)
            for one in packages
        ]
        cause = f"uv cannot install {packages[0].text}"
        self._run(cause, "venv", "--no-project", "--python", sys.executable, str(root))
        # Copied, since a link would let an edit here reach uv's cache and so every other environment.
        flags = ["--compile-bytecode", "--link-mode=copy", "--no-sources", *self._wheels_only]
        self._run(cause, "pip", "install", "--python", str(root / "bin" / "python"), *flags, "--", *specs)
        home = next(root.glob("lib/*/site-packages"))
        present = {syntax.canonical(found.name): found for found in distributions(path=[str(home)])}
        asked = packages[0].version
        if not present.keys() >= set(names) or not satisfies("pypi", present[names[0]].version, asked):
            raise InstallError(
                f"{cause}: it installed something else", "Remove overrides from uv's settings."
            )
        own = present[names[0]]
        offered = set(map(syntax.canonical, own.metadata.get_all("Provides-Extra") or []))
        if unknown := sorted(set(packages[0].extras) - offered):
            raise InstallError(
                f"{names[0]} {own.version} has no extra `{unknown[0]}`",
                f"Its extras are: {', '.join(sorted(offered)) or 'none'}.",
            )
        return Environment(
            name=names[0],
            home=str(home.relative_to(root)),
            code=tuple(str((home / path).relative_to(root)) for path in _code(own, list(present.values()))),
            command=("pip", "install"),
            versions=tuple(present[name].version for name in names),
            repository=_repository(own),
        )

    def _passed_over(self, target: Target, chosen: str) -> tuple[str, ...]:
        """uv falls back in silence to a version that it can install, which may be years old."""
        with contextlib.suppress(InstallError):
            listed = releases("pypi", self.versions(target.name))
            allowed = [version for version in listed if satisfies("pypi", version, target.version)]
            if allowed and is_older("pypi", chosen, allowed[-1]):
                return (
                    f"{target.name} {allowed[-1]} is newer than {chosen} but cannot be installed here. "
                    f"Name `pypi:{target.name}=={allowed[-1]}` to see why.",
                )
        return ()

    def _run(self, cause: str, *arguments: str) -> str:
        """Runs uv in an empty folder, which borrows the index settings of the user's project."""
        with scratch() as folder:
            (folder / "uv.toml").write_text(tomli_w.dumps(self._settings.project))
            command = [
                uv.find_uv_bin(),
                "--no-python-downloads",
                "--no-progress",
                "--color=never",
                *arguments,
            ]
            done = run_tool(command, folder, self._settings.environment | {"UV_NO_WRAP": "1"})
        if done.returncode:
            remedy = next(
                text for sign, text in _REMEDIES.items() if re.search(sign, done.stderr, re.IGNORECASE)
            )
            if remedy == _BUILD and not self._wheels_only:
                remedy = _REMEDIES[""]
            # uv's hints name its own options, which a user of conform cannot pass.
            raise failure(cause, re.sub(r"(?m)^\s*hint: .*", "", done.stderr), remedy)
        return done.stdout


def _code(own: Distribution, everything: list[Distribution]) -> list[Path]:
    """The highest folders that hold only its files, since a namespace is shared with other packages."""
    shared = {
        folder
        for other in everything
        if other is not own
        for file in other.files or []
        for folder in file.parents
    }
    found = set()
    for file in own.files or []:
        if (
            file.parts[0] != ".."
            and "__pycache__" not in file.parts
            and not file.parts[0].endswith(".dist-info")
        ):
            found.add(next(Path(part) for part in (*file.parents[-2::-1], file) if part not in shared))
    return sorted(found)


def _repository(own: Distribution) -> str | None:
    labelled = [entry.partition(",") for entry in own.metadata.get_all("Project-URL") or []]
    named = [address for label, _, address in labelled if re.sub(r"\W", "", label.lower()) in _SOURCE_LABELS]
    others = [*(own.metadata.get_all("Home-page") or []), *(address for _, _, address in labelled)]
    on_forges = (found for found in map(repository_url, others) if found and found.startswith(_FORGES))
    candidates = (*map(repository_url, named), *(found for found in on_forges if "/sponsors/" not in found))
    return next(filter(None, candidates), None)
