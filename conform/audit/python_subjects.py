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
from conform.audit.terms import Invocation, Name, Term, Use, is_known, is_literal, last_name, parts
from conform.audit.trial import returned, why_not
from conform.harness.setup import Settings
from conform.observations import Call
from conform.run.column import Workshop
from conform.run.observer import Observer
from conform.scrape.blocks import Block, descend
from conform.scrape.model import Entry, option_of
from conform.targets.model import Installed

_SEEDS = ("seed", "random_state")


class Whereabouts(Struct, frozen=True):
    homes: dict[Name, Name]  # as an example spells it, to how it is imported
    owners: dict[Name, str]  # to the module and name of its definition
    failure: str | None  # why nothing at all could be imported


def whereabouts(uses: Sequence[Use], package: Installed, shop: Workshop) -> Whereabouts:
    """Packages re-export their names and reuse them, so only the interpreter knows what an example calls."""
    names = {part: None for use in uses for part in parts(use.call) if isinstance(part, Name) and part.own}
    names |= {method: None for use in uses if (method := _defining_name(use.call.callee))}
    probe = {"": Path(__file__).with_name("whereabouts.py")}
    observer = Observer(shop.pool, package, probe, Settings(30, confined=True), shop.progress)
    seen = observer.observe([Call.of("", {}, [name.module, name.path]) for name in names])
    observer.release()
    found = {name: each.data["value"] for name, each in zip(names, seen, strict=True) if returned(each)}
    homes = {name: Name(module, tuple(path)) for name, (module, path, _) in found.items() if path}
    failure = why_not(seen[0]) if seen and not found else None
    return Whereabouts(homes, {name: found[name][2] for name in homes}, failure)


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
    owned = entries_by_owner(outline.entries)
    subjects = []
    for owner, its_uses in by_owner.items():
        if owner.rpartition(".")[2].startswith("_"):
            continue
        subject, definition = Subject(owner), definitions.find(owner)
        for use in its_uses:
            _add_scene(subject, use, its_uses, definition, where)
        _attach(subject, owned, definition, outline)
        subjects.append(subject)
    return subjects


def _add_scene(
    subject: Subject, use: Use, kin: Sequence[Use], definition: Definition | None, where: Whereabouts
) -> None:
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
    is_class = last_name(use.call.callee)[:1].isupper() or bool(definition and definition.is_class)
    steps = tuple(step for step in steps_of(use, kin, methods=is_class) if _can_import(step, where))
    if is_known(call) and _can_import(call, where):
        options = {name: value for name, value in given.items() if is_literal(value)}
        subject.scenes.append(Scene(call, steps, options, options == given, use))


def _can_import(term: Term, where: Whereabouts) -> bool:
    return all(part in where.homes for part in parts(term) if isinstance(part, Name) and part.own)


def _attach(
    subject: Subject, owned: dict[str, dict[str, Entry]], definition: Definition | None, outline: Outline
) -> None:
    parameters = {each.name: each for each in definition.signature.parameters} if definition else {}
    stars = definition.stars if definition else {"**"}
    subject.is_closed = "**" not in stars and not (
        definition and (definition.decorators or definition.has_new)
    )
    known = {*subject.options, *(name for name, each in parameters.items() if not each.required)}
    is_open = "**" in stars and all(each.required for each in parameters.values())
    lists = [(owned.get(subject.name, {}), True)]
    for owner, entries in owned.items():
        if not next(iter(entries.values())).file.endswith((".py", ".pyi")):
            if owner.rpartition(".")[2] == subject.name.rpartition(".")[2]:
                lists.append((entries, 2 * len(entries.keys() & {*known, *parameters}) > len(entries)))
            elif not owner and entries.keys() & subject.options.keys():
                lists.append(({name: e for name, e in entries.items() if name in known or is_open}, False))
    in_prose = mentioned(docstring_of(definition, outline), definition.signature.file) if definition else ()
    lists.append(({e.option: e for e, _ in reversed(list(in_prose)) if e.option in parameters}, False))
    for entries, certain in lists:
        for name, entry in entries.items():
            if parameter := parameters.get(name):
                is_option = parameter.keyword and not parameter.required and name not in _SEEDS
            else:
                # A docstring's own list has been held against a closed signature already.
                is_option = "*" not in stars and ("**" in stars or entry.owner != subject.name)
            if is_option and name != "kwargs" and not (option := subject.option(name)).entry:
                option.entry, option.certain = entry, certain
                option.siblings = tuple(other for other in entries if other != name)
    for name, option in subject.options.items():
        option.parameter = parameters.get(name)
