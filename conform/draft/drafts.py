"""A results document to its drafts, as Markdown within GitHub's limits."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote, urlencode

from msgspec import Struct

from conform.draft import sections
from conform.draft.causes import Cause, causes_of, matching
from conform.draft.prior import Tracker, github_repository, prior_reports
from conform.draft.review import Remark, Review, Reviewer
from conform.draft.sections import Listing, Part
from conform.files import cache_folder
from conform.progress import Progress
from conform.report import markup
from conform.report.blocks import Block, Items, Line, Paragraph, Section, plain, prose
from conform.report.markdown import draw
from conform.results.model import Results
from conform.values import printable

MAX_BODY = 65_536  # GitHub's limit for an issue
MAX_LINK = 7_000  # GitHub is reported to refuse about 8,191 bytes
_MAX_TITLE = 256
_ROOM = MAX_BODY - 2_500  # for the title, a link that holds only the title, and the note of a cut


class Draft(Struct, frozen=True):
    name: str  # its file's, without the suffix
    title: str
    markdown: str
    warnings: tuple[str, ...]  # what it says at the top
    reproduced: bool  # false if a script of it does not show the fault on the affected version
    attachments: dict[str, str]  # by path: scripts too long for an issue


def drafts_of(
    results: Results,
    patterns: Sequence[str] = (),
    *,
    progress: Progress,
    fetch: bool = True,
    tracker: Tracker | None = None,
) -> Iterator[Draft]:
    causes = matching(causes_of(results), patterns)
    reviewer = Reviewer(results, causes, progress, fetch=fetch)
    for cause in causes:
        progress.say(f"checking {cause.name}")
        yield _draft(cause, [reviewer.review(cause, case) for case in cause.cases], results, tracker)


def _draft(cause: Cause, reviews: list[Review], results: Results, tracker: Tracker | None) -> Draft:
    repository = cause.cases[0].column.repository
    prior, doubts = prior_reports(tracker, repository, cause.options) if tracker else ([], [])
    warnings = _warnings(cause, [*(each for review in reviews for each in review.remarks), *doubts])
    folders = [f"{cause.name}/{number}" for number in range(1, len(reviews) + 1)]

    def parts(*, attach: bool) -> Iterator[Part]:
        yield from sections.claim(cause, reviews)
        for review in reviews:
            yield from sections.comparison(cause, review.case)
        yield from sections.versions(cause, reviews, results)
        for review, folder in zip(reviews, folders, strict=True):
            yield from sections.reproduction(cause, review, folder if attach else None)
        yield from sections.source(cause)
        if prior:
            yield Section(("Prior reports",), (Items(tuple(prior)),))
        yield sections.not_measured(cause, reviews, results, searched=tracker is not None)

    # This is for whoever files the draft, so the prefilled issue leaves it out.
    top = _within(_pieces([Section(("Before you file",), (Items(warnings),))] * bool(warnings)), _ROOM // 4)
    room = _ROOM - _size(top)
    pieces = _pieces(parts(attach=False))
    attachments: dict[str, str] = {}
    if _size("".join(pieces)) > room:
        pieces = _pieces(parts(attach=True))
        for review, folder in zip(reviews, folders, strict=True):
            files = review.rehearsal.script.files if review.rehearsal else {}
            attachments |= {f"{folder}/{path}": text for path, text in files.items()}
    body, line = _within(pieces, room), sections.title(cause)
    title = printable(plain(line))[:_MAX_TITLE]
    markdown = "\n\n".join(filter(None, ("".join(draw([Section(line, ())], 1)).strip(), top, body))) + "\n"
    if any(all(each.weight != "bar" for each in review.remarks) for review in reviews):
        markdown += _prefilled(repository, title, body, MAX_BODY - _size(markdown))
    reproduced = all(
        each.rehearsal and each.rehearsal.outcome == "reproduced" for each in reviews if each.case.calls
    )
    return Draft(cause.name, title, markdown, tuple(map(plain, warnings)), reproduced, attachments)


def _warnings(cause: Cause, remarks: list[Remark]) -> tuple[Line, ...]:
    lines = [each.line for weight in ("bar", "doubt") for each in remarks if each.weight == weight]
    known = [case.result.known for case in cause.cases if case.result and case.result.known]
    return tuple(
        dict.fromkeys([*lines, *(prose(f"The claim file lists this as known: {why}") for why in known)])
    )


def _pieces(parts: Iterable[Part]) -> list[str]:
    """Markdown that can be cut after any piece."""
    pieces: list[str] = []
    blocks: list[Block] = []
    for part in parts:
        if isinstance(part, Listing):
            pieces += [*draw(blocks, 2), f"\n\n{markup.fenced(part.text, part.language)}"]
            blocks = []
        else:
            blocks.append(part)
    pieces += draw(blocks, 2)
    # An observation or an installer's message may name a folder.
    for folder, name in ((cache_folder(), "<cache>"), (Path.cwd(), "."), (Path.home(), "~")):
        if len(folder.parts) > 2:
            pieces = [piece.replace(f"{folder}/", f"{name}/") for piece in pieces]
    return pieces


def _size(text: str) -> int:
    """In bytes, which is safe however GitHub counts characters."""
    return len(text.encode())


def _within(pieces: list[str], room: int) -> str:
    kept = []
    for piece in pieces:
        if _size(piece) <= room:
            kept.append(piece)
            room -= _size(piece)
    if len(kept) < len(pieces):
        kept += draw([Paragraph(prose("Shortened to fit an issue. `conform report` shows the rest."))], 2)
    return "".join(kept).strip()


def _prefilled(url: str | None, title: str, body: str, room: int) -> str:
    if (repository := github_repository(url)) is None:
        return ""
    for label, fields in (
        ("Open a new issue with this text", {"title": title, "body": body}),
        ("Open a new issue with this title, and paste the text", {"title": title}),
    ):
        address = f"https://github.com/{repository}/issues/new?{urlencode(fields, quote_via=quote)}"
        footer = f"\n---\n\n{markup.link(label, address)}\n"
        if len(address) <= MAX_LINK and len(footer) <= room:
            return footer
    return ""
