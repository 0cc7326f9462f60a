"""A pull request that the schedule keeps up to date, for as long as it has something to offer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hygiene.github.branch import Branch
from hygiene.github.marker import Issue, Marker, as_covers, find_marker, of_kind, short_hash, stamped
from hygiene.github.pages.parts import MAX_TEXT
from hygiene.github.session import Session
from hygiene.repo.draft import Draft
from hygiene.untyped import string

MAX_LISTED = 100
MAX_COVERED = 500


class Offer(NamedTuple):
    """What a standing pull request is to hold today."""

    draft: Draft
    subjects: Sequence[str]  # a hash of each thing that it changes
    summary: str
    description: str


class StandingPull(NamedTuple):
    kind: str  # of its marker, and the last part of its branch's name
    name: str  # for the log
    title: str
    when_empty: str  # why it is closed when there is nothing to offer

    def bring_up_to_date(self, session: Session, pulls: Sequence[Issue], offer: Offer) -> int | None:
        """Open, update or close the pull request. Return its number, if it is open afterwards."""
        ours = of_kind(self.kind, pulls)
        current = next((pull for pull in reversed(ours) if pull.open), None)
        if not offer.draft.changes:
            if current:
                self._withdraw(session, current)
            return None
        marker = self._marker(offer)
        if current and current.marker == marker:
            return current.number
        if not current and ours and _was_turned_down(ours[-1], marker):
            return None
        return self._push_and_offer(session, offer, marker, current)

    def _marker(self, offer: Offer) -> Marker:
        """Return a marker that changes only if the offer's subjects or their files do.

        It hashes the files as they were, since what is written may hold today's date.
        """
        subjects, tree = sorted(set(offer.subjects)), offer.draft.base
        before = [(path, tree.read_bytes(path) if tree.exists(path) else False) for path in sorted(offer.draft.changes)]
        return Marker(
            self.kind, covers=as_covers(subjects[:MAX_COVERED]), content=short_hash(subjects, offer.summary, before)
        )

    def _push_and_offer(self, session: Session, offer: Offer, marker: Marker, current: Issue | None) -> int | None:
        if session.dry_run:
            session.say(f"would offer {self.name}: {offer.summary}")
            return None
        branch = Branch(session.remote, self.kind)
        if branch.taken_over:
            session.notes.append(f"somebody has committed to {branch.name}, so it is not brought up to date")
            return current.number if current else None
        trailer = self.kind.capitalize()
        if branch.trailers(trailer) != [marker.content]:
            branch.push(offer.draft.changes, self.title, [(trailer, marker.content)])
        number = branch.offer(self.title, stamped(offer.description[:MAX_TEXT], marker))
        session.say(f"offer {self.name}: #{number}" if number else f"push {self.name}; open it at {branch.compare_url}")
        return number

    def _withdraw(self, session: Session, pull: Issue) -> None:
        if session.dry_run:
            session.say(f"would close #{pull.number}: {self.when_empty}")
            return
        body = stamped(self.when_empty, pull.marker._replace(settled="completed"))
        session.remote.api.write("PATCH", f"pulls/{pull.number}", state="closed", body=body)
        session.say(f"close #{pull.number}: {self.when_empty}")


def our_open_pulls(session: Session) -> list[Issue]:
    """Return our open pull requests, whoever's token opened them. Making their branch takes write permission."""
    ours = []
    for pull in session.remote.api.oldest_first("pulls", state="open"):
        marker = find_marker(string(pull, "body"))
        if marker and session.remote.is_from_our_branch(pull):
            ours.append(Issue(pull["number"], True, pull["body"], marker))
    return ours


def bulleted(entries: Iterable[str]) -> str:
    """Return a description's list. Entries past the limit are counted."""
    lines = [f"- {entry}" for entry in entries]
    more = [f"- and {len(lines) - MAX_LISTED:,} more"] if len(lines) > MAX_LISTED else []
    return "\n".join(lines[:MAX_LISTED] + more)


def _was_turned_down(last: Issue, marker: Marker) -> bool:
    """Whether a person closed the last pull request, and this one adds nothing to it."""
    return not last.marker.settled and marker.covered <= last.marker.covered
