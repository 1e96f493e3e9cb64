"""Where the installed code names an option. This supports a finding and never decides one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice

from tree_sitter import Node

from conform.code.files import (
    Source,
    ancestors,
    content,
    files_under,
    is_code,
    is_declaration,
    nodes_named,
    own_sources,
    word,
)
from conform.results.model import Mention
from conform.scrape.formats.syntax import line_of, text_of
from conform.targets.model import Installed

_MOST_FILES = 8
_MOST_MENTIONS = 60
_LONGEST_TEXT = 160
_CLASSES = ("class", "class_declaration", "abstract_class_declaration", "class_definition")
_FUNCTIONS = (
    *("function_declaration", "generator_function_declaration", "method_definition", "function_definition"),
    *("function_expression", "generator_function", "arrow_function"),
)
# Code that cannot be parsed here, and data from which code may take its names.
_OPAQUE = (".so", ".node", ".wasm", ".dylib", ".json", ".yaml", ".yml", ".toml", ".jsx", ".tsx", ".coffee")


def source_mentions(installed: Installed, option: str, near: Sequence[str] = ()) -> tuple[Mention, ...]:
    """The lines that name the option, or a field in which it is stored.

    For a common word, `near` narrows the files to those that name most of these other options.
    """
    name = option.rpartition(".")[2]
    pattern, others = word(name), [word(other.rpartition(".")[2]) for other in near if other != option]
    company = {
        source: sum(bool(other.search(source.data)) for other in others)
        for source in own_sources(installed)
        if not source.is_declaration and pattern.search(source.data)
    }
    files = sorted(company, key=lambda source: -company[source])
    if len(files) > _MOST_FILES:
        files = [source for source in files if 2 * company[source] >= company[files[0]]]
    found = filter(None, (_mentions_in(source, name) for source in files))
    return tuple([mention for each in islice(found, _MOST_FILES) for mention in each][:_MOST_MENTIONS])


@cache
def occurs(installed: Installed, name: str, *, own: bool = True) -> bool:
    """Whether the code of the target (if `own`) or of a dependency has the word, outside comments and types.

    Code may still build the name, or hand its options on to the runtime's own library.
    """
    name = name.rpartition(".")[2]
    pattern = word(name)
    everything = installed.home if installed.registry == "pypi" else installed.root / "node_modules"
    its_own = dict.fromkeys(files_under(installed.code, ("node_modules",)))
    others = (path for path in files_under((*installed.code, everything)) if path not in its_own)
    for path in chain(its_own if own else (), others):
        if _packs(path, name):
            return True
        if is_code(path) and not is_declaration(path) and pattern.search(data := content(path)):
            nodes = nodes_named(Source(path, data), name)
            if any(not _is_in_a_type(node) for node in nodes):
                return True
    return False


def is_in_data(installed: Installed, name: str) -> bool:
    """Whether a file of the target that is not parsed here has the name, such as defaults in JSON."""
    return any(_packs(path, name) for path in files_under(installed.code, ("node_modules",)))


def _packs(path: str, name: str) -> bool:
    """A compiler packs names together, so there a part of a word counts."""
    is_opaque = path.endswith(_OPAQUE) and not path.endswith(("package.json", "-lock.json"))
    return is_opaque and name.encode() in content(path)


def _is_in_a_type(node: Node) -> bool:
    return any(outer.type in ("interface_declaration", "object_type") for outer in ancestors(node))


def _mentions_in(source: Source, name: str) -> list[Mention]:
    # A longer string is a message about the option, and no use of it.
    nodes = list(islice((n for n in nodes_named(source, name) if text_of(n) == name), _MOST_MENTIONS))
    named = [(name, node) for node in nodes]
    for field, scope in dict.fromkeys(filter(None, map(_stored_in, nodes))):
        named += [(field, use) for use in islice(_uses(source, field, scope), _MOST_MENTIONS)]
    mentions = {(line_of(node), its): mention_of(source, its, node) for its, node in named}
    return [mentions[key] for key in sorted(mentions)]


def _stored_in(node: Node) -> tuple[str, Node | None] | None:
    """The field of `this` or `self` that is assigned something made of the node, and its class."""
    for outer in ancestors(node):
        if outer.type in _FUNCTIONS:
            break
        left = outer.child_by_field_name("left")
        if outer.type in ("assignment_expression", "assignment") and left:
            if text_of(left.child_by_field_name("object")) not in ("this", "self"):
                break
            return text_of(left), next((each for each in ancestors(outer) if each.type in _CLASSES), None)
    return None


def _uses(source: Source, field: str, scope: Node | None) -> Iterator[Node]:
    for node in nodes_named(source, field):
        if text_of(node) == field and (not scope or scope.start_byte <= node.start_byte < scope.end_byte):
            yield node


def mention_of(source: Source, name: str, node: Node) -> Mention:
    # A minified file is one long line, so the text starts shortly before the name.
    start = node.start_byte - min(node.start_point[1], _LONGEST_TEXT * 3 // 4)
    text = source.data[start : start + _LONGEST_TEXT].partition(b"\n")[0].decode(errors="replace")
    functions = [_function_name(outer) for outer in ancestors(node) if outer.type in _FUNCTIONS]
    return Mention(source.name, line_of(node), ".".join(filter(None, functions[::-1])), name, text.strip())


def _function_name(function: Node) -> str:
    """Its own name, or the one to which it is assigned."""
    for node in filter(None, (function, function.parent)):
        for field in ("name", "left", "key"):
            if name := node.child_by_field_name(field):
                return text_of(name)[:80]
    return ""
