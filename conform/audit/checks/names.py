"""Names in the docs or their examples that the installed code does not know."""

import difflib
import re
from collections.abc import Iterator

from conform.audit.checks.shown import is_kept, promises
from conform.audit.findings import example_of, finding, sentence_of, unless
from conform.audit.model import Option, Subject
from conform.audit.outline import Outline
from conform.audit.prose import mentioned
from conform.audit.spellings import how_else_read, known_elsewhere, twin_of
from conform.audit.terms import Use
from conform.audit.trial import Trial
from conform.audit.values import idle_by_design, is_disowned
from conform.code.mentions import occurs
from conform.results.model import Finding, Sentence
from conform.targets.model import Installed

_WARNS = re.compile(
    r"(?i)traceback|error\b|\braises?\b|throws|wrong|invalid|unknown|typo"
    r"|\bbad\b|❌|\bold\b|before:|deprecat|no longer|previous|custom|\bown\b|arbitrary"
)
_PLACEHOLDER = re.compile(
    r"(?i)(?:my|some|your|an|other)?_?(?:opt(?:ion)?_?(?:name|key|[a-c\d])?|key|foo|bar)"
)
_ABSENT = "The name occurs nowhere in the code of the package or of its dependencies."


def name_findings(
    subject: Subject, trial: Trial | None, outline: Outline, package: Installed
) -> Iterator[Finding]:
    # An argument in which some keys matter and a made-up one does not is no data.
    is_choosy = bool(trial and trial.moves and not trial.takes_any_key)
    for name, option in subject.options.items() if subject.takes_options or is_choosy else ():
        uses = [use for use in option.uses if _is_meant_to_work(use, outline)]
        listed = option.listed
        if not listed and (not uses or name in outline.retired or _PLACEHOLDER.fullmatch(name)):
            continue
        declared = option.parameter and (package.registry == "pypi" or option.parameter.hidden)
        acts = trial and name in trial.acting and not (listed and trial.takes_any_key)
        if declared or acts or (option.entry and is_disowned(option.entry)) or not name.isidentifier():
            continue
        sentence = sentence_of(listed) if listed else example_of(name, uses[0])
        known = [other for other, each in subject.options.items() if each.entry and other != name]
        close = [] if listed else difflib.get_close_matches(name, known, 1, 0.7)
        hint = [f"The closest documented option is `{each}`." for each in close]
        if trial and package.registry == "pypi" and (pair := trial.refuses(name)):
            is_meant = uses or (option.certain and not occurs(package, name))
            yield finding(
                "rejected",
                subject.name,
                sentence,
                f"`{subject.name}` refuses `{name}`, which the docs pass to it or list for it.",
                doubts=[unless(is_meant, "it may be meant for some calls only")],
                evidence=hint,
                witness=trial.witness(*pair),
            )
        elif subject.is_closed:
            if uses and not (trial and any(s.whole and name in s.options for s, _ in trial.usable)):
                yield finding(
                    "rejected",
                    subject.name,
                    example_of(name, uses[0]),
                    f"An example passes `{name}` to `{subject.name}`, whose signature lacks it.",
                    doubts=["the example's call could not be made"],
                    evidence=hint,
                )
        elif not occurs(package, name):
            yield from _absent(subject, option, sentence, hint, trial, package)


def _absent(
    subject: Subject,
    option: Option,
    sentence: Sentence,
    hint: list[str],
    trial: Trial | None,
    package: Installed,
) -> Iterator[Finding]:
    name, listed = option.name, option.listed
    is_option = _is_among_known(option, package) if listed else bool(hint) or _result_is_off(trial, option)
    # Python's `**kwargs` and a list about something else both hold names of the user's own choosing.
    if not is_option and (listed or package.registry == "pypi"):
        return
    pair = trial.without_effect(name) if trial else None
    twin = twin_of(name, package, 0.88)
    # Where the code reads a name that the docs lack, and the docs have one like it, no call is needed.
    is_misspelt = (
        listed
        and (option.certain or option.of_options)
        and twin
        and twin not in {*subject.options, *option.siblings}
    )
    # The list is one of options, whatever its place on the page, if the others in it act.
    in_force = option.of_options and pair and trial and len(trial.acting.intersection(option.siblings)) > 1
    from_calls = [
        unless(
            (option.certain or in_force) if listed else is_option and subject.takes_options,
            "it may not be meant as an option of this function",
        ),
        unless(pair, "no call from an example shows that it has no effect"),
        unless(trial and trial.moves, "no other option moved the result either"),
    ]
    yield finding(
        "inert",
        subject.name,
        sentence,
        f"{'The docs list' if listed else 'An example passes'} `{name}` for `{subject.name}`, "
        "and no code reads it.",
        doubts=[
            how_else_read(name, package),
            idle_by_design(listed) if listed else None,
            *([] if is_misspelt else from_calls),
        ],
        evidence=[_ABSENT, *(hint or ([f"The code reads `{twin}`."] if twin else []))],
        witness=trial.witness(*pair) if trial and pair else (),
    )


def misspelt_in_prose(outline: Outline, package: Installed) -> Iterator[Finding]:
    """Running text names options too, in docs that have no list of them."""
    told = {entry.option for entry in outline.docs.entries}
    for file in outline.prose_pages:
        for entry, _ in mentioned(outline.blocks(file), file):
            name = entry.option
            if (
                name in told
                or not re.search(r"[a-z][A-Z_]", name)
                or not outline.is_current(file, entry.line)
            ):
                continue
            told.add(name)
            twin = twin_of(name, package, 0.82)
            if (
                twin
                and not is_disowned(entry)
                and not occurs(package, name)
                and not known_elsewhere(name, package)
            ):
                yield finding(
                    "inert",
                    package.name,
                    sentence_of(entry),
                    f"The docs name `{name}`, and the code reads `{twin}`.",
                    doubts=["the sentence may not mean it as an option"],
                    evidence=[_ABSENT],
                )


def _is_meant_to_work(use: Use, outline: Outline) -> bool:
    file, first = use.example.file, use.example.line
    around = [
        outline.line(file, line)
        for line in range(max(first, use.line - 3), use.line + use.text.count("\n") + 4)
    ]
    remarks = [
        line
        for line in around
        if re.match(r"\s*(?://|#|Traceback|\w+Error|with .*raises)|.*\s(?://|#)", line)
    ]
    return outline.is_current(file, use.line) and not _WARNS.search(
        " ".join([outline.prose_before(file, first), *remarks])
    )


def _is_among_known(option: Option, package: Installed) -> bool:
    """In a list that is about something else, the other names would be missing too."""
    others = option.siblings[:12]
    return 2 * sum(occurs(package, each) for each in others) > len(others)


def _result_is_off(trial: Trial | None, option: Option) -> bool:
    return trial is not None and any(
        option.name in scene.options and not is_kept(trial, scene, input) for scene, input in promises(trial)
    )
