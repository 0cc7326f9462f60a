"""Finds paths by how they end, as people cite `core/client.py` for `src/shop/core/client.py`."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain


class SuffixIndex:
    """The files and folders whose last name is one of some names, gathered in one pass over the files."""

    def __init__(self, files: Iterable[str], names: set[str]) -> None:
        self._names = names
        self._paths_by_name: dict[str, list[str]] = {}
        self._files_by_folder: dict[str, list[str]] = {}
        indexed_above: dict[str, list[str]] = {}
        for file in files:
            folder, _, name = file.rpartition("/")
            if name in names:
                self._paths_by_name.setdefault(name, []).append(file)
            if folder not in indexed_above:
                indexed_above[folder] = self._add_folders(folder)
            for above in indexed_above[folder]:
                self._files_by_folder[above].append(file)

    def has_namesake(self, path: str) -> bool:
        """Return whether any file or folder has a path's last name."""
        return bool(self._namesakes(path))

    def ending_in(self, suffix: str) -> list[str]:
        """Return the files and folders whose paths end in some whole names, in the order of the files."""
        if "/" not in suffix:
            return self._namesakes(suffix)
        candidates = self._paths_by_ending.get(_last_two_names(suffix), [])
        return [path for path in candidates if path == suffix or path.endswith(f"/{suffix}")]

    def files_at(self, path: str) -> list[str]:
        """Return the files in a folder, or a file itself."""
        if path in self._files_by_folder:
            return self._files_by_folder[path]
        return [path] if path in self._paths_by_ending.get(_last_two_names(path), []) else []

    @cached_property
    def _paths_by_ending(self) -> dict[str, list[str]]:
        """The paths by their last two names, as thousands may share the last: README.md."""
        paths = defaultdict(list)
        for path in chain.from_iterable(self._paths_by_name.values()):
            paths[_last_two_names(path)].append(path)
        return paths

    def _namesakes(self, path: str) -> list[str]:
        return self._paths_by_name.get(path.rpartition("/")[2], [])

    def _add_folders(self, folder: str) -> list[str]:
        """Index a folder and those above it, as far as they have one of the names, and return them."""
        parts = folder.split("/")
        if self._names.isdisjoint(parts):
            return []
        wanted = {"/".join(parts[:depth]): name for depth, name in enumerate(parts, 1) if name in self._names}
        for path, name in wanted.items():
            if path not in self._files_by_folder:
                self._files_by_folder[path] = []
                self._paths_by_name.setdefault(name, []).append(path)
        return list(wanted)


def _last_two_names(path: str) -> str:
    return "/".join(path.split("/")[-2:])
