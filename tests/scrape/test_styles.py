import pytest

TABS = """
    # Guide

    ```ts
    new Rule(think, {
      step: 1, // think first
    })
    ```

    ## Reference of all parameters

    <CodeGroup>
    ```py Python
    Rule(
      tool, # Tool class or name
      only_after=[...], # (optional) Wait for these tools
      checks=[
        # (optional) Callbacks; all must pass
        lambda state: True,
      ],
    )
    ```

    ```ts TypeScript
    new Rule(
      tool, // Tool class or name
      {
        onlyAfter: [...], // (optional) Wait for these tools
        url: 'https://a.example/#b', // (optional) Where to report
      }
    )
    ```
    </CodeGroup>
"""


def test_comments_give_owner_language_anchor_and_no_default(read):
    entries = read(TABS, "a.mdx", section="reference of all parameters", language="Python").entries
    assert [(entry.option, entry.sentences) for entry in entries] == [
        ("tool", ("Tool class or name",)),
        ("only_after", ("Wait for these tools",)),
        ("checks", ("Callbacks; all must pass",)),
    ]
    assert {(e.owner, e.language, e.anchor, e.default) for e in entries} == {
        ("Rule", "py", "reference-of-all-parameters", None)
    }


@pytest.mark.parametrize("language", ["ts", "js"])
def test_typescript_serves_readers_of_javascript(read, language):
    assert [e.option for e in read(TABS, "a.mdx", language=language).entries] == ["tool", "onlyAfter", "url"]


def test_mentions_are_whole_words_across_the_whole_source(read):
    page = "# A\n`size` and maxSize, `{size: 1}`\n# Options\n- `size`: Bytes.\n- `max-age`: Seconds."
    assert [entry.mentions for entry in read(page, section="Options").entries] == [3, 1]


def test_nested_headings_give_a_path_and_the_signatures_owner(read):
    page = """
        ### .parse(text, options?)
        #### options
        Type: `object`
        ##### sort
        Sorts the keys.
        ##### onKey(key)
        Type: `Function`

        Called for each key.
        ### .size
        How many there are.
    """
    assert [(e.owner, e.path) for e in read(page).entries] == [
        (".parse", "options.sort"),
        (".parse", "options.onKey"),
    ]


def test_a_nested_list_is_keys_under_an_object_and_values_under_a_string(read):
    page = """
        ## Options
        - `limits` (object)
          - `size`: Bytes to keep.
        - `mode` (string): How to read.
          - `fast`: Skips checks.
          - `safe`: Checks everything.
    """
    size, mode = read(page).entries
    assert (size.path, mode.values) == ("limits.size", ("fast", "safe"))
    assert mode.sentences == ("How to read.", "fast: Skips checks.", "safe: Checks everything.")


@pytest.mark.parametrize(
    ("item", "default"),
    [
        ("Bytes. Defaults to `1.5`.", "1.5"),
        ("Bytes (default is 429).", "429"),
        ("Bytes, default=10", "10"),
        ("Bytes. The default value of None means no limit.", "None"),
        ("Allow (`true`) or block (`false`, default) it.", "false"),
        ("If `'a'` (the default), reads on.", "'a'"),
        ("Bytes. By default, this is set to `2`.", "2"),
        ("Where. Defaults to process.cwd().", "process.cwd()"),
        ("Which. Default: [1, 2]", "[1, 2]"),
        ("Sign. Defaults to “`-`”.", "-"),
        ("Wait. Defaults to 5 seconds.", "5 seconds"),
        ("Poll. Defaults to `true` on macOS.", "true on macOS"),
        ("Poll. Defaults to `true` if not given.", "true"),
        ("Name. Defaults to the file's name.", "the file's name"),
        ("Overrides the default `agent`.", None),
        ("Like `size`, which defaults to `1`.", None),
        ("If set to `true`, the length will default to `3`.", None),
        ("By default, `a` and `b` are flattened.", None),
        ("For example `5`.", None),
    ],
)
def test_a_default_is_what_the_sentence_states(read, item, default):
    assert read(f"## Options\n- `x`: {item}").entries[0].default == default


@pytest.mark.parametrize(
    ("item", "values"),
    [
        ("`x`: One of `a`, `b` or `c`.", ("a", "b", "c")),
        ('`x`: Can be "a" (the default) or "b".', ('"a"', '"b"')),
        ("`x` (`'a' | 'b' | false`): Which.", ("'a'", "'b'", "false")),
        ("`x` (`Record<'a', string>`): Which.", ()),
    ],
)
def test_allowed_values_are_kept_as_written(read, item, values):
    assert read(f"## Options\n- {item}").entries[0].values == values


def test_a_block_introduced_as_the_defaults_supplies_them(brief):
    page = '## Options\n- `size`: Bytes.\n\n{}\n\n```json\n{{\n  "size": 5\n}}\n```'
    assert brief(page.format("The default configuration is:")) == [("size", "5", "Bytes.")]
    assert brief(page.format("To override the default configuration:")) == [("size", None, "Bytes.")]


