"""Tests a condition against a repository's files. Nothing is ever executed."""

from hygiene.leases.dependencies import answer_dependency
from hygiene.leases.files import FileConditions
from hygiene.leases.model import Answer, Condition
from hygiene.manifests.lookup import Manifests
from hygiene.repo.history import History


class Conditions:
    """Answers conditions about one state of a repository."""

    def __init__(self, manifests: Manifests, history: History) -> None:
        self._manifests = manifests
        self._files = FileConditions(history)
        self._answers: dict[tuple[Condition, str], Answer] = {}

    def answer(self, condition: Condition, path: str) -> Answer:
        """Return whether a condition holds, with the evidence. `path` is the file that states it."""
        if (condition, path) not in self._answers:
            self._answers[condition, path] = self._test(condition, path)
        return self._answers[condition, path]

    def _test(self, condition: Condition, path: str) -> Answer:
        if condition.kind == "closed":
            return Answer(None, "only `hygiene github sync` asks GitHub")
        if condition.kind == "dependency":
            return answer_dependency(condition, self._manifests.copies(condition.subject, path))
        return self._files.answer(condition, path)
