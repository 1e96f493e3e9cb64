import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from conform.claims.edit import ClaimFile
from conform.claims.format import ArmSpec, ClaimSpec
from conform.claims.read import parse_yaml
from conform.errors import ConformError
from conform.values import same
from tests.claims.samples import json_values

HEAD = "format: 1\ndocs: {source: d.md}\ntargets: [npm:a]\nprobe: {module: a}\n"
BLOCK = f"""\
# Été 日本語 😀
{HEAD}claims:
  - id: a   # first
    option: a
    says: >-   # folded
      One
      two.

    line: 3
    arms:
    - options: {{a: 1}}
      expect: {{value: 1}}
      # about the arm

  - {{id: b, option: b, says: "Twö 😀.", line: 4}}  # flow

  - id: c
    option: c
    says: Three.
    # a last word
title: T
"""
ARM = ArmSpec(options={"a": 2, "b": 2, "c": 2}, expect={"value": 2})
SAVED_AS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip("\n"),
}


@pytest.fixture
def edit(tmp_path):
    def edited(text, change):
        path = tmp_path / "suite.yaml"
        path.write_bytes(text.encode())
        change(file := ClaimFile(path))
        file.save()
        return path.read_bytes().decode()

    return edited


def many_edits(file):
    file.set((*file.claim("a"), "says"), "no")
    file.remove((*file.claim("a"), "line"))
    file.append((*file.claim("a"), "arms"), ARM)
    file.set((*file.claim("b"), "reworded"), "Two, then.", after="says")
    file.set((*file.claim("b"), "line"), 40)
    file.set((*file.claim("c"), "removed"), True)
    file.append(("claims",), ClaimSpec("d", "d", "Four."))
    file.append(("search", "inputs"), "x")


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_edits_change_their_own_bytes_alone(edit, saved):
    arm = "    - options: {a: 2, b: 2, c: 2}\n      expect:\n        value: 2\n"
    expected = (
        BLOCK.replace(">-   # folded\n      One\n      two.", '"no"   # folded')
        .replace("    line: 3\n", "")
        .replace("the arm\n", f"the arm\n{arm}")
        .replace("line: 4", 'reworded: "Two, then.", line: 40')
        .replace("Three.\n", "Three.\n    removed: true\n")
        .replace("word\n", "word\n\n  - id: d\n    option: d\n    says: Four.\n")
    ) + "search:\n  inputs: [x]\n"
    assert edit(saved(BLOCK), many_edits) == saved(expected)


def test_tabs_stay_and_new_lines_follow_them(edit):
    text = f"{HEAD}claims:\n\t- id: a\n\t  option: a\n\t  says: One.\n\t  line: 1\n"

    def change(file):
        file.set(("claims", 0, "line"), 2)
        file.append(("claims",), ClaimSpec("b", "b", "Two."))

    assert edit(text, change) == text.replace("line: 1", "line: 2\n\t- id: b\n\t  option: b\n\t  says: Two.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (" []  # none\n", "  # none\n  - id: b\n    option: b\n    says: B\n"),
        (" [{id: a, option: a, says: A}]", " [{id: a, option: a, says: A}, {id: b, option: b, says: B}]"),
        (
            " [\n  {id: a, option: a, says: A},\n]",
            " [\n  {id: a, option: a, says: A},\n  {id: b, option: b, says: B},\n]",
        ),
        (
            " &all # c\n-\n    {id: a, option: a, says: A}\n...\n",
            " &all # c\n-\n    {id: a, option: a, says: A}\n- id: b\n  option: b\n  says: B\n...\n",
        ),
    ],
)
def test_a_claim_is_appended_in_the_style_of_the_list(edit, before, after):
    appended = edit(f"{HEAD}claims:{before}", lambda file: file.append(("claims",), ClaimSpec("b", "b", "B")))
    assert appended == f"{HEAD}claims:{after}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{line: 1, note: x, id: a, option: a, says: A}", "{id: a, option: a, says: A}"),
        ("{id: a, line: 1, option: a, says: A, note: x}", "{id: a, option: a, says: A}"),
        ("{id: a, option: a, says: A, # c\n  line: 1}", "{id: a, option: a, says: A # c\n  }"),
        ("line: 1\n  id: a\n  option: a\n  says: A", "\n  id: a\n  option: a\n  says: A"),
        ("id: a\n  line: 1 # c\n  option: a\n  says: A\n  note:", "id: a\n  # c\n  option: a\n  says: A"),
    ],
)
def test_removing_keys_keeps_the_comments(edit, before, after):
    def change(file):
        file.remove(("claims", 0, "line"))
        file.remove(("claims", 0, "note"))

    assert edit(f"{HEAD}claims:\n- {before}", change) == f"{HEAD}claims:\n- {after}"


