"""A Python docstring against the function under it. These checks need no example, and use one if there is."""

import keyword
import math
import re
from collections.abc import Iterator, Mapping

from conform.audit.checks.defaults import differing_default, may_echo, misread
from conform.audit.checks.parameters import Parameters, is_shared
from conform.audit.checks.stored import stored_findings
from conform.audit.checks.wording import opened_by, qualified
from conform.audit.definitions import Definition, Definitions
from conform.audit.findings import finding, sentence_of, unless
from conform.audit.layout import indent, is_listed
from conform.audit.likeness import are_alike, are_rivals, is_scalar, kind_of, may_be_sentinel
from conform.audit.outline import Outline
from conform.audit.prose import mentioned
from conform.audit.python_subjects import docstring_of
from conform.audit.trial import Trial
from conform.audit.values import default_of, idle_by_design, is_disowned, states_default_plainly
from conform.code.mentions import occurs
from conform.code.model import Parameter
from conform.results.model import Finding
from conform.scrape.model import Entry
from conform.targets.model import Installed
from conform.values import Json

_LABEL = re.compile(r"[A-Z][a-z]{2,}|[A-Z]{4,}|(?i:notes?|r?type|returns?|default|examples?|warning|https?)")
_PLAIN_DECORATORS = ("@staticmethod", "@classmethod")
_UNITS = (60, 100, 1000, 1024, 3600, 10**6, 2**20, 86400)


