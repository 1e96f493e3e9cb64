"""Defaults as JavaScript code writes them. It shows them even where no example is sensitive to one."""

import re
from collections.abc import Collection, Iterator

from msgspec import UNSET

from conform.audit.checks.defaults import checkable_default
from conform.audit.examples.javascript import literal
from conform.audit.findings import finding, sentence_of
from conform.audit.model import Subject
from conform.code.mentions import source_mentions
from conform.results.model import Finding, Mention
from conform.targets import Installed
from conform.values import Json, show

_SCALAR = r"true|false|-?\d+(?:\.\d+)?|'[^'\\]*'|\"[^\"\\]*\""


def fallback_findings(subject: Subject, settled: Collection[str], package: Installed) -> Iterator[Finding]:
    for name, option in subject.options.items():
        default = checkable_default(option, subject, "npm")
        if name in settled or not option.entry or option.shared or not isinstance(default, str | int | float):
            continue
        mentions = source_mentions(package, name, option.siblings)
        given = {each: value for each in mentions if (value := _fallback(each, name)) is not UNSET}
        if given and all(_contradicts(value, default) for value in given.values()):
            yield finding(
                "default",
                subject.name,
                sentence_of(option.entry, about_default=True),
                f"The docs give `{name}` the default {option.entry.default}, "
                f"and the code seems to give it {show(next(iter(given.values())))}.",
                doubts=["no example's input tells the two apart"],
                mentions=tuple(given),
            )


def _contradicts(value: Json, default: Json) -> bool:
    is_sentinel = value is not False and value in ("", 0, -1)
    return type(value) is type(default) and value != default and not is_sentinel


def _fallback(mention: Mention, name: str) -> Json:
    """The value in `x ?? 3`, `{x = 3}`, or `x: 3` outside any function."""
    links = r"\|\||\?\?|=" if mention.function else r"\|\||\?\?|=|:"
    pattern = rf"\b{re.escape(name)}(?:['\"]\])? *(?P<link>{links}) *(?P<value>{_SCALAR}) *(?P<end>[,;)}}]|$)"
    found = re.search(pattern, mention.text)
    assigns = found and found["link"] == "=" and found["end"] in (";", "")
    return literal(found["value"]) if found and not assigns else UNSET
