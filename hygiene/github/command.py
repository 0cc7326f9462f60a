"""Obeys a comment on one of our issues, and always tells its author what came of it."""

from contextlib import suppress
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.github.answers import MAX_ANSWERS, RenewalAnswer, Setting, answers_of
from hygiene.github.api import ApiError
from hygiene.github.branch import Branch, Overtaken
from hygiene.github.comments import SlashCommand, commands_in
from hygiene.github.decisions import Facts, facts_of
from hygiene.github.finder import is_pull
from hygiene.github.identity import is_bot
from hygiene.github.marker import Issue, find_marker
from hygiene.github.matching import match_issues, may_be_unreadable
from hygiene.github.pages.parts import how_to_answer
from hygiene.github.proposal import Proposal, propose
from hygiene.github.session import Session
from hygiene.github.sweep_offer import take_out_of_sweep
from hygiene.reports.escape import plain
from hygiene.survey.lookup import find_item
from hygiene.untyped import Table, string, table

PUSH_ATTEMPTS = 3
_SETTING = "Allow GitHub Actions to create and approve pull requests"


class CommandComment(NamedTuple):
    """A comment that holds commands. Neither its issue nor its author is trusted yet."""

    issue: Table
    author: str
    commands: list[SlashCommand]


def command_comment_in(event: Table) -> CommandComment | None:
    """Return an event's comment, if it is a person's new command on an issue with a marker. It asks GitHub nothing."""
    issue = table(event, "issue")
    author = string(event, "comment", "user", "login")
    if not isinstance(issue.get("number"), int) or not author:
        raise HygieneError("`github command` needs an issue_comment event in GITHUB_EVENT_PATH")
    if event.get("action", "created") != "created" or is_bot(author) or is_pull(issue):
        return None
    if "body" not in issue or not string(issue, "state") or not string(issue, "user", "login"):
        raise HygieneError("the issue in GITHUB_EVENT_PATH lacks its `body`, `state` or `user.login`")
    if not find_marker(string(issue, "body")):
        return None
    commands = commands_in(string(event, "comment", "body"))
    return CommandComment(issue, author, commands) if commands else None


def obey(session: Session, comment: CommandComment) -> int | None:
    """Carry out a comment's commands, and reply. Return the number of the pull request, if one came of it."""
    issue = session.finder.marked(comment.issue)
    if not issue:
        session.say("do nothing: the issue has no marker from the bot or from somebody with write permission")
        return None
    try:
        if not session.identity.may_write(comment.author):
            _reply(session, issue, "Only people with write permission can renew or retire. Please ask a maintainer.")
            return None
        answers = _answers(session, issue, comment)
        number = _offer(session, issue, answers)
    except (ApiError, Overtaken) as error:
        with suppress(ApiError):
            _reply(session, issue, f"That did not go through: {plain(str(error))}.\n\nComment again to retry.")
        raise
    except HygieneError as error:
        usage = how_to_answer(in_digest=issue.marker.kind == "digest")
        _reply(session, issue, f"Nothing was changed: {plain(str(error), 2000)}\n\n{usage}")
        return None
    take_out_of_sweep(session, [answer.key for answer in answers])
    return number


def _answers(session: Session, issue: Issue, comment: CommandComment) -> list[RenewalAnswer]:
    facts = facts_of(session.survey, session.decisions, [issue])
    subject = _subject(facts, issue) if issue.marker.kind == "renewal" else None
    keys_by_handle = {decision.handle: decision.key for decision in facts.decisions}

    def key_of(word: str) -> str:
        return keys_by_handle.get(word) or find_item(session.survey, word).key

    setting = Setting(session.survey.today, key_of, subject, _listed_in(issue, facts))
    return [answer for command in comment.commands for answer in answers_of(command, comment.author, setting)]


def _listed_in(digest: Issue, facts: Facts) -> list[str]:
    """Return the keys of the decisions that a digest showed to the person who answered, and that still wait."""
    covered = digest.marker.covered
    asked = [decision for decision in facts.decisions if decision.question in covered]
    # ADRs of two folders can make one question, by their titles and dates.
    return [decision.key for decision in asked if f"`{decision.handle}`" in digest.body]


def _subject(facts: Facts, issue: Issue) -> str:
    """Return the key that a renewal issue's decision has today. Raises HygieneError if it cannot be found."""
    decision = match_issues(facts, [issue]).get(issue.number)
    if decision:
        return decision.key
    if may_be_unreadable(facts, issue.marker):
        raise HygieneError(f"{issue.marker.path} cannot be read; `hygiene check` says why")
    raise HygieneError(f"this decision is no longer in {issue.marker.path}")


def _offer(session: Session, issue: Issue, answers: list[RenewalAnswer]) -> int | None:
    """Push the answers, open or update their pull request, and say so on the issue."""
    branch, proposal = _push_with_retries(session, issue, answers)
    if session.dry_run:
        session.say(f'would offer "{proposal.title}" from {branch.name}, changing {", ".join(proposal.files)}')
        return None
    verb = "Updated" if branch.pull else "Opened"
    try:
        number = branch.offer(proposal.title, proposal.body)
    except ApiError as error:
        # The space keeps the reply's full stop out of the link.
        raise ApiError(f"{error}. The change is on a branch: {branch.compare_url} ", error.status) from None

    changes = "\n".join(f"- {plain(summary, 300)}" for summary in proposal.summaries[:MAX_ANSWERS])
    if number is None:
        link = f"[Open the pull request]({branch.compare_url})"
        why = f"This repository does not let Actions open one; the setting is “{_SETTING}”."
        _reply(session, issue, f"The change is on the branch `{branch.name}`. {link}.\n\n{changes}\n\n{why}")
    else:
        then = "Merging it closes this issue." if issue.marker.kind == "renewal" else "The digest stays open."
        _reply(session, issue, f"{verb} #{number}. {then}\n\n{changes}")
    return number


def _push_with_retries(session: Session, issue: Issue, answers: list[RenewalAnswer]) -> tuple[Branch, Proposal]:
    """Push the answers, and start again from the branch's new state if another run moves it meanwhile."""
    for _ in range(PUSH_ATTEMPTS - 1):
        with suppress(Overtaken):
            return _push(session, issue, answers)
    return _push(session, issue, answers)


def _push(session: Session, issue: Issue, answers: list[RenewalAnswer]) -> tuple[Branch, Proposal]:
    branch = Branch(session.remote, f"issue-{issue.number}")
    if branch.taken_over:
        raise HygieneError(f"somebody has committed to {branch.name}; make the change there, or delete that branch")
    earlier = _answers_on(branch) if issue.marker.kind == "digest" else []
    proposal = propose(session.survey, issue, answers, earlier)
    if not session.dry_run:
        branch.push(proposal.files, proposal.message, [("Answer", answer.encoded()) for answer in proposal.answers])
    return branch, proposal


def _answers_on(branch: Branch) -> list[RenewalAnswer]:
    """Return the answers that a branch already holds, so that a digest's add up."""
    encoded = branch.trailers("Answer")
    marker = find_marker(string(branch.pull, "body"))
    if not encoded and marker:
        encoded = marker.answers.split()
    return [RenewalAnswer.decoded(text) for text in encoded]


def _reply(session: Session, issue: Issue, text: str) -> None:
    first_line = text.partition("\n")[0]
    if session.dry_run:
        session.say(f"would reply on #{issue.number}: {first_line}")
        return
    session.tracker.comment(issue.number, text)
    session.say(f"reply on #{issue.number}: {first_line}")
