"""What a draft says, as the blocks of a report and the code that stands between them."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from conform.draft.causes import ACTUAL, ELSEWHERE, WORKAROUND, Case, Cause, columns_of, is_local, release
from conform.draft.review import Review
from conform.observables import WHOLE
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
from conform.values import is_url, same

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
_EXPECTED: dict[FindingKind, str] = {
    "default": "Leaving the option out gives the same as the control, which passes its documented default.",
    "rejected": "The call accepts the option.",
    "divergence": "The same answer on each.",
    "undocumented": "The docs describe the option.",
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
    summaries = [finding.summary for finding in cause.findings]
    notes = [case.result.note for case in cause.cases if case.result]
    yield from (Paragraph(prose(each)) for each in dict.fromkeys((*summaries, *notes)) if each)


def _source(place: Place | None, column: Column) -> Line:
    if place is None or place.url or is_url(place.file):
        return wording.place(place)
    line = f", line {place.line}" if place.line else ""
    if not place.file.startswith("package:"):
        return (Code(PurePosixPath(place.file).name), line)
    return (Code(place.file.removeprefix("package:")), " in ", link(release(column), column.repository), line)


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
    """The calls have the names that the script prints."""
    if not case.calls:
        return
    yield heading("Expected, actual and control" + _binding(case, cause))
    arm = evidence.deciding_arm(case.result) if case.result else None
    if arm and cause.kind != "default":
        yield Fact("case", ((arm.name,),))
    else:
        yield Fact("expected", ((_EXPECTED.get(cause.kind, "What the docs say above."),),))
    calls = {label: seen for label, seen in case.calls.items() if label not in (ELSEWHERE, WORKAROUND)}
    if cause.findings and all(same(seen.input, calls[ACTUAL].input) for seen in calls.values()):
        # A search's input may be long, or only a name for code that the script spells out.
        calls = {label: replace(seen, input=None) for label, seen in calls.items()}
    whole = not arm or all(check.observable == WHOLE for check in arm.checks)
    yield Calls(tuple(calls.items()), observed=whole)
    if arm and not whole:
        yield from evidence.comparisons(arm)
    if case.result:
        yield from evidence.workarounds(case.result)


def source(cause: Cause) -> Iterator[Part]:
    facts = dict.fromkeys(line for finding in cause.findings for line in finding.evidence)
    found = [case.mentions for case in cause.cases] + [finding.mentions for finding in cause.findings]
    mentions = list(dict.fromkeys(mention for each in found for mention in each))
    if facts or mentions:
        yield heading("Evidence from the source" if mentions else "Further evidence")
        yield Items(tuple(map(prose, facts)))
        short = [replace(each, text=each.text.strip()[:160]) for each in mentions]
        yield from evidence.mentions(short, quoted=len(mentions) <= _MOST_MENTIONS)


def not_measured(cause: Cause, reviews: Sequence[Review], results: Results, *, searched: bool) -> Section:
    lines = ["Any version, runtime or language binding that is not named above."]
    if any(case.calls for case in cause.cases):
        lines.append("Other inputs, and effects that the script does not print.")
    if not any(evidence.workarounds(case.result) for case in cause.cases if case.result):
        lines.append("No workaround was tried.")
    if any(review.sentences == "unchecked" for review in reviews):
        lines.append("Whether the sentence still stands in the live docs.")
    probes = {(case.suite.name, case.probe) for case in cause.cases}
    bounds = [unmeasured.bound(each) for each in results.searches if (each.suite, each.probe) in probes]
    lines += dict.fromkeys(bounds)
    lines += [] if searched else ["Prior reports were not searched for."]
    return Section(("Not measured",), (Items(tuple(map(prose, lines))),))
