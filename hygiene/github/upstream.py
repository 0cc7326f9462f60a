"""Tests the condition `closed OWNER/REPO#N` by asking GitHub."""

from collections.abc import Callable

from hygiene.github.api import Api, ApiError
from hygiene.leases.model import Answer, Condition
from hygiene.untyped import Table, string


class Upstream:
    """Answers `closed` conditions for a survey, asking once about each issue. `note` is told what stays unknown."""

    def __init__(self, api: Api, note: Callable[[str], None]) -> None:
        self._api = api
        self._note = note
        self._answers: dict[str, Answer] = {}

    def is_closed(self, condition: Condition) -> Answer:
        if condition.subject not in self._answers:
            self._answers[condition.subject] = self._ask(condition.subject)
        return self._answers[condition.subject]

    def _ask(self, subject: str) -> Answer:
        repository, _, number = subject.partition("#")
        if any(name in (".", "..") for name in repository.split("/")):
            return self._unknown(subject, "no such repository")
        try:
            issue = self._api.get(f"/repos/{repository}/issues/{number}")
            state = issue["state"]
        except ApiError as error:
            return self._unknown(subject, str(error.status or error))
        if state != "closed":
            return Answer(False, f"{subject} is open")
        return Answer(True, f"{subject} was {_how_it_closed(issue)}")

    def _unknown(self, subject: str, cause: str) -> Answer:
        doubt = f"cannot tell whether {subject} is closed ({cause})"
        self._note(doubt)
        return Answer(None, doubt)


def _how_it_closed(issue: Table) -> str:
    """Return words such as "merged on 2030-01-31" or "closed as not planned"."""
    words = "merged" if string(issue, "pull_request", "merged_at") else "closed"
    if string(issue, "state_reason") == "not_planned":
        words += " as not planned"
    if closed_at := string(issue, "closed_at"):
        words += f" on {closed_at[:10]}"
    return words
