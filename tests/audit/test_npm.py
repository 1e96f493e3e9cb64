"""Audits of miniature npm packages: what is proven, and what must not be."""

import json

import pytest

SOURCE = """
module.exports = function shout(text, options = {}) {
  const { upper = true, times = 1, mark = "!" } = options;
  return ((upper ? text.toUpperCase() : text) + mark).repeat(times);
};
"""
TRUE_ROWS = {
    "upper": "boolean | `true` | Use capitals.",
    "times": "number | `1` | How often to say it.",
    "mark": "string | `'!'` | What ends it.",
}


def readme(example="shout('hi', {times: 2})\n//=> 'HI!HI!'", **rows):
    table = "".join(f"| `{name}` | {row} |\n" for name, row in (TRUE_ROWS | rows).items())
    return (
        f"# mini\n\n```js\nconst shout = require('mini');\n{example}\n```\n\n## Options\n\n"
        f"| Option | Type | Default | Description |\n| - | - | - | - |\n{table}"
    )


def package(project, docs, source=SOURCE, files=None):
    return project.npm_package(source, files={"README.md": docs, **(files or {})})


def test_true_docs_give_passes_and_no_finding(project, audit):
    done = audit(package(project, readme()))
    assert (done.status, done.document["findings"]) == (0, [])
    verdicts = {each["claim"]: each["verdict"] for each in done.document["results"]}
    names = ("times", "times.default", "upper.default", "mark.default")
    assert verdicts == {f"mini.{name}": "pass" for name in names}


def test_a_wrong_default_a_dead_option_and_a_misnamed_one_are_proven(project, audit):
    docs = readme(
        "shout('hi', {times: 2})\nshout('ho', {timess: 3})",
        upper="boolean | `false` | Use capitals.",
        whisper="boolean | `false` | Speak softly.",
    )
    done = audit(package(project, docs))
    assert done.status == 1
    assert set(done.proven) == {("default", "upper"), ("inert", "whisper"), ("inert", "timess")}
    finding = done.proven["default", "upper"]
    assert [each["call"]["options"] for each in finding["witness"]] == [{}, {"upper": False}, {"upper": True}]
    assert finding["sentences"][0]["place"] == {"file": "package:README.md", "line": 13}
    (suite,) = done.document["suites"]
    assert finding["witness"][0]["probe"] in suite["probes"]
    assert suite["columns"][0]["target"] == finding["witness"][0]["target"]


def test_hedged_computed_misread_and_disowned_entries_prove_nothing(project, audit):
    real_and_documented = [
        ("true", "boolean | `false` (on Windows) | Acts."),
        ("true", "boolean | | Acts. Default: `false` if the text is long."),
        ("true", "boolean | `false` | Acts. Detected automatically."),
        ("true", "boolean | `'true'` | Acts."),
        ("1", "number | `null` | Acts."),
        ("2", "number | `text.length` | Acts."),
        ("5000", "number | | Acts. Default: 5 (seconds)."),
        ("'!'", "string | `''` | Acts."),
        ("'    '", "string | `'    '` | Acts."),
        ("true", "boolean | `false` | The one plain mistake."),
    ]
    names = [f"flag{letter}" for letter in "ABCDEFGHIJ"]
    taken = ", ".join(f"{name} = {real}" for name, (real, _) in zip(names, real_and_documented, strict=True))
    source = SOURCE.replace("} = options", f", {taken} }} = options")
    source = source.replace(".repeat(times)", f".repeat(times) + JSON.stringify([{', '.join(names)}])")
    rows = {name: row for name, (_, row) in zip(names, real_and_documented, strict=True)}
    docs = readme(
        "shout('a', {times: 2})",
        whisper="boolean | `false` | Deprecated: it does nothing now.",
        highWaterMark="number | `16` | Handed to the stream.",
        **rows,
    )
    assert list(audit(package(project, docs, source)).proven) == [("default", "flagJ")]


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ('const hook = (options, event) => options["on" + event];', {}),
        ('const names = ["on-whisper"];', {}),
        ('const helper = require("./helper.json");', {"helper.json": '["onWhisper"]'}),
    ],
)
def test_a_name_that_code_may_build_proves_nothing(project, audit, code, files):
    docs = readme(onWhisper="function | | Called when it speaks softly.")
    assert not audit(package(project, docs, code + SOURCE, files)).proven


def test_a_default_that_another_option_changes_proves_nothing(project, audit):
    source = SOURCE.replace("upper = true", "upper = !options.times")
    done = audit(package(project, readme("shout('hi', {times: 2})"), source))
    assert not done.proven
    assert "beside other options" in done.leads["default", "upper"]["evidence"][-1]


