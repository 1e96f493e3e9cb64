"""The report as one web page, which loads nothing and is whole without its script."""

import hashlib
from base64 import b64encode
from collections import Counter
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from conform.report import changes, evidence, findings, stories, tally, unmeasured, wording
from conform.report.blocks import Section, fact
from conform.report.grid import grids
from conform.report.marking import marked
from conform.report.panels import page_rows
from conform.results.diff import Diff, compare
from conform.results.model import Results
from conform.values import same

_ROWS_IN_A_SHORT_PAGE = 200


def render(results: Results, *, previous: Results | None = None, breakdown: str | None = None) -> str:
    """`breakdown` is why the check as a whole cannot be trusted, which its results may not show."""
    environment = _environment()
    parts: Any = environment.get_template("parts.html.j2").module
    matrices = sorted(grids(results), key=lambda grid: grid.rank)
    tables = page_rows(matrices, parts.panel)
    diff = compare(previous, results) if previous else None
    counts = Counter[str](cell.verdict for cell in results.results)
    style, script = _asset("page.css"), _asset("search.js")
    page = environment.get_template("page.html.j2").render(
        results=results,
        title=_title(results),
        alarm=[_alarm(breakdown)] if breakdown else [],
        summary=tally.summary(results),
        coverage=tally.coverage(results),
        proven=sum(finding.proven for finding in results.findings),
        counts={verdict: counts[verdict] for verdict in tally.ORDER if counts[verdict]},
        known=sum(wording.tone(cell) == "known" for cell in results.results),
        unexpected=sum(cell.status > 0 for cell in results.results),
        matrices=list(zip(matrices, tables, strict=True)),
        long=sum(map(len, tables)) > _ROWS_IN_A_SHORT_PAGE,
        without_evidence=sum(not row.panels for table in tables for row in table),
        changes=[changes.section(diff)] if diff else [],
        news=_news(diff or Diff()),
        findings=findings.with_broken_searches(results),
        notes=stories.target_notes(results, whole=True),
        unmeasured=unmeasured.blocks(results),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )
    # A CI runner would obey this if the page were printed. The templates start no line with anyone's text.
    return page.replace("##[", "##&#91;")


def _alarm(breakdown: str) -> Section:
    return Section(("The check itself broke",), tuple(fact("cause", breakdown)), "error")


def _title(results: Results) -> str:
    packages = {column.package for suite in results.suites for column in suite.columns} - {""}
    return f"{packages.pop()}: {wording.TITLE.lower()}" if len(packages) == 1 else wording.TITLE


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=lambda shown: wording.visible(shown) if type(shown) is str else shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        wording=wording,
        tally=tally,
        setting=stories.setting,
        arm_blocks=evidence.arm_blocks,
        marked=marked,
        same=same,
        shape=lambda block: type(block).__name__,
    )
    return environment


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text("utf-8"))


def _hash(content: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"


def _news(diff: Diff) -> dict[tuple[str, str, str], str]:
    """A word for each cell that changed."""
    words = {
        "new": diff.added,
        "reworded": diff.reworded,
        "mended": diff.mended,
        "newly false": diff.newly_false,
    }
    return {
        (change.suite, change.claim, change.new.target): word
        for word, found in words.items()
        for change in found
        if change.new
    }
