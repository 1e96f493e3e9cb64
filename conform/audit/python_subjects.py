"""Which Python function each call and each entry belongs to, and which arguments are its options."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import UNSET, Struct
from msgspec.structs import replace

from conform.audit.definitions import Definition, Definitions
from conform.audit.model import Scene, Subject
from conform.audit.outline import Outline
from conform.audit.prose import mentioned
from conform.audit.scenes import maker_of, note_options, steps_of
from conform.audit.terms import Invocation, Name, Term, Use, is_known, is_literal, parts
from conform.drift.check import option_of
from conform.errors import ConformError
from conform.harness.setup import Settings
from conform.observations import Call
from conform.run.column import Workshop
from conform.run.observer import Observer
from conform.scrape.blocks import Block, descend
from conform.scrape.model import Entry
from conform.targets.model import Installed

_SEEDS = ("seed", "random_state")


class Whereabouts(Struct, frozen=True):
    homes: dict[Name, Name]  # as an example spells it, to how it is imported
    owners: dict[Name, str]  # to the module and name of its definition


def whereabouts(uses: Sequence[Use], package: Installed, shop: Workshop) -> Whereabouts:
    """Packages re-export their names and reuse them, so only the interpreter knows what an example calls."""
    names = {part: None for use in uses for part in parts(use.call) if isinstance(part, Name) and part.own}
    names |= {method: None for use in uses if (method := _defining_name(use.call.callee))}
    probe = {"": Path(__file__).with_name("whereabouts.py")}
    observer = Observer(shop.pool, package, probe, Settings(30, confined=True), shop.progress)
    seen = observer.observe([Call.of("", {}, [name.module, name.path]) for name in names])
    observer.release()
    found = {
        name: each.data["value"]
        for name, each in zip(names, seen, strict=True)
        if each.sound and not each.threw
    }
    if not found and observer.missing and package.name not in observer.missing[0].partition(" ")[0]:
        raise ConformError(f"{package.label} cannot be imported", observer.missing[0])
    homes = {name: Name(module, tuple(path)) for name, (module, path, _) in found.items() if path}
    return Whereabouts(homes, {name: found[name][2] for name in homes})


def _defining_name(callee: Term) -> Name | None:
    if maker := maker_of(callee):
        return replace(maker, path=(*maker.path, callee.name))
    return callee if isinstance(callee, Name) else None


def entries_by_owner(entries: Sequence[Entry]) -> dict[str, dict[str, Entry]]:
    owned: dict[str, dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        if option_of(entry).isidentifier():
            owned[entry.owner or ""].setdefault(entry.option, entry)
    return owned


def docstring_of(definition: Definition, outline: Outline) -> list[Block]:
    owner, file = definition.signature.owner, definition.signature.file
    sections = [
        each for each in descend(outline.blocks(file)) if each.kind == "section" and each.owner == owner
    ]
    return [block for section in sections for block in section.children if block.owner in (None, owner)]


def python_subjects(
    uses: Sequence[Use], outline: Outline, definitions: Definitions, where: Whereabouts
) -> list[Subject]:
    by_owner: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        if (name := _defining_name(use.call.callee)) in where.owners and name:
            by_owner[where.owners[name]].append(use)
    owned = entries_by_owner([e for e in outline.docs.entries if outline.is_current(e.file, e.line)])
    subjects = []
    for owner, its_uses in by_owner.items():
        if owner.rpartition(".")[2].startswith("_"):
            continue
        subject, definition = Subject(owner), definitions.find(owner)
        for use in its_uses:
            _add_scene(subject, use, definition, where)
        _attach(subject, owned, definition, outline)
        if subject.options:
            subjects.append(subject)
    return subjects


def _add_scene(subject: Subject, use: Use, definition: Definition | None, where: Whereabouts) -> None:
    args, given = list(use.call.args), dict(use.call.keywords)
    kept: dict[str, Term] = {}
    if definition:
        parameters = definition.signature.parameters
        if "*" not in definition.stars and len(args) <= len(parameters):
            while args and not (last := parameters[len(args) - 1]).required and last.keyword:
                given[last.name] = args.pop()
        kept = {
            each.name: given.pop(each.name) for each in parameters if each.required and each.name in given
        }
        # A seed is held still, or no result would repeat.
        kept |= {
            each.name: given.pop(each.name, None) or 1
            for each in parameters
            if each.name in _SEEDS and each.name not in kept and each.default is not UNSET
        }
    note_options(subject, use, given)
    call = Invocation(use.call.callee, tuple(args), kept)
    steps = tuple(step for step in steps_of(use) if _can_import(step, where))
    if is_known(call) and _can_import(call, where):
        options = {name: value for name, value in given.items() if is_literal(value)}
        subject.scenes.append(Scene(call, steps, options, options == given, use))


def _can_import(term: Term, where: Whereabouts) -> bool:
    return all(part in where.homes for part in parts(term) if isinstance(part, Name) and part.own)


def _attach(
    subject: Subject, owned: dict[str, dict[str, Entry]], definition: Definition | None, outline: Outline
) -> None:
    parameters = {each.name: each for each in definition.signature.parameters} if definition else {}
    short = subject.name.rpartition(".")[2]
    namesakes = [
        entries
        for owner, entries in owned.items()
        if owner.rpartition(".")[2] == short
        and not next(iter(entries.values())).file.endswith((".py", ".pyi"))
    ]
    in_prose = mentioned(docstring_of(definition, outline), definition.signature.file) if definition else ()
    told = {entry.option: entry for entry, _ in reversed(list(in_prose)) if entry.option in parameters}
    for entries in (owned.get(subject.name, {}), *namesakes, told):
        for name, entry in entries.items():
            parameter = parameters.get(name)
            is_option = (
                parameter.keyword and not parameter.required if parameter else entry.default is not None
            )
            if is_option and name not in _SEEDS and not (option := subject.option(name)).entry:
                option.entry, option.certain = entry, entry.owner == subject.name
                option.siblings = tuple(other for other in entries if other != name)
    for name, option in subject.options.items():
        option.parameter = parameters.get(name)
