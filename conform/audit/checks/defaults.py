"""Leaving an option out, against passing its documented default."""

import re
from collections.abc import Iterator, Sequence

from msgspec import UNSET

from conform.audit.checks.parameters import malformed
from conform.audit.checks.wording import unusual_default
from conform.audit.findings import default_sentence, finding, sentence_of, unless
from conform.audit.layout import is_listed
from conform.audit.model import Option, Subject
from conform.audit.outline import Outline
from conform.audit.trial import Trial, returned
from conform.audit.values import default_of, distinct, is_disowned, is_of_type, states_default_plainly
from conform.observations import Call
from conform.options import without
from conform.results.model import Finding
from conform.scrape.model import Entry
from conform.targets import Registry
from conform.values import TAG, Json, same, show

_MOST_SUSPECTS = 3
_NEAR = 40  # lines


def checkable_default(option: Option, subject: Subject, registry: Registry) -> Json:
    """The documented default, if it is a plain value that can be passed."""
    entry = option.entry
    if not entry or option.name in subject.fixed or is_disowned(entry) or not states_default_plainly(entry):
        return UNSET
    default = default_of(entry, option.parameter, registry)
    return UNSET if default is None else default


def differing_default(
    trial: Trial, name: str, default: Json, *, beside: bool = False
) -> tuple[Call, ...] | None:
    """A confirmed call without the option, one with its default, and any that gives what the first does.

    `beside` tries the examples' own options, in place of none.
    """
    usable = [(without(scene.options, name), input) for scene, input in trial.usable]
    contexts = (
        distinct([rest, input] for rest, input in usable if rest)
        if beside
        else [[{}, each] for each in trial.inputs]
    )
    suspects = []
    for rest, input in contexts:
        left_out, passed = trial.see(rest, input), trial.see({**rest, name: default}, input)
        if returned(left_out) and returned(passed) and not left_out.agrees(passed):
            suspects.append((len(show([rest, input])), rest, input))
    for _, rest, input in sorted(suspects, key=lambda each: each[0])[:_MOST_SUSPECTS]:
        pair = trial.call(rest, input), trial.call({**rest, name: default}, input)
        if trial.confirms(*pair):
            others = (trial.call({**rest, name: value}, input) for value in trial.values.get(name, ()))
            return (
                *pair,
                *[each for each in others if trial.observed(each).agrees(trial.observed(pair[0]))][:1],
            )
    return None


def misread(default: Json, entry: Entry, outline: Outline) -> str | None:
    """How the scraper may have taken the default for what it is not."""
    if not is_of_type(default, entry):
        return "the value is not of the documented type"
    written = entry.default or ""
    if isinstance(default, str) and not any(
        written in outline.line(entry.file, near) for near in range(entry.line - _NEAR, entry.line + _NEAR)
    ):
        return "spaces or markup in the value may have been lost"
    line = outline.line(entry.file, entry.line)
    if not default_sentence(entry) and "default" not in line.lower():
        if re.search(rf"[<>!=]=\W*{re.escape(written)}", line):
            return "the value may be a bound, and not the default"
        if entry.file.endswith(".py") and not is_listed(entry, outline):
            return "the line may show a value to pass, and not the default"
    cells = outline.cells(entry.file, entry.line)
    is_bare = not cells or default_sentence(entry) or written in cells
    return unless(is_bare, "its cell says more than the value") or unusual_default(entry)


def may_echo(trial: Trial, name: str, calls: Sequence[Call]) -> bool:
    """Whether two results may differ only because they hold the option."""
    texts = (show(trial.observed(call).data) for call in calls[:2])
    return trial.takes_any_key or any(
        re.search(rf'"instance |"function"|{re.escape(name)}', text) for text in texts
    )


def default_findings(trial: Trial, outline: Outline) -> Iterator[Finding]:
    for option in trial.subject.statements():
        default = checkable_default(option, trial.subject, trial.package.registry)
        if option.entry and default is not UNSET:
            yield from _observed(trial, option, option.entry, default, outline)


def _observed(trial: Trial, option: Option, entry: Entry, default: Json, outline: Outline) -> list[Finding]:
    name = option.name
    alone = differing_default(trial, name, default)
    if not (calls := alone or differing_default(trial, name, default, beside=True)):
        return []
    echoes = may_echo(trial, name, calls)
    declared = option.parameter.default if option.parameter else UNSET
    if (echoes and len(calls) < 3) or (declared is not UNSET and same(declared, default)):
        return []
    doubts = [
        unless(option.certain and not option.shared, "the entry may be about another function"),
        unless(
            alone and not trial.subject.fixed,
            "it shows only beside other options, on which the default may depend",
        ),
        unless(declared is not None, "the signature has a sentinel, and the code works the value out"),
        misread(default, entry, outline),
        malformed(entry, option.siblings, outline),
        unless(default or isinstance(default, int | float), "an empty value may be the docs' word for none"),
        # An instance that is the same as with the opposite flag has that flag.
        unless(not echoes or isinstance(default, bool), "the result may merely hold the options"),
        unless(len(calls) > 2 or not isinstance(default, bool), "leaving it out is neither true nor false"),
        unless(len(calls) > 2 or default != entry.default, "the word may not be meant as a value"),
        unless(
            len(calls) > 2 or not _is_undone(trial, *calls), "passing it may change another option's default"
        ),
        unless(TAG not in show(default), "the docs may abbreviate the value"),
    ]
    return [
        finding(
            "default",
            trial.subject.name,
            sentence_of(entry, about_default=True),
            f"Leaving `{name}` out of `{trial.subject.name}` differs from passing "
            f"its documented default, {entry.default}.",
            doubts=doubts,
            evidence=[
                f"Leaving it out gives what {show(call.unpack()[0][name], 80)} gives." for call in calls[2:]
            ],
            witness=trial.witness(*calls),
        )
    ]


def _is_undone(trial: Trial, left_out: Call, passed: Call) -> bool:
    """Whether some other option takes the difference back."""
    options, input = passed.unpack()
    others = (
        {name: value} for name, values in trial.values.items() if name not in options for value in values
    )
    return any(trial.see(options | other, input).agrees(trial.observed(left_out)) for other in others)