def test_another_functions_default_proves_nothing(project, audit):
    source = """
    const cut = (text, { trim, limit = 9 }) => (trim ? text.trim() : text).slice(0, limit);
    exports.read = (text, options) => cut(text, { trim: true, ...options });
    exports.write = (text, options) => cut(text, { trim: false, ...options });
    """
    docs = (
        "# mini\n\n```js\nconst mini = require('mini');\nmini.read(' a ');\nmini.write(' a ', {limit: 1});\n"
        "mini.read(' a ', {limit: 2});\n```\n\n## Options\n\n- `trim` (default: `true`): Trim when reading.\n"
        "- `limit` (default: `9`): The most characters.\n"
    )
    done = audit(package(project, docs, source))
    assert not done.proven
    assert ("default", "trim") in done.leads


def test_keys_of_data_and_of_old_versions_are_no_options(project, audit):
    docs = readme() + "\n## Migrating from 0.x\n\n```js\nshout('hi', {timez: 2})\n```\n"
    docs += "\n## Merging\n\n```js\nshout.merge({apple: 1}, {bananas: 2})\n```\n"
    assert not audit(package(project, docs, SOURCE + "module.exports.merge = () => 1;")).document["findings"]


def test_results_that_do_not_repeat_are_not_reached(project, audit):
    done = audit(
        package(project, readme(), "module.exports = (text, o) => [o.upper, o.times, o.mark, Math.random()];")
    )
    assert (done.status, done.document["findings"]) == (0, [])
    assert "do not repeat" in done.unreached


def test_a_default_that_no_example_shows_is_a_lead_from_the_code(project, audit):
    source = SOURCE.replace("  return", "  if (text.length > (options.longest ?? 500)) return '';\n  return")
    done = audit(package(project, readme(longest="number | `400` | The longest text."), source))
    assert not done.proven
    assert done.leads["default", "longest"]["mentions"][0]["file"] == "index.js"


def test_options_that_no_example_reaches_are_still_looked_for_in_the_code(project, audit):
    source = "const defaults = { whisper: false };" + SOURCE
    rows = {"whisper": "boolean | | Speak softly.", "mumble": "boolean | | Speak unclearly."}
    done = audit(package(project, readme("shout(await read())", **rows), source))
    assert not done.proven
    assert set(done.leads) == {("inert", "whisper"), ("inert", "mumble")}


CLASS = """
module.exports = class Box {
  constructor({ size, loud = true }) {
    if (!size) throw new Error("size");
    Object.assign(this, { size, loud });
  }
  put(text) { this.text = text.slice(0, this.size); return this; }
  get() { return this.loud ? this.text.toUpperCase() : this.text; }
};
"""
CLASS_DOCS = """\
# mini

```js
import Box from 'mini';
const box = new Box({size: 3});
box.put('a"); throw 1; ("');
box.get();
```

## new Box(options)

- `size` (number): The most characters.
- `loud` (boolean, default: `true`): Use capitals.
"""


def test_a_saved_suite_runs_and_can_be_explored_from_elsewhere(project, audit):
    done = audit(package(project, CLASS_DOCS, CLASS), "--save", "claims/box.yaml")
    assert done.status == 0
    assert (project.folder / done.document["suites"][0]["probes"]["mini"]["file"]).is_file()
    run = project.run(suite="claims/box.yaml")
    assert run.status == 0
    assert run.verdicts == {"mini.size": "untested", "mini.loud": "untested", "mini.loud.default": "pass"}
    explored = project.conform("explore", "claims/box.yaml", "--json")
    assert explored.returncode == 0
    assert json.loads(explored.stdout)["searches"][0]["calls"]
    again = project.conform("audit", "npm:./mini", "--save", "claims/box.yaml")
    assert (again.returncode, "already exists" in again.stderr) == (2, True)


def test_other_docs_the_terminal_and_reports(project):
    project.write("api.md", readme(whisper="boolean | `false` | Speak softly."))
    done = project.conform("audit", package(project, "# mini"), "--docs", "api.md", "--out", "out")
    assert done.returncode == 1
    assert "whisper: inert (proven)" in done.stdout
    assert "api.md:16" in done.stdout
    assert (project.folder / "out" / "index.html").is_file()


@pytest.mark.parametrize(
    ("docs", "source", "said"),
    [
        ("# mini\n\nIt shouts.", SOURCE, "--docs"),
        (readme(), SOURCE + "require('absent');", "cannot be loaded"),
    ],
)
def test_an_audit_that_cannot_work_exits_2(project, docs, source, said):
    done = project.conform("audit", package(project, docs, source))
    assert (done.returncode, said in done.stderr) == (2, True)


def test_a_destructured_option_that_is_never_used_is_proven_only_with_an_example_of_its_effect(
    project, audit
):
    source = SOURCE.replace("upper = true,", "upper = true, whisper = false,")
    done = audit(package(project, readme(whisper="boolean | `false` | Speak softly."), source))
    assert (done.proven, list(done.leads)) == ({}, [("inert", "whisper")])
    example = "shout('hi', {whisper: true})\n//=> '(hi)'"
    done = audit(package(project, readme(example, whisper="boolean | `false` | Speak softly."), source))
    assert (list(done.proven), done.leads) == ([("inert", "whisper")], {})
    witness = done.proven["inert", "whisper"]["witness"]
    assert [each["call"]["options"] for each in witness] == [{"whisper": True}, {}]


