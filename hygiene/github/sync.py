"""One sync: plan, take the steps, and look again for what a failure or a rival run has left."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from hygiene.github.api import ApiError, RateLimited
from hygiene.github.decisions import facts_of
from hygiene.github.marker import Issue
from hygiene.github.matching import guess_marker
from hygiene.github.pages.writer import Pages
from hygiene.github.plan import Planner
from hygiene.github.repair_offer import unrepairable_findings
from hygiene.github.session import Session
from hygiene.github.steps import CloseIssue, OpenIssue, SyncStep, describe, verb_of
from hygiene.repo.codeowners import read_codeowners

MAX_STEPS = 100  # two requests each stay well within GitHub's 500 new items an hour
MAX_FAILURES = 3


@dataclass
class SyncResult:
    issues: list[Issue]  # as they were last listed
    due: int  # how many decisions wait for an answer
    done: Counter[str] = field(default_factory=Counter)  # steps taken: open, reopen, update, remind, close
    left: list[SyncStep] = field(default_factory=list)  # in a dry run, all
    error: ApiError | None = None  # why steps are left


def sync(session: Session) -> SyncResult:
    """Open, update and close issues until they match the checkout. A step that fails is left for the next run."""
    planner = _planner(session)
    issues, steps = _look(session, planner)
    waiting = [decision for decision in session.decisions if decision.needs_issue or decision.unreviewed]
    result = SyncResult(issues, due=len(waiting))
    if session.dry_run:
        result.left = steps
        for step in steps:
            session.say(f"would {describe(step)}")
        return result

    _take(session, steps, result)
    if _needs_second_look(steps, result.error):
        _look_again(session, planner, result)
    if session.tracker.written:
        session.ledger.write(_as_we_left_them(session, result.issues))
    return result


def _planner(session: Session) -> Planner:
    survey = session.survey
    codeowners, notes = read_codeowners(survey.tree)
    session.notes.extend(notes)
    pages = Pages(session.cases, session.links, codeowners, unrepairable_findings(session.cases))
    return Planner(pages, session.remote.api.repository.lower(), survey.today, survey.config.github.max_open_issues)


def _look(session: Session, planner: Planner) -> tuple[list[Issue], list[SyncStep]]:
    """Return our issues, and the steps that they need. Before any step is taken, the ledger is asked for more."""

    def steps_for(issues: list[Issue]) -> list[SyncStep]:
        return planner.plan(facts_of(session.survey, session.decisions, issues), issues)

    issues = _as_we_left_them(session, session.finder.issues(partial(guess_marker, session.decisions)))
    steps = steps_for(issues)
    if not steps:
        return issues, steps
    listed = {issue.number for issue in issues}
    missing = {number: marker for number, marker in session.ledger.markers().items() if number not in listed}
    issues += session.finder.by_number(missing)
    return issues, steps_for(issues) if missing else steps


def _as_we_left_them(session: Session, listed: Iterable[Issue]) -> list[Issue]:
    """Return the listed issues with this run's writes, behind which a listing may lag."""
    return list(({issue.number: issue for issue in listed} | session.tracker.written).values())


def _needs_second_look(steps: Iterable[SyncStep], error: ApiError | None) -> bool:
    """Whether a failed write may have taken effect, or a rival run may have opened what we opened."""
    if error:
        return error.transient
    return any(isinstance(step, OpenIssue) for step in steps)


def _look_again(session: Session, planner: Planner, result: SyncResult) -> None:
    """List the issues again and finish what is left, but create nothing.

    An issue whose creation got no answer may exist without being listed yet.
    """
    try:
        result.issues, steps = _look(session, planner)
    except ApiError as error:
        result.error = result.error or error
        return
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
        lacks_room = close_failed and verb_of(step) in ("open", "reopen")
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
            result.done[verb_of(step)] += 1
            session.say(f"{describe(step)}: #{number}" if isinstance(step, OpenIssue) else describe(step))
