"""A subject's probe: the built-in one for plain calls, or else a file that spells out each scene."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from conform.audit.model import Scene, Subject
from conform.audit.terms import OPTIONS, Name, is_literal
from conform.audit.writers import ModuleWriter, NodeWriter, PythonWriter
from conform.claims.format import BuiltinProbe
from conform.values import Json

_LONGEST_LABEL = 200
_WRITERS: dict[str, type[NodeWriter | PythonWriter]] = {
    ".cjs": NodeWriter,
    ".mjs": ModuleWriter,
    ".py": PythonWriter,
}


class Probe(Struct, frozen=True):
    settings: BuiltinProbe | str  # or the text of a file
    inputs: list[Json]  # of each scene


def probe_for(subject: Subject, scenes: Sequence[Scene], suffix: str, homes: Mapping[Name, Name]) -> Probe:
    """`suffix` is that of the file, if one is needed."""
    callee = scenes[0].call.callee
    arguments = [[each for each in scene.call.args if each is not OPTIONS] for scene in scenes]
    is_plain = not any(scene.then or scene.call.new or scene.call.keywords for scene in scenes)
    if is_plain and isinstance(callee, Name) and not subject.fixed and is_literal(arguments):
        name = homes.get(callee, callee)
        return Probe(BuiltinProbe(name.module, ".".join(name.path) or "default", ["$inputs"]), arguments)
    writer = _WRITERS[suffix](homes, subject.fixed)
    bodies = [tuple(writer.body(scene)) for scene in scenes]
    labels = {body: _label(body, number) for number, body in enumerate(dict.fromkeys(bodies), 1)}
    return Probe(
        writer.file({label: body for body, label in labels.items()}), [labels[each] for each in bodies]
    )


def _label(body: Sequence[str], number: int) -> str:
    """The input that chooses a scene. It reads as the scene, so that a witness explains itself."""
    text = "; ".join([*body[:-1], body[-1].removeprefix("return ")])
    return text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}… ({number})"
