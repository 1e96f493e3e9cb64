"""Inputs for a probe with `$inputs`. Text would be spread letter by letter, and the library blamed."""

from msgspec import UNSET

from conform.claims.format import ArmSpec
from conform.claims.mistake import KeyPath, Mistake
from conform.claims.search import SearchSpec
from conform.values import Json, show


def check_arm(arm: ArmSpec, path: KeyPath) -> None:
    _check(arm.input, (*path, "input"))
    if arm.control:
        _check(arm.control.input, (*path, "control", "input"))
    for number, way in enumerate(arm.workarounds):
        _check(way.input, (*path, "workarounds", number, "input"))


def check_search(search: SearchSpec, probe: str) -> None:
    for number, value in enumerate(search.inputs):
        _check(value, ("search", "inputs", number))
    for number, value in enumerate(search.probes[probe].inputs if probe in search.probes else ()):
        _check(value, ("search", "probes", probe, "inputs", number))


def _check(value: Json, path: KeyPath) -> None:
    if value is not UNSET and not isinstance(value, list):
        cause = "an input must be the list of arguments, since the probe has `$inputs`"
        raise Mistake(path, cause, f"Write it as `[{'' if value is None else show(value, 40)}]`.")
