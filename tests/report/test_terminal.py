import re
import subprocess
import sys

import pytest
from wcwidth import wcswidth

from conform.report.terminal import render
from conform.results.model import Mention, Search, Seen, Sentence
from tests.report.documents import TARGET, arm, cell, column, document, everything, finding, large


def flat(output):
    return " ".join(output.split())


def test_a_failure_is_told_with_its_evidence():
    output = flat(render(document(cell("width", "fail"))))
    for part in (
        "width fail (inert) Sets the width.",
        "“Sets the width.” docs options.md:12",
        'call {"width": 4} control {}',
        'documented observed control " ab" "ab" "ab"',
        'Options alone moved value in arm “fills with dots” of fill: "..ab" against "ab"',
        'workaround use size (works) {"size": 4}',
        "lib/pad.js in constructor: line 3 in clone: lines 20, 22",
    ):
        assert part in output


def test_the_last_line_counts_verdicts_and_coverage():
    output = render(document(cell("a"), cell("b", "fail", known="reported"), cell("c", "untested")))
    assert output.splitlines()[-1] == "1 pass, 1 fail (1 known), 1 untested; 2 of 3 sentences checked (66%)"


@pytest.mark.parametrize(
    "part",
    [
        "The probe timed out. Raise `timeout`.",
        "“Sets the ellipsis.” docs options.md:12 on npm:pad@1.0.0 now “Sets the mark of a cut.”",
        "No control differs.",
        "Remove `known`",
        "needs the network",
        "Installed with --legacy-peer-deps.",
        "example.org:443",
        "trim: “Trims the text first.”",
        "ran from its recorded sentences",
        "not reached `onPad` takes a function",
    ],
)
def test_reasons_and_notes_are_shown(part):
    assert part in flat(render(everything()))


def test_one_failure_on_several_targets_is_told_once():
    moved = (Mention("lib/pad.js", 99, "constructor", "width", ""),)
    output = render(
        document(
            cell("width", "fail", "npm:pad@1"),
            cell("width", "fail", "npm:pad@2", mentions=moved),
            cell("width", "fail", "npm:pad@3", arms=(arm(observed="abab"),)),
        )
    )
    assert output.count("width: fail") == 2
    assert "on npm:pad@1 npm:pad@2 kind" in flat(output)
    assert "lib/pad.js of npm:pad@1" in output


def test_a_failed_install_is_told_once_for_all_its_claims():
    output = render(document(*(cell(name, "error", reason="No such version.") for name in "abc")))
    assert output.count("No such version.") == 1
    assert "3 claims: error" in output


def test_errors_that_differ_only_in_a_name_or_the_release_are_told_once():
    cells = [
        cell(name, "error", f"npm:pad@{version}", reason=f"pad {version} has no `pad/{name}`. Check it.")
        for name in "ab"
        for version in ("1.0.0", "2.0.0")
    ]
    output = flat(render(document(*cells, cell("c", "error", reason="It timed out."))))
    assert "claims a, b reason pad 1.0.0 has no `pad/a`. Check it. likewise `pad/b`" in output
    assert output.count("Check it.") == 1 and "It timed out." in output


def test_an_install_note_does_not_repeat_an_error():
    broken = cell(verdict="error", reason="the probe did not load: pad has no `a`.")
    output = render(
        document(broken, columns=[column(TARGET, notes=("pad has no `a`.", "Peers were added."))])
    )
    assert output.count("pad has no `a`.") == 1 and "Peers were added." in output


def test_a_call_that_threw_is_not_shown_as_returning_null():
    threw = Seen({"width": 4}, None, {"throws": {"name": "RangeError", "message": "no"}})
    output = flat(render(document(cell("width", "fail", arms=(arm(observed=None, call=threw),)))))
    assert 'documented observed control " ab" (threw RangeError) "ab"' in output


def test_mentions_of_a_common_word_do_not_bury_the_failure():
    mentions = tuple(Mention(f"lib/{n}.js", 1, "f", "root", "") for n in range(8))
    output = flat(render(document(cell("root", "fail", mentions=mentions))))
    assert "lib/2.js in f: line 1 and 5 more files" in output


