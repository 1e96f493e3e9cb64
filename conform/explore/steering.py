"""Which probe each claim is searched on, and what the `search` section says of each probe."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from msgspec import Struct, UnsetType
from msgspec.structs import replace

from conform.claims.binding import respell
from conform.claims.format import BuiltinProbe
from conform.claims.mistake import KeyPath, Mistake
from conform.claims.model import Claim, Suite
from conform.claims.read import located
from conform.claims.search import SEQUENCE_SLOT, ProbeSearchSpec, SequencesSpec
from conform.errors import ConformError, suggestion
from conform.values import Json, Options, show

MAX_SEQUENCES = 200_000


class Steering(Struct, frozen=True):
    """All that `search` sections say of one probe."""

    values: dict[str, list[Json]]
    own: frozenset[str]  # the options that are listed for this probe in particular
    inputs: list[Json]
    base: Options
    listed_only: bool
    budget: int | None


def name_of(suite: Suite, probe: str | BuiltinProbe | UnsetType) -> str | None:
    """The name that calls of this probe bear."""
    if isinstance(probe, str) and probe in suite.probes:
        return probe
    return next((name for name, known in suite.probes.items() if known == _found(suite, probe)), None)


def _found(suite: Suite, probe: str | BuiltinProbe | UnsetType) -> Path | BuiltinProbe | UnsetType:
    return (suite.folder / probe).resolve() if isinstance(probe, str) else probe


def with_all_probes(suite: Suite) -> Suite:
    """Loading leaves out a probe that only claims without arms name."""
    for claim in suite.claims:
        probe = claim.spec.probe
        if not isinstance(found := _found(suite, probe), UnsetType) and name_of(suite, probe) is None:
            name = f"{probe.module}:{probe.export}" if isinstance(probe, BuiltinProbe) else str(probe)
            name += f" ({len(suite.probes) + 1})" if name in suite.probes else ""
            suite = replace(suite, probes={**suite.probes, name: found})
    return suite


def probes_of(suite: Suite, claim: Claim) -> list[str]:
    if claim.arms:
        return list(dict.fromkeys(arm.call.probe for arm in claim.arms))
    return list(filter(None, [name_of(suite, claim.spec.probe or suite.spec.probe)]))


def lenders_probe(suite: Suite, probe: str) -> str | None:
    """The probe that does the same job in the suite whose arms this one borrows."""
    if suite.lender is None:
        return None
    if probe in suite.lender.spec.probes:
        return probe
    theirs = name_of(suite.lender, suite.lender.spec.probe)
    return theirs if probe == name_of(suite, suite.spec.probe) and theirs not in suite.spec.probes else None


def steering_of(suite: Suite, probe: str) -> Steering:
    sections: list[tuple[ProbeSearchSpec, bool, dict[str, str]]]
    sections = [(section, own, {}) for section, own in _sections(suite, probe)]
    if suite.lender and (theirs := lenders_probe(suite, probe)):
        sections[:0] = [(section, own, suite.renames) for section, own in _sections(suite.lender, theirs)]
    values: dict[str, list[Json]] = {}
    listed: set[str] = set()
    inputs: list[Json] = []
    base: Options = {}
    budget = None
    for section, own, renames in sections:
        for name, its in section.values.items():
            values.setdefault(renames.get(name, name), []).extend(its)
            listed.update([renames.get(name, name)] if own else [])
        inputs += [*section.inputs, *(_sequences(section.sequences) if section.sequences else ())]
        base |= respell(section.base, renames)
        budget = section.budget or budget
    listed_only = any(section.listed_only for section, _, _ in sections)
    return Steering(values, frozenset(listed), inputs, base, listed_only, budget)


def _sections(suite: Suite, probe: str) -> Iterator[tuple[ProbeSearchSpec, bool]]:
    if search := suite.spec.search:
        yield search, False
        yield from ((its, True) for name, its in search.probes.items() if name_of(suite, name) == probe)


def _sequences(spec: SequencesSpec) -> Iterator[Json]:
    for length in range(spec.up_to + 1):
        for steps in product(spec.of, repeat=length):
            yield _filled(spec.shape, list(steps))


def _filled(shape: Json, steps: list[Json]) -> Json:
    if isinstance(shape, dict):
        return {key: _filled(item, steps) for key, item in shape.items()}
    if isinstance(shape, list):
        return [_filled(item, steps) for item in shape]
    return steps if shape == SEQUENCE_SLOT else shape


def check(suite: Suite) -> None:
    """Stops at a mistake in the section, before anything is installed."""
    if suite.lender:
        check(with_all_probes(suite.lender))
    if not suite.probes:
        remedy = "Add `probe:` at the top, with a probe file or {module: …, export: …}."
        raise ConformError("has no probe to search with", remedy, file=suite.path)
    for mistake in _mistakes(suite):
        if not suite.path.is_file():
            raise ConformError(mistake.cause, mistake.remedy)
        raise located(mistake, suite.path)


def _mistakes(suite: Suite) -> Iterator[Mistake]:
    if not (search := suite.spec.search):
        return
    sections: dict[KeyPath, ProbeSearchSpec] = {("search",): search}
    for name, section in search.probes.items():
        sections["search", "probes", name] = section
        if name_of(suite, name) is None:
            remedy = suggestion(name, list(suite.probes)) + f"Its probes are: {', '.join(suite.probes)}."
            yield Mistake(("search", "probes", name), f"the suite has no probe `{name}`", remedy)
    for path, section in sections.items():
        if not (spec := section.sequences):
            continue
        if show(SEQUENCE_SLOT) not in show(spec.shape):
            remedy = f"Write it where the list of steps goes, as in {{steps: {SEQUENCE_SLOT}}}."
            yield Mistake((*path, "sequences", "as"), f"`as` lacks {SEQUENCE_SLOT}", remedy)
        if sum(len(spec.of) ** length for length in range(spec.up_to + 1)) > MAX_SEQUENCES:
            cause = f"these are more than the limit of {MAX_SEQUENCES:,} sequences"
            yield Mistake((*path, "sequences", "up_to"), cause, "Lower `up_to`, or list fewer steps.")
