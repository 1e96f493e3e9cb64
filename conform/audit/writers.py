"""Scenes as the source of a probe. It is written from terms, so that no text of the docs becomes code."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from conform.audit.model import Scene
from conform.audit.terms import IT, OPTIONS, Invocation, Member, Name, Prepared, Term, is_mapping
from conform.values import TAG, Options

_ABOUT = "Calls from the docs' examples. An arm's `input` chooses one, and its `options` are passed to it."
_RESERVED = re.compile(r"it\d*|options|input|observe|main|holder|told|module|require")


class _Writer(ABC):
    declare = ""

    def __init__(self, homes: Mapping[Name, Name], fixed: Options) -> None:
        self._homes = homes
        self.fixed = fixed
        self.imports: dict[tuple[str, str], str] = {}  # a module and its export, to the local name
        self._lines: list[str] = []

    def body(self, scene: Scene) -> list[str]:
        self._lines = []
        call = self.under_test(scene.call)
        if not scene.then:
            return [*self._lines, f"return {call}"]
        made = self._hold(call)
        results = ", ".join(self.code(step, made) for step in scene.then)
        return [*self._lines, f"return told({made}, [{results}])"]

    def code(self, term: Term, it: str = "") -> str:
        if term is IT:
            return it
        if isinstance(term, Name):
            return self.name(self._homes.get(term, term))
        if isinstance(term, Member):
            return f"{self.code(term.base, it)}.{term.name}"
        if isinstance(term, Invocation):
            return f"{'new ' * term.new}{self.code(term.callee, it)}({', '.join(self.arguments(term, it))})"
        if isinstance(term, Prepared):
            made = self._hold(self.code(term.value))
            for step in term.steps:
                line = self.code(step, made)
                self._lines.append(line)
            return made
        if isinstance(term, list):
            return f"[{', '.join(map(self.code, term))}]"
        if is_mapping(term):
            return "{" + ", ".join(f"{self.atom(key)}: {self.code(each)}" for key, each in term.items()) + "}"
        return self.atom(term)

    def arguments(self, call: Invocation, it: str = "") -> list[str]:
        args = [self.code(each, it) for each in call.args]
        return [*args, *(f"{name}={self.code(each)}" for name, each in call.keywords.items())]

    def local(self, module: str, export: str, wanted: str) -> str:
        if (module, export) not in self.imports:
            while wanted in self.imports.values() or _RESERVED.fullmatch(wanted):
                wanted += "_"
            self.imports[module, export] = wanted
        return self.imports[module, export]

    def _hold(self, code: str) -> str:
        name = f"it{len(self._lines) or ''}"
        self._lines.append(f"{self.declare}{name} = {code}")
        return name

    def under_test(self, call: Invocation) -> str:
        return self.code(call)

    @abstractmethod
    def name(self, name: Name) -> str: ...

    @abstractmethod
    def atom(self, term: Term) -> str: ...

    @abstractmethod
    def file(self, bodies: Mapping[str, Sequence[str]]) -> str: ...


class NodeWriter(_Writer):
    declare = "const "
    is_es_module = False

    def name(self, name: Name) -> str:
        if not name.own:
            return ".".join(name.path)
        steps = (
            f".{step}" if re.fullmatch(r"[\w$]+", step) else f"[{json.dumps(step)}]" for step in name.path
        )
        return self.local(name.module, name.path[0] if name.path else "", "lib") + "".join(steps)

    def atom(self, term: Term) -> str:
        if term is OPTIONS:
            return f"{self.code(self.fixed)[:-1]}, ...options}}" if self.fixed else "options"
        if not isinstance(term, dict):
            return json.dumps(term)
        if term[TAG] == "regexp":
            source, _, flags = term["value"][1:].rpartition("/")
            return f"new RegExp({json.dumps(source)}, {json.dumps(flags)})"
        maker = {"bigint": "BigInt", "number": "Number"}.get(term[TAG])
        return f"{maker}({json.dumps(term['value'])})" if maker else "undefined"

    def file(self, bodies: Mapping[str, Sequence[str]]) -> str:
        lines = [
            f"// {_ABOUT}",
            '"use strict";',
            'const main = (module) => (typeof module === "function" ? module : (module.default ?? module));',
            "const holder = (module, name) => (name in Object(module) ? module : module.default);",
            "const told = (it, results) => Promise.all(results.map((each) => (each === it ? null : each)));",
        ]
        for (module, export), local in self.imports.items():
            loaded = f"{'await import' if self.is_es_module else 'require'}({json.dumps(module)})"
            found = f"holder({loaded}, {json.dumps(export)})" if export else f"main({loaded})"
            lines.append(f"const {local} = {found};")
        exporting = "export default" if self.is_es_module else "module.exports ="
        lines += ["", f"{exporting} function observe(options, input) {{"]
        for label, body in bodies.items():
            lines += [f"  if (input === {json.dumps(label)}) {{", *(f"    {line};" for line in body), "  }"]
        return "\n".join([*lines, '  throw new Error("This probe has no such input.");', "};", ""])


class ModuleWriter(NodeWriter):
    """For a package that `require` cannot load. Such a probe is slower to start."""

    is_es_module = True


class PythonWriter(_Writer):
    def under_test(self, call: Invocation) -> str:
        return f"{self.code(call.callee)}({', '.join([*self.arguments(call), '**options'])})"

    def name(self, name: Name) -> str:
        first, *rest = name.path
        return ".".join([self.local(name.module, first, first), *rest])

    def atom(self, term: Term) -> str:
        if not isinstance(term, dict):
            return repr(term)
        tag, value = term[TAG], term["value"]
        if tag == "bytes":
            return repr(bytes.fromhex(value))
        if tag == "map":
            return "{" + ", ".join(f"{self.code(key)}: {self.code(each)}" for key, each in value) + "}"
        if tag in ("tuple", "set"):
            items = self.code(value)[1:-1]
            return f"{{{items}}}" if tag == "set" else f"({items}{',' * (len(value) == 1)})"
        return f"{'int' if tag == 'bigint' else 'float'}({value!r})"

    def file(self, bodies: Mapping[str, Sequence[str]]) -> str:
        lines = [f'"""{_ABOUT}"""', ""]
        for (module, export), local in self.imports.items():
            if module != "builtins" or local != export:
                lines.append(f"from {module} import {export}" + f" as {local}" * (local != export))
        lines += [
            "",
            "",
            "def told(it, results):",
            "    return [None if each is it else each for each in results]",
        ]
        lines += ["", "", "def observe(options, input):"]
        for label, body in bodies.items():
            lines += [f"    if input == {label!r}:", *(f"        {line}" for line in body)]
        return "\n".join([*lines, '    raise LookupError("This probe has no such input.")', ""])
