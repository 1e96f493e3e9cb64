"""The matrix: sentences as rows and targets as columns, one grid for each group of suites."""

from collections import defaultdict

from msgspec import Struct

from conform.report.wording import TONES, tone
from conform.results.model import Column, Result, Results, SuiteRecord


class Heading(Struct, frozen=True):
    suite: SuiteRecord
    column: Column
    label: str  # the least that tells it from the grid's other columns


class Row(Struct, frozen=True):
    cells: tuple[Result | None, ...]  # one for each heading

    @property
    def results(self) -> list[Result]:
        return [cell for cell in self.cells if cell]

    @property
    def first(self) -> Result:
        """The cell that lends the row its name and sentence."""
        return next(cell for cell in self.cells if cell)

    @property
    def rank(self) -> int:
        """Lower is worse."""
        return min(TONES.index(tone(cell)) for cell in self.results)


class Grid(Struct, frozen=True):
    suites: tuple[SuiteRecord, ...]
    headings: tuple[Heading, ...]
    rows: tuple[Row, ...]

    @property
    def results(self) -> list[Result]:
        return [cell for row in self.rows for cell in row.results]

    @property
    def rank(self) -> int:
        return min(row.rank for row in self.rows)

    @property
    def title(self) -> str:
        return " / ".join(dict.fromkeys(suite.title for suite in self.suites))


def suites_by_name(results: Results) -> dict[str, SuiteRecord]:
    """With a bare record for any suite that only its results name."""
    suites = {suite.name: suite for suite in results.suites}
    for result in results.results:
        if (name := result.suite) not in suites:
            suites[name] = SuiteRecord(name, "", name, name, "", docs_checked=True, columns=())
    return suites


def grids(results: Results) -> list[Grid]:
    columns: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for result in results.results:
        columns[result.suite][result.target].append(result)
    groups = defaultdict(list)
    for suite in suites_by_name(results).values():
        if suite.name in columns:
            groups[suite.group or suite.name].append(suite)
    return [_grid(suites, columns) for suites in groups.values()]


def _grid(suites: list[SuiteRecord], columns: dict[str, dict[str, list[Result]]]) -> Grid:
    pairs = []
    for suite in suites:
        recorded = {column.target: column for column in suite.columns}
        pairs += [(suite, recorded.get(target) or Column(target, target)) for target in columns[suite.name]]
    rows: dict[tuple[str, ...], list[Result | None]] = defaultdict(lambda: [None] * len(pairs))
    for index, (suite, column) in enumerate(pairs):
        for result in columns[suite.name][column.target]:
            cells = rows[(result.row or result.claim,)]
            if cells[index]:  # two claims of a suite borrow the same arms
                cells = rows[suite.name, result.claim]
            cells[index] = result
    headings = (Heading(*pair, label) for pair, label in zip(pairs, _labels(pairs), strict=True))
    return Grid(tuple(suites), tuple(headings), tuple(Row(tuple(cells)) for cells in rows.values()))


def _labels(pairs: list[tuple[SuiteRecord, Column]]) -> list[str]:
    targets = [column.target for _, column in pairs]
    choices = [targets]
    if len({column.package for _, column in pairs if column.package}) == 1:
        choices.insert(0, [f"{c.registry} {c.version}" if c.version else c.target for _, c in pairs])
    for labels in choices:
        if len(set(labels)) == len(labels):
            return labels
    return [f"{suite.name} {column.target}" for suite, column in pairs]
