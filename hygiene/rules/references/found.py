"""A reference before it has a place in the file."""

from typing import NamedTuple

from hygiene.rules.model import ReferenceKind


class Found(NamedTuple):
    kind: ReferenceKind
    target: str
    start: int  # in the text that was searched
    end: int
    detail: str = ""


def offsets(ranges: list[tuple[int, int]]) -> set[int]:
    """All that the ranges cover, so that a block full of them takes no longer than its length."""
    covered: set[int] = set()
    reached = 0
    for start, end in sorted(ranges):
        covered.update(range(max(start, reached), end))
        reached = max(reached, end)
    return covered
