"""Which commit took a name's definition away, and what it put in its place."""

import re

from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.symbols.definitions import Definition, bare, definition_in, may_define
from hygiene.repo.past import Ending
from hygiene.repo.tree import Tree
from hygiene.repo.words import has_word

_MAX_MOVES = 5
_MAX_FILES = 200  # of one commit, in which to look for a definition that it moved


class DefinitionTrail:
    """Follows a name's definition from file to file, up to the change that ended it."""

    def __init__(self, statements: Statements, name: str) -> None:
        self._statements = statements
        self._name = name

    def follow(self, then: Tree, definition: Definition) -> tuple[Definition, Ending]:
        """Return the last definition, and its end."""
        ending = self._ending(then, definition.path)
        for _ in range(_MAX_MOVES):
            moved = self._moved_by(ending)
            if not moved:
                break
            definition, ending = moved, self._ending(ending.after, moved.path)
        return self._definition(ending.before, definition.path) or definition, ending

    def new_name(self, definition: Definition, ending: Ending) -> str:
        """Return the one name that an otherwise equal line has after the change, if it is new and still there."""
        before, after, today = (
            self._statements.text(tree, definition.path)
            for tree in (ending.before, ending.after, self._statements.today)
        )
        head, _, tail = definition.line.strip().partition(bare(self._name))
        if len(f"{head}{tail}") < len("def ():") or not ending.is_exact:
            return ""
        same_line = re.compile(rf"^[ \t]*{re.escape(head)}([\w-]+){re.escape(tail)}[ \t]*$", re.MULTILINE)
        arrived = {name for name in same_line.findall(after) if not has_word(name, before)}
        left = {name for name in same_line.findall(before) if not has_word(name, after)}
        if len(arrived) != 1 or len(left) != 1:
            return ""
        name = arrived.pop()
        return self._name.removesuffix(bare(self._name)) + name if has_word(name, today) else ""

    def _ending(self, since: Tree, path: str) -> Ending:
        past = self._statements.survey.history.past
        return past.ending(since, [path], lambda tree: bool(self._definition(tree, path)))

    def _moved_by(self, ending: Ending) -> Definition | None:
        """Return the definition in another file that the same commit changed."""
        commit = self._statements.survey.history.log.find(ending.commit) if ending.is_exact else None
        if not commit:
            return None
        changed = [path for status, path in sorted(commit.changes()) if status != "D" and may_define(path)]
        return next(filter(None, (self._definition(ending.after, path) for path in changed[:_MAX_FILES])), None)

    def _definition(self, tree: Tree, path: str) -> Definition | None:
        return definition_in(path, self._statements.text(tree, path), self._name)
