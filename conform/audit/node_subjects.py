"""Which JavaScript function each entry belongs to, and where its calls take their options."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from conform.audit.examples.javascript import loosely
from conform.audit.lists import OPTIONS_NAME, Listing, lists_in
from conform.audit.model import Option, Scene, Subject
from conform.audit.outline import Outline
from conform.audit.prose import mentioned
from conform.audit.scenes import callee_name, note_options, steps_of
from conform.audit.terms import OPTIONS, Name, Use, is_known, is_literal, is_mapping, last_name
from conform.code.model import Signature
from conform.code.signatures import signatures
from conform.scrape.model import Entry
from conform.targets.model import Installed

_LEAST_LIST = 3


def node_subjects(uses: Sequence[Use], outline: Outline, package: Installed) -> list[Subject]:
    lists = lists_in(outline, package.name)
    by_callee: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        if name := callee_name(use.call.callee):
            by_callee[name].append(use)
    listings = Counter((entry.file, name) for each in lists for name, entry in each.entries.items())
    in_prose: dict[str, Entry] = {}
    for file in outline.prose_pages:
        for entry, _ in mentioned(outline.blocks(file), file):
            in_prose.setdefault(entry.option, entry)
    subjects = []
    for name, its_uses in by_callee.items():
        subject = _Builder(name, its_uses, package).subject(lists, listings)
        for option in subject.options.values():
            option.entry = option.entry or in_prose.get(option.name)
        if subject.options:
            subjects.append(subject)
    placed = {name for each in subjects for name, option in each.options.items() if option.entry}
    return [*subjects, *filter(None, (_uncalled(each, placed, package) for each in lists))]


def _uncalled(entries: Listing, placed: set[str], package: Installed) -> Subject | None:
    """A list that no example passes anything from. Its names can still be looked for in the code."""
    if len(entries.entries) < _LEAST_LIST or placed.issuperset(entries.entries):
        return None
    subject = Subject(entries.owner or package.name)
    for name, entry in entries.entries.items():
        is_declared = entry.file.endswith("ts")
        if name not in placed and (not is_declared or OPTIONS_NAME.search(entries.owner or "")):
            siblings = tuple(other for other in entries.entries if other != name)
            subject.options[name] = Option(name, entry, of_options=_is_of_options(entries), siblings=siblings)
    placed.update(subject.options)
    return subject if subject.options else None


def _is_of_options(entries: Listing) -> bool:
    """By its title, the name of its type, or a heading such as `parse(text, options)` with no other entry."""
    taken = _parameters_in(entries.titles[-1]) if entries.titles else []
    takes_them = any(map(OPTIONS_NAME.fullmatch, taken)) and not entries.entries.keys() & taken
    return entries.of_options or takes_them or bool(OPTIONS_NAME.fullmatch(entries.owner or ""))


class _Builder:
    def __init__(self, name: str, uses: list[Use], package: Installed) -> None:
        self._uses = uses
        self._subject = Subject(name)
        callee = uses[0].call.callee
        self._is_main = isinstance(callee, Name) and not callee.path
        written = (
            [re.sub(r"^new\s+", "", use.text).partition("(")[0] for use in uses] if self._is_main else []
        )
        self._names = {loosely(each) for each in [last_name(callee), *written, name if self._is_main else ""]}
        self._names.discard("")
        self._signatures: Sequence[Signature] = signatures(package, (last_name(callee) and name) or "default")
        if self._is_main and not self._signatures:
            self._signatures = signatures(package, written[0])
        self._keywords = {p.name: p for each in self._signatures for p in each.parameters if p.keyword}

    def subject(self, lists: list[Listing], listings: Counter[tuple[str, str]]) -> Subject:
        subject = self._subject
        own = [each for each in lists if self._owns(each)]
        others = [each for each in lists if each.owner is None or OPTIONS_NAME.fullmatch(each.owner)]
        documented = {name for each in (*own, *others) for name in each.entries} | set(self._keywords)
        slots = self._slots(own, documented)
        for use in self._uses:
            self._add_scene(use, slots, documented)
        if not slots:
            return subject
        passed = set(subject.options)
        for each in own:
            self._attach(each, each.of_options or bool((passed | set(self._keywords)) & set(each.entries)))
        for each in sorted(others, key=lambda each: -len(passed & set(each.entries))):
            if any(not subject.options[name].entry for name in passed & set(each.entries)):
                # A name that two lists have may be another function's in this one.
                tied = [entry for name, entry in each.entries.items() if name in passed]
                self._attach(each, any(listings[entry.file, entry.option] == 1 for entry in tied))
        self._attach_declared(lists)
        if (
            (self._is_main or self._uses[0].call.new)
            and subject.takes_options
            and not any(o.entry for o in subject.options.values())
        ):
            for each in others:
                if each.of_options:
                    self._attach(each, certain=False)
        self._restate(others)
        for name, option in subject.options.items():
            option.parameter = self._keywords.get(name)
            required = option.parameter and option.parameter.required and option.parameter.file.endswith("ts")
            always = (
                slots == {0}
                and len(option.uses) == len(self._uses)
                and not (option.entry and option.entry.default)
            )
            if (required or always) and option.passed:
                subject.fixed[name] = option.passed[0]
        return subject

    def _owns(self, entries: Listing) -> bool:
        owner = loosely((entries.owner or "").partition("(")[0].rpartition(".")[2])
        return owner in self._names

    def _slots(self, own: list[Listing], documented: set[str]) -> set[int]:
        """How many arguments stand before the options."""
        objects = [
            (len(use.call.args) - 1, set(use.call.args[-1]))
            for use in self._uses
            if use.call.args and is_mapping(use.call.args[-1])
        ]
        # A first argument is often data, in which a key may chance to be an option's name.
        slots = {at for at, keys in objects if len(keys & documented) > (0 if at else len(keys) / 2)}
        headings = [each.titles[-1] for each in own if each.titles] + [
            title for each in own for title in each.titles[-2:-1]
        ]
        declared = [[p.name for p in each.parameters if not p.keyword] for each in self._signatures]
        for names in (*declared, *map(_parameters_in, headings)):
            slots |= {at for at, name in enumerate(names) if OPTIONS_NAME.fullmatch(name)}
        if not slots:
            self._subject.takes_options = False
            slots = {at for at, _ in objects if at}
        return slots

    def _add_scene(self, use: Use, slots: set[int], documented: set[str]) -> None:
        args, given = use.call.args, {}
        has_options = len(args) - 1 in slots and is_mapping(args[-1])
        # Where the options may also come after it, an object with none of their names is data.
        if has_options and (len(args) not in slots or not args[-1] or documented.intersection(args[-1])):
            args, given = args[:-1], args[-1]
        elif len(args) not in slots:
            return
        note_options(self._subject, use, given)
        call = replace(use.call, args=(*args, OPTIONS))
        if is_known(call):
            options = {name: value for name, value in given.items() if is_literal(value)}
            steps = steps_of(use, self._uses, methods=True)
            self._subject.scenes.append(Scene(call, steps, options, options == given, use))

    def _attach(self, entries: Listing, certain: bool, *, is_declared: bool = False) -> None:
        positional = {p.name for each in self._signatures for p in each.parameters if not p.keyword}
        positional.update(name for title in entries.titles for name in _parameters_in(title))
        listed = {
            name: e for name, e in entries.entries.items() if entries.of_options or name not in positional
        }
        # Functions that share a list or a type may each have their own defaults.
        stem = loosely(re.sub(r"Opt(?:ion)?s$", "", entries.owner or ""))
        is_own = self._is_main or self._owns(entries) or stem in self._names
        for name, entry in listed.items():
            option, siblings = self._subject.option(name), tuple(other for other in listed if other != name)
            if not option.entry:
                option.entry, option.certain, option.siblings = entry, certain, siblings
                option.shared, option.of_options = not (is_own or option.uses), _is_of_options(entries)
            elif (is_declared or self._owns(entries)) and entry.default != option.entry.default:
                option.restated.append(Option(name, entry, is_declared, not is_own, siblings=siblings))

    def _restate(self, lists: list[Listing]) -> None:
        """Another page may list the same options, with other defaults."""
        options = self._subject.options
        for each in lists:
            common = [options[name] for name in each.entries if name in options]
            for option in common if 2 * len(common) > len(each.entries) else ():
                entry, told = (
                    each.entries[option.name],
                    [o.entry for o in (option, *option.restated) if o.entry],
                )
                if told and all(entry.file != e.file and entry.default != e.default for e in told):
                    option.restated.append(Option(option.name, entry))

    def _attach_declared(self, lists: list[Listing]) -> None:
        """The comments on the type of the options, wherever that is declared."""
        for each in lists:
            first = next(iter(each.entries.values()))
            taken = [self._keywords.get(name) for name in each.entries]
            last = max(entry.line for entry in each.entries.values())
            if all(p and PurePath(p.file).name == PurePath(first.file).name for p in taken) and any(
                p and first.line <= p.line <= last + 50 for p in taken
            ):
                self._attach(replace(each, of_options=True), certain=True, is_declared=True)


def _parameters_in(heading: str) -> list[str]:
    """The names in `parse(text[, options])`."""
    inside = re.sub(r"\{[^}]*\}|<[^>]*>", "", heading.partition("(")[2].partition(")")[0])
    return [found[0] for part in inside.split(",") if (found := re.search(r"[\w$]+", part))]
