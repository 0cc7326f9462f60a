"""What git's history says of files: when they changed, which commit deleted them, and where they went."""

import json
import posixpath
from collections.abc import Callable, Collection, Iterable
from datetime import UTC, date, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from hygiene.repo import git
from hygiene.repo.cache import Cache
from hygiene.repo.change_log import MAX_COMMITS, ChangeLog
from hygiene.repo.objects import Objects
from hygiene.repo.tree import Tree

if TYPE_CHECKING:
    from hygiene.repo.past import Past

UNCOMMITTED = ""  # stands for the commit of a change that has none yet
SINCE_BASE = "since base"  # stands for the commits between the base of --diff and the tip of a shallow clone
SHALLOW_CLONE = "shallow clone"
PARTIAL_CLONE = "partial clone"

_MAX_PATHSPECS = 200
_MAX_RENAMES = 20
_CACHE_FORMAT = "1"


class LineOrigin(NamedTuple):
    """The commit that wrote a line."""

    commit: str
    day: date


class _FileChange(NamedTuple):
    path: str
    new_path: str  # empty unless it was renamed


class History:
    """The history that leads to a tree. What it keeps in the cache is keyed by commit, so it cannot go out of date."""

    def __init__(self, tree: Tree, cache: Cache | None = None) -> None:
        self.tree = tree
        self._cache = cache

    @property
    def shallow(self) -> bool:
        return self._state[:1] == ["true"]

    @property
    def complete(self) -> bool:
        """Whether there is a history, and all of it is here. A shallow clone dates everything at its tip."""
        return self._state[:1] == ["false"]

    @property
    def tip(self) -> str | None:
        """The latest commit; None before the first."""
        return self._state[1] if len(self._state) > 1 else None

    @cached_property
    def _state(self) -> list[str]:
        """Git's answers to "is the clone shallow?" and "which commit is the tip?", as far as it has any."""
        if not self.tree.in_git:
            return []
        answer = git.ask(self.tree.root, "rev-parse", "--is-shallow-repository", "--revs-only", self.tree.revision)
        return (answer or "").split()

    # Dates

    def last_changed(self, paths: Collection[str]) -> dict[str, date]:
        """Return the day on which each file's content last changed, if known, from one walk of their folders' log."""
        if not paths or not self.complete:
            return {}
        days = {}
        undated = {path: path for path in paths}  # each file's name at that point of the walk, and its name today
        for seconds, changes in self._log_around(paths):
            for path, new_path in changes:
                if new_path in undated:
                    undated[path] = undated.pop(new_path)
                elif not new_path and path in undated and seconds.isdecimal():
                    days[undated.pop(path)] = _day(seconds)
        return days

    def _log_around(self, paths: Collection[str]) -> list[tuple[str, list[_FileChange]]]:
        """Return the time and the changes of each commit in the paths' folders. A rename with an edit is an edit."""
        folders = {posixpath.dirname(path) or path for path in paths if not path.startswith("../")}
        limits = [f":(literal){folder}" for folder in sorted(folders)] if len(folders) <= _MAX_PATHSPECS else []
        log = git.ask(self.tree.root, "log", "-M100%", *_log_format("%at"), self.tree.revision, "--", *limits)
        return _parse_log(log or "")

    def blame(self, path: str) -> dict[int, LineOrigin]:
        """Return the origin of each committed line of a file on disk, through moves and changes of white space."""
        if not self.complete:
            return {}
        output = git.ask(self.tree.root, "blame", "-w", "-M", "--no-textconv", "--incremental", "--", path)
        return _parse_blame(output or "")

    def line_days(self, path: str) -> dict[int, date]:
        """Return the day on which each committed line was written."""
        return {line: origin.day for line, origin in self.blame(path).items()}

    # Changes

    @cached_property
    def log(self) -> ChangeLog:
        """Every commit with the files that it changed. Two calls of git serve any number of questions."""
        if not self.tip:
            return ChangeLog([])
        try:
            return ChangeLog.read(self.tree.root, self.tip, self._lasting_cache)
        except git.GitError:
            return ChangeLog([])

    @property
    def blind_spot(self) -> str:
        """Why an answer about the past may have been missed; "" if none was."""
        if self.shallow:
            return SHALLOW_CLONE
        if self.tip and not self.log.commits:
            return "git cannot read the history"
        if self.objects.refusals:
            return PARTIAL_CLONE
        return f"history of more than {MAX_COMMITS:,} commits" if self.log.is_cut_short else ""

    @cached_property
    def past(self) -> "Past":
        from hygiene.repo.past import Past

        return Past(self)

    @cached_property
    def objects(self) -> Objects:
        return Objects(self.tree.root)

    @cached_property
    def staged_deletions(self) -> dict[str, str]:
        """Each file that the tip has and the index lacks, with its new path or else ""."""
        if not self.tip:
            return {}
        options = ("--cached", "-z", "-M", "--name-status", "--diff-filter=DR")
        return dict(_parse_changes(git.ask(self.tree.root, "diff-index", *options, self.tip, "--") or ""))

    @cached_property
    def deletions_since_base(self) -> dict[str, str]:
        """Each file that the base of --diff has and a shallow clone's tip lacks, with its new path or else ""."""
        base = self.tree.compared_with
        if not (base and self.tip and self.shallow) or base.revision == self.tip:
            return {}
        # A partial clone lacks the contents in which to see a rename.
        for renames in ("-M", "--no-renames"):
            options = ("-r", "-z", renames, "--name-status", "--diff-filter=DR")
            if listing := git.ask(self.tree.root, "diff-tree", *options, base.revision, self.tip, "--"):
                return dict(_parse_changes(listing))
        return {}

    # Renames

    def renamed_to(self, path: str) -> str | None:
        """Return today's path of a file that is gone; None if it was deleted. A shallow clone may not know."""
        if not self.tree.in_git or "\0" in path:
            return None
        return self.follow_renames([path], self._search_for_deletion).get(path)

    def follow_renames(self, files: Iterable[str], deleted_in: Callable[[str], str | None]) -> dict[str, str]:
        """Return today's path of each file that was renamed, however often, and is still in the tree.

        `deleted_in` gives the latest commit that deleted a path, if any did.
        """
        arrived: dict[str, str] = {}
        on_the_way = {file: file for file in files}
        for _ in range(_MAX_RENAMES):
            steps = self._rename_once(on_the_way.values(), deleted_in)
            moved = {file: steps[path] for file, path in on_the_way.items() if path in steps}
            arrived |= {file: path for file, path in moved.items() if self.tree.exists(path)}
            on_the_way = {file: path for file, path in moved.items() if file not in arrived}
        return arrived

    def _rename_once(self, paths: Iterable[str], deleted_in: Callable[[str], str | None]) -> dict[str, str]:
        """Return the next path of each file whose latest deletion was a rename."""
        commits = {path: commit for path in paths if (commit := deleted_in(path)) is not None}
        renames = self._renames_in(set(commits.values()))
        return {path: renames[commit][path] for path, commit in commits.items() if renames[commit].get(path)}

    def _search_for_deletion(self, path: str) -> str | None:
        """Return the latest commit that deleted a path. For one path this is quicker than the log of all deletions."""
        options = ("-1", "--diff-filter=D", "--no-renames", "--format=%H")
        return git.ask(self.tree.root, "log", *options, self.tree.revision, "--", f":(literal){path}") or None

    def _renames_in(self, commits: set[str]) -> dict[str, dict[str, str]]:
        """Return, for each commit, the old paths with their new ones."""
        renames = {commit: self._load(f"renames {commit}") for commit in commits - {UNCOMMITTED, SINCE_BASE}}
        if UNCOMMITTED in commits:
            renames[UNCOMMITTED] = self.staged_deletions
        if SINCE_BASE in commits:
            renames[SINCE_BASE] = self.deletions_since_base
        unread = sorted(commit for commit, known in renames.items() if known is None)
        if not unread:
            return renames
        try:
            shown = dict(self._show(unread, "%H", "-M", "--diff-filter=R"))
        except git.GitError:  # a partial clone lacks the contents to compare
            return renames | {commit: {} for commit in unread}
        for commit in unread:
            renames[commit] = dict(shown.get(commit, []))
            self._save(f"renames {commit}", renames[commit])
        return renames

    # Git and the cache

    def _show(self, commits: list[str], title: str, *options: str) -> list[tuple[str, list[_FileChange]]]:
        """Return the title and the changes of each commit that has changes of the kind asked for. Raises GitError."""
        command = ("diff-tree", "--stdin", "-r", *_log_format(title), *options)
        return _parse_log(git.read(self.tree.root, *command, stdin=commits))

    @property
    def _lasting_cache(self) -> Cache | None:
        """A shallow clone does without the cache, since fetching more changes the history of the same commit."""
        return None if self.shallow else self._cache

    def _load(self, slot: str) -> Any:
        payload = self._lasting_cache.get(slot, _CACHE_FORMAT) if self._lasting_cache else None
        return json.loads(payload) if payload else None

    def _save(self, slot: str, value: object) -> None:
        if self._lasting_cache:
            self._lasting_cache.put(slot, _CACHE_FORMAT, json.dumps(value, separators=(",", ":")).encode())


