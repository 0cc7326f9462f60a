"""What the manifests have lost since the instruction files were written.

Only a name or a number in a lost line can have gone out of date, so no other needs its history read.
"""

from collections import defaultdict
from functools import cache, cached_property

from hygiene.checks.stale.stack.spellings import keys_in, name_key
from hygiene.checks.stale.statements import Statements
from hygiene.manifests.projects import ecosystem_of
from hygiene.repo.change_log import Commit
from hygiene.repo.tree import Tree

_MAX_STATES = 3000
_SAMPLE_SIZE = 10


class EarlierManifests:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._history = statements.survey.history

    def that_lost(self, name: str) -> list[str]:
        """Return the manifests that have lost a line with a name, in any of its spellings."""
        return self._paths_by_key.get(name_key(name), [])

    @cached_property
    def lost_lines(self) -> dict[str, str]:
        """By manifest, the lines that it had and has no more."""
        lost = {}
        for path, trees in self.trees.items():
            lines = {line for tree in trees for line in self._statements.text(tree, path).split("\n")}
            lost[path] = "\n".join(lines.difference(self._statements.lines(path)))
        return lost

    @cached_property
    def trees(self) -> dict[str, list[Tree]]:
        """By manifest, a tree for each of its states in which an instruction file may have been written."""
        trees = defaultdict(list)
        for path, tree in (self._states_under_review() + self._committed_states())[:_MAX_STATES]:
            trees[path].append(tree)
        return dict(sorted(trees.items()))

    @cached_property
    def _paths_by_key(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path, lines in self.lost_lines.items():
            for key in keys_in(lines):
                paths[key].append(path)
        return paths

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


@cache
def is_manifest(path: str) -> bool:
    """Return whether a file is one of the project's manifests, which its locks are not."""
    ecosystem = ecosystem_of(path)
    return bool(ecosystem and path.rpartition("/")[2] not in ecosystem.lock_readers and "node_modules/" not in path)