def test_the_checks_that_a_search_derived_are_not_called_coverage():
    output = render(document(cell(), searches=[Search("pad", TARGET, "pad", "9 options")]))
    assert output.endswith("\n1 pass; 0 proven findings, 0 leads\n")


def test_bindings_stand_side_by_side():
    results = document(
        cell("padSide", "fail", suite="js"),
        cell("pad_side", "pass", "pypi:pad==2.0", "py", row="padSide"),
        cell("only_here", "pass", "pypi:pad==2.0", "py"),
        group="js",
    )
    assert "npm 1.0.0 pypi 2.0 sentence padSide fail (inert) pass Sets the padSide. only_here pass" in flat(
        render(results)
    )


@pytest.mark.parametrize("targets", [1, 2, 3, 10, 25])
def test_it_fits_80_columns_with_wide_characters(targets):
    says = "幅を設定します 👩‍💻 e\u0301" * 12
    cells = [
        cell("幅" * 30, "fail", f"npm:pad@1.{n}.0", says=says, known="理由", arms=(arm(observed=says),))
        for n in range(targets)
    ]
    output = render(document(*cells), verbose=True)
    assert max(map(wcswidth, output.splitlines())) <= 80


def test_ten_targets_share_one_table_with_a_key():
    output = render(large(2, 10))
    assert re.search(r"option0 +(FAIL +){9}FAIL", output)
    assert "[10] npm:pad@1.9.0: 1 pass, 1 fail" in output
    assert output.partition("option0: fail")[0].count("1.9.0") == 1


def test_long_values_are_cut_where_they_differ():
    same = "x" * 5000
    output = render(
        document(cell("a", "fail", arms=(arm(documented=same + " LEFT", observed=same + " RIGHT"),)))
    )
    assert "LEFT" in output and "RIGHT" in output


def test_only_verbose_prints_every_observation():
    results = document(cell(arms=tuple(arm(f"arm {n}", f"seen{n}", f"seen{n}") for n in range(3))))
    assert "seen" not in render(results)
    assert all(f'gave {{"value": "seen{n}"}}' in render(results, verbose=True) for n in range(3))


def test_colour_changes_nothing_else():
    coloured = render(everything(), colour=True)
    assert "\x1b[1;31m" in coloured
    assert flat(re.sub(r"\x1b\[[\d;]+m", "", coloured)) == flat(render(everything()))


def test_findings_alone_put_proof_before_leads():
    output = render(document(findings=[finding(False, ("wrap",)), finding(True, ("trim",))]))
    assert output.index("trim: inert (proven)") < output.index("wrap: possibly inert (lead)")
    assert output.endswith("1 proven finding, 1 lead\n")


def test_an_empty_document_says_so():
    assert render(document()) == "nothing was checked\n"


def test_no_slow_library_is_imported():
    script = (
        "import sys; from conform.report.terminal import render;"
        "from tests.report.documents import everything;"
        "render(everything()); print(*{'jinja2', 'rich', 'wcwidth'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"


def test_many_sentences_with_no_claim_are_listed_only_if_verbose():
    unclaimed = tuple(Sentence(f"o{n}", f"Says {n}.") for n in range(40))
    results = document(cell(), columns=[column(TARGET, unclaimed=unclaimed)])
    assert "40 sentences with no claim in pad About o0, o1," in flat(render(results))
    assert "Says" not in render(results)
    assert "Says 39." in render(results, verbose=True)


def test_a_search_that_broke_is_not_counted_as_clean():
    output = render(document(searches=[Search("pad", TARGET, "pad", "", error="The probe always throws.")]))
    assert output.endswith("0 proven findings, 0 leads; 1 search error\n")


def test_long_ids_that_differ_only_at_the_end_are_shown_whole():
    ids = [f"package.module.some_function.{option}" for option in ("separator", "separator.default")]
    assert set(ids) <= set(render(document(*(cell(each) for each in ids))).split())