@pytest.mark.parametrize(
    ("opening", "exports"),
    [("await null;", "./index.js"), ("", {"import": "./index.js"})],
    ids=["await", "import"],
)
def test_a_module_that_only_import_can_load_gets_a_probe_file(project, audit, opening, exports):
    source = opening + SOURCE.replace("module.exports =", "export default")
    docs = readme("shout(new URL('a:b'), {upper: false})")
    source = source.replace("text.toUpperCase()", "String(text).toUpperCase()").replace(
        "times = 1", "times = 2"
    )
    target = project.npm_package(source, files={"README.md": docs}, type="module", exports=exports)
    done = audit(target)
    assert set(done.proven) == {("default", "times")}
    assert done.document["suites"][0]["probes"]["mini"]["file"].endswith(".mjs")


def test_the_page_offers_a_command_only_for_a_claim_file_that_exists(project, audit):
    target = package(project, readme(upper="boolean | `false` | Use capitals."))
    audit(target, "--out", "unsaved")
    audit(target, "--out", "saved", "--save", "mini.yaml")
    assert "conform run" not in (project.folder / "unsaved/index.html").read_text()
    assert "conform run mini.yaml" in (project.folder / "saved/index.html").read_text()


def test_a_default_that_only_the_types_get_wrong_is_proven(project, audit):
    types = """
    export = shout;
    declare function shout(text: string, options?: Options): string;
    interface Options {
      /** Use capitals.
       * @default false */
      upper?: boolean;
      /** Where the mark goes. Default is `front`. */
      side?: 'front' | 'back';
      /** Handed to the font. */
      fontOptions?: object;
    }
    """
    source = SOURCE.replace(
        "  return", "  if (options.side === 'front') return mark + options.fontOptions;\n  return"
    )
    done = audit(package(project, readme(), source, {"index.d.ts": types}))
    assert set(done.proven) == {("default", "upper"), ("default", "side")}
    assert done.proven["default", "upper"]["sentences"][0]["place"]["file"] == "package:index.d.ts"
    verdicts = {each["claim"]: each["verdict"] for each in done.document["results"]}
    assert verdicts["mini.upper.default"] == "pass"


def test_a_function_that_digests_every_key_proves_no_default(project, audit):
    source = """
    module.exports = (text, options) => {
      const { upper, times, mark } = options;
      return require("crypto").createHash("sha1").update(JSON.stringify([text, options])).digest("hex");
    };
    """
    assert audit(package(project, readme("shout('hi', {times: 2})"), source)).document["findings"] == []


def test_a_misspelt_name_is_proven_in_a_list_without_a_call_and_is_a_lead_in_prose(project, audit):
    source = SOURCE.replace(
        "  return", "  if (options.softVoice || options.longPause) return text;\n  return"
    )
    docs = readme("shout(await read())", softVoices="boolean | | Speak softly.")
    done = audit(package(project, docs + "\n## Pauses\n\nSet `longPuase` to wait.\n", source))
    assert (list(done.proven), list(done.leads)) == ([("inert", "softVoices")], [("inert", "longPuase")])
    assert "`softVoice`" in done.proven["inert", "softVoices"]["evidence"][-1]


def test_a_table_of_defaults_gives_a_lead_and_a_preset_does_not(project, audit):
    source = """
    const usual = { upper: true, mark: "!", times: 3 };
    const quiet = { upper: false, mark: ".", times: 3 };
    module.exports = (text, given) => {
      const options = { ...(given.quiet ? quiet : usual), ...given };
      return [options.upper, options.mark, options.times];
    };
    """
    done = audit(package(project, readme("shout(await read())"), source))
    assert list(done.leads) == [("default", "times")]
    assert [each["line"] for each in done.leads["default", "times"]["mentions"]] == [2]


def test_a_field_that_is_read_only_to_fill_another_is_no_dead_option(project, audit):
    stores = "this.soft = options.whisper;\n  this.voice = this.soft ? 1 : 2;\n  return"
    docs = readme("shout('hi', {whisper: true})\n//=> '(hi)'", whisper="boolean | | Speak softly.")
    assert not audit(package(project, docs, SOURCE.replace("return", stores))).proven


def test_a_repeated_example_is_one_arm_and_a_curried_call_lends_no_steps(project, audit):
    source = (
        "exports.say = (mark, text, options) => text ? text.repeat(options.times ?? 1) + mark : (t) => t;"
    )
    example = "mini.say('!', 'hi', {times: 2})\n//=> 'hihi!'\n"
    docs = (
        f"# mini\n\n```js\n{example}{example}const say = mini.say('!');\nsay('ho');\n```\n\n"
        "## say(mark, text, options)\n\n- `times` (number, default: `1`): How often.\n"
    )
    assert audit(package(project, docs, source), "--save", "suite.yaml").status == 0
    assert (project.folder / "suite.yaml").read_text().count("the example on line") == 1