def recent_renames(folder: git.Folder, commits: int) -> list[tuple[str, str]]:
    """Return the old and new paths of the last commits' renames, oldest first, and then of the staged ones.

    The folder may lie anywhere in a repository, and the paths count from it.
    """
    options = ("-M", "-l200", "--diff-filter=R", "--name-status", "--relative", "-z", "--no-ext-diff", "--no-textconv")
    try:
        recent = git.read(folder, "rev-list", "--reverse", f"--max-count={commits}", "HEAD", "--").split()
        committed = git.read(folder, "diff-tree", "--stdin", "-r", "--no-commit-id", *options, stdin=recent)
        staged = git.read(folder, "diff-index", "--cached", *options, "HEAD", "--")
    except git.GitError:
        return []
    return list(_parse_changes(committed + staged))


def _log_format(title: str) -> tuple[str, ...]:
    """Return the options whose output `_parse_log` reads."""
    return ("--name-status", "-z", f"--format=%x00{title}")


def _parse_log(output: str) -> list[tuple[str, list[_FileChange]]]:
    """Return each commit's title and changes. No path is empty, so two NULs in a row start a commit."""
    commits = []
    for entry in f"\0{output}".split("\0\0")[1:]:
        title, _, changes = entry.partition("\0\n")
        if changes:
            commits.append((title, _parse_changes(changes)))
    return commits


def _parse_changes(listing: str) -> list[_FileChange]:
    """Read the output of `--name-status -z`: a status and a path, and after a rename's status a second path."""
    changes = []
    fields = iter(listing.split("\0"))
    for status in filter(None, fields):
        path = next(fields, "")
        new_path = next(fields, "") if status.startswith("R") else ""
        changes.append(_FileChange(path, new_path))
    return changes


def _parse_blame(output: str) -> dict[int, LineOrigin]:
    """Read the output of `blame --incremental`, which describes a commit only below its first run of lines."""
    commit = ""
    commit_of_line: dict[int, str] = {}
    origins = {}
    for row in output.split("\n"):
        key, _, value = row.partition(" ")
        if len(key) >= 40:
            commit = key
            _, first, count = map(int, value.split())
            commit_of_line.update(dict.fromkeys(range(first, first + count), commit))
        elif key == "author-time" and commit.strip("0"):  # an uncommitted line's commit is all zeros
            origins[commit] = LineOrigin(commit, _day(value))
    return {line: origins[commit] for line, commit in commit_of_line.items() if commit in origins}


def _day(seconds: str) -> date:
    try:
        return datetime.fromtimestamp(int(seconds), UTC).date()
    except (OverflowError, ValueError, OSError):
        return date.max
