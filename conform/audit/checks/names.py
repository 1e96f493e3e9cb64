"""Names in the docs or their examples that the installed code does not know."""

import difflib
import json
import mmap
import re
import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from conform.audit.checks.shown import is_kept, promises
from conform.audit.findings import example_of, finding, sentence_of, unless
from conform.audit.model import Option, Subject
from conform.audit.outline import Outline
from conform.audit.terms import Use
from conform.audit.trial import Trial, returned
from conform.audit.values import idle_by_design, is_disowned
from conform.code.files import content, own_sources, word
from conform.code.mentions import occurs
from conform.observations import Call
from conform.results.model import Finding
from conform.targets.model import Installed

_WARNS = re.compile(
    r"(?i)traceback|error\b|\braises?\b|throws|wrong|invalid|unknown|typo"
    r"|\bbad\b|❌|\bold\b|before:|deprecat|no longer|previous|custom|\bown\b|arbitrary"
)
_LEAST_NODE_BYTES = 20 << 20
_occurs = cache(occurs)
_ABSENT = "The name occurs nowhere in the code of the package or of its dependencies."


def name_findings(
    subject: Subject, trial: Trial | None, outline: Outline, package: Installed
) -> Iterator[Finding]:
    for name, option in subject.options.items() if subject.takes_options else ():
        uses = [use for use in option.uses if _is_meant_to_work(use, outline)]
        listed = option.entry if option.certain or option.siblings else None
        if (
            (not listed and not uses)
            or (option.entry and is_disowned(option.entry))
            or not name.isidentifier()
        ):
            continue
        declared = option.parameter and (package.registry == "pypi" or option.parameter.hidden)
        if declared or (not listed and name in outline.retired) or (trial and name in trial.acting):
            continue
        sentence = sentence_of(listed) if listed else example_of(name, uses[0])
        close = difflib.get_close_matches(
            name, [n for n, o in subject.options.items() if o.entry and n != name], 1, 0.7
        )
        hint = [f"The closest documented option is `{each}`." for each in close if not listed]
        if trial and package.registry == "pypi" and (pair := trial.refuses(name)):
            yield finding(
                "rejected",
                subject.name,
                sentence,
                f"`{subject.name}` refuses `{name}`, which the docs pass to it or list for it.",
                doubts=[
                    unless(
                        uses or (option.certain and not occurs(package, name)),
                        "it may be meant for some calls only",
                    )
                ],
                evidence=hint,
                witness=trial.witness(*pair),
            )
        elif subject.is_closed:
            made = (scene for scene, input in trial.scenes if input in trial.inputs) if trial else ()
            if uses and not any(scene.whole and name in scene.options for scene in made):
                summary = f"An example passes `{name}` to `{subject.name}`, whose signature lacks it."
                doubt = "the example's call could not be made"
                yield finding(
                    "rejected",
                    subject.name,
                    example_of(name, uses[0]),
                    summary,
                    doubts=[doubt],
                    evidence=hint,
                )
        elif not _occurs(package, name):
            is_option = _is_among_known(option, package) if listed else close or _result_is_off(trial, option)
            # Python's `**kwargs` and a list about something else both hold names of the user's own choosing.
            if not is_option and (listed or package.registry == "pypi"):
                continue
            pair = _without_effect(trial, option) if trial else None
            yield finding(
                "inert",
                subject.name,
                sentence,
                f"{'The docs list' if listed else 'An example passes'} `{name}` for `{subject.name}`, "
                "and no code reads it.",
                doubts=[
                    _how_else_read(name, package),
                    idle_by_design(listed) if listed else None,
                    unless(
                        option.certain if listed else is_option,
                        "it may not be meant as an option of this function",
                    ),
                    unless(pair, "no call from an example shows that it has no effect"),
                    unless(trial and trial.moves, "no other option moved the result either"),
                ],
                evidence=[_ABSENT, *hint],
                witness=trial.witness(*pair) if trial and pair else (),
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
    return 2 * sum(_occurs(package, each) for each in others) > len(others)


def _result_is_off(trial: Trial | None, option: Option) -> bool:
    return trial is not None and any(
        option.name in scene.options and not is_kept(trial, scene, input) for scene, input in promises(trial)
    )


def _without_effect(trial: Trial, option: Option) -> tuple[Call, Call] | None:
    """If no value changes any result: a confirmed call with the option, and the same without."""
    name = option.name
    own = [input for scene, input in trial.scenes if name in scene.options and input in trial.inputs]
    values = sorted(trial.values.get(name) or [True], key=lambda value: not value)
    pairs = [
        (trial.call({name: value}, input), trial.call({}, input))
        for input in [*own, *trial.inputs]
        for value in values
    ]
    seen = [tuple(map(trial.observed, pair)) for pair in pairs]
    unmoved = pairs and all(returned(one) and one.agrees(other) for one, other in seen)
    return pairs[0] if unmoved and trial.confirms(*pairs[0]) else None


@cache
def _how_else_read(name: str, package: Installed) -> str | None:
    """How code might read a name that it does not have."""
    if package.registry == "pypi":
        return "the keywords may be handed on to Python's own library"
    words = [each.lower() for each in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", name)]
    camel = "".join(each.title() for each in words)
    spellings = {
        *(glue.join(words) for glue in ("", "-", "_")),
        "_".join(words).upper(),
        camel,
        camel[:1].lower() + camel[1:],
    }
    if other := next((each for each in sorted(spellings - {name}) if occurs(package, each)), None):
        return f"the code has `{other}`, and may respell the name"
    cuts = [found.start() for found in re.finditer(r"(?<=[a-z])[A-Z_\d]|(?<=_).|(?<=^no).", name)]
    heads, tails = [name[:cut] for cut in cuts], [name[cut:] for cut in cuts]
    joined = [rf"['\"`]{re.escape(head)}(?:['\"`] *[+),]|\$\{{)|\^\(?{re.escape(head)}\b" for head in heads]
    joined += [rf"(?:[+(] *['\"`]|\}}){re.escape(tail)}['\"`]|\b{re.escape(tail)}\)?\$/" for tail in tails]
    built = re.compile("|".join(joined).encode())
    for source in own_sources(package):
        if not source.is_declaration and (
            Path(source.name).stem in (name, *spellings) or (joined and built.search(source.data))
        ):
            return f"{source.name} may build the name from parts"
    if _is_in_node(name, package):
        return "the options may be handed on to Node's own library, which has this name"
    manifest = json.loads(content(str(package.home / "package.json")).decode("utf-8-sig", "replace") or "{}")
    for peer in {**(manifest.get("peerDependencies") or {}), **(manifest.get("optionalDependencies") or {})}:
        if not (package.root / "node_modules" / peer).exists():
            return f"the options may be handed on to {peer}, which is not installed"
    return None


def _is_in_node(name: str, package: Installed) -> bool:
    """Node's executable, or the shared object beside it, holds the source of its library."""
    executable = Path(shutil.which(package.executable) or package.executable).resolve()
    prefix = executable.parent.parent
    files = [executable, *prefix.glob("lib/libnode.*"), *prefix.glob("lib/*/libnode.*")]
    largest = max(files, key=lambda file: file.stat().st_size)
    if largest.stat().st_size < _LEAST_NODE_BYTES:
        return True  # a version manager's shim tells nothing
    with largest.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return word(name).search(data) is not None
