"""Our writes to issues: taking a step of the plan, and commenting."""

from collections.abc import Callable, Iterator

from hygiene.github.api import Api, ApiError
from hygiene.github.identity import Identity, is_bot
from hygiene.github.marker import Issue, find_marker
from hygiene.github.owners import Assignees, Logins
from hygiene.github.reminder import makes_reminder_needless
from hygiene.github.steps import CloseIssue, OpenIssue, RemindIssue, SyncStep, UpdateIssue
from hygiene.untyped import string

_MAX_SINGLE_ASSIGNEES = 3


class Tracker:
    """One repository's issues. `note` takes warnings."""

    def __init__(self, api: Api, identity: Identity, label: str, note: Callable[[str], None]) -> None:
        self._api = api
        self._identity = identity
        self._label = label
        self._note = note
        self.written: dict[int, Issue] = {}  # as we left them, for a listing may lag behind

    def take(self, step: SyncStep) -> int:
        """Take a step, and return the number of its issue."""
        if isinstance(step, OpenIssue):
            number = self._open(step)
        elif isinstance(step, UpdateIssue):
            number = self._update(step)
        elif isinstance(step, RemindIssue):
            number = self._remind(step)
        else:
            number = self._close(step)
        if marker := find_marker(step.body):
            self.written[number] = Issue(number, not isinstance(step, CloseIssue), step.body, marker)
        return number

    def comment(self, number: int, text: str) -> None:
        self._api.write("POST", f"issues/{number}/comments", body=text)

    def _open(self, step: OpenIssue) -> int:
        refused = set()
        for assignees in self._assignees_to_try(step.assignees):
            if assignees in refused:
                continue
            try:
                return self._create(step, assignees=assignees)
            except ApiError as error:
                if error.status != 422:
                    raise
                refused.add(assignees)
                self._note(f"GitHub would not assign {', '.join(assignees)} for {step.subject}")
        return self._create(step)

    def _assignees_to_try(self, assignees: Assignees) -> Iterator[Logins]:
        """Yield each choice whole and then name by name, since one refused name fails the whole request."""
        for choice in assignees.choices:
            yield choice
            for login in choice[:_MAX_SINGLE_ASSIGNEES]:
                yield (login,)
        if author := self._author_of(assignees.commit):
            yield (author,)

    def _author_of(self, commit: str) -> str:
        """Return the account of the person who wrote a commit; empty if GitHub knows none."""
        if not commit:
            return ""
        try:
            author = string(self._api.get(f"commits/{commit}"), "author", "login")
        except ApiError as error:
            if error.may_pass:
                raise
            return ""
        return "" if is_bot(author) else author

    def _create(self, step: OpenIssue, **more: Logins) -> int:
        created = self._api.write("POST", "issues", title=step.title, body=step.body, labels=[self._label], **more)
        self._identity.learn_from(created)
        return int(created["number"])

    def _update(self, step: UpdateIssue) -> int:
        state = {"state": "open"} if step.reopen else {}
        self._api.write("PATCH", f"issues/{step.number}", body=step.body, **state)
        return step.number

    def _remind(self, step: RemindIssue) -> int:
        """Comment unless that is needless, and then note it in the marker. If only that fails, the comment tells."""
        comments = self._api.listing(f"issues/{step.number}/comments")
        if not any(makes_reminder_needless(string(comment, "body")) for comment in comments):
            try:
                self.comment(step.number, step.reminder)
            except ApiError as error:
                if error.may_pass:
                    raise
                self._note(f"#{step.number} got no reminder: {error}")  # a locked issue, say
        self._api.write("PATCH", f"issues/{step.number}", body=step.body)
        return step.number

    def _close(self, step: CloseIssue) -> int:
        path = f"issues/{step.number}"
        try:
            self._api.write("PATCH", path, body=step.body, state="closed", state_reason=step.state_reason)
        except ApiError as error:
            if error.status != 422 or step.state_reason != "duplicate":
                raise
            # An older Enterprise Server does not know that reason.
            self._api.write("PATCH", path, body=step.body, state="closed", state_reason="not_planned")
        try:
            self.comment(step.number, step.reason)
        except ApiError as error:  # a locked issue, say; its body gives the reason too
            self._note(f"#{step.number} was closed without a comment: {error}")
        return step.number
