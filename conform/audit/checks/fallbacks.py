"""Defaults as JavaScript code writes them. It shows them even where no example is sensitive to one."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import UNSET

from conform.audit.checks.defaults import checkable_default
from conform.audit.findings import finding, sentence_of
from conform.audit.model import Subject
from conform.code.fallbacks import Fallback, fallbacks
from conform.results.model import Finding
from conform.targets import Installed
from conform.values import Json, same, show


def fallback_findings(
    subject: Subject, settled: Collection[tuple[str, Json]], package: Installed
) -> Iterator[Finding]:
    """`settled` has the options and defaults that calls have borne out."""
    documented = {name: checkable_default(each, subject, "npm") for name, each in subject.options.items()}
    for option in subject.statements():
        name, default = option.name, checkable_default(option, subject, "npm")
        if not option.entry or not isinstance(default, str | int | float) or (name, default) in settled:
            continue
        given = [each for each in fallbacks(package, name) if _is_a_default(each, name, documented)]
        if given and all(_contradicts(each.value, default) for each in given):
            yield finding(
                "default",
                subject.name,
                sentence_of(option.entry, about_default=True),
                f"The docs give `{name}` the default {option.entry.default}, "
                f"and the code seems to give it {show(given[0].value)}.",
                doubts=["no example's input tells the two apart"],
                mentions=tuple(dict.fromkeys(each.mention for each in given)),
            )


def _is_a_default(fallback: Fallback, name: str, documented: Mapping[str, Json]) -> bool:
    """A table of defaults mostly agrees with the docs on the other options, and a preset does not."""
    if fallback.table is None:
        return True
    others = [key for key in fallback.table if key != name and documented.get(key, UNSET) is not UNSET]
    known = [key for key in others if fallback.table[key] is not UNSET]
    return 2 * sum(same(fallback.table[key], documented[key]) for key in known) > len(known)


def _contradicts(value: Json, default: Json) -> bool:
    is_sentinel = value is not False and value in ("", 0, -1)
    is_alike = type(value) is type(default) or {type(value), type(default)} == {int, float}
    # The scraper reads a run of spaces as one.
    is_spaced = isinstance(value, str) and value.split() == str(default).split()
    return is_alike and value != default and not is_sentinel and not is_spaced
