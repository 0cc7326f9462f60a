"""What the manifests have lost since the instruction files were written.

Only a name or a number in a lost line can have gone out of date, so no other needs its history read.
"""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from hygiene.checks.stale.stack.spellings import keys_in, name_key
from hygiene.checks.stale.statements import Statements
from hygiene.manifests.projects import is_manifest
from hygiene.repo.change_log import Commit
from hygiene.repo.tree import Tree

_MAX_STATES = 3000
_SAMPLE_SIZE = 10


class Loss(NamedTuple):
    """Some lines that a manifest had in a tree, and in no later one."""

    path: str
    tree: Tree
    lines: str


class EarlierManifests:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._history = statements.survey.history

    def losses_of(self, name: str) -> list[Loss]:
        """Return the losses that hold a name, in any of its spellings."""
        return self._losses_by_key.get(name_key(name), [])

    def that_lost(self, name: str) -> list[str]:
        """Return the manifests that have lost a line with a name."""
        return sorted({loss.path for loss in self.losses_of(name)})

    @cached_property
    def losses(self) -> list[Loss]:
        losses = []
        later_lines: dict[str, set[str]] = {}  # by manifest
        for path, tree in (self._states_under_review() + self._committed_states())[:_MAX_STATES]:
            if path not in later_lines:
                later_lines[path] = set(self._statements.lines(path))
            if lines := set(self._statements.text(tree, path).split("\n")) - later_lines[path]:
                later_lines[path] |= lines
                losses.append(Loss(path, tree, "\n".join(lines)))
        return losses

    @cached_property
    def _losses_by_key(self) -> dict[str, list[Loss]]:
        by_key = defaultdict(list)
        for loss in self.losses:
            for key in keys_in(loss.lines):
                by_key[key].append(loss)
        return by_key

    def _states_under_review(self) -> list[tuple[str, Tree]]:
        """Return the manifests of the last commit and of the base of --diff, which even a shallow clone has."""
        return [(path, tree) for tree in self._statements.last_trees for path in tree.files if is_manifest(path)]

    def _committed_states(self) -> list[tuple[str, Tree]]:
        """Return, for each commit worth a look, the manifests that changed after it. The latest come first."""
        wanted = self._commits_worth_a_look()
        states: list[tuple[str, Tree]] = []
        changed_since: set[str] = set()
        for commit in self._history.log.commits:
            if not wanted:
                break
            if commit.id in wanted:
                wanted.remove(commit.id)
                states += [(path, self._history.past.tree_at(commit.id)) for path in sorted(changed_since)]
                changed_since.clear()
            changed_since.update(path for _, path in commit.changes() if is_manifest(path))
        return states

    def _commits_worth_a_look(self) -> set[str]:
        """Return the edits of instruction files, and a few commits since, as a file may be older than its code."""
        log = self._history.log
        # Words may have moved out of the usual files at the root.
        paths = {"AGENTS.md", "CLAUDE.md", *(file.path for file in self._statements.survey.whole.files)}
        edits = log.touching(paths)
        since = log.commits[: log.age(edits[-1].id)] if edits else []
        return {commit.id for commit in edits + sample(since)}


def sample(commits: list[Commit]) -> list[Commit]:
    """Return a few commits, spread evenly."""
    return commits[:: len(commits) // _SAMPLE_SIZE + 1]
