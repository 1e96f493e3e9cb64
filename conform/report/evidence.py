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
from conform.results.model import ArmResult, Check, Liveness, Mention, Result, Seen, Workaround
from conform.values import Json, same

_WORKAROUNDS = 6
_FILES = 3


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
        blocks.append(Fact("live", (_witness(live, result),)))
    blocks += workarounds(result)
    if others := [each.name for each in result.arms if each.outcome == "missed" and each is not arm]:
        blocks.append(Fact("also missed", ((wording.names(f"“{name}”" for name in others),),)))
    return blocks


def _witness(live: Liveness, result: Result) -> Line:
    moved = ("Options alone moved ", Code(_observable(live.observable)))
    arm = deciding_arm(result)
    if arm and (live.claim, live.arm) == (result.claim, arm.name):
        return (*moved, " in this arm.")
    values = (Code(wording.value(live.one)), " against ", Code(wording.value(live.other)))
    return (*moved, f" in arm “{live.arm}” of {live.claim}: ", *values)


def workarounds(result: Result) -> list[Fact]:
    deciding = deciding_arm(result)
    arms = (deciding, *result.arms) if deciding and result.verdict == "fail" else ()
    ways = dict.fromkeys(_workaround(way, arm, deciding) for arm in arms for way in arm.workarounds)
    return list(ways)[:_WORKAROUNDS]


def arm_blocks(arm: ArmResult, *, observed: bool) -> list[Block]:
    confirmed = ", confirmed in fresh processes" if arm.confirmed else ""
    calls = [("call", arm.call), ("control", arm.control)]
    if arm.contrast:
        calls.append(("contrast", arm.contrast))
    blocks: list[Block] = [
        Fact("arm", ((f"{arm.name} ({arm.outcome}{confirmed})",),)),
        Calls(tuple(calls), observed),
    ]
    return [*blocks, *comparisons(arm)]


def comparisons(arm: ArmResult) -> list[Block]:
    missed_first = sorted(arm.checks, key=lambda check: check.met)
    return [Comparisons(tuple(_comparison(check, arm) for check in missed_first))] if arm.checks else []


def _thrown(seen: Seen) -> Json:
    return seen.observation.get("throws") if isinstance(seen.observation, dict) else None


def _reading(value: Json, seen: Seen) -> str:
    """An observable reads null on a call that threw, which is not the package returning null."""
    if value is None and isinstance(thrown := _thrown(seen), dict):
        return wording.window(f"(threw {thrown.get('name')})", 0)
    return wording.value(value, None)


def _comparison(check: Check, arm: ArmResult) -> Comparison:
    expected = wording.value(check.documented, None)
    texts = [expected, _reading(check.observed, arm.call), _reading(check.control, arm.control)]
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
    name, first = block.calls[0]
    shared = all(same(seen.input, first.input) for _, seen in block.calls)
    facts = (
        [Fact("input", ((Code(wording.value(first.input)),),))] if shared and first.input is not None else []
    )
    for index, (label, seen) in enumerate(block.calls):
        lines: list[Line] = [(Code(wording.value(seen.options)),)]
        if not shared:
            lines.append(("on ", Code(wording.value(seen.input))))
        if _thrown(seen) or (block.observed and seen.observation is not None):
            again = index and same(seen.observation, first.observation)
            shown = Code(wording.value(seen.observation, 10 * wording.VALUE_LIMIT))
            lines.append(("gave ", f"the same as “{name}”" if again else shown))
        if seen.error:
            lines.append((f"error: {' '.join(seen.error.split())}",))
        facts.append(Fact(label, tuple(lines)))
    return facts


def mentions(found: Sequence[Mention], *, quoted: bool = False, of: str = "") -> list[Block]:
    """Lines of the installed code, by file and function; with `quoted`, their text too."""
    files: dict[str, dict[str, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for mention in found:
        files[mention.file][mention.function][mention.line] = mention.text
    lines: list[Line] = []
    # A common word is named all over a large package. The likeliest files come first.
    for file, functions in list(files.items())[:_FILES]:
        lines.append((Code(file), " of ", Code(of)) if of else (Code(file),))
        for function, texts in functions.items():
            name = Code(function) if function else "top level"
            if quoted:
                lines += [(name, f" line {number}: ", Code(text.strip())) for number, text in texts.items()]
            else:
                lines.append(
                    ("in ", name, f": line{'s' * (len(texts) > 1)} {wording.names(map(str, texts))}")
                )
    if (rest := len(files) - _FILES) > 0:
        lines.append((f"and {wording.count(rest, 'more file')}, listed in ", Code("results.json")))
    return [Fact("source", tuple(lines))] if lines else []
