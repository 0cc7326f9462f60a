"""A reference, with the file that makes it."""

import posixpath
import re
from functools import lru_cache
from typing import NamedTuple

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.references.model import Reference
from hygiene.repo.paths import folders_above

PATH_KINDS = ("link", "import", "path", "entry", "argument")
IGNORE = "if it is meant as it stands: <!-- hygiene: ignore stale-reference -->"


class Citation(NamedTuple):
    path: str
    reference: Reference

    @property
    def is_explicit(self) -> bool:
        """A link or an import says by its form that its target is there."""
        return self.reference.kind in ("link", "import")

    @property
    def spellings(self) -> tuple[str, ...]:
        """The top of a diagram is a folder, or else the repository's own name."""
        kind, target, _, top = self.reference[:4]
        return (f"{top}/{target}", target) if kind == "entry" and top else (target,)

    def places(self) -> list[str]:
        """Where it may point, from the file's own folder up to the root."""
        return _places(self.path, self.spellings)

    def tail(self) -> str:
        return _tail(self.spellings[0])

    def finding(self, message: str, *remedies: str) -> Finding:
        kind, target, span, detail, *_ = self.reference
        subject = self.tail() if kind in PATH_KINDS else f"{target} {detail}" if kind == "version" else target
        return Finding("stale-reference", self.path, span, message, fingerprint(subject), (*remedies, IGNORE))


# The judges ask these of each citation several times over.
@lru_cache(maxsize=2**15)
def _places(path: str, spellings: tuple[str, ...]) -> list[str]:
    joined = (
        posixpath.normpath(f"{folder}/{spelling.lstrip('/')}".lstrip("/"))
        for spelling in spellings
        for folder in folders_above(path)
    )
    return [place for place in dict.fromkeys(joined) if place.partition("/")[0] != ".."]


@lru_cache(maxsize=2**15)
def _tail(spelling: str) -> str:
    return re.sub(r"^(?:\.{0,2}/)+", "", posixpath.normpath(spelling))
