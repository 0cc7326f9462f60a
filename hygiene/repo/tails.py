"""Finds paths by how they end, as people cite `core/client.py` for `src/shop/core/client.py`."""

from collections.abc import Iterable


class Tails:
    """One pass over the files, for all the last names that will be asked about."""

    def __init__(self, files: Iterable[str], names: set[str]) -> None:
        self._named: dict[str, list[str]] = {}
        self._inside: dict[str, list[str]] = {}
        holders: dict[str, list[str]] = {}
        for file in files:
            folder, _, name = file.rpartition("/")
            if name in names:
                self._named.setdefault(name, []).append(file)
            if folder not in holders:
                holders[folder] = self._holders(folder, names)
            for holder in holders[folder]:
                self._inside[holder].append(file)

    def knows(self, tail: str) -> bool:
        """Whether any file or folder has the tail's last name."""
        return tail.rpartition("/")[2] in self._named

    def ending_in(self, tail: str) -> list[str]:
        """Files and folders, in the order given."""
        named = self._named.get(tail.rpartition("/")[2], [])
        return named if "/" not in tail else [path for path in named if path == tail or path.endswith("/" + tail)]

    def files_at(self, path: str) -> list[str]:
        """The file itself, or those in the folder."""
        return self._inside.get(path) or [path] * (path in self._named.get(path.rpartition("/")[2], ()))

    def _holders(self, folder: str, names: set[str]) -> list[str]:
        parts = folder.split("/")
        if names.isdisjoint(parts):
            return []
        holders = {"/".join(parts[:depth]): name for depth, name in enumerate(parts, 1) if name in names}
        for holder, name in holders.items():
            if holder not in self._inside:
                self._inside[holder] = []
                self._named.setdefault(name, []).append(holder)
        return list(holders)
