"""One sync: plan, take the steps, and look again for what a failure or a rival run has left."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from hygiene.github.api import ApiError, RateLimited
from hygiene.github.decisions import Facts, facts_of
from hygiene.github.marker import Issue
from hygiene.github.plan import CloseIssue, OpenIssue, SyncStep, plan
from hygiene.github.session import Session

MAX_STEPS = 100  # two requests each stay well within GitHub's 500 new items an hour
MAX_FAILURES = 3


@dataclass
class SyncResult:
    issues: list[Issue]  # as they were last listed
    due: int  # how many decisions wait for an answer
    done: Counter[str] = field(default_factory=Counter)  # steps taken: open, reopen, update, close
    left: list[SyncStep] = field(default_factory=list)  # in a dry run, all
    error: ApiError | None = None  # why steps are left


def sync(session: Session) -> SyncResult:
    """Open, update and close issues until they match the checkout. A step that fails is left for the next run."""
    issues = session.tracker.issues()
    facts = facts_of(session.survey, issues)
    session.notes.extend(facts.notes)
    waiting = [decision for decision in facts.decisions if decision.needs_issue or decision.unreviewed]
    result = SyncResult(issues, due=len(waiting))
    steps = _plan(session, facts, issues)
    if session.dry_run:
        result.left = steps
        for step in steps:
            session.say(f"would {describe(step)}")
        return result

    _take(session, steps, result)
    if _needs_second_look(steps, result.error):
        _look_again(session, facts, result)
    return result


def describe(step: SyncStep) -> str:
    """Return a step in words, for the log."""
    if isinstance(step, OpenIssue):
        asking = f", asking {', '.join(step.assignees[0])}" if step.assignees else ""
        return f'open "{step.title}" for {step.subject}{asking}'
    why = f": {step.reason}" if isinstance(step, CloseIssue) else ""
    return f"{_verb(step)} #{step.number} for {step.subject}{why}"


def _verb(step: SyncStep) -> str:
    if isinstance(step, OpenIssue):
        return "open"
    if isinstance(step, CloseIssue):
        return "close"
    return "reopen" if step.reopen else "update"


def _plan(session: Session, facts: Facts, issues: list[Issue]) -> list[SyncStep]:
    return plan(facts, issues, session.pages, session.survey.config.github.max_open_issues)


def _needs_second_look(steps: Iterable[SyncStep], error: ApiError | None) -> bool:
    """Whether a failed write may have taken effect, or a rival run may have opened what we opened."""
    if error:
        return error.transient
    return any(isinstance(step, OpenIssue) for step in steps)


def _look_again(session: Session, facts: Facts, result: SyncResult) -> None:
    """List the issues again and finish what is left, but create nothing.

    An issue whose creation got no answer may exist without being listed yet.
    """
    try:
        result.issues = session.tracker.issues()
    except ApiError as error:
        result.error = result.error or error
        return
    steps = _plan(session, facts, result.issues)
    result.left = [step for step in steps if isinstance(step, OpenIssue)]
    if not result.left:
        result.error = None
    _take(session, [step for step in steps if not isinstance(step, OpenIssue)], result)


def _take(session: Session, steps: Iterable[SyncStep], result: SyncResult) -> None:
    """Take the steps, and enter each in the result as done or as left."""
    failures = 0
    refused = False  # for a reason that holds for every further step
    close_failed = False  # so one more open issue could pass the limit
    for step in steps:
        stopped = refused or failures >= MAX_FAILURES or result.done.total() >= MAX_STEPS
        lacks_room = close_failed and _verb(step) in ("open", "reopen")
        if stopped or lacks_room:
            result.left.append(step)
            continue
        try:
            number = session.tracker.take(step)
        except ApiError as error:
            result.error = error
            result.left.append(step)
            failures += 1
            refused = isinstance(error, RateLimited) or error.status in (401, 403)
            if isinstance(step, CloseIssue):
                close_failed = True
        else:
            result.done[_verb(step)] += 1
            session.say(f"{describe(step)}: #{number}" if isinstance(step, OpenIssue) else describe(step))
