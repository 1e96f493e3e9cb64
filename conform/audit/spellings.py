"""A name that the code lacks: how code might read it all the same, and which name may have been meant."""

import difflib
import json
import mmap
import re
import shutil
from functools import cache
from pathlib import Path

from conform.audit.examples.javascript import loosely
from conform.code.files import content, own_sources, word
from conform.code.mentions import occurs
from conform.targets.model import Installed

_LEAST_NODE_BYTES = 20 << 20
_SHORTEST_NAME = 6
_READ = re.compile(rb"(?:[oO]pt(?:ion)?s?|[cC]onfig|[sS]ettings)\??\.([A-Za-z_]\w+)")


def twin_of(name: str, package: Installed, likeness: float) -> str | None:
    """A name much like it, which the code reads from its options."""
    read = _read_from_options(package)
    if len(name) < _SHORTEST_NAME or name in read:
        return None
    return next(iter(difflib.get_close_matches(name, read, 1, likeness)), None)


@cache
def _read_from_options(package: Installed) -> frozenset[str]:
    code = (source.data for source in own_sources(package) if not source.is_declaration)
    return frozenset(name.decode() for data in code for name in _READ.findall(data))


@cache
def how_else_read(name: str, package: Installed) -> str | None:
    """How code might read a name that it does not have."""
    if package.registry == "pypi":
        return "the keywords may be handed on to Python's own library"
    return known_elsewhere(name, package) or _built(name, package)


def known_elsewhere(name: str, package: Installed) -> str | None:
    """How the name may be another spelling of one in the code, or the option of another library."""
    words = [each.lower() for each in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", name)]
    camel = "".join(each.title() for each in words)
    spellings = {
        *(glue.join(words) for glue in ("", "-", "_")),
        "_".join(words).upper(),
        camel,
        camel[:1].lower() + camel[1:],
    }
    if other := next((each for each in sorted(spellings - {name}) if occurs(package, each)), None):
        return f"the code has `{other}`, and may respell the name"
    if _is_in_node(name, package):
        return "the options may be handed on to Node's own library, which has this name"
    manifest = json.loads(content(str(package.home / "package.json")).decode("utf-8-sig", "replace") or "{}")
    for peer in {**(manifest.get("peerDependencies") or {}), **(manifest.get("optionalDependencies") or {})}:
        if not (package.root / "node_modules" / peer).exists():
            return f"the options may be handed on to {peer}, which is not installed"
    return None


def _built(name: str, package: Installed) -> str | None:
    cuts = [found.start() for found in re.finditer(r"(?<=[a-z])[A-Z_\d]|(?<=_).|(?<=^no).", name)]
    heads, tails = [name[:cut] for cut in cuts], [name[cut:] for cut in cuts]
    joined = [rf"['\"`]{re.escape(head)}(?:['\"`] *[+),]|\$\{{)|\^\(?{re.escape(head)}\b" for head in heads]
    joined += [rf"(?:[+(] *['\"`]|\}}){re.escape(tail)}['\"`]|\b{re.escape(tail)}\)?\$/" for tail in tails]
    built = re.compile("|".join(joined).encode())
    for source in own_sources(package):
        if not source.is_declaration and (
            loosely(Path(source.name).stem) == loosely(name) or (joined and built.search(source.data))
        ):
            return f"{source.name} may build the name from parts"
    return None


def _is_in_node(name: str, package: Installed) -> bool:
    """Node's executable, or the shared object beside it, holds the source of its library."""
    executable = Path(shutil.which(package.executable) or package.executable).resolve()
    prefix = executable.parent.parent
    files = [executable, *prefix.glob("lib/libnode.*"), *prefix.glob("lib/*/libnode.*")]
    largest = max(files, key=lambda file: file.stat().st_size)
    if largest.stat().st_size < _LEAST_NODE_BYTES:
        return True  # a version manager's shim tells nothing
    with largest.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return word(name).search(data) is not None
