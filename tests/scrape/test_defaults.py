"""The ways in which pages state defaults, and the values that only look like one."""

import pytest

SIZES = [("size", "5"), ("maxPad", "60")]
CODE = "```js\n{{\n{}\n}}\n```"


def page(form, top=""):
    """`form` once for each option, with NAME and VALUE filled in."""
    return top + "\n".join(form.replace("NAME", name).replace("VALUE", value) for name, value in SIZES)


@pytest.fixture
def defaults(brief):
    return lambda text, name="page.md": [entry[:2] for entry in brief(f"## Options\n\n{text}", name)]


@pytest.mark.parametrize(
    "form",
    [
        "- `NAME` (VALUE) - Rows.",
        "- `NAME` (number) [VALUE]: Rows.",
        "- `NAME` (number, `VALUE`): Rows.",
        "- `NAME` (`number = VALUE`) - Rows.",
        "- `NAME` `default: VALUE` - Rows.",
        "- `NAME` - Rows to keep. `Default: VALUE`",
        "- `NAME` - Rows. Default:\n\n  ```js\n  VALUE\n  ```",
        "- `NAME`\n  - Rows.\n  - _default_ = `VALUE`",
        "- `NAME` - Rows. Default is `NAME: VALUE`.",
        "### NAME *default*: `VALUE`\n\nRows.\n",
        "### NAME (VALUE)\n\nRows.\n",
        "### `NAME` default: `VALUE`\n\nRows.\n",
        "### NAME\n\nType: `number = VALUE`\n\nRows.\n",
        "### NAME\n\n_optional_, default `VALUE`\n\nRows.\n",
        "### NAME\n\n#### Type: `number`\n#### Default: `VALUE`\n\nRows.\n",
        "### NAME\n\n```\nType: number\nDefault: VALUE\n```\n\nRows.\n",
        "### NAME\n\nRows.\n\nDefault:\n\n```js\n{\n  NAME: VALUE,\n}\n```\n",
        "### NAME\n\nRows.\n\n```js\ngrid({\n  NAME: VALUE, // default\n})\n```\n",
        "### NAME\n\nRows.\n\n| Type | Default | Platform |\n|-|-|-|\n| number | VALUE | All |\n",
        "### NAME\n\nRows.\n\n| Name | Type | Default |\n|-|-|-|\n| NAME | number | VALUE |\n",
    ],
)
def test_places_for_a_default(defaults, form):
    assert defaults(page(form)) == SIZES


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("Type (default)", "`number` (`VALUE`)"),
        ("Type / Default", "number / VALUE"),
        ("Type", "`number = VALUE`"),
        ("Required", "No (default: VALUE)"),
        ("defaultValue", "VALUE"),
        ("Default", "Defaults to `VALUE`"),
    ],
)
def test_columns_for_a_default(defaults, title, cell):
    assert (
        defaults(page(f"| NAME | {cell} | Rows. |", f"| Option | {title} | Description |\n|-|-|-|\n"))
        == SIZES
    )


def test_a_type_that_shares_the_defaults_column_is_no_default(defaults):
    assert defaults("Option | Type / Default | Description\n-|-|-\nsize | `number` / `string` | Rows.") == [
        ("size", None)
    ]


@pytest.mark.parametrize(
    "form", ["- `NAME`: `VALUE`, in rows.", "- `NAME: VALUE` - Rows.", "- `NAME`: Rows (`VALUE`)"]
)
def test_bare_values_are_defaults_only_if_the_introduction_says_so(defaults, form):
    assert defaults(page(form, "The options, with their defaults:\n\n")) == SIZES
    assert defaults(page(form, "The options:\n\n")) == [("size", None), ("maxPad", None)]


@pytest.mark.parametrize(
    "cells", ["`string` | — (required)", "`string` | Required, unless `pad` is set", "`string|number` | `5`"]
)
def test_cells_that_hold_no_default(defaults, cells):
    found = defaults(f"Option | Type | Default | Description\n-|-|-|-\nsize | {cells} | Rows.")
    assert found == [("size", None)]


def test_fields_of_a_response_are_parameters_if_one_has_a_default(brief):
    field = '<ResponseField name="{}" type="number"{}>Rows.</ResponseField>\n\n'
    found = brief(field.format("size", ' default="5"') + field.format("pad", ""), "a.mdx")
    assert found == [("size", "5", "Rows."), ("pad", None, "Rows.")]


def test_a_path_may_lead_through_every_item_of_an_array(defaults):
    assert defaults("### rows[*].size\n\nDefault: `5`\n\nCells.") == [("rows.size", "5")]


