"""Which manifests a citation speaks of: those in the folders above its file, and those below it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from hygiene.checks.stale.citation import Citation
from hygiene.manifests.projects import ecosystem_of
from hygiene.repo.paths import folders_above, home_of


def speaks_for(citation: Citation, path: str) -> bool:
    """Return whether a file belongs to a folder above or below the one that a citation speaks for."""
    own, other = posixpath.join(home_of(citation.path), ""), posixpath.join(_folder_of(path), "")
    return own.startswith(other) or other.startswith(own)


class ByFolder:
    """Many files, of which those that a citation speaks for are found without a look at the others."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._in: dict[str, list[str]] = defaultdict(list)
        self._in_or_below: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._in[_folder_of(path)].append(path)
            for folder in _upwards(_folder_of(path)):
                self._in_or_below[folder].append(path)

    def near(self, citation: Citation) -> list[str]:
        """Return the files in a citation's folder, then those below it, then those above."""
        home = home_of(citation.path)
        above = [path for folder in _upwards(home) for path in self._in[folder]]
        return list(dict.fromkeys([*self._in[home], *self._in_or_below[home], *above]))


@cache
def _folder_of(path: str) -> str:
    """Return the folder of the project that a file belongs to: `app` for `app/gradle/libs.versions.toml`."""
    ecosystem = ecosystem_of(path)
    project = ecosystem.project_folder(path) if ecosystem and ecosystem.project_folder else None
    return home_of(path) if project is None else project


def _upwards(folder: str) -> list[str]:
    return list(folders_above(posixpath.join(folder, "")))
