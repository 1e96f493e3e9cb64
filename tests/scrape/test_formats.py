import pytest

from conform.errors import ConformError
from conform.scrape import read_docs
from tests.scrape.pages import PAGES, SAID


@pytest.mark.parametrize("name", PAGES)
def test_every_format_and_style_gives_the_same_entries(brief, name):
    assert brief(PAGES[name], name) == SAID


@pytest.mark.parametrize("name", PAGES)
def test_an_entrys_line_is_the_one_that_names_it(read, name):
    lines = PAGES[name].split("\n")
    for entry in read(PAGES[name], name).entries:
        # A component starts on the line before a name that has been wrapped.
        assert entry.option in " ".join(lines[entry.line - 1 : entry.line + name.endswith(".mdx")])


@pytest.mark.parametrize("name", PAGES)
def test_every_sentence_is_located_at_its_entry(read, name):
    docs = read(PAGES[name], name)
    for entry in docs.entries:
        for says in (*entry.sentences, entry.text):
            line = docs.locate(entry.option, says).line
            assert line >= entry.line and not any(entry.line < other.line <= line for other in docs.entries)


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_endings_change_nothing(read, tmp_path, name, ending):
    clean = read(PAGES[name], name).entries
    (tmp_path / name).write_bytes(PAGES[name].replace("\n", ending).encode("utf-8-sig"))
    assert read_docs(name, base=tmp_path).entries == clean


@pytest.mark.parametrize("name", ["attributes.mdx", "index.d.ts", "google.py", "numpy.py", "sphinx.py"])
def test_tabs_for_indentation_change_nothing(brief, name):
    assert brief(PAGES[name].replace("    ", "\t"), name) == SAID


def test_a_docstrings_owner_is_its_dotted_path_and_doctests_lose_their_prompts(tmp_path):
    (tmp_path / "net").mkdir()
    (tmp_path / "net" / "__init__.py").touch()
    (tmp_path / "net" / "client.py").write_text(
        'class Client:\n    def __init__(self):\n        """\n        :param a: First.\n        """\n'
        '    def get(self):\n        """Gets.\n\n        >>> get(1,\n        ...     2)\n        3\n\n'
        '        :param b: Second.\n        """\n'
    )
    docs = read_docs("net", base=tmp_path)
    assert [entry.owner for entry in docs.entries] == ["net.client.Client", "net.client.Client.get"]
    [example] = docs.examples
    assert (example.code, example.line, example.language) == ("get(1,\n    2)\n", 9, "py")
    assert (example.file, example.owner) == ("net/client.py", "net.client.Client.get")


def test_only_a_record_class_has_parameters_for_attributes(brief):
    page = '''
        @dataclass
        class Limits:
            size: int = 1
            """Bytes to keep."""

        class Socket:
            """Attributes:
                open: Whether it is open.
            """
    '''
    assert brief(page, "a.py") == [("size", None, "Bytes to keep.")]


def test_a_declarations_nested_members_have_paths_and_its_examples_an_owner(read):
    page = """
        /**
        @example
        ```
        parse('a', {limits: {size: 1}});
        ```
        */
        export function parse(text: string, options?: {
            limits?: {
                /** Bytes to keep. */
                size?: 1 | 2;
            };
        }): void;
    """
    docs = read(page, "index.d.ts")
    [entry] = docs.entries
    assert (entry.owner, entry.path, entry.values) == ("parse", "options.limits.size", ("1", "2"))
    assert [(example.owner, example.line) for example in docs.examples] == [("parse", 5)]


def test_rst_directives_read_no_other_file(read, tmp_path):
    (tmp_path / "other.rst").write_text(PAGES["fields.rst"])
    (tmp_path / "other.csv").write_text("Option,Description\nretries,How often to try again.\n")
    page = f".. include:: {tmp_path}/other.rst\n\n.. csv-table::\n   :file: {tmp_path}/other.csv\n"
    assert read(page, "page.rst").entries == ()


def test_a_text_file_may_be_rst_or_markdown(brief):
    assert (
        brief(PAGES["sections.rst"], "settings.txt")
        == brief(PAGES["attributes.mdx"], "llms-full.txt")
        == SAID
    )


