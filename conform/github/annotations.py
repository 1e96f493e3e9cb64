"""Which lines of a repository a check marks, most important first and within GitHub's limits."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from conform.github.commands import Annotation
from conform.github.outcome import Outcome
from conform.report import evidence, tally, wording
from conform.report.blocks import Fact
from conform.report.plaintext import Pen
from conform.results.model import Place, Result, Results
from conform.scrape import is_shipped
from conform.values import is_url

# GitHub shows ten of a level for the Action as a whole. One is left for its other steps and its exit.
_SHOWN = 9
_WIDTH = 100
_LOCATED = re.compile(r"([^\n:]+\.ya?ml):(?:(\d{1,9}):)? ", re.IGNORECASE)


class Checkout(Struct, frozen=True):
    """Where the check ran: results name files from `folder`, and annotations from the repository's root."""

    workspace: Path
    folder: Path

    def path(self, file: str) -> str | None:
        """None for what lies outside the repository."""
        if is_url(file) or is_shipped(file):
            return None
        above = (each for each in (self.folder, *self.folder.parents) if each.is_relative_to(self.workspace))
        root = next((each for each in above if (each / ".git").is_dir()), self.workspace)
        whole = Path(os.path.normpath(self.folder / file))
        return whole.relative_to(root).as_posix() if whole.is_relative_to(root) else None


def annotations(
    outcome: Outcome, checkout: Checkout, unclaimed: Literal["error", "warning"] = "warning"
) -> list[Annotation]:
    found = []
    if outcome.results:
        found = [*_cells(outcome.results, checkout), *_unclaimed(outcome.results, checkout, unclaimed)]
    if outcome.breakdown and not (outcome.results and any(cell.status for cell in outcome.results.results)):
        found.insert(0, _breakdown(outcome.breakdown, checkout))
    errors = [each for each in found if each.level == "error"]
    warnings = [each for each in found if each.level != "error"]
    shown = errors[:_SHOWN] + warnings[:_SHOWN]
    if rest := len(found) - len(shown):
        shown.append(
            Annotation("notice", "conform", f"{rest:,} more are not marked here. See the job summary.")
        )
    return shown


def _breakdown(breakdown: str, checkout: Checkout) -> Annotation:
    made = Annotation("error", "The check itself broke", breakdown)
    if place := _LOCATED.match(breakdown):
        return replace(made, file=checkout.path(place[1]), line=int(place[2]) if place[2] else None)
    return made


def _cells(results: Results, checkout: Checkout) -> Iterator[Annotation]:
    alike: dict[object, list[Result]] = defaultdict(list)
    for cell in results.results:
        if cell.status:
            # A failed install is the same error in every row.
            alike[cell.suite, cell.verdict, cell.reason if cell.verdict == "error" else cell.claim].append(
                cell
            )
    files = {suite.name: suite.file for suite in results.suites}
    for cells in sorted(alike.values(), key=lambda cells: wording.TONES.index(wording.tone(cells[0]))):
        first = cells[0]
        # Only a false or changed sentence is the docs' fault. The rest is mended in the claim file.
        in_docs = first.place if first.verdict in ("fail", "stale") else None
        quote, *grounds = evidence.grounds(first)
        on = Fact("on", ((wording.names(cell.target for cell in cells),),))
        yield Annotation(
            "error",
            f"{wording.verdict(first)}: {wording.names(cell.claim for cell in cells)}",
            "\n".join(Pen(_WIDTH).draw([quote, on, *grounds])).strip(),
            *_line(checkout, in_docs, files.get(first.suite), first.claim_line),
        )


def _unclaimed(
    results: Results, checkout: Checkout, level: Literal["error", "warning"]
) -> Iterator[Annotation]:
    for suite in results.suites:
        for each in tally.unclaimed(suite):
            message = f"“{each.says}”\nNo claim in {suite.file} quotes this. `conform sync` adds one."
            place = _line(checkout, each.place, suite.file, None)
            yield Annotation(level, f"no claim: {each.option}", message, *place)


def _line(
    checkout: Checkout, in_docs: Place | None, claim_file: str | None, claim_line: int | None
) -> tuple[str | None, int | None]:
    if in_docs and in_docs.line and (file := checkout.path(in_docs.file)):
        return file, in_docs.line
    return claim_file and checkout.path(claim_file), claim_line
