"""A Python package's definitions: their signatures, and what their bodies do with a parameter."""

import builtins
import re
from collections import defaultdict
from functools import cached_property
from itertools import islice

from msgspec import Struct
from tree_sitter import Node

from conform.audit.terms import Name
from conform.code import python
from conform.code.files import Source, ancestors, nodes_named, own_sources, tree
from conform.code.model import Signature
from conform.scrape.formats.syntax import text_of
from conform.targets.model import Installed
from conform.values import Json

_TOP_LEVEL = re.compile(rb"^(?:def|class) (\w+)", re.M)
_REFLECTS = re.compile(r"\b(?:locals|vars|eval|exec|_getframe|currentframe|getargvalues)\(")
_BINDINGS = ("assignment", "augmented_assignment", "named_expression")
_SUPPLIES = re.compile(r"(?i)default|config|option|setting|inject|alias|renam|deprecat")
_IDLE = ("comment", "pass_statement", "raise_statement")


class Definition(Struct, frozen=True):
    signature: Signature
    source: Source
    node: Node  # the function, or the class's constructor
    is_class: bool

    @property
    def text(self) -> str:
        return text_of(self.node)

    @property
    def outer_text(self) -> str:
        """With the class around a constructor, which may hold its docstring."""
        return text_of(self._class or self.node)

    @property
    def margin(self) -> int:
        """The indent of its body, and so of the plain paragraphs in its docstring."""
        return self._field("body").start_point.column

    @property
    def has_bases(self) -> bool:
        """Whether it constructs a class with a base or a metaclass, which get the arguments first."""
        bases = self._class and self._class.child_by_field_name("superclasses")
        return text_of(bases) not in ("", "()", "(object)")

    @property
    def has_new(self) -> bool:
        return self.is_class and "def __new__" in self.outer_text

    @property
    def _class(self) -> Node | None:
        classes = (each for each in ancestors(self.node) if self.is_class and each.type == "class_definition")
        return next(classes, None)

    @property
    def decorators(self) -> list[str]:
        """With those of a constructor's class, and `name = wrap(name)`, which does the same."""
        name = re.escape(text_of(self._field("name")).encode())
        outers = [node.parent for node in (self.node, self._class) if node and node.parent]
        written = [text_of(each) for outer in outers for each in outer.children if each.type == "decorator"]
        rebound = re.findall(rb"(?m)^[ \t]*(?:\w+\.)?%b *= *(.*\b%b\b.*)" % (name, name), self.source.data)
        return [*written, *(each.decode(errors="replace") for each in rebound)]

    @property
    def is_public(self) -> bool:
        """A property is no function to its users: its docstring describes the value."""
        names = self.signature.owner.removeprefix(self.source.module).split(".")
        is_property = any(re.search(r"(?i)property|\.setter", each) for each in self.decorators)
        return not is_property and not any(name.startswith("_") for name in names)

    @property
    def is_method(self) -> bool:
        return any(outer.type == "class_definition" for outer in ancestors(self.node))

    @property
    def takes_self(self) -> bool:
        """Whether it is called on an instance."""
        return not self.is_class and bool(re.match(r"\(\s*self\b", text_of(self._field("parameters"))))

    @property
    def stars(self) -> set[str]:
        """`*` if it takes any number of arguments, and `**` if any keywords."""
        written = map(text_of, self._field("parameters").named_children)
        return {found[1] for each in written if (found := re.match(r"(\*\*?)\w", each))}

    @property
    def is_opaque(self) -> bool:
        """Whether the body is a stub, or may reach a parameter without naming it."""
        body = self._field("body")
        statements = [each for each in body.named_children if each.type not in _IDLE]
        acts = any(
            each.child_count != 1 or each.children[0].type not in ("string", "ellipsis")
            for each in statements
        )
        return not acts or self.node.has_error or bool(_REFLECTS.search(text_of(body)))

    def uses(self, name: str) -> list[Node]:
        """Where the body has the word, outside comments and the docstring."""
        body = self._field("body")
        found = nodes_named(self.source, name)
        return [node for node in found if body.start_byte <= node.start_byte < body.end_byte]

    def replaces(self, name: str, default: Json) -> bool:
        """Whether the body may treat the default as another value: `n = n or 10`, but not `n = n * 2`."""
        keeps = rf"{name}(?: *[-+*/] *\w+)?|\w+ *[+*] *{name}|(?:int|float|bool)\({name}\)"
        for use in self.uses(name):
            for outer in islice(ancestors(use), 2):
                is_bound = outer.type in _BINDINGS and outer.children[0] in (use, use.parent)
                if is_bound and not re.fullmatch(keeps, text_of(outer.child_by_field_name("right"))):
                    return True
        singled_out = [] if default else [rf"[=(,] *{name} +or\b"]
        if type(default) in (int, float):
            singled_out.append(rf"\b{name} *(?:[=!]=|is|is not) *{re.escape(str(default))}(?![\w.])")
        statements = {text_of(outer) for use in self.uses(name) for outer in islice(ancestors(use), 2)}
        return any(re.search(pattern, text) for pattern in singled_out for text in statements)

    def _field(self, name: str) -> Node:
        return self.node.child_by_field_name(name) or self.node


