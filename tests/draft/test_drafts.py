"""What becomes a draft, what is checked first, and what a draft may never do."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.draft.reading import (
    LOUD,
    MUMBLES,
    SHOUT,
    WORKS,
    Drafts,
    drafted,
    edit_results,
    follow,
    output,
    script,
    top,
)
from tests.support import arm, claim

README = "# Options\n\n- `loud`: About loud.\n"
SHIPPED = {"source": "package:README.md"}


def test_one_failure_on_several_versions_is_one_draft_with_a_prefilled_link(project, published):
    targets = [published(f"{number}.0.0", MUMBLES if number > 1 else WORKS, README) for number in (1, 2, 3)]
    published("4.0.0", MUMBLES, README)
    project.suite(targets, SHOUT, [LOUD], docs=SHIPPED)
    draft = drafted(project).only
    assert top(draft) == "# mini: `loud` does not do what its docs say\n\n"
    assert "**affected:** mini 2.0.0 (npm), mini 3.0.0 (npm), mini 4.0.0 (npm)" in draft
    assert "**not affected:** mini 1.0.0 (npm)" in draft
    assert "npm install --ignore-scripts mini@3.0.0" in draft
    assert "The sentence still stands in the docs of mini 4.0.0." in draft

    link = urlsplit(re.search(r"\[Open a new issue with this text\]\((.*)\)", draft)[1])
    fields = parse_qs(link.query)
    assert link.path == "/example/mini/issues/new"
    assert draft.startswith(f"# {fields['title'][0]}\n\n{fields['body'][0]}\n\n---")


def test_a_newer_release_that_could_not_be_installed_is_named(project, published, registry):
    registry.wheel("mini", "1.0")
    registry.sdist("mini", "2.0")
    project.write(
        "probe.py", "import mini\ndef observe(options, input): return [mini.__name__, len(options)]"
    )
    project.suite("pypi:mini==1.0", "probe.py", [claim("loud", arm({"loud": True}, None, ["mini", 2]))])
    draft = drafted(project).only
    assert "mini 2.0 is newer than 1.0" in top(draft)
    assert "mini 1.0 is the newest release that installs from wheels" in draft


@pytest.mark.parametrize(
    ("source", "readme", "warning"),
    [
        ("exports.shout = () => 'A';", README, "The script gives another result on mini 2.0.0"),
        (WORKS, README, "Already mended: the script gives the documented result on mini 2.0.0"),
        (MUMBLES.replace("+ '?'", "+ '!'"), README, "The script gives another result on mini 2.0.0"),
        (
            MUMBLES,
            README.replace("About", "All about"),
            "reworded in the docs of mini 2.0.0: “All about loud.”",
        ),
    ],
)
def test_what_the_newest_release_changed_leads_and_no_link_is_offered(
    project, published, source, readme, warning
):
    project.suite(published("1.0.0", MUMBLES, README), SHOUT, [LOUD], docs=SHIPPED)
    published("2.0.0", source, readme)
    draft = drafted(project).only
    assert warning in top(draft)
    assert "issues/new" not in draft
    assert "**affected:** mini 1.0.0 (npm)\n" in draft


def test_a_fault_that_a_prerelease_brought_is_not_called_mended(project, published, registry):
    published("1.0.0", WORKS)
    files = {"index.js": MUMBLES, "README.md": README}
    registry.npm("mini", "2.0.0-rc.1", files, tag="next", repository="example/mini")
    project.suite("npm:mini@next", SHOUT, [LOUD], docs=SHIPPED)
    draft = drafted(project).only
    assert "Before you file" not in draft and "issues/new" in draft
    assert "mini 2.0.0-rc.1 is ahead of the newest release, 1.0.0." in draft


def test_an_audits_finding_is_drafted_from_its_results(project):
    project.conform("audit", "pypi:tabulate==0.9.0", "--out", "out")
    # Whatever is released later, the newest here is the one that reworded the sentence.
    newest = {"UV_CONSTRAINT": str(project.write("constraint.txt", "tabulate<=0.10.0"))}
    drafts = Drafts(project, "--claim", "maxcolwidth", env=newest)
    assert drafts.done.returncode == 0
    assert "actual: raised TypeError" in output(drafts.only)
    assert "**affected:** tabulate 0.9.0 (pypi)\n" in drafts.only


def test_an_audits_script_holds_only_the_example_that_shows_the_fault(project):
    readme = """
        # mini
        ```js
        const mini = require("mini");
        const first = mini.make("a", { loud: true });
        first.say();
        const second = mini.make("bb", { loud: false });
        second.say();
        ```
        ## make(text, options)
        - `loud` (default: `false`): Shouts.
    """
    source = "exports.make = (text, { loud = true }) => ({ say: () => (loud ? text.toUpperCase() : text) });"
    project.conform("audit", project.npm_package(source, files={"README.md": readme}), "--out", "out")
    draft = Drafts(project).only
    assert script(draft).count(".make(") == 1 and "input" not in script(draft)
    assert follow(draft, project.folder) == output(draft)


@pytest.mark.parametrize(("now", "stands"), [("false", True), ("true", False)])
def test_a_default_that_was_mended_beside_its_sentence_is_not_reported_again(project, published, now, stands):
    source = "exports.shout = (text, { loud = true }) => (loud ? text.toUpperCase() : text);"
    table = (
        "# Options\n\n| Option | Default | Description |\n|---|---|---|\n| `loud` | `%s` | About loud. |\n"
    )
    wanted = claim("loud", arm({"loud": False}, "a", "a"), default=False)
    project.suite(published("1.0.0", source, table % "false"), SHOUT, [wanted], docs=SHIPPED)
    published("2.0.0", source, table % now)
    draft = drafted(project).only
    assert ("The default in the docs of mini 2.0.0 is now `true`." in top(draft)) != stands
    assert ("issues/new" in draft) == ("**affected:** mini 1.0.0 (npm), mini 2.0.0" in draft) == stands


def test_the_fault_leads_and_notes_to_the_filer_stay_out_of_the_prefilled_issue(project, published):
    project.suite(published("1.0.0", MUMBLES, README), SHOUT, [LOUD | {"known": "ours"}], docs=SHIPPED)
    draft = drafted(project).only
    body = parse_qs(urlsplit(re.search(r"this text\]\((.*)\)", draft)[1]).query)["body"][0]
    assert "ours" in top(draft) and body.startswith("## What the docs say")
    assert body.index("## Expected, actual and control") < body.index("## Reproduce")
    assert "`README.md` in [mini 1.0.0](https://github.com/example/mini), line 3" in body


def test_two_sentences_that_one_call_refutes_are_one_draft(project):
    again = LOUD | {"id": "again", "says": "It shouts."}
    project.suite(project.npm_package(MUMBLES), SHOUT, [LOUD, again])
    assert "> About loud." in drafted(project, "--claim", "again").only
    assert "> It shouts." in Drafts(project).only


def test_a_mend_in_the_results_leads_when_the_newest_release_lacks_the_api(project, published):
    project.suite([published("1.0.0", MUMBLES), published("2.0.0", WORKS)], SHOUT, [LOUD])
    published("3.0.0", "")
    warnings = top(drafted(project).only)
    assert "Already mended: the sentence holds on mini 2.0.0." in warnings
    assert "The script does not run on mini 3.0.0" in warnings


def test_a_local_build_is_never_looked_up_in_the_registry_or_named_by_its_path(project, published, registry):
    project.npm_package(MUMBLES)
    project.suite(
        f"npm:{project.folder}/mini", SHOUT, [LOUD], docs={"source": str(project.folder / "suite.md")}
    )
    first = drafted(project).only
    assert "The newest release of mini was not checked: the target is a local build" in top(first)
    assert not [path for path in registry.requests if path.startswith("/mini")]
    assert project.folder.name not in first
    assert Drafts(project).only == first


def test_results_suffice_without_the_claim_file(project, published, registry):
    registry.npm("extra", "1.0.0")
    suite = project.suite(
        published("1.0.0", f"require('extra'); {MUMBLES}"), SHOUT, [LOUD], **{"with": ["extra"]}
    )
    project.conform("run", "suite.yaml", "--out", "out")
    suite.unlink()
    assert Drafts(project).done.returncode == 0


@pytest.mark.parametrize(
    ("answer", "args", "warning"),
    [
        ((200, README), [], None),
        ((200, README.replace("About", "All about")), [], "has been reworded in the live docs"),
        ((200, README.replace("loud", "soft")), [], "has gone from the live docs"),
        ((404, ""), [], "The live sentence was not checked: the docs cannot be read"),
        ((200, README), ["--no-fetch"], "The live sentence was not checked: `--no-fetch` was given"),
    ],
)
def test_the_live_sentence_is_checked_or_the_top_says_that_it_was_not(project, site, answer, args, warning):
    site.answer = lambda path: answer
    project.suite(project.npm_package(MUMBLES), SHOUT, [LOUD], docs={"source": f"{site.url}/docs.md"})
    draft = drafted(project, *args).only
    assert warning in top(draft) if warning else "sentence" not in top(draft)
    assert ("The sentence still stands in the live docs." in draft) == (warning is None)
    assert bool(site.requests) != bool(args)


def two_bindings(project, published, registry):
    registry.wheel(
        "mini",
        "1.0.0",
        {"mini/__init__.py": "def shout(text, very_loud=False):\n    return text + '?' * very_loud\n"},
        "Project-URL: Source, https://github.com/example/mini",
    )
    ours = claim("veryLoud", arm({"veryLoud": True}, "a", "A"))
    theirs = {"id": "veryLoud", "option": "very_loud", "says": "About very_loud."}
    project.suite(published("1.0.0", MUMBLES.replace("loud", "veryLoud")), SHOUT, [ours])
    project.suite("pypi:mini==1.0.0", SHOUT, [theirs], name="other", arms_from="suite.yaml")
    project.conform("run", "other.yaml", "suite.yaml", "--out", "out")


def found(*titles, incomplete=False):
    items = [
        {"number": 1, "title": each, "html_url": "https://example.org/1", "state": "open"} for each in titles
    ]
    return 200, {"total_count": len(items), "incomplete_results": incomplete, "items": items}


def test_bindings_of_one_repository_share_a_draft_and_each_spelling_is_searched(
    project, published, registry, site
):
    two_bindings(project, published, registry)
    answers = {"veryLoud": found(), "very_loud": found("very_loud is off"), "mini": found("mini rocks")}
    site.answer = lambda path: answers[parse_qs(urlsplit(path).query)["q"][0].split('"')[1]]
    draft = Drafts(project, "--search", env={"GITHUB_API_URL": site.url})["suite-veryLoud"]
    assert "## Reproduce: mini 1.0.0 (npm)" in draft
    assert "## Reproduce: mini 1.0.0 (pypi)" in draft
    assert "None found for `veryLoud` in `example/mini`; the control term `mini` has hits" in draft
    assert "[very_loud is off](https://example.org/1) (open)" in draft
    assert "The tracker has issues about `very_loud`" in top(draft)


@pytest.mark.parametrize(
    "answer", [found(), found(incomplete=True), (422, {"message": "no such repository"})]
)
def test_a_search_that_is_not_shown_to_work_never_says_none_found(project, published, site, answer):
    project.suite(published("1.0.0", MUMBLES), SHOUT, [LOUD])
    site.answer = lambda path: answer
    draft = drafted(project, "--search", env={"GITHUB_API_URL": site.url}).only
    assert "The search for `loud` failed, so prior reports are unknown" in top(draft)
    assert "None found" not in draft


def test_proven_findings_are_drafted_and_one_that_repeats_a_failure_joins_it(project):
    target = project.npm_package(MUMBLES)
    project.suite(target, SHOUT, [LOUD])
    project.conform("run", "suite.yaml", "--out", "out")

    def add_findings(document):
        result = document["results"][0]
        calls = [{"target": target, "probe": result["arms"][0]["probe"], "call": result["arms"][0][side]}
                 for side in ("call", "control")]  # fmt: skip
        mention = {"file": "index.js", "line": 1, "function": "shout", "name": "loud", "text": "loud ? text"}
        common = {"proven": True, "witness": calls, "suite": "suite", "targets": [target]}
        document["findings"] = [
            {**common, "kind": "contradicted", "options": ["loud"], "mentions": [mention]},
            {**common, "kind": "scope", "options": ["wide"], "id": "f1"},
            {
                **common,
                "kind": "inert",
                "options": ["dead"],
                "witness": [],
                "evidence": ["It occurs nowhere."],
            },
            {**common, "kind": "inert", "options": ["lead"], "proven": False},
        ]

    edit_results(project, add_findings)
    assert list(Drafts(project, "--claim", "f1")) == ["suite-wide"]
    drafts = Drafts(project)
    assert (drafts.done.returncode, list(drafts)) == (0, ["suite-dead", "suite-loud", "suite-wide"])
    assert "`shout` line 1: `loud ? text`" in drafts["suite-loud"]
    assert output(drafts["suite-wide"]) == 'actual: "a?"\ncontrol: "a"\n'
    assert "There is no script" in drafts["suite-dead"]
    assert "It occurs nowhere." in drafts["suite-dead"]


def test_nothing_to_draft_is_said_and_a_filter_that_matches_nothing_is_an_error(project):
    project.suite(project.npm_package(WORKS), SHOUT, [LOUD])
    drafts = drafted(project)
    assert (drafts.done.returncode, drafts) == (0, {})
    assert "No drafts" in drafts.done.stderr
    done = Drafts(project, "--claim", "loud").done
    assert done.returncode == 2
    assert "no failure or proven finding matches `loud`" in done.stderr


HOSTILE = (
    '<img src=x> a|b ``` @someone #123 [x](http://e.x) ##[error] \x1b[31m \x07 "); evil(); ("\n::error::x'
)


def test_hostile_text_stays_text(project):
    source = "exports.shout = (text, options) => { console.log(text); return text + Object.keys(options); };"
    way = {"name": HOSTILE, "options": {}}
    hostile = claim(HOSTILE, arm({HOSTILE: 1}, HOSTILE, "A", name=HOSTILE, workarounds=[way]), known=HOSTILE)
    hostile |= {"id": f"../../{HOSTILE}", "note": HOSTILE, "says": HOSTILE}
    docs = {"source": "http://127.0.0.1/unread.md"}
    project.suite(project.npm_package(source), SHOUT, [hostile], docs=docs)
    drafts = drafted(project, "--no-fetch")
    assert drafts.done.returncode == 0, drafts.done.stderr
    for text in (drafts.only, drafts.done.stdout, drafts.done.stderr):
        assert not re.search(r"[\x00-\x08\x0b-\x1f]|##\[|^\s*::", text, re.MULTILINE)
    page = BeautifulSoup(MarkdownIt("commonmark").enable("table").render(drafts.only), "html.parser")
    assert not page.img
    assert [link["href"] for link in page("a")] == [docs["source"]]
    for code in page("code"):
        code.decompose()
    assert not re.search(r"@someone|#123", page.get_text())


def test_huge_values_stay_within_an_issues_limit(project, published):
    source = "exports.shout = (text, { loud }) => 'é'.repeat(200000) + loud;"
    project.suite(published("1.0.0", source), SHOUT, [LOUD | {"note": json.dumps("n" * 70_000)}])
    drafts = drafted(project)
    assert drafts.done.returncode == 0
    assert len(drafts.only.encode()) <= 65_536
    assert "Shortened to fit an issue" in drafts.only
    assert "control:" in output(drafts.only)
