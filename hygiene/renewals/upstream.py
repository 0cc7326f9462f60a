"""Answers `closed OWNER/REPO#N`, asking GitHub once for each."""

from collections.abc import Callable

from hygiene.leases.model import Answer, Condition
from hygiene.renewals.api import Api, ApiError


class Upstream:
    def __init__(self, api: Api, note: Callable[[str], None]) -> None:
        self._api = api
        self._note = note
        self._answers: dict[str, Answer] = {}

    def __call__(self, condition: Condition) -> Answer:
        if condition.subject not in self._answers:
            self._answers[condition.subject] = self._ask(condition.subject)
        return self._answers[condition.subject]

    def _ask(self, subject: str) -> Answer:
        repository, _, number = subject.partition("#")
        try:
            if {".", ".."} & set(repository.split("/")):
                raise ApiError("no such repository")
            issue = self._api.get(f"/repos/{repository}/issues/{number}")
            closed = issue["state"] == "closed"
        except ApiError as error:
            doubt = f"cannot tell whether {subject} is closed ({error.status or error})"
            self._note(doubt)
            return Answer(None, doubt)
        if not closed:
            return Answer(False, f"{subject} is open")
        merged = (issue.get("pull_request") or {}).get("merged_at")
        how = " as not planned" if issue.get("state_reason") == "not_planned" else ""
        day = f" on {issue['closed_at'][:10]}" if issue.get("closed_at") else ""
        return Answer(True, f"{subject} was {'merged' if merged else 'closed'}{how}{day}")