class Definitions:
    def __init__(self, package: Installed) -> None:
        self._all = own_sources(package)
        self._sources = {source.name: source for source in self._all if not source.is_declaration}
        self._read: dict[str, dict[str, list[Signature]]] = {}

    def bare(self, name: str, page: str) -> Name | None:
        """What a name means that no example imports: its page's own definition, or the only one."""
        files = self._top_level.get(name, [])
        if page not in files and (len(files) != 1 or hasattr(builtins, name)):
            return None
        return Name(self._sources[page if page in files else files[0]].module, (name,))

    def find(self, owner: str) -> Definition | None:
        """By its module and name, unless it is defined twice. Overloads only announce it."""
        steps = owner.split(".")
        stems = ("/".join(steps[:count]) for count in range(len(steps) - 1, 0, -1))
        for file in (name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")):
            found = [self._located(each) for each in self._signatures(file).get(owner, ())]
            real = [each for each in found if each and not any("overload" in d for d in each.decorators)]
            if found:
                return real[0] if len(real) == 1 else None
        return None

    def has_namesakes(self, method: str) -> bool:
        opening = f"def {method}(".encode()
        return sum(source.data.count(opening) for source in self._sources.values()) > 1

    def is_intercepted(self, definition: Definition, parameter: str) -> bool:
        """Whether a `__new__` or a metaclass in the package may get the argument before `__init__`."""
        taking = rb"def (?:__new__\(|__call__\(\s*cls\b)[^#]{0,600}?\b%b\b" % re.escape(parameter.encode())
        sources = self._sources.values() if definition.has_bases else ()
        return definition.has_new or any(re.search(taking, source.data) for source in sources)

    def may_read(self, decorator: str, parameter: str) -> bool:
        """False only for a decorator of the package that names neither the parameter nor, say, defaults."""
        name = decorator.partition("(")[0].rpartition(".")[2].lstrip("@")
        homes = [self._sources[file] for file in self._top_level.get(name, ())]
        is_named = parameter in decorator or any(any(nodes_named(home, parameter)) for home in homes)
        return not homes or is_named or bool(_SUPPLIES.search(name))

    @cached_property
    def _top_level(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for file, source in self._sources.items():
            for name in dict.fromkeys(_TOP_LEVEL.findall(source.data)):
                files[name.decode()].append(file)
        return files

    def _signatures(self, file: str) -> dict[str, list[Signature]]:
        if file not in self._read:
            self._read[file] = defaultdict(list)
            for each in (
                python.definitions(self._sources[file], None, self._all) if file in self._sources else ()
            ):
                self._read[file][each.owner].append(each)
        return self._read[file]

    def _located(self, signature: Signature) -> Definition | None:
        source = self._sources[signature.file]
        line = source.data.split(b"\n", signature.line)[signature.line - 1 :][:1] or [b""]
        point = (signature.line - 1, len(line[0]) - len(line[0].lstrip()))
        keyword = tree(source).descendant_for_point_range(point, (point[0], point[1] + 1))
        node = keyword.parent if keyword else None
        if node and node.type == "class_definition":
            body = node.child_by_field_name("body") or node
            members = [each.child_by_field_name("definition") or each for each in body.named_children]
            inits = [each for each in members if text_of(each.child_by_field_name("name")) == "__init__"]
            return Definition(signature, source, inits[0], True) if len(inits) == 1 else None
        return (
            Definition(signature, source, node, False)
            if node and node.type == "function_definition"
            else None
        )
