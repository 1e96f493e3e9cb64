"""Why a cell has its verdict."""

from collections import defaultdict
from collections.abc import Sequence

from conform.report import wording
from conform.report.blocks import (
    Block,
    Calls,
    Code,
    Comparison,
    Comparisons,
    Fact,
    Line,
    Quote,
    fact,
)
from conform.results.model import ArmResult, Check, Mention, Result, Seen, Workaround
from conform.values import same

_WORKAROUNDS = 6


def deciding_arm(result: Result) -> ArmResult | None:
    index = result.deciding
    return result.arms[index] if index is not None and 0 <= index < len(result.arms) else None


def grounds(result: Result, *, observed: bool = False) -> list[Block]:
    """The sentence, and what the verdict rests on. Equal grounds on two targets are one story."""
    blocks: list[Block] = [Quote(result.says, wording.place(result.place))]
    if result.now is not None:
        blocks.append(Fact("now", ((f"“{result.now}”",),)))
    blocks += fact("kind", result.kind and wording.KINDS[result.kind])
    blocks += fact("reason", result.reason)
    blocks += fact("known", result.known)
    if wording.tone(result) == "outdated":
        blocks += fact("to do", "The sentence now holds here. Remove `known` from the claim for this target.")
    blocks += fact("note", result.note)
    if arm := deciding_arm(result):
        blocks += arm_blocks(arm, observed=observed or not arm.checks)
    if live := result.liveness:
        moved = (Code(wording.value(live.one)), " against ", Code(wording.value(live.other)))
        witness = f" in arm “{live.arm}” of {live.claim}: "
        blocks.append(
            Fact("live", (("Options alone moved ", Code(_observable(live.observable)), witness, *moved),))
        )
    arms = (arm, *result.arms) if arm and result.verdict == "fail" else ()
    ways = dict.fromkeys(_workaround(way, each, arm) for each in arms for way in each.workarounds)
    blocks += list(ways)[:_WORKAROUNDS]
    if others := [each.name for each in result.arms if each.outcome == "missed" and each is not arm]:
        blocks.append(Fact("also missed", ((wording.names(f"“{name}”" for name in others),),)))
    return blocks


def arm_blocks(arm: ArmResult, *, observed: bool) -> list[Block]:
    confirmed = ", confirmed in fresh processes" if arm.confirmed else ""
    calls = [("call", arm.call), ("control", arm.control)]
    if arm.contrast:
        calls.append(("contrast", arm.contrast))
    blocks: list[Block] = [
        Fact("arm", ((f"{arm.name} ({arm.outcome}{confirmed})",),)),
        Calls(tuple(calls), observed),
    ]
    if arm.checks:
        missed_first = sorted(arm.checks, key=lambda check: check.met)
        blocks.append(Comparisons(tuple(map(_comparison, missed_first))))
    return blocks


def _comparison(check: Check) -> Comparison:
    texts = [wording.value(each, None) for each in (check.documented, check.observed, check.control)]
    at = 0 if check.met else wording.parting(*texts[:2])
    documented, observed, control = (wording.window(text, at) for text in texts)
    name = _observable(check.observable) + " (should equal the control)" * check.unchanged
    return Comparison(name, documented, observed, control, check.met)


def _observable(expression: str) -> str:
    return "the whole observation" if expression == "@" else expression


def _workaround(way: Workaround, arm: ArmResult, deciding: ArmResult | None) -> Fact:
    # It was measured on its own arm alone.
    where = "" if arm is deciding else f" for “{arm.name}”"
    lines: list[Line] = [(f"{way.name} ({'works' if way.works else 'does not work'}{where})",)]
    lines.append((Code(wording.value(way.call.options)),))
    if not same(way.call.input, arm.call.input):
        lines.append(("on ", Code(wording.value(way.call.input))))
    return Fact("workaround", tuple(lines))


def call_facts(block: Calls) -> list[Fact]:
    """Calls one under the other, for formats that cannot set them side by side."""
    first = block.calls[0][1]
    shared = all(same(seen.input, first.input) for _, seen in block.calls)
    facts = (
        [Fact("input", ((Code(wording.value(first.input)),),))] if shared and first.input is not None else []
    )
    return facts + [Fact(name, _call(seen, shared, block.observed)) for name, seen in block.calls]


def _call(seen: Seen, shared_input: bool, observed: bool) -> tuple[Line, ...]:
    lines: list[Line] = [(Code(wording.value(seen.options)),)]
    if not shared_input:
        lines.append(("on ", Code(wording.value(seen.input))))
    threw = isinstance(seen.observation, dict) and "throws" in seen.observation
    if threw or (observed and seen.observation is not None):
        lines.append(("gave ", Code(wording.value(seen.observation, 10 * wording.VALUE_LIMIT))))
    if seen.error:
        lines.append((f"error: {' '.join(seen.error.split())}",))
    return tuple(lines)


def mentions(found: Sequence[Mention], *, quoted: bool = False, of: str = "") -> list[Block]:
    """Lines of the installed code, by file and function; with `quoted`, their text too."""
    files: dict[str, dict[str, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for mention in found:
        files[mention.file][mention.function][mention.line] = mention.text
    lines: list[Line] = []
    for file, functions in files.items():
        lines.append((Code(file), " of ", Code(of)) if of else (Code(file),))
        for function, texts in functions.items():
            name = Code(function) if function else "top level"
            if quoted:
                lines += [(name, f" line {number}: ", Code(text.strip())) for number, text in texts.items()]
            else:
                lines.append(
                    ("in ", name, f": line{'s' * (len(texts) > 1)} {wording.names(map(str, texts))}")
                )
    return [Fact("source", tuple(lines))] if lines else []
