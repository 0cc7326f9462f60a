"""The one reminder that an unanswered issue gets."""

import re
from datetime import date

from hygiene.github.marker import Issue, Marker

REMINDER_DAYS = 30

_REMINDER = "This is the only reminder."
# How the reply to an answer starts, once its change is on a branch.
_REPLY = re.compile(r"(?:Opened|Updated) #\d+\. |The change is on the branch `")


def is_reminder_due(marker: Marker, today: date) -> bool:
    """Whether the open issue with this marker has waited long enough, and has had no reminder."""
    try:
        asked = date.fromisoformat(marker.asked)
    except ValueError:
        return False
    return not marker.reminded and (today - asked).days >= REMINDER_DAYS


def reminder_for(issue: Issue, command: str) -> str:
    """Return the comment, which repeats the suggested answer if there is one."""
    mentions = "".join(f"@{login} " for login in issue.assignees)
    waiting = f"{mentions}This has waited {REMINDER_DAYS} days for an answer. {_REMINDER}"
    return f"{waiting} The suggested answer is:\n\n{command}" if command else waiting


def makes_reminder_needless(comment: str) -> bool:
    """Whether a comment is our reminder, or our reply to an answer."""
    return _REMINDER in comment or bool(_REPLY.match(comment))
