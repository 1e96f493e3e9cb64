"""Miniature packages with planted faults."""

import pytest

UPPER = "if (o.upper) text = text.toUpperCase();"
ON = [True]


def test_a_sound_package_has_no_findings(library, search):
    library(
        f"{UPPER} if (o.trim ?? true) text = text.trim(); return text + (o.suffix ?? '');",
        {"upper": "Capitals. Default: false.", "trim": "Trims. Default: true.", "suffix": "Appended."},
        {"suffix": ["!"]},
    )
    found = search()
    assert (found.status, found.findings) == (0, {})
    assert found.searches[0]["covered"] == "5 values of 3 options on 3 inputs, and 8 pairs"


def test_an_inert_option_is_a_lead_with_source_evidence(library, search):
    library(
        f"const unused = o.trim; {UPPER} return text;",
        {"upper": "Capitals.", "trim": "Trims."},
        {"upper": ON, "trim": ON},
    )
    found = search()
    assert (found.status, list(found.findings), found.proven) == (0, ["inert:trim"], [])
    finding = found.findings["inert:trim"]
    assert finding["summary"].startswith("`trim` had no effect on 3 inputs")
    assert found.calls("inert:trim") == [({"trim": True}, "ab"), ({}, "ab")]
    assert [(each["file"], each["line"]) for each in finding["mentions"]] == [("index.js", 3)]
    assert finding["sentences"][0]["says"] == "Trims."


@pytest.mark.parametrize(
    "body",
    [
        "if (o.strict && text === 'aa') throw new Error('repeats');",
        "if (o.strict) throw new Error('all of these inputs are bad');",
        "if (o.strict) require('net').connect(9, '127.0.0.1').on('error', () => {});",
    ],
)
def test_an_option_that_only_throws_or_is_blocked_is_not_inert(library, search, body):
    library(
        f"{body} {UPPER} return text;",
        {"upper": "Capitals.", "strict": "Checks."},
        {"upper": ON, "strict": ON},
    )
    assert search().findings == {}


def test_an_option_that_acts_on_another_probe_is_not_inert(project, library, search):
    project.write("size.cjs", "module.exports = (o, text) => require('mini').shape(text, o).size;")
    project.write("text.cjs", "module.exports = (o, text) => require('mini').shape(text, o).text;")
    library(
        f"{UPPER} return {{ text, size: (o.double ? 2 : 1) + (o.extra ?? 0) }};",
        {"upper": "Capitals.", "double": "Doubles."},
        {"upper": ON, "double": ON},
        probe="text",
        probes={"text": "text.cjs", "size": "size.cjs"},
        more={"probes": {"size": {"values": {"extra": [1]}}}},
    )
    found = search()
    assert (found.status, found.findings) == (0, {})


def test_an_option_that_acts_only_beside_another_is_one_finding(library, search):
    body = "if (o.upper) text = (o.trim ? text.trim() : text).toUpperCase(); return text;"
    library(body, {"upper": "Capitals.", "trim": "Trims."}, {"upper": ON, "trim": ON})
    found = search()
    assert list(found.findings) == ["beside:trim+upper"]
    options = [{"upper": True, "trim": True}, {"upper": True}, {"trim": True}, {}]
    assert found.calls("beside:trim+upper") == [(each, " Ab c ") for each in options]


def test_scope_lists_only_what_the_sentence_does_not_name(library, search):
    body = "const f = o.fill ?? ' ';"
    body += "return f.repeat(o.padLeft ?? 0) + text + f.repeat(o.right ?? 0) + (o.end ? f : '');"
    docs = {"padLeft": "Pads.", "right": "Pads.", "end": "Ends.", "fill": "What pad_left is filled with."}
    library(body, docs, {"padLeft": [1], "right": [2], "end": ON, "fill": ["-"]})
    (finding,) = search().findings.values()
    assert (finding["kind"], finding["options"], finding["proven"]) == (
        "scope",
        ["fill", "end", "right"],
        False,
    )


@pytest.mark.parametrize(("says", "ids"), [("Reverses.", ["modifies:reverse+upper"]), ("Undoes upper.", [])])
def test_an_interaction_is_quiet_if_a_sentence_names_the_other_option(library, search, says, ids):
    body = f"if (o.reverse) return [...text].reverse().join(''); {UPPER} return text;"
    library(body, {"upper": "Capitals.", "reverse": says}, {"upper": ON, "reverse": ON})
    assert list(search().findings) == ids


def test_a_value_that_undoes_an_option_is_found_though_it_always_acts(library, search):
    body = f"if (o.style === 'box') return `[${{text}}]`; {UPPER} return o.style ? `<${{text}}>` : text;"
    library(body, {"upper": "Capitals.", "style": "A frame."}, {"upper": ON, "style": ["angle", "box"]})
    found = search()
    assert list(found.findings) == ["cancels:style+upper"]
    assert found.calls("cancels:style+upper")[0] == ({"upper": True, "style": "box"}, "ab")