class Docstring:
    def __init__(
        self,
        definition: Definition,
        entries: Mapping[str, Entry],
        definitions: Definitions,
        outline: Outline,
        package: Installed,
    ) -> None:
        self._definition = definition
        self._entries = entries
        self._definitions = definitions
        self._outline = outline
        self._package = package
        signature = definition.signature
        self._owner = signature.owner
        self._name = signature.owner.rpartition(".")[2]
        self._where = f"{signature.file}:{signature.line}"
        self._list = Parameters(definition, entries, outline)
        self._parameters = self._list.real
        self._decorators = [each for each in definition.decorators if each not in _PLAIN_DECORATORS]

    def findings(self, trial: Trial | None) -> Iterator[Finding]:
        for name, entry in self._entries.items():
            if is_disowned(entry) or name in ("self", "cls") or keyword.iskeyword(name):
                continue
            if parameter := self._parameters.get(name):
                yield from self._default(entry, parameter, trial)
                yield from self._unused(entry, trial)
            elif self._has_no_place(name) and is_listed(entry, self._outline):
                yield from self._not_in_signature(entry, trial)
        if "**" not in self._definition.stars:
            yield from self._misnamed_in_prose(trial)

    def _has_no_place(self, name: str) -> bool:
        """Docs name what goes into `*args` as they like, so there only a misspelt keyword counts."""
        stars, meant = self._definition.stars, self._list.misspelt_as(name, 0.9)
        return not stars or (stars == {"*"} and bool(meant and self._parameters[meant].keyword))

    def _not_in_signature(self, entry: Entry, trial: Trial | None) -> Iterator[Finding]:
        name, meant = entry.option, self._list.misspelt_as(entry.option)
        fits = meant or self._list.is_the_only_stray(name)
        unlisted = [each for each in self._parameters.values() if each.name not in self._entries]
        is_label = any(each.required or not (each.keyword or self._definition.stars) for each in unlisted)
        is_self = self._definition.takes_self and not meant and next(iter(self._entries)) == name
        line = self._outline.line(entry.file, entry.line)
        is_entry = (
            meant
            or self._list.close_to(name, 0.9)
            or (opened_by(line) == name and not _LABEL.fullmatch(name))
        )
        head = line.strip().removeprefix(":").partition(":")[0]
        is_alone = self._parameters.keys().isdisjoint(re.findall(r"\w+", head))
        if fits or not is_label:
            doubts = [
                unless(fits, "the list may describe another function's parameters"),
                self._list.doubt(entry),
                unless(is_alone, "the line has a real parameter's name too, and this may be its type"),
                unless(not is_label, "it may only label an argument that is passed by position"),
                unless(not is_self, "it may label the instance itself"),
                unless(meant or not self._definition.uses(name), "the body has the name, for another use"),
                unless(entry.text and is_entry and not is_shared(line), "the line may be prose"),
                unless(not meant or meant.strip("_") != name, "the docs may leave out the underscore"),
            ]
            yield from self._refused(entry, trial, next(filter(None, doubts), None))

    def _refused(self, entry: Entry, trial: Trial | None, doubt: str | None) -> Iterator[Finding]:
        pair = trial.refuses(entry.option) if trial else None
        if trial and trial.inputs and not pair:
            return
        # No wrapper takes a misspelling that is nowhere in the code.
        is_typo = self._list.close_to(entry.option, 0.9) and not occurs(self._package, entry.option)
        wrapped = (self._decorators or self._definition.is_class) and not is_typo
        close = self._list.close_to(entry.option, 0.6)
        yield finding(
            "rejected",
            self._owner,
            sentence_of(entry),
            f"The docs give `{self._name}` a parameter `{entry.option}`, which it does not have.",
            doubts=[
                doubt,
                unless(pair or not wrapped, "no example calls it, and a wrapper may take the name"),
            ],
            evidence=[
                f"Its parameters, at {self._where}, are: {', '.join(self._parameters) or 'none'}.",
                *([f"The closest is `{close}`."] if close else []),
            ],
            witness=trial.witness(*pair) if trial and pair else (),
        )

    def _is_near_miss(self, name: str) -> bool:
        is_known = name in self._parameters or name in self._entries
        return (
            len(name) > 6
            and not is_known
            and bool(self._list.close_to(name, 0.9))
            and not self._definition.uses(name)
        )

    def _misnamed_in_prose(self, trial: Trial | None) -> Iterator[Finding]:
        if not any(map(self._is_near_miss, re.findall(r"`(\w+)", self._definition.outer_text))):
            return
        told = mentioned(docstring_of(self._definition, self._outline), self._definition.signature.file)
        unknown = {}
        for entry, is_named in sorted(told, key=lambda pair: pair[1]):
            if self._is_near_miss(entry.option) and not is_disowned(entry):
                unknown[entry.option] = entry, is_named
        for name, (entry, is_named) in unknown.items():
            if not occurs(self._package, name):
                line, meant = self._outline.line(entry.file, entry.line), self._list.close_to(name, 0.9)
                doubts = [
                    unless(is_named, "the sentence does not call it a parameter"),
                    unless(
                        indent(line) <= self._definition.margin, "it may stand in a note on other versions"
                    ),
                    unless(not re.search(rf"\b{meant}\b", entry.text), "the sentence has the real name too"),
                    qualified(entry.text),
                ]
                yield from self._refused(entry, trial, next(filter(None, doubts), None))

    def _default(self, entry: Entry, parameter: Parameter, trial: Trial | None) -> Iterator[Finding]:
        documented, real = default_of(entry, parameter, "pypi"), parameter.default
        if (
            not is_scalar(real)
            or not (is_scalar(documented) or documented is None)
            or are_alike(documented, real)
        ):
            return
        # "None" is also how people write "nothing".
        if (documented is None and not real) or not states_default_plainly(entry):
            return
        found = differing_default(trial, entry.option, documented) if trial else None
        is_sentinel = may_be_sentinel(real)
        # A result that holds the argument differs even where the two values mean the same.
        is_shown = trial and found and (isinstance(real, bool) or not may_echo(trial, entry.option, found))
        if not found and (kind_of(documented) is not kind_of(real) and (is_sentinel or real is False)):
            return
        static_doubts = [
            unless(kind_of(documented) is kind_of(real), "the two may mean the same"),
            unless(
                isinstance(real, bool) or not is_sentinel,
                "the signature's value may stand for the documented one",
            ),
            unless(
                not self._definition.replaces(entry.option, real),
                "the body may give the parameter another value",
            ),
            unless(not _may_be_converted(documented, real), "the two may be in different units or bases"),
            unless(
                not isinstance(real, str) or are_rivals(str(documented), real, entry),
                "the two may mean the same",
            ),
            unless(not self._read_by_decorator(entry.option), "a decorator may supply another value"),
            unless(
                not self._definitions.is_intercepted(self._definition, entry.option),
                "`__new__` or a metaclass may supply another value",
            ),
        ]
        yield finding(
            "default",
            self._owner,
            sentence_of(entry, about_default=True),
            f"The docs give `{entry.option}` of `{self._name}` the default {entry.default}, "
            f"and it is {real!r}.",
            doubts=[
                None if documented is None else misread(documented, entry, self._outline),
                self._list.doubt(entry),
                *([] if is_shown else static_doubts),
            ],
            evidence=[f"The signature, at {parameter.file}:{parameter.line}, has `{entry.option}={real!r}`."],
            witness=trial.witness(*found) if trial and found else (),
        )

    def _read_by_decorator(self, name: str) -> bool:
        return any(self._definitions.may_read(each, name) for each in self._decorators)

    def _unused(self, entry: Entry, trial: Trial | None) -> Iterator[Finding]:
        definition, name = self._definition, entry.option
        is_method = definition.is_method and not definition.is_class
        if name.startswith("_") or not entry.text or self._parameters[name].required or definition.is_opaque:
            return
        if uses := definition.uses(name):
            is_kept = definition.is_class and len(uses) <= 2
            yield from stored_findings(self._owner, entry, self._package) if is_kept else ()
            return
        if definition.has_new or (is_method and self._definitions.has_namesakes(self._name)):
            return
        pair = trial.without_effect(name) if trial else None
        if trial and trial.inputs and not pair:
            return
        excused = re.search(
            rf"(?i)noqa: ARG|unused-argument|\.\. deprecated::"
            rf"|\b{name}\b.*\b(?:ignored|unused|not used|no effect)|\bignores? \W*{name}\b",
            definition.text,
        )
        yield finding(
            "inert",
            self._owner,
            sentence_of(entry),
            f"`{self._name}` accepts `{name}` and never reads it.",
            doubts=[
                unless(not self._read_by_decorator(name), "a decorator may read it"),
                unless(
                    pair or not (self._decorators or definition.is_class),
                    "no example calls it, and a wrapper may read it",
                ),
                unless(not definition.has_bases, "a base class or a metaclass may read it"),
                idle_by_design(entry),
                qualified(entry.text),
                self._list.doubt(entry),
                unless(not is_method, "a method may take it only to fit an interface"),
                unless(not excused, "the code says that this is on purpose"),
                unless(
                    all(definition.uses(other) for other in self._parameters if other != name),
                    "it ignores other parameters too, as a function that fits an interface does",
                ),
            ],
            evidence=[f"The body, at {self._where}, does not have the name."],
            witness=trial.witness(*pair) if trial and pair else (),
        )


def _may_be_converted(documented: Json, real: Json) -> bool:
    """Such as 5 (per cent) and 0.05, or 644 and 0o644."""
    if not all(type(each) in (int, float) and each for each in (documented, real)):
        return False
    ratio = max(documented / real, real / documented)
    in_other_base = isinstance(real, int) and str(documented) in (f"{real:o}", f"{real:x}") and real > 63
    return in_other_base or any(math.isclose(ratio, unit) for unit in _UNITS)
