"""The sweep as one pull request, without what somebody has already answered for."""

from collections.abc import Collection, Sequence

from hygiene.edits.model import Edit
from hygiene.edits.sweep import sweep
from hygiene.renewals import marker as markers
from hygiene.renewals.branch import Branch
from hygiene.renewals.marker import Marker, short_hash, stamped
from hygiene.renewals.model import Decision, Issue
from hygiene.renewals.session import Session
from hygiene.reports.escape import code, plain

BRANCH = "hygiene/sweep"
TITLE = "Take expired rules and records out of agents' sight"
MAX_LISTED = 100


def offer_sweep(session: Session, listed: Sequence[Issue]) -> int | None:
    """Open, update or close the pull request. Its number, if it is open afterwards."""
    return _offer(session, [*(issue for issue in listed if not issue.open), *_open_pulls(session)])


def take_out(session: Session, keys: Collection[str]) -> None:
    """Take decisions that have just been answered out of the sweep's pull request, if there is one."""
    if any(item.state == "expired" and item.key in keys for item in session.survey.items):
        pulls = _open_pulls(session)
        if any(pull.marker.kind == "sweep" for pull in pulls):
            _offer(session, pulls, keys)


def _open_pulls(session: Session) -> list[Issue]:
    """Ours are known by their branch, which takes write permission to make, whoever's token opened them."""
    remote = session.remote
    return [
        Issue(pull["number"], True, pull["body"], marker)
        for pull in remote.api.listing("pulls", state="open")
        if remote.holds_head_of(pull) and pull["head"]["ref"].startswith("hygiene/")
        if (marker := markers.find(pull.get("body")))
    ]


def _offer(session: Session, issues: Sequence[Issue], answered: Collection[str] = ()) -> int | None:
    pending = {key for issue in issues if issue.open and issue.marker.kind == "answer" for key in issue.marker.covered}
    leave = {item.key for item in session.survey.items if item.key in answered or short_hash(item.key) in pending}
    edit = sweep(session.survey, leave=frozenset(leave))
    last = max((issue for issue in issues if issue.marker.kind == "sweep"), key=lambda i: (i.open, i), default=None)
    if not edit.draft.changes:
        if last and last.open:
            _withdraw(session, last)
        return None
    marker = _marker(session, edit)
    if last and last.open and last.marker == marker:
        return last.number
    if last and not last.open and not last.marker.settled and marker.covered <= last.marker.covered:
        return None  # a person has turned this down
    if session.dry_run:
        session.say(f"would offer the sweep: {edit.summary}")
        return None
    branch = Branch(session.remote, BRANCH)
    if branch.taken_over:
        session.survey.note(f"somebody has committed to {BRANCH}, so the sweep is not brought up to date")
        return last.number if last and last.open else None
    if branch.trailers("Sweep") != [marker.content]:
        branch.push(edit.draft.changes, TITLE, [("Sweep", marker.content)])
    number = branch.offer(TITLE, stamped(_text(edit), marker))
    session.say(f"offer the sweep: #{number}" if number else f"push the sweep; open it at {branch.compare_url}")
    return number


def _marker(session: Session, edit: Edit) -> Marker:
    keys, tree = {item.key for item in edit.items}, session.survey.tree
    questions = sorted({Decision(item, "").question for item in session.survey.items if item.key in keys})
    # Of the files as they were: what the sweep writes holds today's date.
    before = [(path, tree.exists(path) and tree.read_bytes(path)) for path in sorted(edit.draft.changes)]
    return Marker("sweep", covers=".".join(questions[:2000]), content=short_hash(questions, before))


def _text(edit: Edit) -> str:
    lines = [f"- {code(item.id, 80)} in {code(item.path, 160)}" for item in edit.items[:MAX_LISTED]]
    if len(edit.items) > MAX_LISTED:
        lines.append(f"- and {len(edit.items) - MAX_LISTED:,} more")
    intro = (
        "Agents obey what they can see, whatever its date. This is `hygiene sweep`: it moves expired rules out of "
        "their instruction files and hides expired records. No text is lost."
    )
    outro = "Each keeps its renewal issue. To take one out of this pull request, answer there with `/renew`."
    return "\n\n".join([intro, "\n".join(lines), *(plain(note, 300) for note in edit.notes[:20]), outro])


def _withdraw(session: Session, pull: Issue) -> None:
    reason = "Nothing is left to sweep."
    if not session.dry_run:
        body = stamped(reason, pull.marker._replace(settled="completed"))
        session.remote.api.write("PATCH", f"pulls/{pull.number}", state="closed", body=body)
    session.say(f"{'would ' if session.dry_run else ''}close #{pull.number}: {reason}")
