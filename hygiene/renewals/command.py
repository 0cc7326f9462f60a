"""Obeys a comment on one of our issues, and always tells its author what came of it."""

from contextlib import suppress
from typing import Any, NamedTuple

from hygiene.errors import HygieneError
from hygiene.renewals import marker
from hygiene.renewals.api import ApiError
from hygiene.renewals.branch import Branch, Overtaken
from hygiene.renewals.comments import MAX_ANSWERS, Answer, Command, answers_of, commands_in
from hygiene.renewals.decisions import facts_of
from hygiene.renewals.matching import match, may_be_unreadable
from hygiene.renewals.model import Issue
from hygiene.renewals.pages import HOW_TO_ANSWER
from hygiene.renewals.proposal import Proposal, propose
from hygiene.renewals.runner import field
from hygiene.renewals.session import Session
from hygiene.renewals.sweep_offer import take_out
from hygiene.renewals.tracker import is_pull
from hygiene.reports.escape import plain
from hygiene.survey.lookup import find_item

ATTEMPTS = 3
SETTING = "Allow GitHub Actions to create and approve pull requests"


class Request(NamedTuple):
    issue: dict[str, Any]
    author: str
    commands: list[Command]


def request_in(event: dict[str, Any]) -> Request | None:
    """None for what is not a person's new command on what may be our issue."""
    issue, author = event.get("issue"), field(event, "comment", "user", "login")
    if not isinstance(issue, dict) or not isinstance(issue.get("number"), int) or not author:
        raise HygieneError("`github command` needs an issue_comment event in GITHUB_EVENT_PATH")
    if event.get("action", "created") != "created" or is_pull(issue) or author.endswith("[bot]"):
        return None
    commands = commands_in(field(event, "comment", "body"))
    unmarked = "body" in issue and not marker.find(field(issue, "body"))
    return Request(issue, author, commands) if commands and not unmarked else None


def obey(session: Session, request: Request) -> int | None:
    """The number of the pull request, if one came of it."""
    # An event that was written by hand, as for act, may give only the number.
    whole = all(field(request.issue, *names) for names in (["body"], ["state"], ["user", "login"]))
    issue = session.tracker.trusted(
        request.issue if whole else session.remote.api.get(f"issues/{request.issue['number']}")
    )
    if not issue:
        session.say("do nothing: the issue has no marker from the bot or from somebody with write permission")
        return None
    try:
        if not session.tracker.may_write(request.author):
            _reply(session, issue, "Only people with write permission can renew or retire. Please ask a maintainer.")
            return None
        answers = _answers(session, issue, request)
        number = _answer(session, issue, answers)
    except (ApiError, Overtaken) as error:
        with suppress(ApiError):
            _reply(session, issue, f"That did not go through: {plain(str(error))}.\n\nComment again to retry.")
        raise
    except HygieneError as error:
        usage = HOW_TO_ANSWER.format(ids=" ID ID" if issue.marker.kind == "digest" else "")
        _reply(session, issue, f"Nothing was changed: {plain(str(error), 2000)}\n\n{usage}")
        return None
    take_out(session, [answer.key for answer in answers])
    return number


def _answers(session: Session, issue: Issue, request: Request) -> list[Answer]:
    facts = facts_of(session.survey, [issue])
    subject = None
    if issue.marker.kind == "renewal":
        if not (decision := match(facts, [issue]).get(issue.number)):
            if may_be_unreadable(facts, issue.marker):
                raise HygieneError(f"{issue.marker.path} cannot be read; `hygiene check` says why")
            raise HygieneError(f"this decision is no longer in {issue.marker.path}")
        subject = decision.key
    handles = {decision.handle: decision.key for decision in facts.decisions}

    def key_of(word: str) -> str:
        return handles.get(word) or find_item(session.survey, word).key

    return [answer for command in request.commands for answer in answers_of(command, request.author, subject, key_of)]


def _answer(session: Session, issue: Issue, answers: list[Answer]) -> int | None:
    branch, proposal = _push(session, issue, answers)
    if session.dry_run:
        session.say(f'would offer "{proposal.title}" from {branch.name}, changing {", ".join(proposal.files)}')
        return None
    updated = branch.pull is not None
    try:
        number = branch.offer(proposal.title, proposal.body)
    except ApiError as error:
        raise ApiError(f"{error}. The change is on a branch: {branch.compare_url} ", error.status) from None
    changes = "\n".join(f"- {plain(summary, 300)}" for summary in proposal.summaries[:MAX_ANSWERS])
    if number is None:
        link = f"[Open the pull request]({branch.compare_url})"
        why = f"This repository does not let Actions open one; the setting is “{SETTING}”."
        _reply(session, issue, f"The change is on the branch `{branch.name}`. {link}.\n\n{changes}\n\n{why}")
    else:
        then = "Merging it closes this issue." if issue.marker.kind == "renewal" else "The digest stays open."
        _reply(session, issue, f"{'Updated' if updated else 'Opened'} #{number}. {then}\n\n{changes}")
    return number


def _push(session: Session, issue: Issue, answers: list[Answer], attempts: int = ATTEMPTS) -> tuple[Branch, Proposal]:
    branch = Branch(session.remote, f"hygiene/issue-{issue.number}")
    if branch.taken_over:
        raise HygieneError(f"somebody has committed to {branch.name}; make the change there, or delete that branch")
    proposal = propose(session.survey, issue, answers, _earlier(branch) if issue.marker.kind == "digest" else ())
    try:
        if not session.dry_run:
            branch.push(proposal.files, proposal.message, [("Answer", each.encoded()) for each in proposal.answers])
    except Overtaken:
        if attempts == 1:
            raise
        return _push(session, issue, answers, attempts - 1)
    return branch, proposal


def _earlier(branch: Branch) -> list[Answer]:
    """The branch's commit message remembers answers, so that a digest's add up."""
    offered = marker.find(field(branch.pull, "body"))
    return [Answer.decoded(text) for text in branch.trailers("Answer") or (offered.answers.split() if offered else ())]


def _reply(session: Session, issue: Issue, text: str) -> None:
    if not session.dry_run:
        session.tracker.comment(issue.number, text)
    session.say(f"{'would ' if session.dry_run else ''}reply on #{issue.number}: {text.partition(chr(10))[0]}")
