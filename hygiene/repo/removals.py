"""Which files the history has deleted, and where they went. A few calls of git serve any number of paths."""

import json
from functools import cached_property
from typing import Any, NamedTuple

from hygiene.repo import git
from hygiene.repo.cache import Cache
from hygiene.repo.tree import Tree

MAX_COMMITS = 20_000
_FORMAT = "1"
# Once committed by mistake, these outnumber a project's own files and repeat their names.
_NOT_OURS = ("/node_modules/", "/site-packages/", "/__pycache__/", "/.venv/", "/vendor/")


class Removal(NamedTuple):
    commit: str  # empty if it is not committed yet
    seconds: int
    day: str
    paths: list[str]


class Removals:
    """What is kept between runs is keyed by commit, so it cannot go out of date."""

    def __init__(self, tree: Tree, cache: Cache | None) -> None:
        self.tree = tree
        self.cache = cache
        answer = git.ask(tree.root, "rev-parse", "--is-shallow-repository", "-q", "--verify", tree.revision) or ""
        shallow, _, self.tip = answer.partition("\n")
        self.blind_spot = "shallow clone" if shallow == "true" else ""  # why a deletion may have been missed
        if self.blind_spot:
            self.cache = None  # fetching more would change the history of the same commit

    @cached_property
    def committed(self) -> list[Removal]:
        """The latest first."""
        try:
            removals, cut = self._history() if self.tip else ([], False)
        except git.GitError:
            self.blind_spot = "git cannot read the history"
            return []
        if cut:
            self.blind_spot = f"history of more than {MAX_COMMITS:,} commits"
        return removals

    @cached_property
    def staged(self) -> dict[str, str]:
        """Each file that the index no longer has, with its new path if it has one."""
        options = ("--cached", "-z", "-M", "--name-status", "--diff-filter=DR")
        listing = git.ask(self.tree.root, "diff-index", *options, self.tip, "--") if self.tip else None
        fields = iter((listing or "").split("\0"))
        return {next(fields): next(fields) if status[0] == "R" else "" for status in fields if status}

    def renames(self, commits: set[str]) -> dict[str, dict[str, str]]:
        """For each commit, old paths with their new ones."""
        found = {commit: stored for commit in commits if (stored := self._stored(f"renames {commit}")) is not None}
        if wanted := sorted(commits - found.keys()):
            try:
                shown = dict(self._show(wanted, "%H", "-M", "--diff-filter=R", "--name-status"))
            except git.GitError:  # a partial clone lacks the contents to compare
                return {commit: found.get(commit, {}) for commit in commits}
            for commit in wanted:
                fields = shown.get(commit, [])
                found[commit] = dict(zip(fields[1::3], fields[2::3], strict=False))
                self._store(f"renames {commit}", found[commit])
        return found

    def _history(self) -> tuple[list[Removal], bool]:
        tip, cut, rows = self._stored("removals") or ("", False, [])
        removals = [Removal(*row) for row in rows]
        if tip == self.tip:
            return removals, cut
        # After a commit, a pull or a switch of branch, only the commits that differ are read.
        marked = self._commits("--left-right", f"{tip}...{self.tip}") if tip else []
        if 0 < len(marked) < MAX_COMMITS:
            left = {commit[1:] for commit in marked if commit[0] == "<"}
            removals = [removal for removal in removals if removal.commit not in left]
            commits = [commit[1:] for commit in marked if commit[0] == ">"]
        else:
            removals, commits = [], self._commits(self.tip)
            cut = len(commits) == MAX_COMMITS
            if not commits:
                raise git.GitError("no commits")
        shown = self._show(commits, "%H %ct %cs", "--no-renames", "--diff-filter=D", "--name-only")
        fresh = [_removal(title, paths) for title, paths in shown]
        removals = sorted(fresh + removals, key=lambda removal: -removal.seconds)
        self._store("removals", (self.tip, cut, removals))
        return removals, cut

    def _commits(self, *which: str) -> list[str]:
        return (git.ask(self.tree.root, "rev-list", f"--max-count={MAX_COMMITS}", *which, "--") or "").split()

    def _show(self, commits: list[str], title: str, *options: str) -> list[tuple[str, list[str]]]:
        """Each commit that has such changes: its title, and the fields that follow."""
        command = ("diff-tree", "--stdin", "-r", "-z", f"--format=%x00{title}", *options)
        output = git.run(self.tree.root, *command, stdin="".join(f"{commit}\n" for commit in commits).encode())
        entries = ("\0" + output.decode("utf-8", "surrogateescape")).removesuffix("\0").split("\0\0")[1:]
        parts = (entry.partition("\0\n") for entry in entries)
        return [(head, rest.split("\0")) for head, _, rest in parts if rest]

    def _stored(self, slot: str) -> Any:
        payload = self.cache.get(slot, _FORMAT) if self.cache else None
        return json.loads(payload) if payload else None

    def _store(self, slot: str, value: object) -> None:
        if self.cache:
            self.cache.put(slot, _FORMAT, json.dumps(value, separators=(",", ":")).encode())


def _removal(title: str, paths: list[str]) -> Removal:
    commit, seconds, day = title.split(" ")
    ours = [path for path in paths if not any(map(f"/{path}".__contains__, _NOT_OURS))]
    return Removal(commit, int(seconds or 0), day, ours)
