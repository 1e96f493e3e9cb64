"""What a draft says, as the blocks of a report and the code that stands between them."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import TypeAlias
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from conform.draft.causes import ACTUAL, ELSEWHERE, Case, Cause, columns_of, is_local, release
from conform.draft.review import Review
from conform.report import evidence, unmeasured, wording
from conform.report.blocks import (
    Block,
    Calls,
    Code,
    Fact,
    Items,
    Line,
    Paragraph,
    Quote,
    Section,
    link,
    prose,
)
from conform.results.model import Column, FindingKind, Place, Results

_TITLES: dict[FindingKind, str] = {
    "default": "does not have its documented default",
    "scope": "reaches further than its docs say",
    "interaction": "does not work as documented beside",
    "rejected": "is documented, but passing it throws",
    "inert": "is documented, but has no effect",
    "contradicted": "does not do what its docs say",
    "divergence": "behaves differently between versions or bindings",
    "undocumented": "is accepted, but not documented",
}
_LANGUAGES = {".py": "python", ".js": "js", ".cjs": "js", ".mjs": "js"}
_MOST_OUTPUT = 4000
_MOST_MENTIONS = 30


class Listing(Struct, frozen=True):
    text: str
    language: str


Part: TypeAlias = Block | Listing


def title(cause: Cause) -> Line:
    case = cause.cases[0]
    subject, *others = case.options or ("An option",)
    if cause.kind == "interaction" and not others and ACTUAL in case.calls:
        holds = case.calls[ELSEWHERE].options if ELSEWHERE in case.calls else {}
        others = [name for name in case.calls[ACTUAL].options if name != subject and name not in holds]
        others = others if len(others) == 1 else []
    said: Line = (Code(subject[:60], ticked=True), f" {_TITLES[cause.kind]}")
    if cause.kind == "interaction":
        said += (" ", Code(others[0][:60], ticked=True)) if others else (" another option",)
    packages = dict.fromkeys(each.column.package[:40] for each in cause.cases)
    return (f"{' and '.join(list(packages)[:2])}: ", *said)


def heading(text: str) -> Section:
    return Section((text,), ())


def _binding(case: Case, cause: Cause) -> str:
    return f": {release(case.column)} ({case.column.registry})" if len(cause.cases) > 1 else ""


def claim(cause: Cause, reviews: Sequence[Review]) -> Iterator[Part]:
    yield heading("What the docs say")
    yield from dict.fromkeys(
        Quote(each.says, _source(each.place, review.case.column))
        for review in reviews
        for each in review.case.sentences
    )
    if not any(case.sentences for case in cause.cases):
        yield Paragraph(("No sentence covers this.",))
    summaries = dict.fromkeys(finding.summary for finding in cause.findings if finding.summary)
    yield Paragraph(prose(" ".join(summaries) or wording.KINDS[cause.kind]))
    notes = dict.fromkeys(case.result.note for case in cause.cases if case.result and case.result.note)
    yield from (Paragraph(prose(note)) for note in notes)


def _source(place: Place | None, column: Column) -> Line:
    if place is None or place.url or place.file.lower().startswith(("http://", "https://")):
        return wording.place(place)
    line = f", line {place.line}" if place.line else ""
    if not place.file.startswith("package:"):
        return (Code(PurePosixPath(place.file).name), line)
    name, version = quote(column.package, safe="@/"), quote(column.version)
    pages = {
        "npm": f"www.npmjs.com/package/{name}/v/{version}",
        "pypi": f"pypi.org/project/{name}/{version}/",
    }
    page = None if is_local(column) or column.registry not in pages else f"https://{pages[column.registry]}"
    return (Code(place.file.removeprefix("package:")), f"{line}, in ", link(release(column), page))


def versions(cause: Cause, reviews: Sequence[Review], results: Results) -> Iterator[Part]:
    columns = columns_of(results)
    by_target = {target: column for (_, target), (_, column) in columns.items()}
    standing: dict[str, str] = {}
    for finding in cause.findings:
        targets = finding.targets or [each.target for each in finding.witness]
        standing |= {_name(by_target[each]): "affected" for each in targets if each in by_target}
    for cell in cause.cells:
        words = {"pass": "not affected", "fail": "affected"}.get(cell.verdict, f"undecided ({cell.verdict})")
        if cell.verdict == "fail" and cell.kind != cause.kind:
            words = f"fails in another way ({cell.kind})"
        standing[_name(columns[cell.suite, cell.target][1])] = words
    for review in reviews:
        standing.setdefault(_name(review.case.column), "affected")
        if review.newest and review.on_newest:
            # The same behaviour is a fault only while the docs promise another.
            alike = "affected" if review.sentences == "standing" else "behaves the same"
            words = {"reproduced": alike, "mended": "not affected"}.get(review.on_newest.outcome, "")
            name = _name(replace(review.case.column, version=review.newest.version))
            standing.setdefault(name, words or "undecided")
    yield heading("Versions")
    for words in sorted(set(standing.values()), key=lambda words: (words != "affected", words)):
        yield Fact(words, ((wording.names(name for name in standing if standing[name] == words),),))
    if checked := [each.line for review in reviews for each in review.remarks if each.weight == "checked"]:
        yield Fact("checked", tuple(dict.fromkeys(checked)))


def _name(column: Column) -> str:
    return f"{release(column)} ({column.registry})"


def reproduction(cause: Cause, review: Review, attached: str | None) -> Iterator[Part]:
    """`attached` names the folder that holds the script's files, if they are too long to show."""
    case, rehearsal = review.case, review.rehearsal
    column = case.column
    npm = column.registry == "npm"
    yield heading(("Reproduce" if case.calls else "Install") + _binding(case, cause))
    yield Paragraph(
        ("In a folder that holds only the local build:" if is_local(column) else "In an empty folder:",)
    )
    # Without a package.json of its own, npm would install into a folder above.
    start = "npm init -y" if npm else "python3 -m venv .venv && . .venv/bin/activate"
    yield Listing(f"{start}\n{column.install_line}", "sh")
    if column.notes:
        yield Items(tuple(map(prose, column.notes)))
    if not case.calls:
        yield Paragraph(("There is no script: the evidence comes from reading the installed code.",))
    if rehearsal is None:
        return
    for path, text in rehearsal.script.files.items():
        if attached:
            yield Paragraph(("Save the attached ", Code(path), ", from ", Code(attached), "."))
        else:
            yield Paragraph(("Save as ", Code(path), ":"))
            yield Listing(text, _LANGUAGES.get(PurePosixPath(path).suffix, ""))
    settings = [f"{name}={value}" for name, value in case.suite.env.items()]
    command = [*["env"] * bool(settings), *settings, "node" if npm else "python", rehearsal.script.main]
    yield Paragraph(("Run:",))
    yield Listing(shlex.join(command), "sh")
    yield Paragraph((f"Its output with {release(column)} on {column.runtime}:",))
    yield _output(rehearsal.execution.output)
    if review.newest and review.on_newest and review.on_newest.outcome in ("mended", "different"):
        yield Paragraph((f"Its output with {column.package} {review.newest.version}:",))
        yield _output(review.on_newest.execution.output)


