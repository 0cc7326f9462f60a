"""The sweep as one pull request, without what somebody has already answered for."""

from collections.abc import Collection, Sequence

from hygiene.edits.edit import Edit
from hygiene.edits.sweep import sweep
from hygiene.github.branch import Branch
from hygiene.github.decisions import Decision
from hygiene.github.marker import Issue, Marker, covering, find_marker, of_kind, short_hash, stamped
from hygiene.github.session import Session
from hygiene.reports.escape import code, plain
from hygiene.survey.model import Survey
from hygiene.untyped import string

BRANCH = "hygiene/sweep"
TITLE = "Take expired rules and records out of agents' sight"
MAX_LISTED = 100
MAX_NOTES = 20
MAX_COVERED = 2000
_INTRO = (
    "Agents obey what they can see, whatever its date. This is `hygiene sweep`: it moves expired rules out of "
    "their instruction files and hides expired records. No text is lost."
)
_OUTRO = "Each keeps its renewal issue. To take one out of this pull request, answer there with `/renew`."


def offer_sweep(session: Session, listed: Sequence[Issue]) -> int | None:
    """Open, update or close the pull request. Return its number, if it is open afterwards."""
    closed = [issue for issue in listed if not issue.open]
    return _bring_up_to_date(session, [*closed, *_our_open_pulls(session)])


def take_out_of_sweep(session: Session, keys: Collection[str]) -> None:
    """Take decisions that have just been answered out of the sweep's pull request, if there is one."""
    if not any(item.state == "expired" and item.key in keys for item in session.survey.items):
        return
    pulls = _our_open_pulls(session)
    if of_kind("sweep", pulls):
        _bring_up_to_date(session, pulls, just_answered=keys)


def _our_open_pulls(session: Session) -> list[Issue]:
    """Return our open pull requests, whoever's token opened them. Making their branch takes write permission."""
    ours = []
    for pull in session.remote.api.listing("pulls", state="open"):
        on_our_branch = session.remote.holds_head_of(pull) and pull["head"]["ref"].startswith("hygiene/")
        marker = find_marker(string(pull, "body"))
        if on_our_branch and marker:
            ours.append(Issue(pull["number"], True, pull["body"], marker))
    return ours


def _bring_up_to_date(session: Session, pulls: Sequence[Issue], just_answered: Collection[str] = ()) -> int | None:
    spared = _answered_in(pulls, session.survey) | set(just_answered)
    edit = sweep(session.survey, leave=frozenset(spared))
    sweeps = of_kind("sweep", pulls)
    current = next((pull for pull in reversed(sweeps) if pull.open), None)
    if not edit.draft.changes:
        if current:
            _withdraw(session, current)
        return None
    marker = _marker(session.survey, edit)
    if current and current.marker == marker:
        return current.number
    if not current and _was_turned_down(sweeps, marker):
        return None
    return _push_and_offer(session, edit, marker, current)


def _answered_in(pulls: Sequence[Issue], survey: Survey) -> set[str]:
    """Return the keys of the decisions whose answer waits in an open pull request."""
    hashes: set[str] = set()
    for pull in of_kind("answer", pulls):
        if pull.open:
            hashes |= pull.marker.covered
    return {item.key for item in survey.items if short_hash(item.key) in hashes}


def _was_turned_down(closed_sweeps: Sequence[Issue], marker: Marker) -> bool:
    """Whether a person closed the last sweep, and this one adds nothing to it."""
    if not closed_sweeps:
        return False
    last = closed_sweeps[-1].marker
    return not last.settled and marker.covered <= last.covered


def _push_and_offer(session: Session, edit: Edit, marker: Marker, current: Issue | None) -> int | None:
    if session.dry_run:
        session.say(f"would offer the sweep: {edit.summary}")
        return None
    branch = Branch(session.remote, BRANCH)
    if branch.taken_over:
        session.notes.append(f"somebody has committed to {BRANCH}, so the sweep is not brought up to date")
        return current.number if current else None
    if branch.trailers("Sweep") != [marker.content]:
        branch.push(edit.draft.changes, TITLE, [("Sweep", marker.content)])
    number = branch.offer(TITLE, stamped(_description(edit), marker))
    session.say(f"offer the sweep: #{number}" if number else f"push the sweep; open it at {branch.compare_url}")
    return number


def _marker(survey: Survey, edit: Edit) -> Marker:
    """Return a marker that changes only if the swept decisions or their files do.

    It hashes the files as they were, since what the sweep writes holds today's date.
    """
    keys = {item.key for item in edit.items}
    questions = sorted({Decision(item).question for item in survey.items if item.key in keys})
    tree = survey.tree
    before = [(path, tree.read_bytes(path) if tree.exists(path) else False) for path in sorted(edit.draft.changes)]
    return Marker("sweep", covers=covering(questions[:MAX_COVERED]), content=short_hash(questions, before))


def _description(edit: Edit) -> str:
    lines = [f"- {code(item.id, 80)} in {code(item.path, 160)}" for item in edit.items[:MAX_LISTED]]
    if len(edit.items) > MAX_LISTED:
        lines.append(f"- and {len(edit.items) - MAX_LISTED:,} more")
    notes = [plain(note, 300) for note in edit.notes[:MAX_NOTES]]
    return "\n\n".join([_INTRO, "\n".join(lines), *notes, _OUTRO])


def _withdraw(session: Session, pull: Issue) -> None:
    reason = "Nothing is left to sweep."
    if session.dry_run:
        session.say(f"would close #{pull.number}: {reason}")
        return
    body = stamped(reason, pull.marker._replace(settled="completed"))
    session.remote.api.write("PATCH", f"pulls/{pull.number}", state="closed", body=body)
    session.say(f"close #{pull.number}: {reason}")
