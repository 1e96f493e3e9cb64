"""Whether a probe file may pass an option that a call leaves out, and so hide the library's default."""

import re

from conform.results.model import ProbeRecord

_OPTIONS = r"(?:o|opts?|\w*[oO]ptions|config|params|settings)"
_FORMS = (
    # {trim: false, ...options}, trim=False, options.trim ?? false, options["trim"] or False
    r"""(?<![\w$])NAME["']?[\])]?\s*(?:[:=]\s*(?:[-\d"'`\[{]|(?i:true|false|null|none)\b)|\?\?|\|\||\bor\b)""",
    r"""(?:get|pop|setdefault)\(\s*["']NAME["']\s*,""",
    r"(?:!!|\bBoolean\()\w+\.NAME\b",
    # These pass None or undefined, which is not the same as passing nothing.
    rf"""(?<!if )\b{_OPTIONS}\.get\(\s*["']NAME["']""",
    rf"\bNAME\s*:\s*{_OPTIONS}\??\.NAME\b",
    rf"\{{[^{{}}]{{0,500}}\bNAME\b[^{{}}]{{0,500}}\}}\s*(?:=\s*{_OPTIONS}\b|,\s*\w+\s*\)\s*(?:=>|\{{)|\)\s*=>)",
)


def may_supply(probe: ProbeRecord, option: str) -> bool:
    name, text = option.rpartition(".")[2], "\n".join([probe.source or "", *probe.helpers.values()])
    return name in text and bool(re.search("|".join(_FORMS).replace("NAME", re.escape(name)), text))
