"""What has to be checked before a case is reported: its script, the newest release and the live sentence."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from conform.draft.causes import Case, Cause, columns_of, precedes, release
from conform.draft.live import LiveDocs
from conform.draft.rehearse import Rehearsal, Stage
from conform.errors import ConformError
from conform.progress import Progress
from conform.report.blocks import Code, Line, prose
from conform.results.model import Results
from conform.scrape import is_shipped
from conform.targets import Installed, is_older
from conform.values import is_url

Wording: TypeAlias = Literal["standing", "changed", "unchecked"]


class Remark(Struct, frozen=True):
    line: Line
    # A doubt is a check that could not be made. A bar is a reason not to file the draft as it is.
    weight: Literal["checked", "doubt", "bar"] = "checked"


class Review(Struct, frozen=True):
    case: Case  # with its sentences' places as they are today
    remarks: tuple[Remark, ...]
    rehearsal: Rehearsal | None
    newest: Installed | None
    on_newest: Rehearsal | None  # None if the newest release is the affected one
    sentences: Wording


class Reviewer:
    def __init__(self, results: Results, causes: list[Cause], progress: Progress, *, fetch: bool) -> None:
        self._stage = Stage(progress)
        self._columns = columns_of(results)
        self._docs = LiveDocs([case for cause in causes for case in cause.cases], progress)
        self._fetch = fetch

    def review(self, cause: Cause, case: Case) -> Review:
        remarks: list[Remark] = []
        rehearsal = self._script(case, remarks) if case.calls else None
        newest, on_newest = self._newest(case, remarks)
        if on_newest is None or on_newest.outcome in ("different", "broken"):
            passing = (
                self._columns[each.suite, each.target][1] for each in cause.cells if each.verdict == "pass"
            )
            for column in [column for column in passing if precedes(case.column, column)][:1]:
                remarks.append(Remark((f"Already mended: the sentence holds on {release(column)}.",), "bar"))
        case, standing = (
            self._sentences(cause, case, newest, remarks) if case.sentences else (case, "standing")
        )
        return Review(case, tuple(remarks), rehearsal, newest, on_newest, standing)

    def _script(self, case: Case, remarks: list[Remark]) -> Rehearsal | None:
        name = release(case.column)
        try:
            rehearsal = self._stage.rehearse(case, self._stage.affected(case))
        except ConformError as error:
            remarks.append(Remark(prose(f"No script could be run on {name}: {_why(error)}."), "bar"))
            return None
        if rehearsal.outcome != "reproduced":
            why = rehearsal.execution.problem or "its output differs from what was recorded"
            remarks.append(Remark((f"The script does not reproduce the fault on {name}: {why}.",), "bar"))
        return rehearsal

    def _newest(self, case: Case, remarks: list[Remark]) -> tuple[Installed | None, Rehearsal | None]:
        column = case.column
        try:
            newest = self._stage.newest(case)
            # A prerelease, say. What an older release does or says cannot show that it is mended.
            if is_older(newest.registry, newest.version, column.version):
                ahead = f"{release(column)} is ahead of the newest release, {newest.version}."
                remarks.append(Remark((ahead,)))
                return self._stage.affected(case), None
            again = case.calls and newest.version != column.version
            rehearsal = self._stage.rehearse(case, newest) if again else None
        except ConformError as error:
            said = f"The newest release of {column.package} was not checked: {_why(error)}."
            remarks.append(Remark(prose(said), "doubt"))
            return None, None
        latest = "the newest release"
        if newest.registry == "pypi":
            # A later release may need a later Python, or have no wheel. The install's notes name it.
            latest += f" {'for' if case.suite.build else 'that installs from wheels on'} {newest.runtime}"
            remarks += [Remark(prose(note), "doubt") for note in newest.notes]
        name = f"{newest.name} {newest.version}, {latest}"
        if newest.version == column.version:
            remark = Remark((f"{release(column)} is {latest}.",))
        elif rehearsal is None:
            remark = Remark((f"The evidence was not gathered again from {name}.",), "doubt")
        elif rehearsal.outcome == "reproduced":
            remark = Remark((f"The script gives the same result on {name}.",))
        elif rehearsal.outcome == "mended":
            remark = Remark((f"Already mended: the script gives the documented result on {name}.",), "bar")
        elif rehearsal.outcome == "different":
            remark = Remark(
                (f"The script gives another result on {name}. Compare the outputs below.",), "bar"
            )
        else:
            remark = Remark((f"The script does not run on {name}: {rehearsal.execution.problem}.",), "doubt")
        remarks.append(remark)
        return newest, rehearsal

    def _sentences(
        self, cause: Cause, case: Case, newest: Installed | None, remarks: list[Remark]
    ) -> tuple[Case, Wording]:
        """Also moves the case's sentences to where they stand today, unless each version ships its own."""
        source = case.suite.source
        shipped = is_shipped(source)
        where = "the live docs" if is_url(source) else "the local copy of the docs"
        if shipped and newest:
            where = f"the docs of {newest.name} {newest.version}"
            if newest.version == case.column.version:
                return case, "standing"
        try:
            if is_url(source) and not self._fetch:
                raise ConformError("`--no-fetch` was given")
            if shipped and not newest:
                raise ConformError("it ships in the package, and the newest release was not read")
            package = newest if shipped else None
            today = self._docs.sentences(case, package)
            default = self._docs.new_default(case, package) if cause.kind == "default" else None
            lost = [each for each in today if each.stale]
            # A finding may quote an example, or join sentences, in a way that can never be found again.
            if lost and not case.result:
                then = self._docs.sentences(case, self._stage.affected(case)) if shipped else lost
                if any(each.stale for each in then):
                    raise ConformError(f"the quotation was not found in {where}, so look for it by hand")
        except ConformError as error:
            remarks.append(Remark(prose(f"The live sentence was not checked: {_why(error)}."), "doubt"))
            return case, "unchecked"
        for each in lost:
            change = f"has been reworded in {where}: “{each.now}”" if each.now else f"has gone from {where}."
            remarks.append(Remark((f"The sentence {change}",), "bar"))
        if default:
            remarks.append(
                Remark((f"The default in {where} is now ", Code(default, ticked=True), "."), "bar")
            )
        if lost or default:
            return case, "changed"
        remarks.append(Remark((f"The sentence still stands in {where}.",)))
        moved = (replace(old, place=new.place) for old, new in zip(case.sentences, today, strict=True))
        return case if shipped else replace(case, sentences=tuple(moved)), "standing"


def _why(error: ConformError) -> str:
    return error.cause.partition("\n")[0].rstrip(".")
