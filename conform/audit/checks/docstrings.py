"""A Python docstring against the function under it. These checks need no example, and use one if there is."""

import difflib
import keyword
import re
from collections.abc import Iterator, Mapping

from conform.audit.checks.defaults import differing_default, misread
from conform.audit.checks.stored import stored_findings
from conform.audit.definitions import Definition, Definitions
from conform.audit.findings import finding, sentence_of, unless
from conform.audit.layout import is_listed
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

_LABEL = re.compile(r"[A-Z][a-z]{2,}|[A-Z]{4,}|(?i:notes?|r?type|returns?|default|examples?|warning|https?)")
_PLAIN_DECORATORS = ("@staticmethod", "@classmethod")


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
        self._parameters = {each.name: each for each in signature.parameters}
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
        stars, close = self._definition.stars, self._close_to(name, 0.9)
        is_typo = close and close not in self._entries and self._parameters[close].keyword
        return not stars or (stars == {"*"} and bool(is_typo))

    def _close_to(self, name: str, cutoff: float) -> str | None:
        return next(iter(difflib.get_close_matches(name, self._parameters, 1, cutoff)), None)

    def _not_in_signature(self, entry: Entry, trial: Trial | None) -> Iterator[Finding]:
        others = [name for name in self._entries if name != entry.option]
        close = self._close_to(entry.option, 0.8)
        is_typo = close and close not in self._entries
        fits = is_typo or 2 * sum(name in self._parameters for name in others) > len(others)
        is_label = any(each.required and name not in self._entries for name, each in self._parameters.items())
        is_self = self._definition.takes_self and not close and next(iter(self._entries)) == entry.option
        if fits or not is_label:
            doubts = [
                unless(fits, "the list may describe another function's parameters"),
                unless(not is_label, "it may only label an argument that is passed by position"),
                unless(not is_self, "it may label the instance itself"),
                unless(
                    close or not self._definition.uses(entry.option), "the body has the name, for another use"
                ),
                unless(entry.text and (close or not _LABEL.fullmatch(entry.option)), "the line may be prose"),
            ]
            yield from self._refused(entry, trial, next(filter(None, doubts), None))

    def _refused(self, entry: Entry, trial: Trial | None, doubt: str | None) -> Iterator[Finding]:
        pair = trial.refuses(entry.option) if trial else None
        if trial and trial.inputs and not pair:
            return
        # No wrapper takes a misspelling that is nowhere in the code.
        is_typo = self._close_to(entry.option, 0.9) and not occurs(self._package, entry.option)
        wrapped = (self._decorators or self._definition.is_class) and not is_typo
        close = self._close_to(entry.option, 0.6)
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
            and bool(self._close_to(name, 0.9))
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
                yield from self._refused(
                    entry, trial, unless(is_named, "the sentence does not call it a parameter")
                )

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
        if not found and (kind_of(documented) is not kind_of(real) and (is_sentinel or real is False)):
            return
        static_doubts = [
            unless(kind_of(documented) is kind_of(real), "the two may mean the same"),
            unless(
                isinstance(real, bool) or not is_sentinel,
                "the signature's value may stand for the documented one",
            ),
            unless(not self._definition.replaces(entry.option), "the body gives the parameter another value"),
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
                *([] if found else static_doubts),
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
            rf"(?i)noqa: ARG|unused-argument|\b{name}\b.*\b(?:ignored|unused|not used)", definition.text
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
                unless(not is_method, "a method may take it only to fit an interface"),
                unless(not excused, "the code says that this is on purpose"),
            ],
            evidence=[f"The body, at {self._where}, does not have the name."],
            witness=trial.witness(*pair) if trial and pair else (),
        )
