"""What making scenes of calls has in common between the languages."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET

from conform.audit.model import Subject
from conform.audit.terms import (
    IT,
    Invocation,
    Member,
    Name,
    Prepared,
    Term,
    Use,
    is_known,
    is_literal,
    is_mapping,
    last_name,
)

_MOST_STEPS = 12


def maker_of(callee: Term) -> Name | None:
    """For a method, the class or function that made the value on which it is called."""
    base = callee.base if isinstance(callee, Member) else None
    base = base.value if isinstance(base, Prepared) else base
    return base.callee if isinstance(base, Invocation) and isinstance(base.callee, Name) else None


def callee_name(callee: Term) -> str | None:
    """Such as `parse`, `Parser.feed`, or the module's name for its main export."""
    if isinstance(callee, Name):
        return ".".join(callee.path) or callee.module
    return f"{callee_name(maker)}.{callee.name}" if (maker := maker_of(callee)) else None


def steps_of(use: Use, kin: Sequence[Use], *, methods: bool) -> tuple[Invocation, ...]:
    """An instance or a function shows little of its options until it is used, so the example's uses follow.

    An example that only makes one borrows the steps of another with as many arguments.
    """
    alike = [each for each in kin if _arity(each) == _arity(use)]
    lenders = alike if all(each.shown is UNSET for each in alike) else ()
    for each in (use, *lenders):
        if steps := [step for step in each.then if is_known(step) and (methods or step.callee is IT)]:
            return tuple(steps[:_MOST_STEPS])
    return ()


def _arity(use: Use) -> int:
    """A function may return another only when it is given fewer arguments. A class always makes one kind."""
    is_class = use.call.new or last_name(use.call.callee)[:1].isupper()
    return 0 if is_class else sum(not is_mapping(each) for each in use.call.args)


def note_options(subject: Subject, use: Use, given: Mapping[str, Term]) -> None:
    for name, value in given.items():
        option = subject.option(name)
        option.uses.append(use)
        if is_literal(value):
            option.passed.append(value)
