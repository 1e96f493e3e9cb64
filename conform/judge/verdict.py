"""The verdict on a claim that has arms: error, fail, pass or inconclusive."""

from collections.abc import Callable

from msgspec import Struct

from conform.claims.model import Arm, Claim
from conform.judge.assess import Assessment, assess, differs, misses, why_unfound
from conform.judge.evidence import Evidence
from conform.judge.kinds import baseline, control_passes_it_too, kind_of, overreaches, passes
from conform.judge.liveness import Witnesses
from conform.judge.requests import Inquiry
from conform.observables import UNREADABLE, expects_exception, read
from conform.observations import Call
from conform.results.model import Kind, Liveness, Verdict

# Fresh processes are dear, so a claim follows only so many arms that lead nowhere…
_MOST_DEAD_ENDS = 8
# …and observes only so many calls afresh because the package keeps state.
_MOST_REDONE = 400

_UNREPEATABLE = (
    "results do not repeat, even in fresh processes. "
    "Fix seeds and clocks in the probe, and return only what the sentence is about."
)
_SUPPLIED = (
    "the probe may pass `{}` where the arm leaves it out, which would hide the library's default. "
    "Check the default with a probe that passes its options on as they are."
)


class Judgement(Struct, frozen=True):
    verdict: Verdict
    arms: list[Assessment]
    evidence: Evidence
    deciding: Arm
    reason: str | None = None
    kind: Kind | None = None
    liveness: Liveness | None = None
    working: frozenset[Call] = frozenset()  # the workarounds that gave what their arm expects


def judge(
    claim: Claim, witnesses: Witnesses, supplies: Callable[[str, str], bool] = lambda *_: False
) -> Inquiry[Judgement]:
    """`supplies` tells whether a probe may pass an option where a call leaves it out."""
    return _Hearing(claim, witnesses, supplies).run()