def test_a_default_alone_is_an_entry_and_a_type_alone_is_not(brief):
    assert brief("## Options\n- `a` (default: `1`)\n- `b` (number)") == [("a", "1", "Default: 1")]


def test_a_column_of_values_may_mark_the_default(brief):
    page = "Option | Values | Details\n-|-|-\ndebug | `false` **(default)**, `true` | Logs more."
    assert brief(page) == [("debug", "false", "Logs more.")]


@pytest.mark.parametrize(
    "page",
    [
        "## Returns\n- `size` (number): Bytes read.\n### Details\n- `a` (number): One.\n- `b` (number): Two.",
        "## Options\nIt returns an object with these keys:\n- `size` (number): Bytes read.",
        "## Methods\n- `open`: Opens it.\n- `closeAll`: Closes it.",
        "## Events\n### `data`\nEmitted for each row.",
        "# Changelog\n## New options\n- `size` (number): Bytes to keep.",
        "| Method | Description |\n|-|-|\n| `open` | Opens it. |",
        "## Features\n- **Fast**: Very.\n- **Small**: Quite.",
        "## Options\n- [`limits`](#limits)\n  - [`size`](#size)",
        "## Options\n- `auto` (default): Chooses.\n- `none`: Does not.",
        "## Usage\n```js\nrun({\n  size: 5, // five will do\n  mode: 'a', // as in step one\n})\n```",
        "## Options\n<!--\n- `size` (number): Bytes.\n\n- `mode` (string): How.\n-->",
        "<Cards items={[{title: 'Files', name: 'files', description: 'Upload them.'}]} />",
        "### `rehydrate`\nType: `() => void`\n\nLoads the state again.",
    ],
)
def test_what_is_not_an_option_is_no_entry(read, page):
    docs = read(page)
    assert docs.entries == ()
    assert docs.why_empty


def test_an_example_that_comments_on_listed_options_adds_nothing(brief):
    page = """
        ## Options
        - `size`: Bytes to keep.
        ## Common configurations
        ```js
        run({
          size: 5, // enough for small files
          mode: 'a', // good for small files
        })
        ```
    """
    assert brief(page) == [("size", None, "Bytes to keep.")]


def test_naming_a_section_vouches_for_it(brief):
    page = "## Knobs\n- `size`: Bytes to keep.\n- `mode`: How to read."
    assert brief(page) == []
    assert len(brief(page, section="Knobs")) == 2


def test_a_parameters_heading_may_stand_beside_its_signature(read):
    page = "### new Cache(options?)\n### options\n#### size\nType: `number`\n\nItems to keep."
    assert [(e.owner, e.path) for e in read(page).entries] == [("Cache", "options.size")]


def test_a_plain_heading_that_has_parameters_is_their_owner(read):
    assert read("### match\n**Params**\n- `glob` **{String}**: The pattern.").entries[0].owner == "match"


def test_labels_and_alerts_take_no_sentence_with_them(read):
    page = """
        ### size
        *Required*<br>
        Type: `number`

        Items to keep.

        Overrides `limit`.

        Example:

        Twice as many may stay.

        > [!NOTE]
        > Zero keeps none.
    """
    said = ("Items to keep.", "Overrides limit.", "Twice as many may stay.", "Zero keeps none.")
    assert read(page).entries[0].sentences == said


def test_a_table_under_options_needs_no_header(brief):
    page = "<h2>{}</h2><table><tr><td><code>size</code><td>5<td>Bytes to keep.</table>"
    assert brief(page.format("Settings"), "a.html") == [("size", "5", "Bytes to keep.")]
    assert brief(page.format("Results"), "a.html") == []


@pytest.mark.parametrize(
    "items",
    [
        "- `size` (=5): Bytes to keep.\n- `mode` (=fast): How to read.",
        "- `size` bytes to keep [5]\n- `mode` how to read [`fast`]\n- `name` what to call it",
        "- `size`: Bytes.\n  - default: `5` - which is small\n- `mode`: How.\n"
        "  - `safe`: Checks, with a depth (default: 2).\n  - `fast` - (default) Does not.",
    ],
)
def test_lists_have_their_own_ways_to_give_defaults(brief, items):
    assert [entry[:2] for entry in brief(f"## Options\n{items}")][:2] == [("size", "5"), ("mode", "fast")]


def test_a_description_may_follow_its_labels_on_one_line(read):
    [entry] = read("## Options\n- `wait` - type: `number`, default: `0` - Time to wait").entries
    assert (entry.type, entry.default, entry.text) == ("number", "0", "Time to wait")


@pytest.mark.parametrize("indent", ["  ", " " * 11])
def test_a_trailing_comment_may_run_on(brief, indent):
    code = (
        f"{{\n  size: 1, // Bytes to keep\n{indent}// in memory\n  mode: 2, // How to read\n{indent}// it\n}}"
    )
    assert brief(f"## Options\n```js\n{code}\n```") == [
        ("size", None, "Bytes to keep in memory"),
        ("mode", None, "How to read it"),
    ]
