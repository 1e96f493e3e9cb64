"""Names in a sentence."""

from collections.abc import Sequence

from conform.explore.subjects import Subject


def listed(subjects: Sequence[Subject], joint: str = "and") -> str:
    *first, last = [f"`{subject.name}`" for subject in subjects]
    return f"{', '.join(first)} {joint} {last}" if first else last
