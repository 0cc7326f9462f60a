"""Which issues we have opened, kept where it outlives them: in the description of a closed milestone.

An issue that is transferred or deleted takes its marker along. A milestone needs no permission beyond that for
issues, and notifies nobody.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from hygiene.github.api import Api, ApiError
from hygiene.github.marker import Issue, Marker, find_marker
from hygiene.untyped import Table, string

TITLE = "hygiene's ledger"
MAX_ENTRIES = 100
_INTRO = "hygiene notes here which issues it has opened, so that it does not open one again after a transfer."
_ENTRY = re.compile(r"^(<!-- .* -->)<!-- (\d{1,9}) -->", re.MULTILINE)


class Ledger:
    """It is read on first use. Where GitHub refuses it, `note` is told, and issues are known by their bodies alone."""

    def __init__(self, api: Api, note: Callable[[str], None]) -> None:
        self._api = api
        self._note = note
        self._refused = False

    def markers(self) -> dict[int, Marker]:
        """Return the marker of each issue that we have opened, by the issue's number."""
        entries = _ENTRY.findall(string(self._milestone, "description"))
        return {int(number): marker for line, number in entries if (marker := find_marker(line))}

    def write(self, issues: Iterable[Issue]) -> None:
        """Make it hold these issues, unless it does. A failure is only noted."""
        description = "\n".join([_INTRO, "", *map(_entry, _worth_keeping(issues))])
        try:
            milestone = self._milestone
            if milestone and milestone["description"] != description:
                self._api.write("PATCH", f"milestones/{milestone['number']}", description=description)
            elif not milestone and not self._refused:
                self._api.write("POST", "milestones", title=TITLE, state="closed", description=description)
        except ApiError as error:
            self._note_failure(error)

    @cached_property
    def _milestone(self) -> Table | None:
        try:
            milestones = self._api.listing("milestones", state="all")
        except ApiError as error:
            if error.may_pass:  # to go on without it could open a duplicate
                raise
            self._refused = True
            self._note_failure(error)
            return None
        return next((milestone for milestone in milestones if _INTRO in string(milestone, "description")), None)

    def _note_failure(self, error: ApiError) -> None:
        self._note(f"an issue that is transferred or deleted may be opened again: {error}")


def _worth_keeping(issues: Iterable[Issue]) -> list[Issue]:
    """Return the issues that stand in the way of a new one. If there are too many, the oldest closed ones go."""
    unsettled = [issue for issue in issues if not issue.marker.is_for_pull and not issue.marker.settled]
    unsettled.sort(key=lambda issue: (issue.open or issue.gone, issue.number))
    return sorted(unsettled[-MAX_ENTRIES:])


def _entry(issue: Issue) -> str:
    """Return a hidden line with the issue's number, and as much of its marker as says what it asks."""
    return f"{issue.marker._replace(content='', lines='')}<!-- {issue.number} -->"