class _Hearing:
    """Each step either reaches the verdict or adds evidence, after which all arms are assessed anew."""

    def __init__(self, claim: Claim, witnesses: Witnesses, supplies: Callable[[str, str], bool]) -> None:
        self._claim = claim
        self._witnesses = witnesses
        self._supplies = supplies
        self._evidence = Evidence()
        self._arms: list[Assessment] = []
        self._not_live: dict[Arm, tuple[str, ...]] = {}
        self._established: set[Arm] = set()
        self._unrepeatable: set[Arm] = set()
        self._redone = False

    def run(self) -> Inquiry[Judgement]:
        claim, evidence = self._claim, self._evidence
        yield from evidence.observe([call for arm in claim.arms for call in arm.calls])
        while True:
            self._arms = list(map(self._assess, claim.arms))
            if judgement := (yield from self._step()):
                return judgement

    def _assess(self, arm: Arm) -> Assessment:
        option = self._claim.spec.option
        found = assess(arm, option, self._evidence.seen)
        if found.error:
            return found
        if arm in self._unrepeatable:
            return Assessment(arm, doubt=_UNREPEATABLE)
        rests_on_default = arm.checks_default or (found.missed and not passes(option, arm.call))
        if rests_on_default and self._supplies(arm.call.probe, option):
            return Assessment(arm, doubt=_SUPPLIED.format(option))
        return found

    def _step(self) -> Inquiry[Judgement | None]:
        if errors := [each for each in self._arms if each.error]:
            return (yield from self._error(errors))
        if self._evidence.leaky and not self._redone:
            return (yield from self._redo())
        if suspect := self._next_suspect():
            return (yield from self._accuse(suspect))
        if unmet := next((each for each in self._arms if not each.met), None):
            return (yield from self._inconclusive([unmet.arm], unmet.doubt or self._why_not_live(unmet)))
        # The check of a default cannot stand in for expectations that could not have failed.
        decisive = [each for each in self._arms if each.arm.expect] or self._arms
        if deciding := next((each for each in decisive if each.distinguishes), None):
            return (yield from self._acquit(deciding.arm))
        alone = [each.arm for each in decisive if each.arm.alone] or [decisive[0].arm]
        return (yield from self._inconclusive(alone[:_MOST_DEAD_ENDS], self._why_no_pass(alone[0])))

    def _conclude(self, verdict: Verdict, arm: Arm, reason: str | None = None) -> Judgement:
        return Judgement(verdict, self._arms, self._evidence, arm, reason)

    def _is_confirmed(self, arm: Arm) -> bool:
        return self._evidence.confirmed.issuperset(arm.calls)

    def _error(self, errors: list[Assessment]) -> Inquiry[Judgement | None]:
        """An exception may come of state that another call left. A fault has had its own process."""
        evidence = self._evidence
        for each in errors:
            if self._is_confirmed(each.arm) or any(
                evidence.seen[call].data is None for call in each.arm.calls
            ):
                return self._conclude("error", each.arm, each.error)
        first = errors[0]
        if len(evidence.confirmed) > _MOST_REDONE or not (
            yield from evidence.confirm(first.arm.calls, most=2)
        ):
            return self._conclude("error", first.arm, first.error)
        return None

    def _redo(self) -> Inquiry[Judgement | None]:
        """Once the package is seen to keep state, no warm observation of this claim is trusted."""
        self._redone = True
        arms = [each.arm for each in sorted(self._arms, key=lambda each: each.met)]
        calls = list(dict.fromkeys(call for arm in arms for call in arm.calls))[:_MOST_REDONE]
        if (yield from self._evidence.confirm(calls, most=2)):
            return None
        unconfirmed = [arm for arm in arms if not self._is_confirmed(arm)]
        # A miss that is established stands, as it would if no other arm had been looked at again.
        if any(each.missed and each.arm in self._established for each in self._arms):
            self._unrepeatable.update(unconfirmed)
            return None
        return self._conclude("inconclusive", unconfirmed[0], _UNREPEATABLE)

    def _next_suspect(self) -> Assessment | None:
        """The missed arm to follow next, by the order of kinds. One that may yet be live comes first."""
        suspects = [each for each in self._arms if each.missed and each.arm not in self._not_live]
        dead = {(arm.call.probe, each) for arm, missed in self._not_live.items() for each in missed}
        seen = self._evidence.seen

        def hopeless(suspect: Assessment) -> bool:
            arm = suspect.arm
            return all(
                (arm.call.probe, each) in dead and not differs(each, seen[arm.call], seen[arm.control])
                for each in suspect.missed
            )

        if len(self._not_live) >= _MOST_DEAD_ENDS:
            suspects = [
                each for each in suspects if len(self._not_live) < 4 * _MOST_DEAD_ENDS and not hopeless(each)
            ]
        return min(
            suspects,
            key=lambda each: (
                hopeless(each),
                not each.arm.checks_default or seen[each.arm.control].threw,
                overreaches(each),
                not each.threw,
            ),
            default=None,
        )

    def _accuse(self, suspect: Assessment) -> Inquiry[Judgement | None]:
        arm, evidence, option = suspect.arm, self._evidence, self._claim.spec.option
        if arm not in self._established:
            self._established.add(arm)
            if len(self._established) > _MOST_REDONE:
                return self._conclude("inconclusive", arm, "the package keeps state. Reset it in the probe.")
            if not (yield from evidence.establish(arm.call, arm.control, accusing=True)):
                return self._conclude("inconclusive", arm, _UNREPEATABLE)
            if len(self._established) == 1:  # the kind rests on the other arms too
                yield from evidence.spot_check(call for each in self._claim.arms for call in each.calls)
            return None
        if suspect.threw and not arm.alone and not control_passes_it_too(option, arm):
            without_it = baseline(option, arm)
            yield from evidence.observe([without_it])
            if evidence.seen[without_it].agrees(evidence.seen[arm.call]):
                thrown = evidence.seen[without_it].exception
                reason = f"the arm throws with or without `{option}`, so check its other options: {thrown}"
                return self._conclude("error", arm, reason)
        for observable in suspect.missed:
            if liveness := (
                yield from self._witnesses.witness(self._claim.spec.id, arm, observable, evidence)
            ):
                kind = yield from kind_of(option, suspect, self._arms, evidence)
                working = yield from self._working_workarounds()
                return Judgement("fail", self._arms, evidence, arm, None, kind, liveness, working)
        self._not_live[arm] = suspect.missed
        return None

    def _working_workarounds(self) -> Inquiry[frozenset[Call]]:
        evidence = self._evidence
        offered = [(each.arm, way.call) for each in self._arms if each.missed for way in each.arm.workarounds]
        yield from evidence.observe([call for _, call in offered])
        yield from evidence.confirm([call for _, call in offered], most=2)

        def works(arm: Arm, call: Call) -> bool:
            observed = evidence.seen[call]
            if call not in evidence.confirmed or not observed.sound or misses(arm.expect, observed):
                return False
            moved = any(differs(each, observed, evidence.seen[arm.control]) for each in arm.unchanged)
            return not moved and observed.threw == expects_exception(arm.expect)

        return frozenset(call for arm, call in offered if works(arm, call))

    def _acquit(self, arm: Arm) -> Inquiry[Judgement | None]:
        evidence = self._evidence
        if arm in self._established:
            return self._conclude("pass", arm)
        steady = yield from evidence.steady(arm.call, arm.control)
        if steady and arm.contrast:
            steady = yield from evidence.steady(arm.contrast, arm.control)
        if steady:
            return self._conclude("pass", arm)
        self._established.add(arm)
        if not (yield from evidence.confirm(arm.calls, doubted=True)):
            return self._conclude("inconclusive", arm, _UNREPEATABLE)
        return None

    def _inconclusive(self, arms: list[Arm], reason: str) -> Inquiry[Judgement | None]:
        if all(map(self._is_confirmed, arms)):
            return self._conclude("inconclusive", arms[0], reason)
        if not (yield from self._evidence.confirm([call for arm in arms for call in arm.calls])):
            return self._conclude("inconclusive", arms[0], _UNREPEATABLE)
        return None

    def _why_not_live(self, unmet: Assessment) -> str:
        observable, seen = unmet.missed[0], self._evidence.seen
        if why := why_unfound(observable, seen[unmet.arm.call], seen[unmet.arm.control]):
            return why
        if read(observable, self._evidence.seen[unmet.arm.control]) is UNREADABLE:
            return f"`{observable}` cannot be evaluated on the control. Check its path and its functions."
        if unmet.threw and not self._evidence.seen[unmet.arm.control].threw:
            return (
                f"the arm threw {self._evidence.seen[unmet.arm.call].exception}, but `{observable}` reads "
                "nothing on the control either. Check its path, and add `throws: null` to `expect`."
            )
        return (
            f"`{observable}` missed but is not live: no change of options alone has moved it, "
            "so the probe may be blind. Check its path and that the probe passes its options, "
            "or add an arm in which an option moves it."
        )

    def _why_no_pass(self, arm: Arm) -> str:
        option = self._claim.spec.option
        if arm.checks_default:
            return (
                f"leaving `{option}` out equals passing its default, but no other value made a difference. "
                "Add an arm with a value and an input for which it does."
            )
        if not arm.expect:
            return f"the arms only say what stays unchanged. Add one whose `expect` shows `{option}` at work."
        for observable in arm.expect:
            if why := why_unfound(
                observable, self._evidence.seen[arm.call], self._evidence.seen[arm.control]
            ):
                return why
            if read(observable, self._evidence.seen[arm.control]) is UNREADABLE:
                return (
                    f"`{observable}` cannot be evaluated on the control. Give what may be missing a "
                    "fallback, as in contains(throws.message || '', 'text')."
                )
        if not arm.alone:
            return f"no control differs in `{option}` alone. Add an arm whose control keeps all the rest."
        return (
            "no control differs: each meets its arm's `expect` too, "
            f"so the check could not fail. Add an arm in which `{option}` changes the result, "
            "with a value other than its default."
        )
