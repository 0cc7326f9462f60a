"""Looks back for the last commit in which two files were copies, and for what has become of each since."""

from collections.abc import Iterator
from typing import NamedTuple

from hygiene.checks.copies.content import Content, Difference, Line, differences, read_content
from hygiene.errors import Unreadable
from hygiene.repo.change_log import Commit
from hygiene.repo.paths import home_of
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

_MAX_COMMITS = 30  # files that have gone their own ways for longer are no longer thought of as copies


class Divergence(NamedTuple):
    changed: str  # the path of the file with changes
    behind: str  # that of its copy, which has none of its own
    last_alike: Commit
    differences: list[Difference]
    is_kept_in_step: bool  # they serve two agents, or were changed together. Else one may just have begun as a copy


class _State(NamedTuple):
    """Two files in one tree."""

    one: Content
    other: Content

    def words(self, with_introduction: bool = False) -> tuple[str, str]:
        return self.one.words(with_introduction), self.other.words(with_introduction)

    def are_alike(self, with_introduction: bool = False) -> bool:
        one, other = self.words(with_introduction)
        return one == other


class Copies:
    """Questions about pairs of a survey's files."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._contents: dict[str, Content] = {}  # by text

    def divergence(self, one: str, other: str) -> Divergence | None:
        """Return how two files parted, if they were copies and just one has changes that the other lacks."""
        now = self._state(self._survey.tree, one, other)
        if not now or now.are_alike(with_introduction=True):
            return None
        # If only the introductions differ, the question is whether they always did.
        alike = self._times_alike(one, other, with_introduction=now.are_alike())
        commit, then = next(alike, (None, None))
        if not commit or not then:
            return None

        with_introduction = then.are_alike(with_introduction=True)
        shared, lines, other_lines = (content.lines(with_introduction) for content in (then.one, *now))
        is_ahead = _has_changes_of_its_own(lines, other_lines, shared)
        if is_ahead == _has_changes_of_its_own(other_lines, lines, shared):
            return None
        if not is_ahead:
            one, other, lines, other_lines = other, one, other_lines, lines
        if self._was_split(lines, other_lines, commit):
            return None
        is_kept_in_step = _are_for_two_agents(one, other) or any(old.words() != then.words() for _, old in alike)
        return Divergence(one, other, commit, differences(lines, other_lines), is_kept_in_step)

    def _was_split(self, lines: list[Line], copy: list[Line], since: Commit) -> bool:
        """Return whether most of what a file has lost has gone to other instruction files, and it has gained less."""
        own, copied = {line.words for line in lines}, {line.words for line in copy}
        lost = copied - own
        if len(lost) <= len(own - copied):
            return False
        earlier = self._survey.history.past.tree_at(since.id)
        arrived: set[str] = set()
        for file in self._survey.whole.files:
            if held := lost & self._lines_of(self._survey.tree, file.path):
                arrived |= held - self._lines_of(earlier, file.path)
        return 2 * len(arrived) >= len(lost)

    def _lines_of(self, tree: Tree, path: str) -> set[str]:
        try:
            return {line.words for line in self._content(tree.read(path)).lines(with_introduction=True)}
        except Unreadable:
            return set()

    def _times_alike(self, one: str, other: str, with_introduction: bool) -> Iterator[tuple[Commit, _State]]:
        """Yield the recent commits in which two files were copies, the latest first."""
        history, base = self._survey.history, self._survey.tree.compared_with
        commits = history.log.touching([one, other])[:_MAX_COMMITS]
        if base and history.shallow:  # the log may not reach it
            commits.append(Commit(base.revision))
        for commit in commits:
            state = self._state(history.past.tree_at(commit.id), one, other)
            if state and state.are_alike(with_introduction):
                yield commit, state

    def _state(self, tree: Tree, one: str, other: str) -> _State | None:
        """Return both files; None if either is missing, unreadable or without a body."""
        try:
            state = _State(self._content(tree.read(one)), self._content(tree.read(other)))
        except Unreadable:
            return None
        return state if all(state.words()) else None

    def _content(self, text: str) -> Content:
        if text not in self._contents:
            self._contents[text] = read_content(text)
        return self._contents[text]


def _are_for_two_agents(one: str, other: str) -> bool:
    """Return whether two files speak for one folder, and do not lie in the same tool's folder there."""
    home = home_of(one)
    tools = {path.removeprefix(home).lstrip("/").partition("/")[0] for path in (one, other)}
    return home == home_of(other) and len(tools) == 2


def _has_changes_of_its_own(file: list[Line], copy: list[Line], shared: list[Line]) -> bool:
    """Return whether a file has gained or lost, since both were `shared`, words that its copy has not."""
    own, copied, old = ("".join(line.words for line in lines) for lines in (file, copy, shared))
    gained = any(line.words not in old and line.words not in copied for line in file)
    lost = any(line.words in copied and line.words not in own for line in shared)
    return gained or lost
