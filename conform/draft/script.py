"""A case's calls as a standalone script: a plain call for the built-in probe, or the probe's own text."""

import posixpath
import re
from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct

from conform.claims.format import BuiltinProbe
from conform.draft.literals import is_python_name, js, js_member, python, python_keywords
from conform.draft.scenes import one_scene
from conform.errors import ConformError
from conform.results.model import ProbeRecord, Seen
from conform.values import TAG, Json, printable, show

_EXPORT = re.compile(r"(?:^|[;}])[ \t]*export\b\s*[\w{*]", re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export default (?:async )?function ([\w$]+)", re.MULTILINE)
_ITERATOR = re.compile(r"instance (generator|\w*iterator|map|filter|zip|chain|islice)")


class Script(Struct, frozen=True):
    main: str  # the file to run
    files: dict[str, str]  # by path, the main one last
    labels: tuple[str, ...]  # it prints one line for each, in this order


class Shape(Struct, frozen=True):
    """How a JavaScript export is reached and called."""

    es_module: bool = False
    via_default: bool = False
    is_class: bool = False


def builtin_of(probe: ProbeRecord) -> BuiltinProbe | None:
    try:
        return None if probe.source is not None else msgspec.convert(probe.builtin, BuiltinProbe)
    except msgspec.ValidationError as error:
        raise ConformError("the results do not hold its probe") from error


def shape_script(probe: BuiltinProbe) -> Script:
    """Prints the export's Shape. It is run, and never shown."""
    source = f"""\
const [name, path] = {js([probe.module, probe.export.split(".")])};
(async () => {{
  let loaded;
  try {{ loaded = require(name); }} catch {{ loaded = await import(name); }}
  const es_module = require("node:util").types.isModuleNamespaceObject(loaded);
  const via_default = path[0] === "default"
    ? typeof loaded !== "function" && "default" in Object(loaded)
    : !(path[0] in Object(loaded));
  const steps = [...(via_default ? ["default"] : []), ...path.slice(path[0] === "default" ? 1 : 0)];
  const callee = steps.reduce((owner, step) => owner[step], loaded);
  const is_class = /^class\\b/.test(Function.prototype.toString.call(callee));
  console.log("shape: %j", {{ es_module, via_default, is_class }});
}})();
"""
    return Script("shape.cjs", {"shape.cjs": source}, ("shape",))


def node_script(probe: ProbeRecord, calls: dict[str, Seen], shape: Shape, *, awaited: bool) -> Script:
    if builtin := builtin_of(probe):
        es_module = shape.es_module
        head, callee = _node_import(builtin, shape)
        slots = builtin.slots
        slots += [] if "$options" in slots else ["$options"]
    elif scene := one_scene(probe.source or "", [seen.input for seen in calls.values()]):
        es_module, head, callee, slots = False, scene, "observe", ["$options"]
    else:
        es_module = _is_es_module(probe)
        head, callee = _node_probe(probe.source or "", es_module)
        slots = ["$options", "$input"]
    lines = []
    for label, seen in calls.items():
        call = f"{'await ' * awaited}{callee}({', '.join(_arguments(slots, seen, js))})"
        line = f'console.log("{label}: {"%O" if TAG in show(seen.observation) else "%j"}", {call});'
        if thrown := seen.observation.get("throws"):
            parts = "typeof error, error" if thrown["name"].islower() else "error.name, error.message"
            report = f'  console.log("{label}: threw %s: %s", {parts});'
            lines += ["try {", f"  {line}", "} catch (error) {", report, "}"]
        else:
            lines.append(line)
    if awaited and not es_module:
        lines = ["(async () => {", *(f"  {line}" for line in lines), "})();"]
    return _script(probe, "repro.mjs" if es_module else "repro.cjs", [head, "", *lines], calls)


def _is_es_module(probe: ProbeRecord) -> bool:
    """A `.js` probe may be of either kind, and only an ES module has the keyword that exports it."""
    suffix = posixpath.splitext(probe.file or "")[1].lower()
    return bool(_EXPORT.search(probe.source or "")) if suffix == ".js" else suffix != ".cjs"


def _node_import(probe: BuiltinProbe, shape: Shape) -> tuple[str, str]:
    steps = probe.export.split(".")
    steps = steps[1:] if steps[0] == "default" else steps
    if shape.es_module:
        head = f"import {'lib' if shape.via_default else '* as lib'} from {js(probe.module)};"
    else:
        head = f"const lib = require({js(probe.module)}){'.default' * shape.via_default};"
    return head, f"{'new ' * shape.is_class}lib{''.join(map(js_member, steps))}"


def _node_probe(source: str, es_module: bool) -> tuple[str, str]:
    """The probe's text as it is, and the way to reach its function from the end of that text."""
    source = source.rstrip()
    if not es_module:
        if re.search(r"\bexports\.default\b", source):
            return source, "module.exports.default"
        named = re.search(r"\bexports\.observe\b|\bmodule\.exports\s*=\s*\{", source)
        return source, "module.exports.observe" if named else "module.exports"
    if found := _NAMED_EXPORT.search(source):
        return source, found[1]
    itself = 'import * as thisFile from "./repro.mjs";'
    return f"{source}\n\n{itself}", "(thisFile.default ?? thisFile.observe)"


def python_script(probe: ProbeRecord, calls: dict[str, Seen], *, awaited: bool) -> Script:
    if builtin := builtin_of(probe):
        head, callee = _python_import(builtin)
        slots = builtin.slots
    elif scene := one_scene(probe.source or "", [seen.input for seen in calls.values()]):
        head, callee, slots = scene, "observe", ["$options"]
    else:
        head, callee, slots = f"{(probe.source or '').rstrip()}\n", "observe", ["$options", "$input"]
    lines = []
    for label, seen in calls.items():
        keywords = [] if "$options" in slots else python_keywords(seen.options)
        call = f"{'await ' * awaited}{callee}({', '.join([*_arguments(slots, seen, python), *keywords])})"
        line = f'print("{label}:", repr({f"list({call})" if iterator_tag(seen) else call}))'
        if "throws" in seen.observation:
            report = f'    print("{label}: raised", repr(error))'
            lines += ["try:", f"    {line}", "except Exception as error:", report]
        else:
            lines.append(line)
    needed = ["datetime"] * any(".fromisoformat(" in line for line in lines) + ["asyncio"] * awaited
    if awaited:
        lines = ["async def repro():", *(f"    {line}" for line in lines), "", "", "asyncio.run(repro())"]
    # Not at the top, where a probe may have its `from __future__`.
    imports = [*(f"import {name}" for name in needed), *[""] * bool(needed)]
    return _script(probe, "repro.py", [head, "", *imports, *lines], calls)


def _python_import(probe: BuiltinProbe) -> tuple[str, str]:
    if not all(map(is_python_name, f"{probe.module}.{probe.export}".split("."))):
        raise ConformError(f"`{probe.module}.{probe.export}` is not a name that Python can import")
    return f"import {probe.module}", f"{probe.module}.{probe.export}"


def iterator_tag(seen: Seen) -> str | None:
    """The tag of a call's value, if that is a Python iterator, which shows nothing until it is listed."""
    value = seen.observation.get("value")
    return value[TAG] if isinstance(value, dict) and _ITERATOR.fullmatch(str(value.get(TAG))) else None


def _arguments(slots: list[Json], seen: Seen, spell: Callable[[Json], str]) -> Iterator[str]:
    for slot in slots:
        if slot == "$inputs":
            yield from map(spell, seen.input)
        else:
            yield spell(seen.options if slot == "$options" else seen.input if slot == "$input" else slot)


def _script(probe: ProbeRecord, name: str, lines: list[str], calls: dict[str, Seen]) -> Script:
    """Helpers keep their places beside the probe, so one that lies above it puts the script in a folder."""
    depth = max((posixpath.normpath(path).split("/").count("..") for path in probe.helpers), default=0)
    files = {}
    for path, text in {**probe.helpers, name: "\n".join(lines)}.items():
        if posixpath.isabs(path):
            raise ConformError("the results name a probe's file by an absolute path")
        # What is run is what a draft can show, in which a control character is spelled as an escape.
        shown = ("\t".join(map(printable, line.split("\t"))) for line in re.split("\r?\n", text.rstrip()))
        files[posixpath.normpath("probe/" * depth + path)] = "\n".join(shown) + "\n"
    return Script("probe/" * depth + name, files, tuple(calls))