def test_a_pages_own_white_brackets_survive(brief):
    assert brief("## Options\n- `a`: Like ⟦x⟧ in `⟪y⟫`.") == [("a", None, "Like ⟦x⟧ in ⟪y⟫.")]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.md", ">" * 5000 + " a"),
        ("a.md", "".join(f"{'  ' * depth}- a\n" for depth in range(200))),
        ("a.mdx", "<A>\n" * 5000),
        ("a.mdx", "<A>\n# a\n## a\n### a\n" * 90),
        ("a.mdx", "<A b={" + "[" * 5000 + "]" * 5000 + "} />"),
        ("a.html", "<div>" * 100_000),
        ("a.rst", "".join(f"{' ' * depth}a\n\n" for depth in range(400))),
        ("a.d.ts", "type Options = " + "{a: " * 2000 + "1" + "}" * 2000),
        ("a.py", '"""\n' + "- " * 2000 + 'a\n"""'),
    ],
    ids=lambda value: value[:8],
)
def test_deep_nesting_is_refused_by_name(read, name, page):
    with pytest.raises(ConformError, match=rf"{name}.* is nested more than \d+ levels"):
        read(page, name)


def test_yaml_aliases_in_front_matter_are_never_expanded(brief):
    bomb = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(30))
    assert brief(f"---\nk0: &k0 a\n{bomb}---\n{PAGES['table.md']}") == SAID


def test_a_description_may_follow_its_default_tag(brief):
    page = "type Options = {\n/**\n@default 1\n\nBytes to keep.\n*/\nsize?: number}"
    assert brief(page, "a.d.ts") == [("size", "1", "Bytes to keep.")]


def test_terms_in_a_row_share_their_definition(brief):
    page = "<h2>Options</h2><dl><dt><code>min</code><dt><code>max</code><dd>A bound.</dl>"
    assert brief(page, "a.html") == [("min", None, "A bound."), ("max", None, "A bound.")]


def built_field(name, labels, body):
    return (
        f'<div><div class="flex param-head" id="param-{name}"><div><div><a href="#x">\u200b</a></div>'
        f"<button>{name}</button><div>{''.join(f'<div>{label}</div>' for label in labels)}</div></div></div>"
        f"<div>{body}</div></div>"
    )


def test_a_built_component_gives_its_name_type_default_and_keys(read):
    size = built_field(
        "size", ["Bytes", '<span>default:</span><span>"5"</span>', "required"], "Bytes to keep."
    )
    keys = f'<details><summary aria-expanded="true"><p>Hide properties</p></summary>{size}</details>'
    cache = built_field("cache", ["deprecated"], f'<span data-as="p">How to cache.</span>{keys}')
    page = f"<h2>Parameters</h2>{cache}<h2>Response</h2>{built_field('id', [], 'The id.')}"
    assert [
        (e.path or e.option, e.type, e.default, e.text, e.anchor) for e in read(page, "a.html").entries
    ] == [
        ("cache", None, None, "How to cache.", "param-cache"),
        ("cache.size", "Bytes", "5", "Bytes to keep.", "param-size"),
    ]


def test_the_caption_and_buttons_of_built_code_do_not_part_it_from_its_introduction(brief):
    page = (
        '<p>It takes these options:</p><div><div>app.config.ts</div><div aria-hidden="true">Copy</div>'
        "<pre>{\n size: 1, // Rows to keep\n pad: 2, // Cells to add\n}</pre></div>"
    )
    assert brief(page, "a.html") == [("size", None, "Rows to keep"), ("pad", None, "Cells to add")]


@pytest.mark.parametrize("name", [name for name in PAGES if name != "headings.md"])
def test_trailing_spaces_change_nothing(brief, name):
    assert brief(PAGES[name].replace("\n", "  \n"), name) == SAID


def test_trailing_spaces_end_no_sentence(read):
    [entry] = read('---\ntitle: "KeyCache"  \n---\n- `size` (default: 1): Bytes to  \n  keep.').entries
    assert (entry.owner, entry.sentences) == ("KeyCache", ("Bytes to keep.",))


@pytest.mark.parametrize("indent", [2, 4, 8])
def test_a_tight_list_keeps_its_items_however_far_a_component_indents_it(brief, indent):
    items = "".join(f"{' ' * indent}- `{name}`: Rows to keep.\n" for name in ("size", "pad", "gap"))
    found = brief(f"## Options\n\n<Panel>\n{items}</Panel>\n", "a.mdx")
    assert found == [(name, None, "Rows to keep.") for name in ("size", "pad", "gap")]
