"""The probe that an audit wrote, cut down to the one example that a case calls.

Such a probe is a chain of branches, and its input chooses one. Any other probe is left alone.
"""

import json
import re
import textwrap

from conform.values import Json

_NODE = re.compile(
    r"//[^\n]*\n(?P<head>.*)\nmodule\.exports = function observe\(options, input\) \{\n"
    r'(?P<branches>.*)  throw new Error\("This probe has no such input\."\);\n\};\n',
    re.DOTALL,
)
_PYTHON = re.compile(
    r'"""[^\n]*\n(?P<head>.*)\ndef observe\(options, input\):\n'
    r'(?P<branches>.*)    raise LookupError\("This probe has no such input\."\)\n',
    re.DOTALL,
)
_HELPER = re.compile(r"^(?:const|def|from \S+ import(?: \w+ as)?) (\w+).*\n(?: .*\n)*", re.MULTILINE)


def one_scene(source: str, inputs: list[Json]) -> str | None:
    """Source that defines `observe(options)`, or None if this is no such probe or the inputs differ."""
    if not isinstance(label := inputs[0], str) or any(each != label for each in inputs):
        return None
    if found := _NODE.fullmatch(source):
        test, function = f"  if (input === {json.dumps(label)}) {{\n", "function observe(options) {{\n{}}}"
        indent = "  "
    elif found := _PYTHON.fullmatch(source):
        test, function = f"    if input == {label!r}:\n", "\ndef observe(options):\n{}"
        indent = "    "
    else:
        return None
    if not (branch := re.search(f"{re.escape(test)}((?:{indent * 2}.*\\n)+)", found["branches"])):
        return None
    code = function.format(textwrap.indent(textwrap.dedent(branch[1]), indent))
    return f"{_needed(found['head'], code)}\n\n{code}".lstrip()


def _needed(head: str, code: str) -> str:
    """Without the definitions that the code does not use."""
    for helper in reversed(list(_HELPER.finditer(head))):
        before, after = head[: helper.start()], head[helper.end() :]
        if not re.search(rf"\b{helper[1]}\b", after + code):
            head = before + after
    return head.strip()
