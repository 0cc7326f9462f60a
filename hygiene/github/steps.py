"""The steps of a sync. Each has a subject, which is what the log calls its issue: a path, or the digest."""

from typing import NamedTuple

from hygiene.github.owners import Assignees


class OpenIssue(NamedTuple):
    subject: str
    title: str
    body: str
    assignees: Assignees


class UpdateIssue(NamedTuple):
    subject: str
    number: int
    body: str
    reopen: bool = False


class RemindIssue(NamedTuple):
    subject: str
    number: int
    body: str
    reminder: str


class CloseIssue(NamedTuple):
    subject: str
    number: int
    body: str
    state_reason: str  # GitHub's word: completed, not_planned or duplicate
    reason: str


SyncStep = OpenIssue | UpdateIssue | RemindIssue | CloseIssue


def verb_of(step: SyncStep) -> str:
    if isinstance(step, OpenIssue):
        return "open"
    if isinstance(step, CloseIssue):
        return "close"
    if isinstance(step, RemindIssue):
        return "remind"
    return "reopen" if step.reopen else "update"


def describe(step: SyncStep) -> str:
    """Return a step in words, for the log."""
    if isinstance(step, OpenIssue):
        choices = step.assignees.choices
        asking = f", asking {', '.join(choices[0])}" if choices else ""
        return f'open "{step.title}" for {step.subject}{asking}'
    if isinstance(step, RemindIssue):
        return f"remind #{step.number} for {step.subject}, unless it is answered"
    why = f": {step.reason}" if isinstance(step, CloseIssue) else ""
    return f"{verb_of(step)} #{step.number} for {step.subject}{why}"
