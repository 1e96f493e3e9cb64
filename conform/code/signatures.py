"""The options that an owner's types or signature accept."""

import re
from collections.abc import Collection, Iterable

from conform.code import python, typescript
from conform.code.files import Source, own_sources, word
from conform.code.model import Parameter, Signature
from conform.targets.model import Installed

__all__ = ["Parameter", "Signature", "signature_taking", "signatures"]

_MOST_FILES = 6


def signatures(installed: Installed, owner: str) -> tuple[Signature, ...]:
    """The definitions that best match a name such as `parse`, `new Parser()`, `lib.io.load` or `default`.

    Several are overloads or namesakes: conclude only what holds for all. Types come before code.
    """
    steps = re.findall(r"[\w$]+", owner.removeprefix("new ").partition("(")[0])
    if not steps:
        return ()
    sources = own_sources(installed)
    pattern = re.compile(rb"\bexport\s+default\b|\bexports?\s*=") if steps == ["default"] else word(steps[-1])
    found = _read(installed, [source for source in sources if pattern.search(source.data)], steps[-1])

    def closeness(signature: Signature) -> tuple[int, bool, int]:
        its = signature.owner.split(".")
        # Without a word to the contrary, `parse` is the function and not a method of that name.
        stray_class = any(step[:1].isupper() and step not in steps for step in its[:-1])
        if steps == ["default"]:  # whatever it is called
            return 0, not stray_class, -signature.file.count("/")
        return len(set(steps) & set(its)), not stray_class, 0

    best = max(map(closeness, found), default=None)
    return tuple(signature for signature in found if closeness(signature) == best)


def signature_taking(installed: Installed, options: Collection[str]) -> Signature | None:
    """The definition that takes most of these options by name, and more than half: for an unnamed owner."""
    patterns = [word(option) for option in options]
    counts = {
        source: sum(bool(pattern.search(source.data)) for pattern in patterns)
        for source in own_sources(installed)
    }
    likely = sorted((each for each in counts if 2 * counts[each] > len(options)), key=lambda s: -counts[s])

    def fit(signature: Signature) -> tuple[int, int]:
        names = {each.name for each in signature.parameters if each.keyword}
        return len(names.intersection(options)), -len(names)

    public = (each for each in _read(installed, likely[:_MOST_FILES], None) if not _is_private(each))
    best = max(public, key=fit, default=None)
    return best if best and 2 * fit(best)[0] > len(options) else None


def _is_private(signature: Signature) -> bool:
    return signature.owner.rpartition(".")[2].startswith("_")


def _read(installed: Installed, sources: Iterable[Source], name: str | None) -> list[Signature]:
    everything = own_sources(installed)
    read = python.definitions if installed.registry == "pypi" else typescript.definitions
    found = [(source, each) for source in sources for each in read(source, name, everything)]
    return [each for source, each in sorted(found, key=lambda pair: not pair[0].is_declaration)]
