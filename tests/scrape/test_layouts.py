"""Small pages in the less common layouts of real docs, and pages that only look like a reference."""

import pytest

BOTH = [("size", None, "Rows to keep."), ("pad", None, "Cells to add.")]
ITEMS = "- `size` - Rows to keep.\n- `pad` - Cells to add.\n"
HEADINGS = "### size\n\nRows to keep.\n\n### pad\n\nCells to add.\n"
CODE = "```js\n{\n  // Rows to keep.\n  size: 1,\n  // Cells to add.\n  pad: 2,\n}\n```\n"

REFERENCES = {
    "a title that starts like a changelog's": f"## History options\n\n{ITEMS}",
    "a labelled signature": f"## Grid\n\n**Signature**: `Grid(size=None, pad=None)`\n\n{ITEMS}",
    "a call in a code block": f"## Grid\n\n```js\ngrid(size, pad)\n```\n\n{ITEMS}",
    "a call that opens a sentence": f"## Grid\n\n`grid(size, pad)` draws it.\n\n{ITEMS}",
    "a sentence that introduces headings": f"## Usage\n\nThere are some new props:\n\n{HEADINGS}",
    "the options of a call": f"## `grid()` configuration options\n\n{HEADINGS}",
    "an introduction in an earlier sentence": f"These options are available. None is needed.\n\n{CODE}",
    "an example of all options": f"Here is an example that shows all config options:\n\n{CODE}",
    "a file's name above code": f"It takes these options:\n\n**app.config.js**\n\n{CODE}",
    "a line for each": "## grid(size, pad)\n\n**arguments:**  \n`size` Rows to keep.  \n`pad` Cells to add.",
    "wrapped lines": "## Options\n\n`size` - Rows to keep.\n`pad` - Cells to add.",
    "a table with no header under a call": (
        "## grid(size, pad)\n\n| | |\n|-|-|\n| `size` | Rows to keep. |\n| [`pad`] | Cells to add. |\n"
        "| _returns_ | A grid. |\n| _throws_ | If full. |"
    ),
    "a column for the environment": (
        "| Environment variable | Option | Description |\n|-|-|-|\n"
        "| `GRID_SIZE` | `size` | Rows to keep. |\n| `GRID_PAD` | `pad` | Cells to add. |"
    ),
    "a column for people": (
        "| Attribute | Parameters | Description |\n|-|-|-|\n"
        "| **Grid Size** | `size` | Rows to keep. |\n| **Padding** | `pad` | Cells to add. |"
    ),
    "a language's name above code": f"It takes these options:\n\nTypeScript\n\n{CODE}",
    "a block of plain text": "## Options\n\n" + CODE.replace("js", "plaintext"),
    "a file's name in a comment": "## Options\n\n"
    + CODE.replace("{", "// In your app.js\ngrid: {").replace("grid: {", "main: 1,\n{"),
    "a list's own label": (
        "## grid(size, pad)\n\n- arguments\n  - **size** - Rows to keep.\n  - **pad** - Cells to add."
    ),
    "names and types in pairs": (
        "<Properties>\n- `size?`\n- `number`\n\nRows to keep.\n\n---\n\n"
        "- `pad`\n- `Pad`\n\nCells to add.\n</Properties>"
    ),
    "a comment that closes a mapping": (
        "## Options\n\n```yaml\nsize: 1 # Rows to keep.\npad: # Cells to add.\n  - 2\n"
        "  # More may follow here.\nname: a\n```"
    ),
    "a quoted type": "## Options\n\n" + HEADINGS.replace("Rows", "> `number` | `function`\n\nRows"),
}
LOOKALIKES = {
    "a table of contents": "# my-grid\n\nDraws.\n\n## Contents\n\n- [Use](#use)\n- [Types](#types)",
    "a callback's object": f"## Options\n\nThe row supplied to the callback has these attributes:\n\n{ITEMS}",
    "a callback's arguments": f"## Options\n\nThey are called for each row with two arguments:\n\n{ITEMS}",
    "an instance's attributes": f"## Grid\n\n**Attributes:**\n\n{ITEMS}",
    "a result under a decorated title": f"## 📦 Result\n\nIts properties:\n\n{ITEMS}",
    "fields that get set": f"The following fields will be set:\n\n{CODE}",
    "parts of a request": "## Options\n\n- `req.body.token` - From a form.\n- `X-Token-Name` - A header.",
    "placeholders": "These variables exist:\n\n- `${app:id}`: The id.\n- `${app:url}`: The address.",
    "functions": "| Function | Arguments | Description |\n|-|-|-|\n| `lock` | `target: Node` | Locks it. |",
    "an error's properties": f"# GridFullError\n\n## Properties\n\n{ITEMS}",
    "a component's methods": "## Methods\n\n<Props of={[{name: 'go', type: '() => void', desc: 'Go'}]} />",
    "a chapter on types": "# my-grid\n\nDraws.\n\n## Types\n\nThey are included.",
    "what is returned": f"## grid()\n\n- Returns: `Object`\n\nThe properties of each include:\n\n{ITEMS}",
    "a class's methods": "## Class: GridParams\n\n### grid.add(row)\n\nAdds.\n\n### grid.sort()\n\nSorts.",
    "the attributes of errors": f"## Errors\n\nEach has the following attributes:\n\n{ITEMS}",
    "the type of an event's argument": (
        "## Events\n\n### `Row`\n\n| Name | Type | Description |\n|-|-|-|\n| `id` | `string` | Row |"
    ),
    "methods and their parameters": (
        f"## Methods\n\nBelow are all grid methods with their parameters.\n\n{HEADINGS}"
    ),
    "a type's definition": "### `Align`\n\nA side.\n\n#### Type\n\n```ts\ntype Align = 'left' | 'right'\n```",
    "a call with a name for its result": "## API\n\n### grid = makeGrid(rows)\n\nDraws.",
    "types": "## Options\n\n- `Getter = (req) => string`\n- `Setter = (req) => void`",
}


