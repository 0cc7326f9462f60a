"""One sync: plan, take the steps, and look again for what a failure or a rival run has left."""

from collections import Counter
from dataclasses import dataclass, field

from hygiene.renewals.api import ApiError, RateLimited
from hygiene.renewals.decisions import facts_of
from hygiene.renewals.model import Close, Issue, Open, Step, Update
from hygiene.renewals.plan import plan
from hygiene.renewals.session import Session

MAX_STEPS = 100  # two requests each stay well within GitHub's 500 new items an hour
MAX_FAILURES = 3


@dataclass
class Tally:
    issues: list[Issue]
    due: int = 0
    done: Counter[str] = field(default_factory=Counter)
    left: list[Step] = field(default_factory=list)
    error: ApiError | None = None  # why steps are left


def sync(session: Session) -> Tally:
    survey, tracker, pages = session.survey, session.tracker, session.pages
    tally = Tally(tracker.issues())
    facts = facts_of(survey, tally.issues)
    tally.due = sum(decision.asks or decision.item.state == "unreviewed" for decision in facts.decisions)
    limit = survey.config.github.max_open_issues
    steps = plan(facts, tally.issues, pages, limit)
    if session.dry_run:
        tally.left = steps
        for step in steps:
            session.say(f"would {describe(step)}")
        return tally

    _take(steps, session, tally)
    unsure = tally.error is not None and tally.error.passing
    if unsure or (not tally.error and any(isinstance(step, Open) for step in steps)):
        try:
            tally.issues = tracker.issues()
        except ApiError as error:
            tally.error = tally.error or error
            return tally
        steps = plan(facts, tally.issues, pages, limit)
        # An issue whose creation got no answer may exist without being listed yet, so nothing is created now.
        unopened = [step for step in steps if isinstance(step, Open)]
        tally.left, tally.error = [*unopened], tally.error if unopened else None
        _take([step for step in steps if not isinstance(step, Open)], session, tally)
    return tally


def describe(step: Step) -> str:
    if isinstance(step, Open):
        assignees = f", asking {', '.join(step.assignees[0])}" if step.assignees else ""
        return f'open "{step.title}" for {step.subject}{assignees}'
    why = f": {step.reason}" if isinstance(step, Close) else ""
    return f"{_verb(step)} #{step.number} for {step.subject}{why}"


def _verb(step: Step) -> str:
    if isinstance(step, Update):
        return "reopen" if step.reopen else "update"
    return "open" if isinstance(step, Open) else "close"


def _take(steps: list[Step], session: Session, tally: Tally) -> None:
    failures, crowded = 0, False
    for step in steps:
        adds = _verb(step) in ("open", "reopen")
        if failures >= MAX_FAILURES or tally.done.total() >= MAX_STEPS or (adds and crowded):
            tally.left.append(step)
            continue
        try:
            number = session.tracker.take(step)
        except ApiError as error:
            tally.error = error
            tally.left.append(step)
            crowded |= isinstance(step, Close)  # its place may not be free
            failures += MAX_FAILURES if isinstance(error, RateLimited) or error.status in (401, 403) else 1
        else:
            tally.done[_verb(step)] += 1
            session.say(describe(step) + (f": #{number}" if isinstance(step, Open) else ""))
