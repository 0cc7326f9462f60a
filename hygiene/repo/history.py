"""When files changed and where they went. A shallow clone dates everything at its tip, so it gives no dates."""

import posixpath
from collections.abc import Collection
from datetime import UTC, date, datetime
from functools import cached_property

from hygiene.repo import git
from hygiene.repo.tree import Tree

_MAX_PATHSPECS = 200


class History:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    @cached_property
    def _shallow_answer(self) -> str | None:
        return git.ask(self.tree.root, "rev-parse", "--is-shallow-repository") if self.tree.in_git else None

    @property
    def shallow(self) -> bool:
        return self._shallow_answer == "true"

    @property
    def complete(self) -> bool:
        return self._shallow_answer == "false"

    def last_changed(self, paths: Collection[str]) -> dict[str, date]:
        """The day on which each file's content last changed, if known, from one walk of their folders' log."""
        if not paths or not self.complete:
            return {}
        folders = {posixpath.dirname(path) or path for path in paths if not path.startswith("../")}
        limits = [f":(literal){folder}" for folder in sorted(folders)] if len(folders) <= _MAX_PATHSPECS else []
        options = ("-M100%", "--name-status", "-z", "--format=%x01%at")
        log = git.ask(self.tree.root, "log", *options, self.tree.revision, "--", *limits) or ""
        wanted, days = {path: path for path in paths}, {}  # each file's name at that point, and today
        for commit in log.split("\x01")[1:]:
            moment, *rest = commit.split("\0")
            fields = iter(rest)
            for status in filter(None, fields):
                name = next(fields, "")
                if "R" not in status:
                    if name in wanted and moment.isdecimal():
                        days[wanted.pop(name)] = _day(moment)
                elif (new_name := next(fields, "")) in wanted:
                    wanted[name] = wanted.pop(new_name)
        return days

    def line_days(self, path: str) -> dict[int, date]:
        """The day on which each committed line was written, through moves and changes of white space."""
        blame = git.ask(self.tree.root, "blame", "-w", "-M", "--no-textconv", "--incremental", "--", path)
        written: dict[str, date] = {}
        runs: list[tuple[str, int, int]] = []
        for row in blame.split("\n") if blame and self.complete else ():
            key, _, value = row.partition(" ")
            if len(key) >= 40:
                _, first_line, length = value.split()
                runs.append((key, int(first_line), int(length)))
            elif key == "author-time" and runs[-1][0].strip("0"):
                written[runs[-1][0]] = _day(value)
        return {
            line: written[commit]
            for commit, first, count in runs
            if commit in written
            for line in range(first, first + count)
        }


def _day(seconds: str) -> date:
    try:
        return datetime.fromtimestamp(int(seconds), UTC).date()
    except (OverflowError, ValueError, OSError):
        return date.max
