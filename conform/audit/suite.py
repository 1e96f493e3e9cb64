"""What an audit built, as a suite: to judge, to search, and to save."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from conform.audit.trial import TIMEOUT, Trial
from conform.claims.emit import suite_text
from conform.claims.format import ClaimSpec, DocsSpec, SuiteSpec
from conform.claims.load import build_suite
from conform.claims.read import Content
from conform.claims.search import ProbeSearchSpec, SearchSpec
from conform.errors import ConformError
from conform.files import write_atomically
from conform.run.plan import SuitePlan
from conform.scrape import is_shipped, names_package
from conform.targets import Installed, Target
from conform.values import is_url

_HEADER = (
    "Derived from the docs and their examples by `conform audit`. A claim is untested until it has arms."
)


class Request(Struct, frozen=True):
    """Paths start at the working folder."""

    target: Target
    docs: str | None = None
    beside: tuple[str, ...] = ()
    save: Path | None = None
    build: bool = False


def check_free(file: Path) -> None:
    if file.suffix.lower() not in (".yaml", ".yml"):
        raise ConformError("is no name for a claim file", "Give --save a name that ends in .yaml.", file=file)
    for path in (file, _probes_folder(file)):
        if os.path.lexists(path):
            raise ConformError("already exists", "Remove it, or give --save another name.", file=path)


def spec_of(
    request: Request, package: Installed, trials: Sequence[Trial], claims: Sequence[ClaimSpec]
) -> SuiteSpec:
    """`claims` name their probes after the trials' subjects."""
    target = request.target
    searches = {
        trial.subject.name: ProbeSearchSpec(
            {name: tuple(values) for name, values in trial.values.items()},
            tuple(trial.inputs),
            listed_only=True,
        )
        for trial in trials
    }
    pinned = target.text if target.path or target.extras else package.label
    return SuiteSpec(
        1,
        DocsSpec(request.docs or pinned),
        (pinned,),
        tuple(claims),
        title=package.name,
        beside=request.beside,
        probes={t.subject.name: str(t.probe) if isinstance(t.probe, Path) else t.probe for t in trials},
        build=request.build,
        timeout=TIMEOUT,
        confined=True,
        search=SearchSpec(probes=searches) if searches else None,
    )


def plan_of(spec: SuiteSpec, request: Request, name: str) -> SuitePlan:
    suite = build_suite(Path(f"{name}.yaml"), Content(spec, ()))
    return SuitePlan(name, name, suite, suite.claims, (request.target,))


def probe_path(probe: str, file: Path) -> Path:
    """Where a probe file lies once the suite is saved."""
    return _probes_folder(file) / Path(probe).name


def save(spec: SuiteSpec, file: Path) -> None:
    def rebased(text: str) -> str:
        registry, colon, path = text.partition(":") if names_package(text) else ("", "", text)
        return f"{registry}{colon}{_from(file.parent, path)}" if path.startswith(".") else text

    check_free(file)
    probes = dict(spec.probes)
    for name, probe in probes.items():
        if isinstance(probe, str):
            write_atomically(probe_path(probe, file), Path(probe).read_bytes())
            probes[name] = _from(file.parent, probe_path(probe, file))
    source, pages = spec.docs.source, {claim.file or "" for claim in spec.claims}
    if source in spec.targets and len(pages) == 1 and ".dist-info/" not in min(pages):
        source = f"package:{min(pages)}"  # so that another target is held to its own docs
    is_path = not (is_url(source) or is_shipped(source) or source.startswith(("/", "~")))
    spec = replace(
        spec,
        docs=DocsSpec(_from(file.parent, source) if is_path else rebased(source)),
        targets=tuple(map(rebased, spec.targets)),
        beside=tuple(map(rebased, spec.beside)),
        probes=probes,
    )
    write_atomically(file, suite_text(spec, _HEADER))


def _probes_folder(file: Path) -> Path:
    return file.with_name(f"{file.stem}.probes")


def _from(folder: Path, path: str | Path) -> str:
    relative = os.path.relpath(Path(path).resolve(), folder.resolve())
    return relative if relative.startswith("../") else f"./{relative}"
