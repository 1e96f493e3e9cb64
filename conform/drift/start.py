"""A first claim file and probe, from docs."""

import os
import re
from pathlib import Path, PurePath

from msgspec import UNSET, Struct
from msgspec.structs import replace

from conform.claims.emit import comment, fragment, inline
from conform.claims.format import FORMAT, ClaimSpec, DocsSpec
from conform.drift.check import check_claims
from conform.drift.defaults import literal
from conform.drift.fresh import fresh_claims
from conform.drift.source import read_source
from conform.errors import ConformError
from conform.files import write_atomically
from conform.options import with_value
from conform.progress import Progress
from conform.scrape import names_package
from conform.scrape.docs import Docs
from conform.scrape.model import Entry
from conform.targets import install, parse_target
from conform.targets.model import Installed, Target
from conform.targets.syntax import extras, pin
from conform.values import Json, is_url, same

_HEADER = """\
One claim for each documented sentence. A claim is untested until it has arms.
`conform run` checks them, and `conform sync` follows the docs as they change."""
# As they stand they raise an error of their own, which is never a pass or a fail.
_PROBES = {
    "npm": """\
// Calls the library once, and returns what happened as JSON.
// `options` and `input` come from an arm, whose `expect` reads the result as `value`.

// import library from "{name}";

export default async function observe(options, input) {{
  // return library(input, options);
  throw new Error("This probe is not written yet: make it call the library.");
}}
""",
    "pypi": '''\
"""Calls the library once, and returns what happened as JSON.

`options` and `input` come from an arm, whose `expect` reads the result as `value`.
"""

# import {name} as library


def observe(options, input):
    # return library.function(input, **options)
    raise NotImplementedError("This probe is not written yet: make it call the library.")
''',
}


class Started(Struct, frozen=True):
    file: Path
    probe: Path
    probe_is_new: bool
    claims: int


def start(docs: DocsSpec, target_text: str | None, out: Path | None, progress: Progress) -> Started:
    """Paths in `docs` and the target start at the working folder. No file is overwritten."""
    shipped = names_package(docs.source)
    if target_text is None and not shipped:
        remedy = "Add --target, such as npm:name@1.2.3, pypi:name==1.2.3 or npm:./folder."
        raise ConformError("no target says which package these docs describe", remedy)
    target = parse_target(target_text or docs.source, Path())
    file = out or Path("claims", _stem(target) + ".yaml")
    _check_free(file)
    package = None
    if target_text is None or docs.in_target:
        package = install(target, progress=progress)
    if package and target_text is None:
        source, found = _shipped_docs(docs, package, progress)
    else:
        # Read first from where the user stands, so that an error names the path as it was typed.
        found = read_source(docs, Path(), package, progress)
        source = _rebased_source(docs.source, file.parent)
    if not (sentences := check_claims((), found).unclaimed):
        raise ConformError("describes no options", found.why_empty or "", file=docs.source)

    probe = file.with_name(f"{file.stem}.probe.{'mjs' if target.registry == 'npm' else 'py'}")
    if probe_is_new := not os.path.lexists(probe):
        write_atomically(probe, _probe_text(target, package))
    if not is_url(source) and source != docs.source and not shipped:
        # A page's name starts at the claim file's folder, which exists by now.
        found = read_source(replace(docs, source=source), file.parent, package, progress)
        sentences = check_claims((), found).unclaimed
    section = docs.section if isinstance(docs.section, str) else None
    head = {
        "format": FORMAT,
        "title": section or (package.name if package else target.name) or file.stem,
        "docs": DocsSpec(source, docs.section, docs.language),
        "targets": [_written(target, package, file.parent)],
        "probe": probe.name,
    }
    claims = _claims_text([entry for entry, _ in sentences], fresh_claims(sentences, found, source))
    _check_free(file)
    write_atomically(file, f"{comment(_HEADER)}{fragment(head)}claims:\n{claims}")
    return Started(file, probe, probe_is_new, len(sentences))


def _check_free(file: Path) -> None:
    if file.suffix.lower() not in (".yaml", ".yml"):
        raise ConformError("is no name for a claim file", "Give --out a name that ends in .yaml.", file=file)
    if os.path.lexists(file):
        remedy = "`conform sync` refreshes it. To write another, name it with --out."
        raise ConformError("already exists", remedy, file=file)


def _shipped_docs(docs: DocsSpec, package: Installed, progress: Progress) -> tuple[str, Docs]:
    """The README, unless declarations or docstrings describe more than twice as many options."""
    sources = ["README.md", *(os.path.relpath(root, package.home) for root in package.code)]
    read, errors = {}, []
    for source in sources:
        try:
            read[source] = read_source(replace(docs, source=f"package:{source}"), Path(), package, progress)
        except ConformError as error:
            errors.append(error)
    if errors and not any(found.entries for found in read.values()):
        raise errors[0]
    best = max(
        read, key=lambda name: len({e.option for e in read[name].entries}) * (1 + (name == sources[0]))
    )
    return f"package:{best}", read[best]


def _stem(target: Target) -> str:
    return re.sub(r"[^\w.]+", "-", target.path.name if target.path else target.name).strip("-.") or "suite"


def _rebased(path: str | Path, folder: Path) -> str:
    """From the folder as it really lies, since `..` leaves a linked folder by its real parent."""
    return os.path.relpath(path, folder.resolve())


def _rebased_source(source: str, folder: Path) -> str:
    if names_package(source):
        return _written(parse_target(source, Path()), None, folder)
    return source if is_url(source) or source.startswith(("package:", "/")) else _rebased(source, folder)


def _written(target: Target, package: Installed | None, folder: Path) -> str:
    """The target as the claim file names it: pinned if it has been installed."""
    if target.path:
        if re.match(r"\w+:\s*(?:file:)?[/~]", target.text):
            return target.text
        path = _rebased(target.path, folder)
        return (
            f"{target.registry}:{'' if PurePath(path).parts[:1] == ('..',) else './'}{path}{extras(target)}"
        )
    if package is None:
        return target.text
    at = "@" if target.registry == "npm" else extras(target)
    return f"{target.registry}:{target.name}{at}{pin(target.registry, package.version)}"


def _probe_text(target: Target, package: Installed | None) -> str:
    name = (package.name if package else target.name) or "the-package"
    if target.registry == "pypi":
        name = package.code[0].stem if package and package.code else name.replace("-", "_")
    return _PROBES[target.registry].format(name=name if name.isprintable() else "name")


def _claims_text(entries: list[Entry], claims: list[ClaimSpec]) -> str:
    stated = {id(entry) for entry, claim in zip(entries, claims, strict=True) if claim.default is not UNSET}
    parts: list[str] = []
    for entry, claim in zip(entries, claims, strict=True):
        text = fragment([claim], indent=2)
        if entry.default and id(entry) not in stated:
            stated.add(id(entry))
            text += comment(f"Documented default: {entry.default}", indent=4)
        if not parts:
            text += comment(_example_arm(entry, claim.option), indent=4)
        parts.append(text)
    return "\n".join(parts)


def _example_arm(entry: Entry, option: str) -> str:
    default = literal(entry.default or "")
    values: list[Json] = [*map(literal, entry.values), *([not default] if isinstance(default, bool) else [])]
    value = next((value for value in values if value is not UNSET and not same(value, default)), "VALUE")
    return (
        "arms:   # an example: uncomment it, fill it in, and finish the probe\n"
        f"  - options: {inline(with_value({}, option, value))}   # not the default\n"
        "    input: INPUT\n"
        "    expect:\n"
        "      value: RESULT   # what the sentence promises"
    )