@pytest.mark.parametrize("layout", REFERENCES)
def test_a_reference_is_read(brief, layout):
    assert brief(REFERENCES[layout]) == BOTH


@pytest.mark.parametrize("layout", LOOKALIKES)
def test_a_lookalike_is_not(brief, layout):
    assert brief(LOOKALIKES[layout]) == []


def test_comments_may_stand_under_their_keys(brief):
    keys = "".join(f"  {name}: 1,\n  // Sets the {name}.\n\n" for name in ("size", "pad", "gap"))
    assert brief(f"## Options\n\n```js\n{{\n{keys}}}\n```") == [
        (name, None, f"Sets the {name}.") for name in ("size", "pad", "gap")
    ]


def test_a_long_commented_reference_may_share_a_name_with_a_list(brief):
    keys = "".join(f"  {name}: 1, // Sets one more thing.\n" for name in "abcdefg")
    found = brief(f"## Setup\n\n```js\n{{\n{keys}}}\n```\n\n## Other options\n\n- `a`: Sets another.")
    assert "".join(name for name, _, _ in found) == "abcdefga"


def test_paragraphs_are_options_where_a_sentence_says_so(brief):
    page = "Below are the parameters. Change any.\n\n**size**: Rows.\n\n**pad**: Cells.\n\n**gap**: Space."
    assert [name for name, _, _ in brief(page)] == ["size", "pad", "gap"]


def test_an_options_keys_may_be_a_list_in_bold_or_commented_code(brief):
    keys = [("grid.size", None, "Rows to keep."), ("grid.pad", None, "Cells to add.")]
    assert (
        brief("## Options\n\n- **grid**\n  - **size** - Rows to keep.\n  - **pad** - Cells to add.") == keys
    )
    assert brief(f"## Options\n\n### grid\n\nType: `Object`\n\nGrid options:\n\n{CODE}")[1:] == keys


def test_a_comment_may_introduce_an_example_as_the_defaults(brief):
    page = "## Usage\n\n" + CODE.replace("{", "grid()\n// All options with their defaults:\ngrid({")
    assert brief(page) == [("size", "1", "Rows to keep."), ("pad", "2", "Cells to add.")]


def test_an_options_entries_are_its_keys(brief):
    page = f"## Options\n\n### grid\n\nThe following entries are available:\n\n{ITEMS}"
    assert [name for name, _, _ in brief(page)] == ["grid", "grid.size", "grid.pad"]


def test_names_of_the_options_object_need_no_title(brief):
    found = brief("## Usage\n\n- opts.size - rows, default 5\n- opts.pad - cells\n- opts.gap - space")
    assert [name for name, _, _ in found] == ["opts.size", "opts.pad", "opts.gap"]


