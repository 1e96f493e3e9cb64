"""The claim file's JSON Schema, and its complaints in plain words."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import msgspec
from jsonschema import Draft202012Validator, ValidationError, validators

from conform.claims.format import FORMAT, ClaimSpec, SuiteSpec
from conform.claims.mistake import Mistake
from conform.errors import suggestion
from conform.values import Json, show

_TYPES = {
    "string": "text",
    "object": "a mapping",
    "array": "a list",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
}

# JSON Schema takes 3.0 for a whole number, and the loader does not.
_Validator: Any = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int),
)


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(SuiteSpec)}


def first_mistake(data: Json) -> Mistake | None:
    version = data.get("format", FORMAT) if isinstance(data, dict) else FORMAT
    if type(version) is int and version > FORMAT:
        return Mistake(("format",), f"format {version} is newer than this conform", "Upgrade conform.")
    if type(version) is not int or version != FORMAT:
        return Mistake(("format",), f"`format` cannot be {show(version, 40)}", f"Write `format: {FORMAT}`.")
    sound = 0
    if isinstance(data, dict) and isinstance(data.get("claims"), list):
        # The validator is slow, so it is spared the claims before the first faulty one.
        sound = sum(1 for _ in takewhile(_is_sound, data["claims"]))
        data = {**data, "claims": data["claims"][sound : sound + 1]}
    if (first := next(_leaves(_Validator(schema()).iter_errors(data)), None)) is None:
        return None
    mistake = _explain(first)
    if mistake.path[:2] == ("claims", 0):
        mistake.path = ("claims", sound, *mistake.path[2:])
    return mistake


def _is_sound(claim: Json) -> bool:
    try:
        msgspec.convert(claim, ClaimSpec)
    except msgspec.ValidationError:
        return False
    return True


def _leaves(errors: Any) -> Iterator[ValidationError]:
    """Within a choice of types, the complaint of the type that the user chose."""
    for error in errors:
        chosen = [inner for inner in error.context if inner.validator != "type" or inner.path]
        yield from _leaves(chosen) if chosen else [error]


def _hint(key: str, keys: list[str]) -> str:
    if "arms" in keys and key in ("expect", "input", "control", "unchanged", "workarounds", "options"):
        return "It belongs in an item of `arms`. " + suggestion(key, keys)
    return suggestion(key, keys)


def _about(rules: dict[str, Any]) -> str:
    if "properties" in rules:
        return f"Its keys are: {', '.join(rules['properties'])}."
    return str(rules.get("description", ""))


def _explain(error: ValidationError) -> Mistake:
    path = tuple(error.absolute_path)
    name = next((f"`{step}`" for step in reversed(path) if isinstance(step, str)), "a claim file")
    if path and isinstance(path[-1], int):
        name = f"an item of {name}"
    found: Any = error.instance
    rule: Any = error.validator_value
    if error.validator in ("required", "additionalProperties"):
        keys: dict[str, Any] = error.schema["properties"]  # type: ignore[index]
        # A mistyped key is also a missing one, and the suggestion helps more.
        for key in found:
            if key not in keys:
                remedy = _hint(key, list(keys)) + f"The keys here are: {', '.join(keys)}."
                return Mistake((*path, key), f"unknown key `{key}`", remedy)
        key = next(key for key in rule if key not in found)
        return Mistake(path, f"{name} lacks `{key}`", f"Add it. {keys[key].get('description', '')}".strip())
    if error.validator == "enum":
        choices = [str(choice) for choice in rule]
        remedy = suggestion(str(found), choices) + f"Use one of: {', '.join(choices)}."
        return Mistake(path, f"{name} cannot be {show(found, 40)}", remedy)
    if error.validator in ("minItems", "minProperties", "pattern") or found is None:
        remedy = "Say what the docs promise, such as `value: 3`." if name == "`expect`" else "Fill it in."
        return Mistake(path, f"{name} is empty", remedy)
    if error.validator in ("type", "anyOf"):
        types = [str(inner.validator_value) for inner in error.context or [error]]
        wanted = " or ".join(_TYPES[kind] for kind in types if kind in _TYPES)
        rules: Any = error.schema
        remedy = f"Write {wanted}. {_about(rules)}".strip()
        if "string" in types and not (isinstance(found, bool) and _about(rules)):
            remedy = "Put it in quotes."
        elif name == "`expect`":
            remedy = "Name what is observed, such as `expect: {value: 3}` or `expect: {throws.name: Error}`."
        elif "array" in types:
            remedy = "Put it in brackets, or start each item with `- `."
        return Mistake(path, f"{name} must be {wanted}, not {show(found, 40)}", remedy)
    return Mistake(path, f"{name} is out of range: {error.message}", "Change it.")
