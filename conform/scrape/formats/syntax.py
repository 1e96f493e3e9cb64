"""Syntax trees from tree-sitter, which reads broken and newer code too, and runs none of it."""

from functools import cache

from tree_sitter import Language, Node, Parser


@cache
def _language(name: str) -> Language:
    if name == "python":
        import tree_sitter_python

        return Language(tree_sitter_python.language())
    import tree_sitter_typescript as grammar

    return Language(grammar.language_tsx() if name == "tsx" else grammar.language_typescript())


def parse(source: str, language: str) -> Node:
    return Parser(_language(language)).parse(source.encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def is_optional(node: Node) -> bool:
    """Whether a TypeScript member or parameter is marked with `?`."""
    return any(child.type == "?" for child in node.children)
