"""The sweep as one pull request, without what somebody has already answered for."""

from collections.abc import Collection, Sequence

from hygiene.edits.edit import Edit
from hygiene.edits.sweep import sweep
from hygiene.github.decisions import Decision
from hygiene.github.marker import Issue, of_kind, short_hash
from hygiene.github.pages.parts import place_of, status_of
from hygiene.github.session import Session
from hygiene.github.standing_pull import Offer, StandingPull, bulleted, our_open_pulls
from hygiene.reports.escape import plain
from hygiene.survey.model import Survey

MAX_NOTES = 20
_SWEEP = StandingPull(
    "sweep", "the sweep", "Take expired rules and records out of agents' sight", "Nothing is left to sweep."
)
_INTRO = (
    "Agents obey what they can see, whatever its date. This is `hygiene sweep`: it moves expired rules out of "
    "their instruction files and hides expired records. No text is lost."
)
_OUTRO = "Each keeps its renewal issue. To take one out of this pull request, answer there with `/renew`."


def offer_sweep(session: Session, pulls: Sequence[Issue], just_answered: Collection[str] = ()) -> int | None:
    """Open, update or close the pull request. Return its number, if it is open afterwards."""
    spared = _answered_in(pulls, session.survey) | set(just_answered)
    edit = sweep(session.survey, leave=frozenset(spared))
    keys = {item.key for item in edit.items}
    swept = [Decision(item) for item in session.survey.items if item.key in keys]
    offer = Offer(edit.draft, [each.question for each in swept], edit.summary, _description(session, edit, swept))
    return _SWEEP.bring_up_to_date(session, pulls, offer)


def take_out_of_sweep(session: Session, keys: Collection[str]) -> None:
    """Take decisions that have just been answered out of the sweep's pull request, if there is one."""
    if not any(item.state == "expired" and item.key in keys for item in session.survey.items):
        return
    pulls = our_open_pulls(session)
    if of_kind("sweep", pulls):
        offer_sweep(session, pulls, just_answered=keys)


def _answered_in(pulls: Sequence[Issue], survey: Survey) -> set[str]:
    """Return the keys of the decisions whose answer waits in an open pull request."""
    hashes: set[str] = set()
    for pull in of_kind("answer", pulls):
        if pull.open:
            hashes |= pull.marker.covered
    return {item.key for item in survey.items if short_hash(item.key) in hashes}


def _description(session: Session, edit: Edit, swept: Sequence[Decision]) -> str:
    entries = [
        f"“{plain(each.title, 200)}” in {session.links.to_file(place_of(each))}: {status_of(each, ended=True)}"
        for each in swept
    ]
    notes = [plain(note, 300) for note in edit.notes[:MAX_NOTES]]
    return "\n\n".join([_INTRO, bulleted(entries), *notes, _OUTRO])
