"""Which commit removed a path, and where it is now."""

from collections import Counter
from typing import NamedTuple

from hygiene.repo.removals import Removal, Removals
from hygiene.repo.tails import Tails
from hygiene.survey.model import Survey

_MAX_MOVES = 8


class Fate(NamedTuple):
    removal: Removal
    moved_to: str = ""

    def told(self, path: str) -> str:
        commit, _, day, _ = self.removal
        when = f"in {commit[:9]} ({day})" if commit else "in a change that is not committed yet"
        return f"{path} was moved {when}, and is now {self.moved_to}" if self.moved_to else f"{path} was removed {when}"


class Fates:
    def __init__(self, survey: Survey, names: set[str], off_the_disk: list[str]) -> None:
        self.tree = survey.tree
        self.removals = Removals(self.tree, survey.cache)
        pending = Removal("", 0, "", [*self.removals.staged, *off_the_disk])
        self._latest: dict[str, Removal] = {}
        for removal in (pending, *self.removals.committed):
            for path in removal.paths:
                self._latest.setdefault(path, removal)
        self.removed = Tails(self._latest, names)  # the latest first

    def of(self, paths: set[str]) -> dict[str, Fate]:
        """A folder has moved if most of the files that it last held are in one other folder now."""
        last = {path: self._latest[self.removed.files_at(path)[0]] for path in paths}
        held = {
            path: [file for file in self.removed.files_at(path) if self._latest[file] is last[path]] for path in paths
        }
        now = self._follow({file for files in held.values() for file in files})
        fates = {}
        for path, files in held.items():
            rests = {file: file[len(path) :] for file in files if file in now}
            homes = Counter(now[file].removesuffix(rest) for file, rest in rests.items() if now[file].endswith(rest))
            home, votes = homes.most_common(1)[0] if homes else ("", 0)
            fates[path] = Fate(last[path], home if votes * 2 > len(files) else "")
        return fates

    def _follow(self, files: set[str]) -> dict[str, str]:
        """Where each is today, if it is anywhere."""
        arrived: dict[str, str] = {}
        moving = {file: file for file in files}
        for _ in range(_MAX_MOVES):
            commits = {file: self._latest[at].commit for file, at in moving.items() if at in self._latest}
            renames = self.removals.renames(set(commits.values()) - {""}) | {"": self.removals.staged}
            moving = {file: to for file, commit in commits.items() if (to := renames[commit].get(moving[file]))}
            arrived |= {file: to for file, to in moving.items() if self.tree.exists(to)}
            moving = {file: to for file, to in moving.items() if file not in arrived}
        return arrived
