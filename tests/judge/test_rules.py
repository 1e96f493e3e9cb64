"""Properties of the verdict rules, on simulated libraries. The judge is pure, so no process runs."""

import json
import random
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from conform.claims.load import build_suite
from conform.claims.read import parse_content
from conform.judge.liveness import Witnesses
from conform.judge.requests import Fresh, Repeat
from conform.judge.verdict import judge
from conform.observations import Observation

OPTIONS = ["a", "b", "c"]


def documented(options, input):
    return [input, sum(value * 10 ** OPTIONS.index(name) for name, value in options.items())]


@st.composite
def suites(draw):
    """Claims whose arms expect what `documented` gives, with default and explicit controls."""
    claims = []
    for option in draw(st.permutations(OPTIONS)):
        arms = []
        for _ in range(draw(st.integers(1, 3))):
            others = draw(st.dictionaries(st.sampled_from(OPTIONS), st.integers(1, 3), max_size=2))
            options, input = others | {option: draw(st.integers(0, 3))}, draw(st.integers(0, 2))
            control = draw(st.sampled_from([None, None, {"input": 9}, {"options": options | {option: 4}}]))
            observable, value = draw(
                st.sampled_from(
                    [("value", documented(options, input)), ("value[1]", documented(options, input)[1])]
                )
            )
            arms.append(
                {"options": options, "input": input, "expect": {observable: value}, "control": control}
            )
        claims.append({"id": option, "option": option, "says": "So.", "arms": arms})
    suite = {"format": 1, "docs": {"source": "-"}, "targets": ["npm:x"], "probe": {"module": "x"}}
    path = Path("suite.yaml")
    return build_suite(path, parse_content(json.dumps(suite | {"claims": claims}), path)).claims


def verdicts(claims, start_process, only=None):
    """`start_process` gives a probe with its own state; the probe returns a value or an Observation."""
    worker, warm, fresh = start_process(), {}, {}

    def observe(probe, call):
        outcome = probe(*call.unpack())
        return outcome if isinstance(outcome, Observation) else Observation({"value": outcome})

    def answer(request):
        if isinstance(request, Repeat):
            rounds = [[observe(worker, call) for call in request.calls[::-1]] for _ in range(10)]
            return dict(zip(request.calls[::-1], zip(*rounds, strict=True), strict=True))
        if isinstance(request, Fresh):
            for call in request.calls:
                made = fresh.setdefault(call, [])
                made += [observe(start_process(), call) for _ in range(request.count - len(made))]
            return {call: fresh[call][: request.count] for call in request.calls}
        for call in request.calls:
            warm[call] = warm.get(call) or [observe(worker, call)]
        return {call: warm[call] for call in request.calls}

    found, witnesses = {}, Witnesses(claims)
    for claim in only or claims:
        inquiry, reply = judge(claim, witnesses), None
        try:
            while True:
                reply = answer(inquiry.send(reply))
        except StopIteration as stop:
            found[claim.spec.id] = (stop.value.verdict, stop.value.kind)
    return found


def ignoring(ignored):
    return lambda options, input: documented({k: v for k, v in options.items() if k not in ignored}, input)


def reached(claims, start_process):
    return {verdict for verdict, _ in verdicts(claims, start_process).values()}


@given(suites())
def test_a_faithful_library_never_fails_and_passes_where_an_arm_could_tell(claims):
    found = verdicts(claims, lambda: documented)
    for claim in claims:
        telling = any(
            arm.alone and documented(*arm.call.unpack()) != documented(*arm.control.unpack())
            for arm in claim.arms
        )
        assert found[claim.spec.id] == ("pass" if telling else "inconclusive", None)


@given(suites(), st.sampled_from(OPTIONS))
def test_an_ignored_option_never_passes(claims, option):
    assert verdicts(claims, lambda: ignoring({option}))[option][0] in ("fail", "inconclusive")


@given(suites(), st.sampled_from([[0, 0], [1, 10], None]))
def test_a_probe_that_is_constant_or_drops_its_options_decides_nothing(claims, constant):
    assert reached(claims, lambda: lambda options, input: constant) == {"inconclusive"}
    assert reached(claims, lambda: ignoring(OPTIONS)) == {"inconclusive"}


@given(suites(), st.sampled_from([{}, {"error": "ours"}, {"unclear": "perhaps ours"}]))
def test_a_probe_that_always_throws_is_an_error(claims, blame):
    thrown = Observation({"throws": {"name": "Error", "message": ""}}, **blame)
    assert reached(claims, lambda: lambda options, input: thrown) == {"error"}


@given(suites(), st.integers(0, 99))
def test_a_random_probe_decides_nothing(claims, seed):
    dice = random.Random(seed)
    assert reached(claims, lambda: lambda options, input: [input, dice.randrange(4)]) == {"inconclusive"}


@given(suites(), st.sets(st.sampled_from(OPTIONS), max_size=2), st.data())
def test_a_verdict_depends_on_neither_filters_nor_order(claims, ignored, data):
    whole = verdicts(claims, lambda: ignoring(ignored))
    assert verdicts(data.draw(st.permutations(claims)), lambda: ignoring(ignored)) == whole
    for claim in claims:
        assert verdicts(claims, lambda: ignoring(ignored), [claim]).items() <= whole.items()


@given(suites(), st.sets(st.sampled_from(OPTIONS), max_size=1), st.booleans())
def test_state_that_leaks_between_calls_changes_no_verdict(claims, ignored, sticky):
    def leaking():
        kept, calls = {}, []

        def probe(options, input):
            calls.append(kept.update(options))
            value = ignoring(ignored)(kept if sticky else options, input)
            return value if sticky else [value[0], value[1] + 1000 * (len(calls) - 1)]

        return probe

    assert verdicts(claims, leaking) == verdicts(claims, lambda: ignoring(ignored))
