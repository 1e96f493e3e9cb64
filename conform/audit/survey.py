"""All that can be learnt before any call: the docs, the subjects and the docstrings to check."""

from msgspec import Struct

from conform.audit.checks.docstrings import Docstring
from conform.audit.definitions import Definitions
from conform.audit.examples import uses_in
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
    where = whereabouts(uses, package, shop)
    subjects = python_subjects(uses, outline, definitions, where)
    owned = entries_by_owner([each for each in outline.entries if each.file.endswith(".py")])
    docstrings = {}
    for owner in dict.fromkeys([*owned, *(subject.name for subject in subjects)]):
        if (definition := definitions.find(owner)) and definition.is_public:
            docstrings[owner] = Docstring(definition, owned.get(owner, {}), definitions, outline, package)
    return Survey(subjects, where.homes, docstrings, where.failure)
