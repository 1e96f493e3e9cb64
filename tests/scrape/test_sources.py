import json
import subprocess
import sys

import pytest

from conform.errors import ConformError
from conform.scrape import limits, read_docs
from conform.targets import Installed
from tests.scrape.pages import PAGES

PAGE = PAGES["table.md"]


def files(source, base, **choice):
    return sorted({entry.file for entry in read_docs(source, base=base, **choice).entries})


def installed(home, registry="npm"):
    return Installed("mini", registry, "mini", "1.0.0", home.parent, home, (home,), "", "", "")


def test_a_folder_leaves_out_dependencies_changelogs_and_scripts(project):
    for name in ["a.md", "b/c.mdx", "node_modules/d.md", ".git/e.md", "CHANGELOG.md"]:
        project.write(f"docs/{name}", PAGE)
    project.write("docs/site.js", PAGES["jsdoc.js"])
    assert files("docs", project.folder) == ["docs/a.md", "docs/b/c.mdx"]
    assert files("docs/**/*.js", project.folder) == ["docs/site.js"]


def test_a_name_with_brackets_is_a_file_before_it_is_a_glob(project):
    project.write("[slug].md", PAGE)
    assert files("[slug].md", project.folder) == ["[slug].md"]


@pytest.mark.parametrize(
    ("source", "choice", "message"),
    [
        ("reedme.md", {}, "does not exist\n  Did you mean `readme.md`"),
        ("*.rst", {}, "has no documentation pages"),
        ("readme.md", {"section": "Optons"}, "has no section `Optons`\n  Did you mean `Options`"),
        ("readme.md", {"language": "pyton"}, "Did you mean `python`"),
        ("package:readme.md", {}, "there is no target here"),
        ("latin.md", {}, "latin.md:2: is not UTF-8"),
        ("large.md", {}, "larger than the limit of 32 MiB"),
    ],
)
def test_an_unreadable_source_is_an_error_with_a_remedy(project, source, choice, message):
    project.write("readme.md", "# Options")
    (project.folder / "latin.md").write_bytes(b"a\ncaf\xe9")
    with (project.folder / "large.md").open("wb") as file:
        file.truncate(limits.PAGE_BYTES + 1)
    with pytest.raises(ConformError, match=message):
        read_docs(source, base=project.folder, **choice)


@pytest.mark.parametrize(
    "path", ["../outside.md", "a/../../outside.md", "../*.md", "link.md", "*.md", "{folder}"]
)
def test_a_package_path_cannot_leave_the_package(project, path):
    home = project.write("mini/a/inside.md", PAGE).parent.parent
    (home / "link.md").symlink_to(project.write("outside.md", PAGE))
    assert files("package:a", project.folder, package=installed(home)) == ["a/inside.md"]
    with pytest.raises(ConformError, match="leads outside mini"):
        files("package:" + path.format(folder=project.folder), project.folder, package=installed(home))


def test_a_packages_readme_is_found_in_any_case_and_in_a_wheels_metadata(project):
    npm = project.write("npm/Readme.markdown", PAGE).parent
    assert files("package:README.md", npm, package=installed(npm)) == ["Readme.markdown"]
    project.write("site/other-1.dist-info/METADATA", "Name: other\n\nNothing.")
    project.write(
        "site/mini-1.dist-info/METADATA", f"Name: mini\nDescription-Content-Type: text/markdown\n\n{PAGE}"
    )
    site = project.folder / "site"
    entry = read_docs("package:README.md", base=site, package=installed(site, "pypi")).entries[0]
    assert (entry.file, entry.line) == ("mini-1.dist-info/METADATA", 6)


def test_an_npm_package_gives_its_readme_docs_and_declarations_once(project):
    types = PAGES["index.d.ts"]
    pages = {
        "README.md": PAGE,
        "docs/a.md": PAGE,
        "test/b.md": PAGE,
        "index.d.ts": types,
        "index.d.cts": types,
    }
    assert files(project.npm_package("", files=pages), project.folder) == [
        "README.md",
        "docs/a.md",
        "index.d.ts",
    ]


def test_a_python_package_gives_its_docstrings_without_being_imported(project):
    entries = read_docs(project.python_package(PAGES["sphinx.py"]), base=project.folder).entries
    assert {(entry.file, entry.owner) for entry in entries} == {("mini/__init__.py", "mini.connect")}


def test_the_command_prints_a_listing_or_one_json_document(project):
    project.write("a.md", PAGE)
    assert "retries  (line 3; number; default 3; named once)" in project.conform("scrape", "a.md").stdout
    entry = json.loads(project.conform("scrape", "a.md", "--json").stdout)["entries"][0]
    assert {key: entry[key] for key in ("option", "owner", "text", "default", "line")} == {
        "option": "retries",
        "owner": None,
        "text": "How often to try again. Zero turns it off.",
        "default": "3",
        "line": 3,
    }


def test_a_page_that_yields_nothing_says_why(project):
    project.write("app.html", '<div id="root"></div><script src="app.js"></script>')
    done = project.conform("scrape", "app.html", "--json")
    assert (done.returncode, json.loads(done.stdout)["entries"]) == (0, [])
    assert "scripts may build it" in done.stderr


def test_markdown_needs_no_heavy_library(project):
    project.write("a.md", PAGES["js-comments.md"])
    script = (
        "import sys, pathlib, conform.scrape as s; s.read_docs('a.md', base=pathlib.Path()).locate('a', 'b');"
        "print(*{'bs4', 'docutils', 'requests', 'tree_sitter'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=project.folder).strip() == b""


def test_a_section_may_be_several_headings_with_or_without_quotation_marks(brief):
    page = """
    # “Reader” options
    - `size`: Rows to read.
    # Writer options
    - `pad`: Pads cells.
    # Odds
    - `ends`: Ends rows.
    """
    found = brief(page, section=("Reader options", "Odds", "odds"))
    assert [name for name, _, _ in found] == ["size", "ends"]
    with pytest.raises(ConformError, match="no section `Evens`"):
        brief(page, section=("Odds", "Evens"))