SHARED = f"""{HEAD}claims:
  - &first
    id: a
    option: a
    says: &words Same.
    arms: &arms
      - {{options: {{a: 1}}, expect: {{value: 1}}}}
  - <<: *first
    id: b
  - {{id: c, option: a, says: *words, arms: *arms}}
"""


def test_a_change_to_an_anchored_claim_does_not_reach_its_aliases(edit):
    def change(file):
        file.set(("claims", 0, "says"), "Other.")
        file.set(("claims", 0, "removed"), True)

    claims = yaml.safe_load(edit(SHARED, change))["claims"]
    assert [(claim["says"], claim.get("removed", False)) for claim in claims] == [
        ("Other.", True),
        ("Same.", False),
        ("Same.", False),
    ]


def test_a_merged_key_is_removed_by_cancelling_it(edit):
    text = SHARED.replace("    id: a\n", "    id: a\n    reworded: New.\n")
    assert edit(text, lambda file: file.remove(("claims", 1, "reworded"))) == text.replace(
        "id: b\n", "id: b\n    reworded: null\n"
    )


@pytest.mark.parametrize("index", [1, 2])
def test_an_arm_added_through_an_alias_is_that_claims_alone(edit, index):
    claims = yaml.safe_load(edit(SHARED, lambda file: file.append(("claims", index, "arms"), ARM)))["claims"]
    assert [len(claim["arms"]) for claim in claims] == [1 + (number == index) for number in range(3)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.append(("claims", 0, "arms"), ARM), "would change other values"),
        (lambda file: file.set(("claims", 2, "colour"), 1), "unknown key `colour`"),
        (lambda file: file.append(("claims",), ClaimSpec("a", "a", "A")), "the id `a` is also used"),
        (lambda file: file.append(("claims", 0, "says"), 1), "`says` is not a list"),
        (lambda file: file.claim("cc"), "Did you mean `c`"),
    ],
)
def test_an_edit_that_would_do_harm_is_refused(edit, tmp_path, change, cause):
    with pytest.raises(ConformError, match=cause):
        edit(SHARED, change)
    assert (tmp_path / "suite.yaml").read_text() == SHARED


def test_a_change_made_meanwhile_is_not_overwritten(edit, tmp_path):
    def change(file):
        many_edits(file)
        file.path.write_text(BLOCK + "# theirs\n")

    with pytest.raises(ConformError, match="changed while"):
        edit(BLOCK, change)
    assert (tmp_path / "suite.yaml").read_text() == BLOCK + "# theirs\n"


@settings(max_examples=200)
@given(
    old=json_values,
    new=json_values,
    flow=st.sampled_from([True, False, None]),
    quotes=st.sampled_from([None, None, "|", ">", '"']),
    saved=st.sampled_from(list(SAVED_AS)[:-1]),
)
def test_any_value_in_any_style_can_become_any_other(tmp_path_factory, old, new, flow, quotes, saved):
    class Dumper(yaml.SafeDumper):
        def represent_str(self, text):
            return self.represent_scalar("tag:yaml.org,2002:str", text, quotes or "'")

    Dumper.add_representer(str, Dumper.represent_str)
    data = yaml.safe_load(HEAD) | {"claims": [{"id": "a", "option": "a", "says": "A", "default": old}]}
    text = yaml.dump(data, Dumper=Dumper, default_flow_style=flow, allow_unicode=True, sort_keys=False)
    path = tmp_path_factory.getbasetemp() / "styles.yaml"
    path.write_bytes(SAVED_AS[saved](text).encode())
    file = ClaimFile(path)
    file.set(("claims", 0, "default"), new)
    file.set(("claims", 0, "note"), "N")
    file.append(("claims",), ClaimSpec("b", "b", "B", default=old))
    first, second = parse_yaml(file.edited().decode("utf-8-sig"), path)[1]["claims"]
    assert same([first["default"], first["note"], second["default"]], [new, "N", old])
