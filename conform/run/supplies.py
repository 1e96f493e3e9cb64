"""Whether a probe file may pass an option that a call leaves out, and so hide the library's default."""

import re
from pathlib import Path

from tree_sitter import Node

from conform.code.files import Source, ancestors, content, nodes_named, word
from conform.run.probes import probe_record
from conform.scrape.formats.syntax import text_of

_DATA_FILE = re.compile(r"""["']([\w./-]+\.(?:json|toml|ya?ml))["']""")
_CALLS = ("arguments", "argument_list")
_BODIES = ("return_statement", "arrow_function", "lambda")
# Around a name, these leave it a name: "trim", options.trim, options["trim"], (options.trim).
_WRAPPERS = ("string", "member_expression", "subscript_expression", "subscript", "parenthesized_expression")
# What stands first in these is given a value: f(trim=…), def f(trim=…), {trim = …} = options, o.trim ??= …
_GIVING = (
    *("keyword_argument", "default_parameter", "typed_default_parameter"),
    *("object_assignment_pattern", "augmented_assignment_expression"),
)
_FALLING_BACK = ("??", "||", "or", "?")


def may_supply(probe: Path, option: str) -> bool:
    """Passing None or undefined counts too, as that is not the same as passing nothing."""
    name, record = option.rpartition(".")[2], probe_record(probe)
    files = {probe.name: record.source or "", **record.helpers}
    for file, text in files.items():
        data = (content(str((probe.parent / file).parent / each)) for each in _DATA_FILE.findall(text))
        nodes = nodes_named(Source(file, text.encode()), name)
        if any(_supplies(node, name) for node in nodes) or any(map(word(name).search, data)):
            return True
    return False


def _supplies(node: Node, name: str) -> bool:
    is_key = node.type != "identifier"
    while (parent := node.parent) and parent.type in _WRAPPERS and node == _name_in(parent, node):
        node = parent
    if not parent:
        return False
    is_first = node == parent.named_children[0]
    if is_first and parent.type in _GIVING:
        return is_key or parent.type != "augmented_assignment_expression"
    if not is_key:
        return False
    if node.type == "shorthand_property_identifier" or (is_first and parent.type == "pair"):
        return not _is_returned(parent)
    if is_first and parent.type in ("assignment", "assignment_expression"):
        return name not in text_of(parent.child_by_field_name("right"))
    if is_first and parent.type == "argument_list" and (call := parent.parent):
        asks = text_of(call.child_by_field_name("function")).endswith((".get", ".pop", ".setdefault"))
        return asks and not _is_a_condition(call)
    falls_back = is_first and text_of(node.next_sibling) in _FALLING_BACK
    return falls_back or text_of(parent.parent).startswith(("!!", "Boolean("))


def _name_in(wrapper: Node, inner: Node) -> Node | None:
    """The part that says which member is meant; `result.trim.length` is not about the option."""
    return inner if wrapper.type == "string" else wrapper.named_children[-1]


def _is_returned(node: Node) -> bool:
    """A key of the probe's own result is passed to nothing, unless options are spread beside it."""
    holder = node if node.type == "object" else node.parent
    if holder and any(each.type in ("spread_element", "dictionary_splat") for each in holder.children):
        return False
    ends = (*_CALLS, *_BODIES, "variable_declarator", "assignment")
    return next((each.type in _BODIES for each in ancestors(node) if each.type in ends), False)


def _is_a_condition(node: Node) -> bool:
    return bool(node.parent and node.parent.type == "if_statement")