@pytest.mark.parametrize(
    ("entry", "default"),
    [
        ("- {number} size - Rows.", None),
        ("- _number_ `size` - Rows.", None),
        ("- `size` [number=5] - Rows.", "5"),
        ("- [number] `size` (`5`): Rows.", "5"),
        ("### size\n\n<Facts a={['Type', 'number']} b={['Default', '5']} />\n\nRows.", "5"),
        ('### size\n\n<Facts type="number" default="5" />\n\nRows.', "5"),
        ("### size\n\n`number` = `5`\n\nRows.", "5"),
        ("### size\n\n`number`, default: `5`\n\nRows.", "5"),
        ("### size\n\n```ts\nsize?: number = 5\n```\n\nRows.", "5"),
    ],
)
def test_ways_to_declare_a_type(read, entry, default):
    [found] = read(f"## Options\n\n{entry}").entries
    assert (found.option, found.type, found.default, found.text) == ("size", "number", default, "Rows.")


def test_one_term_may_name_two_settings(brief):
    found = brief("Settings\n========\n\n``APP_KEY or KEY``\n   Your key.\n", "a.rst")
    assert found == [("APP_KEY", None, "Your key."), ("KEY", None, "Your key.")]


@pytest.mark.parametrize(
    ("text", "default"),
    [
        ("Rows. The default size is 5.", "5"),
        ("Rows. By default, `size` is 5.", "5"),
        ("Rows. The default pad is 5.", None),
        ("Rows. The default, None, keeps all.", "None"),
        ("By default (true), rows are kept.", "true"),
        ("Rows, default to be True", "True"),
        ("As for `pad` Defaults to 5.", "5"),
        ("Rows. Default: ‘all’", "'all'"),
        ("Default: `true` keeps all of the rows", "true"),
        ("Rows.\n\n  **`default`** 5", "5"),
        ("Rows. The default value for the `size` option is `5`.", "5"),
        ("Rows. No default is provided.", None),
        ("Allows a default to be set for rows.", None),
        ("If `true`, rows are cut Defaults to `false`.", "false"),
        ('Keeps "all". Default false keeps none.', "false"),
        ("Rows. Default value will be returned if empty.", None),
        ("`<Count>` default: `5`", "5"),
        ("Rows. The default\n  size is 5.", "5"),
        ("Rows.\n\n  @default `5`", "5"),
        ("Rows. `default: 5`", "5"),
        ("Rows, with a key such as `default: 5`.", None),
        ("Rows. Default => `5`", "5"),
        ("Rows default 5", "5"),
        ("Rows to add to the default 5", None),
        ("Rows. The default for this option is currently 5.", "5"),
        ("Rows. Defaults to the value `5`.", "5"),
        ("Rows. Uses `5` as the default.", "5"),
        ("Rows. `5` will be used by default.", "5"),
        ("Rows. By default this is a `?`.", "?"),
        ("Rows. Per default 5.", "5"),
        ("Rows. If not provided, uses 5.", "5"),
        ("Rows. If not provided, uses 5 for each column.", None),
        ("Rows. If omitted, `5` is used.", "5"),
    ],
)
def test_ways_to_state_a_default(brief, text, default):
    assert brief(f"## Options\n\n- `size` - {text}")[0][1] == default


@pytest.mark.parametrize(
    ("opening", "comment"),
    [("", "Rows to keep @default 1"), ("", "default, or any other number"), ("// Defaults", "Rows to keep")],
)
def test_ways_for_a_comment_to_state_a_default(brief, opening, comment):
    page = f"## Options\n\n```js\n{{ {opening}\n  size: 1, // {comment}\n  pad: 2, // Cells to add\n}}\n```"
    assert brief(page)[0][:2] == ("size", "1")


VALUES = "```js\n{\n  size: 1,\n  pad: 2,\n}\n```\n"


@pytest.mark.parametrize(
    "page",
    [
        f"## Options\n\nThe defaults are:\n\n{VALUES}\nThe options:\n\n{ITEMS}",
        f"## Options\n\nThe defaults are:\n\n{VALUES}\n{HEADINGS}",
        f"## Options\n\n{ITEMS}\n## Default options\n\n{VALUES}",
        "## Options\n\n" + CODE.replace("{", "{\nname: 'a',\n// the default configuration\ngrid: {"),
    ],
    ids=["above a list", "above headings", "under a title", "within an example"],
)
def test_places_for_a_block_of_defaults(read, page):
    assert [(entry.option, entry.default) for entry in read(page).entries][-2:] == [
        ("size", "1"),
        ("pad", "2"),
    ]


