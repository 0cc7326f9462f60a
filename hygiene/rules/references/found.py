"""A reference before it has a place in the file."""

from typing import NamedTuple

from hygiene.rules.model import ReferenceKind


class Found(NamedTuple):
    kind: ReferenceKind
    target: str
    start: int  # in the text that was searched
    end: int
    detail: str = ""
