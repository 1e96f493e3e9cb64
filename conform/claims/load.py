"""Finds claim files and makes suites of them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from conform.claims import spread
from conform.claims.arms import build_arms
from conform.claims.binding import Binding
from conform.claims.format import ArmSpec, BuiltinProbe, ClaimSpec
from conform.claims.mistake import KeyPath, Mistake
from conform.claims.model import Claim, Suite
from conform.claims.read import Content, located, read_content
from conform.errors import ConformError, suggestion

PROBE_SUFFIXES = {".mjs": "npm", ".cjs": "npm", ".js": "npm", ".py": "pypi"}


def claim_files(paths: Sequence[Path]) -> list[Path]:
    """The files themselves, and the YAML files in and below each folder; by default, `claims/`."""
    found: dict[Path, Path] = {}
    for path in paths or [Path("claims")]:
        if not path.exists():
            remedy = "Name a claim file or a folder of them. `conform init` writes one."
            raise ConformError("no such file or folder", remedy, file=path)
        files = sorted(_yaml_files(path)) if path.is_dir() else [path]
        if not files:
            raise ConformError("holds no claim file (*.yaml)", "`conform init` writes one.", file=path)
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _yaml_files(folder: Path) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        # To pass over it would leave its suites unchecked, and the run green.
        raise ConformError(f"cannot be read: {error.strerror}", "Make it readable.", file=error.filename)

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if name != "node_modules" and not name.startswith(".")]
        for name in names:
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                yield Path(parent, name)


def load_suite(path: Path) -> Suite:
    content = read_content(path)
    try:
        return build_suite(path, content)
    except Mistake as mistake:
        raise located(mistake, path) from mistake


def build_suite(path: Path, content: Content) -> Suite:
    """Raises Mistake."""
    return _Builder(path, content).suite()


class _Builder:
    def __init__(self, path: Path, content: Content) -> None:
        self._path = path
        self._spec = content.spec
        self._lines = content.claim_lines
        self._probes: dict[str, Path | BuiltinProbe] = {}

    def suite(self) -> Suite:
        for name, probe in self._spec.probes.items():
            self._probes[name] = self._found(probe, ("probes", name))
        if self._spec.probe:
            self._probe_name(self._spec.probe, ("probe",))
        for name, value in self._spec.env.items():
            if not name or "=" in name or "\0" in name + value:
                raise Mistake(("env", name), "no environment can hold this variable", "Remove `=` and NUL.")
        lender = self._lender()
        binding = Binding(lender, self._spec) if lender else None
        claims: dict[str, Claim] = {}
        for index, spec in enumerate(self._spec.claims):
            if spec.id in claims:
                cause = f"the id `{spec.id}` is also used on line {claims[spec.id].line}"
                raise Mistake(("claims", index, "id"), cause, "Give each claim its own id.")
            claims[spec.id] = self._claim(index, spec, binding)
        if self._spec.search:
            for name in filter(self._spreads, self._probes):
                spread.check_search(self._spec.search, name)
        renames = binding.renames if binding else {}
        return Suite(self._path, self._spec, tuple(claims.values()), self._probes, lender, renames)

    def _lender(self) -> Suite | None:
        if self._spec.arms_from is None:
            return None
        path = self._path.parent / self._spec.arms_from
        if not os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it accepts any text
            raise Mistake(("arms_from",), f"{path} does not exist", "Paths start at the claim file's folder.")
        if read_content(path).spec.arms_from is not None:
            raise Mistake(("arms_from",), f"{path} borrows its arms too", "Name the suite that holds them.")
        return load_suite(path)

    def _claim(self, index: int, spec: ClaimSpec, binding: Binding | None) -> Claim:
        here: KeyPath = ("claims", index)
        twin = binding.twin(spec) if binding else None
        written = [(here, arm) for arm in binding.arms(twin, spec)] if binding and twin else []
        written += [((*here, "arms", number), arm) for number, arm in enumerate(spec.arms or ())]
        with_probes = [(path, arm, self._probe_of(spec, here, arm, path)) for path, arm in written]
        for path, arm, name in with_probes:
            if self._spreads(name):
                spread.check_arm(arm, path)
        arms = build_arms(spec, with_probes)
        line = self._lines[index] if index < len(self._lines) else 1
        return Claim(replace(spec, arms=tuple(arm for _, arm in written)), arms, (twin or spec).id, line)

    def _spreads(self, name: str) -> bool:
        return isinstance(probe := self._probes[name], BuiltinProbe) and "$inputs" in probe.slots

    def _probe_of(self, claim: ClaimSpec, claim_path: KeyPath, arm: ArmSpec, arm_path: KeyPath) -> str:
        if arm.probe is not UNSET:
            return self._probe_name(arm.probe, (*arm_path, "probe"))
        probe: str | BuiltinProbe | UnsetType = claim.probe or self._spec.probe
        if probe is UNSET:
            remedy = "Add `probe:` at the top, with a probe file or {module: …, export: …}."
            raise Mistake(arm_path, "this arm has no probe", remedy)
        return self._probe_name(probe, (*claim_path, "probe"))

    def _probe_name(self, probe: str | BuiltinProbe, path: KeyPath) -> str:
        if isinstance(probe, str):
            if probe in self._probes:
                return probe
            name = probe
        else:
            name = f"{probe.module}:{probe.export}"
        found = self._found(probe, path)
        # Two spellings of one probe share their workers, observations and witnesses.
        for known, other in self._probes.items():
            if other == found:
                return known
        if name in self._probes:
            name += f" ({len(self._probes) + 1})"
        self._probes[name] = found
        return name

    def _found(self, probe: str | BuiltinProbe, path: KeyPath) -> Path | BuiltinProbe:
        if isinstance(probe, BuiltinProbe):
            return probe
        file = self._path.parent / probe
        if file.suffix.lower() not in PROBE_SUFFIXES:
            remedy = suggestion(probe, list(self._spec.probes)) + "Name a .mjs, .cjs or .py file."
            raise Mistake(path, f"`{probe}` is neither a probe file nor a name from `probes`", remedy)
        if not os.path.isfile(file):  # noqa: PTH113 - unlike Path's, it accepts any text
            raise Mistake(path, f"the probe {file} does not exist", "Paths start at the claim file's folder.")
        return file.resolve()