def test_pairs_that_throw_together_are_one_lead(library, search):
    body = "if (o.a && (o.b || o.c)) throw new Error('choose'); return [text, !!o.a, !!o.b, !!o.c];"
    library(body, dict.fromkeys("abc", "Marks."), dict.fromkeys("abc", ON))
    (finding,) = search().findings.values()
    assert finding["id"] == "clash:a+b+c"
    assert finding["evidence"] == ["`a` with `b`: choose", "`a` with `c`: choose"]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return (o.trim ?? true) ? text.trim() : text;", "Trims. Default: false."),
        ("return text.slice(0, o.trim ?? 4);", "Cuts to this length. Defaults to 5."),
        (
            "if ((o.trim ?? true) && text[0] === ' ') throw new Error('blank'); return text;",
            "Default: false.",
        ),
        ("return o.upper && (o.trim ?? true) ? text.trim() : text;", "Trims capitals. Default: false."),
    ],
)
def test_a_wrong_default_is_proven(library, search, body, says):
    library(UPPER + body, {"upper": "Capitals.", "trim": says}, {"upper": ON})
    found = search()
    assert (found.status, found.proven) == (1, ["default:trim"])


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return { text, given: o };", "Trims. Default: false."),
        ("return o.trim === undefined ? text : text.trim();", "Trims. Default: null."),
        ("return (o.trim ?? o.upper) ? text.trim() : text;", "Trims. Default: false."),
        ("return (o.trim ?? true) ? text.trim() : text;", "Trims. Default: false if the text is blank."),
        ("return o.trim === undefined ? text : text + Math.floor(Math.random() * 2);", "Default: false."),
        ("return text + (o.trim === undefined ? '' : state++ ? '!' : '');", "Default: false."),
    ],
)
def test_what_merely_looks_like_a_wrong_default_is_not_proven(library, search, body, says):
    library(UPPER + body, {"upper": "Capitals.", "trim": says}, {"upper": ON})
    found = search()
    assert (found.status, found.proven) == (0, [])


def test_a_nested_default_is_compared_with_its_parent_present(library, search):
    body = "return o.frame ? (o.frame.round ? `(${text})` : `[${text}]`) : text;"
    library(body, {"frame.round": "Rounds. Default: false."})
    found = search()
    assert (found.status, found.findings) == (0, {})


@pytest.mark.parametrize(
    ("message", "proven"), [("Unknown option: width", True), ("width must be a string", False)]
)
def test_a_rejection_is_proven_only_by_name(library, search, message, proven):
    body = f"if ('width' in o) throw new TypeError('{message}'); {UPPER} return text;"
    library(body, {"upper": "Capitals.", "width": "Pads."}, {"upper": ON, "width": [3]})
    found = search()
    assert {name: each["proven"] for name, each in found.findings.items()} == {"rejected:width": proven}


def test_python_signatures_give_values_refusals_and_undocumented_options(project, library, search):
    source = """\
        def shape(text="", *parts, upper: bool = False, widths=0, loud=False, _cache=None):
            return (text.upper() if upper else text).ljust(widths) + "!" * loud
    """
    docs = {"text": "The text.", "parts": "More.", "upper": "Capitals.", "width": "Pads."}
    library("", docs, target=project.python_package(source))
    found = search()
    assert (list(found.findings), found.proven) == (
        ["rejected:width", "undocumented:widths+loud"],
        ["rejected:width"],
    )


def test_declared_options_that_the_docs_omit_are_leads(library, search):
    types = "export function shape(text: string, o?: { upper?: boolean; loud?: boolean }): string;"
    library(
        f"{UPPER} return o.loud ? text + '!' : text;", {"upper": "Capitals."}, files={"index.d.ts": types}
    )
    found = search()
    assert (list(found.findings), found.proven) == (["undocumented:loud"], [])
    assert found.calls("undocumented:loud") == [({"loud": True}, "ab"), ({}, "ab")]


def test_versions_diverge_in_their_smallest_combination(project, library, search):
    source = "exports.shape = (text, o) => [o.a ? %s : text, !!o.b && %s, !!o.c, !!o.d];"
    old = project.npm_package(source % ("text + 1", "true"), folder="old")
    new = project.npm_package(source % ("text + 2", "!o.c"), folder="new", version="2.0.0")
    library("", dict.fromkeys("abcd", "Marks."), dict.fromkeys("abcd", ON), target=[old, new])
    found = search()
    diverging = [each for each in found.findings.values() if each["kind"] == "divergence"]
    assert [each["options"] for each in diverging] == [["a"], ["b", "c"]]
    assert [each["target"] for each in diverging[0]["witness"]] == [old, new]
    assert found.status == 0


def test_bindings_share_the_search_and_are_compared_without_their_messages(project, library, search):
    body = "if (!text) throw new Error('empty');"
    body += "return (o.allCaps ? text.toUpperCase() : text) + (o.endMark ?? '');"
    library(body, {"allCaps": "Capitals.", "endMark": "Ends."}, {"allCaps": ON, "endMark": ["x"]}, ["", "ab"])
    source = """\
        def shape(text, all_caps=False, end_mark=""):
            if not text:
                raise ValueError("no text")
            return (text + end_mark).upper() if all_caps else text + end_mark
    """
    claims = [{"id": name, "option": name, "says": "Acts."} for name in ("all_caps", "end_mark")]
    probe = {"module": "mini", "export": "shape"}
    project.suite(project.python_package(source), probe, claims, name="py", arms_from="suite.yaml")
    found = search(suites=("suite.yaml", "py.yaml"))
    assert list(found.findings) == ["divergence:allCaps+endMark"]
    assert found.calls("divergence:allCaps+endMark")[1] == ({"all_caps": True, "end_mark": "x"}, "ab")