def test_one_number_in_brackets_is_no_default(defaults):
    assert defaults("- `size` [1] - Rows.\n- `pad` - Cells.") == [("size", None), ("pad", None)]


@pytest.mark.parametrize(
    "form",
    [
        "  NAME: VALUE, // Rows to keep. This is the default.",
        "  NAME: VALUE, // [default] Rows to keep",
        "  // Rows to keep\n  NAME: VALUE, // <- default",
        "  NAME: 1, // Rows to keep: 1 or VALUE (default)",
    ],
)
def test_a_comment_may_mark_a_value_as_the_default(defaults, form):
    assert defaults(CODE.format(page(form))) == SIZES


def test_keys_may_follow_their_commas(defaults):
    code = CODE.format("    size   : 5\n  , maxPad : 60")
    assert defaults(page("- `NAME` - Rows.", f"The following defaults apply:\n\n{code}\n\n")) == SIZES


def test_a_comment_overrules_the_value_beside_it(defaults):
    code = CODE.format("  size: 1, // Rows to keep. Defaults to 5.\n  maxPad: 60, // Cells to add.")
    assert defaults(f"These are the defaults:\n\n{code}") == SIZES


def test_an_example_whose_comments_give_many_defaults_is_a_reference(brief):
    keys = [f"  size{n}: 1, // rows of part {n}, default 5" for n in range(4)] + [
        f"  k{n}: 1," for n in range(9)
    ]
    assert [default for _, default, _ in brief("## Usage\n\n" + CODE.format("\n".join(keys)))] == ["5"] * 4


def test_an_interface_whose_comments_give_defaults_holds_options(brief):
    members = "".join(f"/** Rows. Defaults to 5. */\n{name}: number;\n" for name in "abc")
    assert [entry[:2] for entry in brief(f"interface Grid {{\n{members}}}", "a.d.ts")] == [
        (n, "5") for n in "abc"
    ]


@pytest.mark.parametrize(
    ("sentence", "default"),
    [
        ("A row count, which defaults to `5`.", "5"),
        ("The `size` option defaults to `5`.", "5"),
        ("The default, if omitted, is `5`.", "5"),
        ("If not provided it will be `5`.", "5"),
        ("If not set, the default value `5` is used.", "5"),
        ("Rows (`5` unless specified).", "5"),
        ("Rows, with `5` being the default.", "5"),
        ("By default it is 5 so that little is kept.", "5"),
        ("Defaults to the string 'all'.", "'all'"),
        ("Defaults to the bundled `rows.json`.", "rows.json"),
        ("Defaults to rowCount + padCount.", "rowCount + padCount"),
        ("Over TLS this defaults to true, otherwise false.", "true, otherwise false"),
        ("It is `true` by default for files and `false` for pipes.", None),
        ("The `pad` option defaults to `5`.", None),
        ("Taken from `grid.rows`, which defaults to `5`.", None),
        ("Throws `RangeError` if not set.", None),
        ("If not provided, a default logger is created.", None),
        ("Holds the default values to apply.", None),
        ("Aligns right (default behaviour).", None),
        ("Give the field `default: true`.", None),
    ],
)
def test_wordings(defaults, sentence, default):
    assert defaults(f"- `size`: Counts. {sentence}") == [("size", default)]


@pytest.mark.parametrize(
    ("tag", "default"),
    [
        ("false (keeps all)", "false"),
        ("false (true on Windows)", "false (true on Windows)"),
        ("[process.env](https://example.org/env)", "process.env"),
    ],
)
def test_a_remark_is_part_of_a_default_only_if_it_is_a_condition(brief, tag, default):
    assert (
        brief(f"interface Options {{\n/** Rows.\n@default {tag} */\nsize?: any }}", "a.d.ts")[0][1] == default
    )


def test_the_shape_of_an_array_is_no_default(brief):
    source = 'def fit(rows):\n """\n Parameters\n ---\n rows : array, shape = [n]\n   Data.\n """'
    assert brief(source, "a.py") == [("rows", None, "Data.")]


def test_an_introduction_speaks_for_nested_items_too(defaults):
    items = "- `mode`: `fast` how to read\n- `grid`: An object with these keys:\n  - `size`: 5 rows to keep"
    found = defaults(f"Defaults are shown below.\n\n{items}")
    assert found == [("mode", "fast"), ("grid", None), ("grid.size", "5")]


def test_labels_in_code_are_not_a_list_of_values(read):
    [found] = read("## Options\n\n### size\n\n- `optional`\n- `default: false`\n\nRows.").entries
    assert (found.default, found.values) == ("false", ())
