"""All that can be learnt before any call: the docs, the subjects and the docstrings to check."""

from msgspec import UNSET, Struct

from conform.audit.checks.docstrings import Docstring
from conform.audit.definitions import Definitions
from conform.audit.examples import uses_in
from conform.audit.examples.doctest import shown_result
from conform.audit.examples.reader import nowhere
from conform.audit.model import Subject
from conform.audit.node_subjects import node_subjects
from conform.audit.outline import Outline
from conform.audit.python_subjects import entries_by_owner, python_subjects, whereabouts
from conform.audit.terms import Name
from conform.run.column import Workshop
from conform.targets import Installed


class Survey(Struct, frozen=True):
    subjects: list[Subject]
    homes: dict[Name, Name] = {}
    docstrings: dict[str, Docstring] = {}  # by owner
    failure: str | None = None  # why nothing could be imported


def survey(outline: Outline, package: Installed, shop: Workshop) -> Survey:
    if package.registry == "npm":
        return Survey(node_subjects(uses_in(outline.docs.examples, package, nowhere), outline, package))
    definitions = Definitions(package)
    uses = uses_in(outline.docs.examples, package, definitions.bare)
    for use in uses:
        use.shown = shown_result(use, outline) if use.call.keywords else UNSET
    where = whereabouts(uses, package, shop)
    subjects = python_subjects(uses, outline, definitions, where)
    owned = entries_by_owner([each for each in outline.entries if each.file.endswith(".py")])
    for subject in subjects:
        # What a README or a manual says of a function is held against its signature too.
        told = {name: o.entry for name, o in subject.options.items() if o.entry and o.certain and o.parameter}
        owned[subject.name] = told | owned.get(subject.name, {})
    docstrings = {}
    for owner, entries in owned.items():
        definition = definitions.find(owner)
        if definition and definition.is_public and (entries or outline.has(definition.signature.file)):
            docstrings[owner] = Docstring(definition, entries, definitions, outline, package)
    return Survey(subjects, where.homes, docstrings, where.failure)