def test_a_block_of_defaults_serves_one_list(brief):
    page = f"## Options\n\n{ITEMS}\nThe defaults are:\n\n{VALUES}\nOptions of a row:\n\n{ITEMS}"
    assert [default for _, default, _ in brief(page)] == ["1", "2", None, None]
    page = f"# Grid\n\nThe defaults are:\n\n{VALUES}\n## row(size, pad)\n\n{ITEMS}"
    assert brief(page) == BOTH


def test_values_that_the_comments_contradict_are_not_defaults(brief):
    code = CODE.replace("{", "{ // Defaults").replace(".\n", ". Default: 7\n")
    assert [default for _, default, _ in brief(f"## Options\n\n{code}")] == ["7", "7"]


def test_a_default_may_be_said_of_the_words_in_a_name(brief):
    assert brief("## Options\n\n- `maxPageSize` - Rows. The default page size is 5.")[0][1] == "5"


@pytest.mark.parametrize(
    ("title", "kind"),
    [("size `Sizer<any>`", "Sizer<any>"), ("**size = (row: Row) => number**", "(row: Row) => number")],
)
def test_a_title_may_end_in_a_type(read, title, kind):
    [found] = read(f"## Options\n\n### {title}\n\nDefault: `null`\n\nRows.").entries
    assert (found.type, found.default, found.text) == (kind, "null", "Rows.")


def test_headings_are_keys_where_a_sentence_says_so(brief):
    keys = HEADINGS.replace("###", "####")
    page = f"## Options\n\n### grid\n\nThe following keys can be set:\n\n{keys}"
    assert [name for name, _, _ in brief(page)] == ["grid", "grid.size", "grid.pad"]


@pytest.mark.parametrize(
    "items",
    ["- `grid: true` draws lines\n- `grid: false` draws none", "- Use * for all\n- Lines are thin"],
    ids=["its own name", "an asterisk"],
)
def test_remarks_on_values_are_not_keys(brief, items):
    assert [name for name, _, _ in brief(f"## Options\n\n### grid\n\nType: `Array`\n\n{items}")] == ["grid"]


def test_rows_are_values_if_the_default_is_one_of_them(read):
    rows = "| Option | Description |\n|-|-|\n| `all` | Every row. |\n| `odd` | Every other row. |"
    page = f"## Settings\n\n### lines\n\nRows to draw.\n\n#### Options\n\n{rows}\n\n**default**: `all`"
    [found] = read(page).entries
    assert (found.option, found.default, found.values) == ("lines", "all", ("all", "odd"))


@pytest.mark.parametrize("page", ["## Options\n\n{code}\n{items}", "## Options\n\n{items}\n{code}"])
def test_an_example_may_state_the_defaults_beside_its_values(brief, page):
    code = VALUES.replace("1,", "1, // default 5").replace("2,", "2, // Defaults to 'wide'")
    assert [default for _, default, _ in brief(page.format(code=code, items=ITEMS))] == ["5", "'wide'"]


def test_one_title_may_name_two_options(brief):
    page = "## Props\n\n### size/pad\n\nDefault: `1`\n\nCells."
    assert brief(page) == [("size", "1", "Cells."), ("pad", "1", "Cells.")]


def test_a_bare_name_may_have_a_type_and_then_its_default(read):
    [found] = read("## Options\n\n- size **Number** default = 5").entries
    assert (found.option, found.type, found.default) == ("size", "Number", "5")


def test_titles_for_an_options_types_are_not_its_keys(brief):
    page = "## Options\n\n### gridOptions\n\nLines.\n\n#### `function`\n\nCalled.\n\n#### `array`\n\nListed."
    assert [name for name, _, _ in brief(page)] == ["gridOptions"]


def test_the_options_of_each_value_are_read_and_the_values_are_not(brief):
    page = (
        "## Options\n\n- `wide` - _default_\n  - `size` - Rows to keep.\n- `tall`\n  - `pad` - Cells to add."
    )
    assert brief(page) == BOTH


def test_descriptions_may_stand_unindented_between_their_bullets(brief):
    page = "## Options\n\n- `size` (number)\n\nRows to keep.\n\n- `pad`\n\nCells to add.\n\nThat is all."
    assert brief(page) == BOTH


def test_a_title_among_options_may_give_two_names(brief):
    assert [name for name, _, _ in brief("## Options\n\n### size / rows\n\nCells.")] == ["size", "rows"]


def test_the_functions_of_a_declared_object_have_parameters(read):
    source = "declare const grid: {\n/** @param size - Rows to keep. */\ndraw: (size: number) => void }"
    assert [(e.owner, e.option) for e in read(source, "a.d.ts").entries] == [("grid.draw", "size")]
