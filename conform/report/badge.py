"""The report as a badge. It holds only counts, never anyone's text."""

from conform.results.model import Results

_LABEL = "docs"
_GREEN, _AMBER, _RED, _GREY = "#1a7f37", "#9a6700", "#cf222e", "#59636e"
_SVG = """\
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img">
<title>{label}: {message}</title>
<clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)">
<rect width="{width}" height="20" fill="{colour}"/><rect width="38" height="20" fill="#333"/>
</g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="6" y="14" textLength="26">{label}</text>
<text x="44" y="14" textLength="{length}" lengthAdjust="spacingAndGlyphs">{message}</text>
</g>
</svg>
"""


def render(results: Results) -> str:
    message, colour = _standing(results)
    length = round(6.2 * len(message))
    return _SVG.format(label=_LABEL, message=message, colour=colour, length=length, width=length + 50)


def _standing(results: Results) -> tuple[str, str]:
    """A known failure is still a false sentence, so it never leaves the badge green."""
    cells = results.results
    if any(cell.verdict == "error" for cell in cells) or any(search.error for search in results.searches):
        return "check failed", _GREY
    false = {(cell.suite, cell.claim) for cell in cells if cell.verdict == "fail"}
    unsure = {(cell.suite, cell.claim) for cell in cells if cell.verdict in ("stale", "inconclusive")}
    true = {(cell.suite, cell.claim) for cell in cells if cell.verdict == "pass"} - false - unsure
    proven = sum(finding.proven for finding in results.findings)
    parts = {"true": len(true), "false": len(false), "unsettled": len(unsure - false), "found": proven}
    if not (message := ", ".join(f"{number} {word}" for word, number in parts.items() if number)):
        return "not checked", _GREY
    if proven or any(cell.verdict == "fail" and cell.status for cell in cells):
        return message, _RED
    return message, _AMBER if false or unsure else _GREEN
