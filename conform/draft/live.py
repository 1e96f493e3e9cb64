"""A case's sentences, as the docs have them today."""

from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from conform.claims.format import ClaimSpec, DocsSpec, SuiteSpec
from conform.claims.model import Suite
from conform.draft.causes import CONTROL, Case
from conform.drift.defaults import literal
from conform.drift.source import read_source
from conform.errors import ConformError
from conform.options import value_of
from conform.progress import Progress
from conform.results.model import Sentence
from conform.run.sentences import Sentences, Standing, check_sentences
from conform.scrape.model import option_of
from conform.targets import Installed
from conform.values import same


class LiveDocs:
    """`package` is the release whose docs are read, if they ship with it."""

    def __init__(self, cases: list[Case], progress: Progress) -> None:
        self._cases = cases
        self._progress = progress
        self._read: dict[tuple[str, str | None], Sentences] = {}

    def sentences(self, case: Case, package: Installed | None) -> list[Standing]:
        """A suite's docs are read once, for the sentences of all its cases."""
        record = case.suite
        key = (record.name, package.label if package else None)
        if key not in self._read:
            cases = [each for each in self._cases if each.suite.name == record.name]
            claims = tuple(dict.fromkeys(_claim(each, said) for each in cases for said in each.sentences))
            spec = SuiteSpec(1, _docs(case, package), (), claims)
            self._read[key] = check_sentences(Suite(Path(record.file), spec, (), {}), package, self._progress)
        if error := self._read[key].error:
            raise ConformError(error)
        return [self._read[key].standing[_claim(case, said).id] for said in case.sentences]

    def new_default(self, case: Case, package: Installed | None) -> str | None:
        """The default as written, unless it is the one that was checked. It may stand beside the sentence."""
        said, record = case.sentences[0], case.suite
        checked = value_of(case.calls[CONTROL].options, said.option) if CONTROL in case.calls else UNSET
        docs = read_source(_docs(case, package), Path(record.file).parent, package, self._progress)
        written = [
            entry.default
            for entry in docs.entries
            if option_of(entry) == said.option and said.says in entry.sentences and entry.default
        ]
        others = [each for each in written if literal(each) is not UNSET and not same(literal(each), checked)]
        return others[0] if checked is not UNSET and others and others == written else None


def _docs(case: Case, package: Installed | None) -> DocsSpec:
    docs = DocsSpec(case.suite.source, case.suite.section, case.suite.language)
    return replace(docs, source=package.label) if package and not docs.in_target else docs


def _claim(case: Case, sentence: Sentence) -> ClaimSpec:
    quoted = (sentence.option, sentence.says, case.result.owner if case.result else None)
    return ClaimSpec(repr(quoted), *quoted)