def _output(text: str) -> Listing:
    lines = text.splitlines(keepends=True)
    if len(text) > _MOST_OUTPUT:
        # The script's own lines come last, and each of them matters.
        lines = ["(shortened)\n", *(wording.window(line.rstrip("\n"), 0) + "\n" for line in lines[-9:])]
    return Listing("".join(lines) or "(nothing)", "text")


def comparison(cause: Cause, case: Case) -> Iterator[Part]:
    arm = evidence.deciding_arm(case.result) if case.result else None
    if case.calls:
        yield heading("Expected, actual and control" + _binding(case, cause))
        yield from evidence.arm_blocks(arm, observed=False) if arm else [Calls(tuple(case.calls.items()))]
    if case.result:
        ways = {way.name: way for each in case.result.arms for way in each.workarounds}
        yield heading("Workaround" + _binding(case, cause))
        if not ways:
            yield Paragraph(("None was measured.",))
        for way in ways.values():
            works = " gives the documented result" if way.works else " was tried, and does not help"
            yield Fact(way.name, ((Code(wording.value(way.call.options)), works),))


def source(cause: Cause) -> Iterator[Part]:
    facts = dict.fromkeys(line for finding in cause.findings for line in finding.evidence)
    found = [case.mentions for case in cause.cases] + [finding.mentions for finding in cause.findings]
    mentions = list(dict.fromkeys(mention for each in found for mention in each))
    if facts or mentions:
        yield heading("Evidence from the source" if mentions else "Further evidence")
        yield Items(tuple(map(prose, facts)))
        short = [replace(each, text=each.text.strip()[:160]) for each in mentions]
        yield from evidence.mentions(short, quoted=len(mentions) <= _MOST_MENTIONS)


def not_measured(cause: Cause, reviews: Sequence[Review], results: Results) -> Section:
    """The report's own section, for a run that held this cause alone and no path of this machine."""
    columns = columns_of(results)
    cells = tuple(replace(cell, target=release(columns[cell.suite, cell.target][1])) for cell in cause.cells)
    names = {cell.suite for cell in cells} | {case.suite.name for case in cause.cases}
    suites = []
    for suite in (suite for suite in results.suites if suite.name in names):
        own = [review for review in reviews if review.case.suite.name == suite.name]
        newest = [
            replace(each.case.column, version=each.newest.version)
            for each in own
            if each.newest and each.on_newest
        ]
        used = {arm.probe for cell in cells if cell.suite == suite.name for arm in cell.arms}
        suites.append(
            replace(
                suite,
                columns=tuple(replace(column, unclaimed=()) for column in (*suite.columns, *newest)),
                docs_checked=all(each.sentences != "unchecked" for each in own)
                and (bool(own) or suite.docs_checked),
                probes={
                    name: replace(probe, file=probe.file and PurePosixPath(probe.file).name)
                    for name, probe in suite.probes.items()
                    if name in used
                },
                left_out=0,
            )
        )
    searches = tuple(
        replace(each, target=release(columns[each.suite, each.target][1]), unreached=())
        for each in results.searches
        if each.suite in names and (each.suite, each.target) in columns
    )
    part = replace(results, results=cells, suites=tuple(suites), searches=searches, shard=None)
    return Section(("Not measured",), tuple(unmeasured.blocks(part)))
