import pytest

from conform.scrape.model import Drift, Place

PAGE = """\
# Guide

Keys are sorted before they are written. Nothing is ever
sent over the network, unless you ask.

```js
write(rows, {
  // Pads each cell
  // to the widest in its column.
  pad: true,
  hosts: ['a.example'],
})
```

## Options

- `size`: Keeps at most this many of the writer's rows. Older rows are dropped. Must be positive.
- `depth`: Stops after this many levels, unless `size` is set. Rounded down.

### `wait`

Type: `number`<br>
Default: `5`

Sleeps between writes.

### `tries`

Default: `1`

Writes again after an error.
"""


@pytest.fixture
def docs(read):
    return read(PAGE)


@pytest.mark.parametrize(
    "says",
    [
        "Keeps at most this many of the writer's rows.",
        "keeps at most this many\n  of the writer’s rows",
        "(optional) Keeps **at most** this many of the `writer's` _rows_.",
        "Older rows are dropped. Must be positive.",
    ],
)
def test_a_restyled_sentence_stands(docs, says):
    assert docs.locate("size", says) == Place("page.md", 17, "options")


@pytest.mark.parametrize(
    ("option", "says", "line"),
    [
        ("size", "Keys are sorted before they are written.", 3),
        (
            "other",
            "Keys are sorted before they are written. Nothing is ever sent over the network, unless you ask",
            3,
        ),
        ("pad", "Pads each cell to the widest in its column.", 8),
        ("hosts", "hosts: ['a.example'],", 11),
        ("hosts", "Rounded down.", 18),
        ("wait", "Default: 5", 23),
        ("options.depth", "Rounded down.", 18),
    ],
)
def test_whole_sentences_and_lines_stand_outside_entries_too(docs, option, says, line):
    assert docs.locate(option, says).line == line


@pytest.mark.parametrize(
    ("option", "says", "now"),
    [
        (
            "size",
            "Keeps at least this many of the writer's rows.",
            "Keeps at most this many of the writer's rows.",
        ),
        ("depth", "Stops after this many levels.", "Stops after this many levels, unless size is set."),
        ("size", "Older rows are dropped. Must be negative.", "Older rows are dropped."),
        (
            "other",
            "Nothing is ever sent over the network",
            "Nothing is ever sent over the network, unless you ask.",
        ),
        ("pad", "Pads each cell", "Pads each cell to the widest in its column."),
        ("wait", "Default: 1", "Default: 5"),
    ],
)
def test_a_rewording_or_a_fragment_has_drifted(docs, option, says, now):
    assert docs.locate(option, says) == Drift(now)


@pytest.mark.parametrize(
    ("option", "says"),
    [
        ("size", "Rounded down."),  # now said only of another option
        ("maxDepth", "Rounded down."),  # the option has been renamed
        ("size", "Compresses everything with care."),
        ("size", ""),
    ],
)
def test_a_sentence_that_is_no_longer_the_options_has_gone(docs, option, says):
    assert docs.locate(option, says) == Drift(None)


def test_the_owner_tells_options_of_one_name_apart(read):
    docs = read("# parse(sort)\n- `sort`: Sorts the keys.\n# write(sort)\n- `sort`: Sorts all the keys.")
    assert docs.locate("sort", "Sorts the keys.", "parse").line == 2
    assert docs.locate("sort", "Sorts the keys.", "write") == Drift("Sorts all the keys.")


def test_only_the_chosen_section_and_language_count(read):
    says = "Keys are sorted before they are written."
    assert isinstance(read(PAGE, section="Options").locate("size", says), Drift)
    assert isinstance(read(PAGE, language="py").locate("hosts", "hosts: ['a.example'],"), Drift)


@pytest.mark.parametrize(
    "says",
    ["Optional. Bytes to keep. Default: 5. Zero keeps none.", "Bytes to keep. Default: 5.", "Optional."],
)
def test_a_quotation_may_include_what_an_entry_sets_apart(read, says):
    docs = read(
        "## Options\n- `size`: Optional. Bytes to keep. **Default:** `5`. Zero keeps none.\n- `b`: B."
    )
    assert docs.locate("size", says) == Place("page.md", 2, "options")
    assert docs.locate("b", says) == Drift(None)


def test_the_place_is_the_sentences_own_line(docs):
    assert docs.locate("wait", "Sleeps between writes.") == Place("page.md", 25, "wait")


def test_a_sentence_that_gained_a_word_has_its_new_wording(docs):
    assert docs.locate("tries", "Writes after an error.") == Drift("Writes again after an error.")
