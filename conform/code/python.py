"""The signatures of a Python file's functions, classes and methods."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import UNSET
from msgspec.structs import replace

from conform.code.files import Source
from conform.code.model import Parameter, Signature
from conform.threads import PARSING
from conform.values import Json

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_RECORD = re.compile(r"\b(?:dataclass|define|frozen|attr\.s|BaseModel|TypedDict|NamedTuple|Struct)\b")
# Any other decorator may add or rename keywords.
_TRANSPARENT = re.compile(r"(?:\w+\.)?(?:staticmethod|classmethod|overload|override|(?:lru_)?cache)\b")
_MOST_BASES = 6


def definitions(source: Source, name: str | None, everything: Sequence[Source]) -> Iterator[Signature]:
    """Those with this name, or all."""
    if name and not re.search(rb"(?:def|class)\s+%b\b" % re.escape(name.encode()), source.data):
        return
    for owner, node in _walk(_statements(source), source.module):
        if name in (None, node.name):
            if isinstance(node, ast.ClassDef):
                parameters, is_open = _of_class(source, node, everything, 0)
            else:
                parameters, is_open = _of_function(source, node)
            yield Signature(owner, parameters, is_open, source.name, node.lineno)


def parsed(code: str | bytes) -> list[ast.stmt] | None:
    try:
        with PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=32)
def _statements(source: Source) -> list[ast.stmt]:
    return parsed(source.data) or []


def _walk(body: Sequence[ast.AST], path: str) -> Iterator[tuple[str, _Function | ast.ClassDef]]:
    for node in body:
        if isinstance(node, _Function | ast.ClassDef) and node.name not in ("__init__", "__new__"):
            yield f"{path}.{node.name}", node
        if isinstance(node, ast.ClassDef):
            yield from _walk(node.body, f"{path}.{node.name}")
        elif isinstance(node, ast.If | ast.Try | ast.ExceptHandler):
            yield from _walk(list(ast.iter_child_nodes(node)), path)


def _of_function(source: Source, node: _Function) -> tuple[tuple[Parameter, ...], bool]:
    takes = node.args
    positional = [*takes.posonlyargs, *takes.args]
    defaults = [*[None] * (len(positional) - len(takes.defaults)), *takes.defaults, *takes.kw_defaults]
    parameters = tuple(
        replace(_parameter(source, each.arg, each, default), keyword=each not in takes.posonlyargs)
        for index, (each, default) in enumerate(zip([*positional, *takes.kwonlyargs], defaults, strict=True))
        if index or each.arg not in ("self", "cls")
    )
    parameters += tuple(
        Parameter(rest.arg, source.name, rest.lineno, keyword=False)
        for rest in filter(None, (takes.vararg, takes.kwarg))
    )
    wrapped = any(not _TRANSPARENT.match(ast.unparse(each)) for each in node.decorator_list)
    return parameters, wrapped or takes.kwarg is not None


def _of_class(
    source: Source, node: ast.ClassDef, everything: Sequence[Source], depth: int
) -> tuple[tuple[Parameter, ...], bool]:
    methods = {each.name: each for each in node.body if isinstance(each, _Function)}
    if constructor := methods.get("__init__") or methods.get("__new__"):
        return _of_function(source, constructor)
    inherited: dict[str, Parameter] = {}
    for base in node.bases if depth < _MOST_BASES else ():
        name = ast.unparse(base).partition("[")[0].rpartition(".")[2]
        if found := _class_named(name, node, (source, *everything)):
            inherited = {each.name: each for each in _of_class(*found, everything, depth + 1)[0]} | inherited
    if _RECORD.search(" ".join(map(ast.unparse, [*node.decorator_list, *node.bases]))):
        for field in node.body:
            if isinstance(field, ast.AnnAssign) and not re.search("ClassVar|init=False", ast.unparse(field)):
                name = ast.unparse(field.target)
                inherited[name] = _parameter(source, name, field, field.value)
    # Generated and inherited constructors are read only as far as they can be followed.
    return tuple(inherited.values()), True


def _class_named(
    name: str, heir: ast.ClassDef, sources: Sequence[Source]
) -> tuple[Source, ast.ClassDef] | None:
    opening = re.compile(rb"class %b\b" % re.escape(name.encode()))
    for source in sources:
        for _, node in _walk(_statements(source), "") if opening.search(source.data) else ():
            if isinstance(node, ast.ClassDef) and node.name == name and node is not heir:
                return source, node
    return None


def _parameter(
    source: Source, name: str, node: ast.arg | ast.AnnAssign, default: ast.expr | None
) -> Parameter:
    return Parameter(
        name,
        source.name,
        node.lineno,
        ast.unparse(node.annotation) if node.annotation else "",
        tuple(_listed(node.annotation)),
        _literal(default),
        required=default is None,
        hidden=name.startswith("_"),
    )


def _listed(annotation: ast.expr | None) -> Iterator[Json]:
    if isinstance(annotation, ast.Name) and annotation.id == "bool":
        yield from (True, False)
    elif isinstance(annotation, ast.BinOp):
        yield from (*_listed(annotation.left), *_listed(annotation.right))
    elif isinstance(annotation, ast.Subscript):
        generic = ast.unparse(annotation.value).rpartition(".")[2]
        for item in annotation.slice.elts if isinstance(annotation.slice, ast.Tuple) else [annotation.slice]:
            if generic in ("Optional", "Union"):
                yield from _listed(item)
            elif generic == "Literal" and (value := _literal(item)) is not UNSET:
                yield value


def _literal(node: ast.expr | None) -> Json:
    try:
        return _as_json(ast.literal_eval(node)) if node else UNSET
    except (ValueError, TypeError):
        return UNSET


def _as_json(value: object) -> Json:
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, str):
        return value.encode().decode()  # half a character raises a ValueError too
    if value is None or isinstance(value, int | float):
        return value
    raise ValueError("JSON lacks it")
