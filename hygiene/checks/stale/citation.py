"""A reference, with the file that makes it."""

import posixpath
import re
from functools import lru_cache
from typing import NamedTuple

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.references.model import PATH_KINDS, Reference
from hygiene.repo.paths import folders_above

_HOW_TO_IGNORE = "if it is meant as it stands: <!-- hygiene: ignore stale-reference -->"


class Citation(NamedTuple):
    path: str
    reference: Reference

    @property
    def is_explicit(self) -> bool:
        """Whether it is a link or an import, whose form says that its target is there."""
        return self.reference.kind in ("link", "import")

    @property
    def spellings(self) -> tuple[str, ...]:
        """The paths that it may mean. The top of a diagram is a folder, or else the repository's own name."""
        reference = self.reference
        if reference.kind == "entry" and reference.detail:
            return f"{reference.detail}/{reference.target}", reference.target
        return (reference.target,)

    def places(self) -> list[str]:
        """Return where it may point, from the file's own folder up to the root."""
        return _places(self.path, self.spellings)

    def suffix(self) -> str:
        """Return how the path that it means ends: the target without any leading `/`, `./` or `../`."""
        return _suffix(self.spellings[0])

    def with_its_slash(self, path: str) -> str:
        """Return a path with a final `/` if the citation has one."""
        return f"{path}/" if self.reference.target.endswith("/") else path

    def finding(self, message: str, *remedies: str) -> Finding:
        """Return a finding at the reference's place."""
        identity = fingerprint(self._subject())
        return Finding(
            "stale-reference", self.path, self.reference.span, message, identity, (*remedies, _HOW_TO_IGNORE)
        )

    def _subject(self) -> str:
        """Return what it cites, in words that stay the same when its file moves. Baselines store their fingerprint."""
        reference = self.reference
        if reference.kind in PATH_KINDS:
            return self.suffix()
        if reference.kind in ("version", "anchor", "line", "count"):
            return f"{reference.target} {reference.detail}"
        return reference.target


# Both are asked of each citation several times over.
@lru_cache(maxsize=2**15)
def _places(path: str, spellings: tuple[str, ...]) -> list[str]:
    joined = (
        posixpath.normpath(posixpath.join(folder, spelling.lstrip("/")))
        for spelling in spellings
        for folder in folders_above(path)
    )
    return [place for place in dict.fromkeys(joined) if place.partition("/")[0] != ".."]


@lru_cache(maxsize=2**15)
def _suffix(spelling: str) -> str:
    return re.sub(r"^(?:\.{0,2}/)+", "", posixpath.normpath(spelling))
