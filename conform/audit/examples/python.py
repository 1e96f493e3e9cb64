"""Python examples, read with `ast`."""

import ast
import math
import re
import textwrap
from collections.abc import Callable, Iterator

from conform.audit.examples.reader import Reader, nowhere
from conform.audit.terms import UNKNOWN, Invocation, Name, Term, tagged
from conform.code.python import parsed
from conform.values import TAG

# Calls of these only build a value, so a probe may repeat them.
_PURE = {
    "builtins": re.compile(
        r"abs|bool|dict|float|frozenset|int|iter|len|list|range|set|sorted|str|sum|tuple|zip"
    ),
    "collections": re.compile(r"Counter|OrderedDict|deque"),
    "datetime": re.compile(r"date|datetime|time|timedelta|timezone\.utc"),
    "decimal": re.compile(r"Decimal"),
    "fractions": re.compile(r"Fraction"),
}
_PROMPT = re.compile(r"^[ \t]*(?:>>>|\.\.\.)(?: |$)")
_LONGEST_STATEMENT = 40


class PythonReader(Reader):
    languages = ("py", None)

    def __init__(self, packages: set[str], defined: Callable[[str, str], Name | None]) -> None:
        super().__init__(defined)
        self._packages = packages

    def read_code(self, code: str) -> None:
        for statement in _statements(code):
            self._visit(statement)

    def implied(self, name: str) -> Term:
        if name in self._packages:
            return Name(name)
        return _if_pure(Name("builtins", (name,), own=False))

    def value(self, node: ast.AST) -> Term:
        return _if_pure(self._visit(node))

    def _visit(self, node: ast.AST) -> Term:
        match node:
            case ast.Constant(value=constant):
                return _constant(constant)
            case ast.Name(id=name):
                return self.look_up(name)
            case ast.Attribute(value=base, attr=name):
                return self.member(self._visit(base), name)
            case ast.List(elts=items):
                return [self.value(item) for item in items]
            case ast.Tuple(elts=items) | ast.Set(elts=items):
                return tagged(type(node).__name__.lower(), [self.value(item) for item in items])
            case ast.Dict():
                return self._mapping(node)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return _constant(-number)
            case ast.Call():
                return self._call(node)
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                self.bind(name, self.value(value))
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Lambda():
                self.bind(getattr(node, "name", ""), UNKNOWN)
                with self.function_scope():
                    self._pass_over(node)
            case _:
                self._pass_over(node)
        return UNKNOWN

    def _pass_over(self, node: ast.AST) -> None:
        """Notes the calls within, and that the names which it binds are no longer known."""
        children = list(ast.iter_child_nodes(node))
        for child in sorted(children, key=lambda child: not isinstance(child, ast.comprehension)):
            if isinstance(child, ast.arg):
                self.bind(child.arg, UNKNOWN)
            elif isinstance(getattr(child, "ctx", None), ast.Store):
                # After `table[0] = …` the table is not as it was written.
                for name in ast.walk(child):
                    if isinstance(name, ast.Name) and not isinstance(
                        self.look_up(name.id), Name | Invocation
                    ):
                        self.bind(name.id, UNKNOWN)
                if isinstance(child, ast.Name):
                    self.bind(child.id, UNKNOWN)
            else:
                self._visit(child)

    def _mapping(self, node: ast.Dict) -> Term:
        keys = [self.value(key) if key else UNKNOWN for key in node.keys]
        pairs = [[key, self.value(value)] for key, value in zip(keys, node.values, strict=True)]
        is_plain = all(isinstance(key, str) and key != TAG for key in keys)
        return {pair[0]: pair[1] for pair in pairs} if is_plain else tagged("map", pairs)

    def _call(self, node: ast.Call) -> Term:
        callee = self.value(node.func)
        args = [self.value(argument) for argument in node.args]
        keywords = {each.arg or "": self.value(each.value) for each in node.keywords}
        if keywords.pop("", None) is not None:
            args.append(UNKNOWN)
        return self.invoke(Invocation(callee, tuple(args), keywords), node.lineno - 1, ast.unparse(node))

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                local, module, path = alias.asname or alias.name, node.module or "", [alias.name]
            else:
                local = alias.asname or alias.name.partition(".")[0]
                module, path = alias.name if alias.asname else local, []
            self.bind(local, Name(module, tuple(path), own=module.partition(".")[0] in self._packages))


def literal(text: str) -> Term:
    """One expression, with no name known."""
    match parsed(text.strip()):
        case [ast.Expr(value=value)] if not any(isinstance(each, ast.Name) for each in ast.walk(value)):
            return PythonReader(set(), nowhere).value(value)
    return UNKNOWN


def _if_pure(term: Term) -> Term:
    if not isinstance(term, Name) or term.own:
        return term
    return term if term.module in _PURE and _PURE[term.module].fullmatch(".".join(term.path)) else UNKNOWN


def _constant(value: object) -> Term:
    if isinstance(value, bytes):
        return tagged("bytes", value.hex())
    if isinstance(value, float) and not math.isfinite(value):
        return tagged("number", "Infinity" if value > 0 else "-Infinity")
    if isinstance(value, str):
        return UNKNOWN if re.search("[\ud800-\udfff]", value) else value
    if isinstance(value, int) and abs(value) >= 2**63:
        return tagged("bigint", str(value)) if value.bit_length() < 4000 else UNKNOWN
    return value if value is None or isinstance(value, int | float) else UNKNOWN


def _statements(code: str) -> Iterator[ast.stmt]:
    """All that parses: examples mix code with output and dots."""
    lines = textwrap.dedent(code).split("\n")
    if any(line.lstrip().startswith(">>>") for line in lines):
        lines = [line[prompt.end() :] if (prompt := _PROMPT.match(line)) else "" for line in lines]
    if (whole := parsed("\n".join(lines))) is not None:
        yield from whole
        return
    start = 0
    while start < len(lines):
        for end in range(start + 1, min(start + _LONGEST_STATEMENT, len(lines)) + 1):
            if (found := parsed("\n".join(lines[start:end]))) is not None:
                yield from (ast.increment_lineno(statement, start) for statement in found)
                start = end - 1
                break
        start += 1
