"""Writes and edits records in our own format, so that the whynot CLI can still read them."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal

from hygiene.documents.frontmatter import FrontMatter, Value, key_lines, quote, read_front_matter, remove_key, set_key
from hygiene.errors import HygieneError
from hygiene.leases.model import Condition
from hygiene.records.model import Record
from hygiene.records.native import until_lease
from hygiene.records.writing.citing import plain_citation
from hygiene.repo.text import unify_line_ends

_SLUG_LENGTH = 40
# As in whynot, a name keeps only ASCII letters, digits, kana and Chinese characters.
_NOT_IN_SLUG = "[^a-z0-9\u3040-\u30ff\u4e00-\u9fff]+"


def new_record(
    *,
    id: str,
    title: str,
    reason: str,
    today: date,
    type: str = "rejected",
    status: str = "live",
    expires_on: date | Literal["never"] | None = None,
    revisit_when: str = "",
    until: str = "",
    owner: str = "",
    evidence: Sequence[str] = (),
    tags: Sequence[str] = (),
) -> tuple[str, str]:
    """The name and the text of a new record's file. Raises Unreadable if it would be too long to read back."""
    keys: dict[str, Value | None] = {
        "id": id,
        "title": title,
        "type": type,
        "status": status,
        "created": today,
        "expires_on": expires_on,
        "revisit_when": revisit_when,
        "until": until,
        "owner": owner,
        "evidence": evidence,
        "tags": tags,
    }
    front = ["---", *(line for key, value in keys.items() if value for line in key_lines(key, value)), "---"]
    read_front_matter(front)
    text = "\n".join(front) + "\n"
    body = unify_line_ends(reason).replace("\0", "").strip()
    if body:
        text += f"\n{body}\n"
    return f"{id}-{_slug(title)}.md", text


def _slug(title: str) -> str:
    words = re.sub(_NOT_IN_SLUG, "-", title.lower()).strip("-")
    return words[:_SLUG_LENGTH].rstrip("-") or "entry"


def renew(record: Record, text: str, today: date, last_day: date | None, explicit: bool, reason: str) -> str:
    """The text with a new `expires_on`, and with the day and the reason of the renewal."""
    front = _closed_front_matter(text)
    for_good = last_day is None
    if last_day and not explicit:
        last_day = _never_shorter(record, front, last_day)
    if front.text("status").lower() == "expired":
        text = set_key(text, "status", "live")
    text = _renew_until(text, front, for_good)
    text = set_key(text, "expires_on", last_day or "never")
    text = set_key(text, "renewed_on", today)
    if reason:
        return set_key(text, "renewed_because", reason)
    return remove_key(text, "renewed_because")


def _never_shorter(record: Record, front: FrontMatter, last_day: date) -> date | None:
    """The later of this day and the record's present end; None if it has no end by the calendar."""
    present = [lease.last_day for lease in record.leases if lease.last_day]
    if not present and front.text("expires_on").lower() == "never":
        return None
    return max([last_day, *present])


def _renew_until(text: str, front: FrontMatter, for_good: bool) -> str:
    """The text with no date in `until`, since `expires_on` takes its place. Conditions stay, unless `for_good`."""
    until = until_lease(front)
    if for_good or until is None or not until.conditions:
        return remove_key(text, "until")
    if until.last_day:
        return set_key(text, "until", " or ".join(map(str, until.conditions)))
    return text


def with_conditions(text: str, conditions: tuple[Condition, ...] | None) -> str:
    """The text with these conditions in `until`, or as it is for None."""
    if conditions is None:
        return text
    _closed_front_matter(text)
    return set_key(text, "until", " or ".join(map(str, conditions))) if conditions else remove_key(text, "until")


def supersede(record: Record, text: str, older: Record) -> str:
    """The text with one more item of `supersedes`."""
    front = _closed_front_matter(text)
    if not front.text("status"):
        text = set_key(text, "status", "live")  # ADRs have this key too, so the status must tell the format
    names = (*front.items("supersedes"), plain_citation(record, older))
    return set_key(text, "supersedes", list(dict.fromkeys(names)))


def retire(record: Record, text: str, today: date, reason: str, successor: Record | None) -> str:
    """The text with the status `retired`, and with the day, the reason and the successor."""
    _closed_front_matter(text)
    text = set_key(text, "status", "retired")
    text = set_key(text, "retired_on", today)
    if successor:
        text = set_key(text, "superseded_by", plain_citation(record, successor))
    return set_key(text, "retired_because", reason) if reason else text


def add_evidence(record: Record, text: str, line: str) -> str:
    """The text with one more item of `evidence`, indented like the last if that is on a line of its own."""
    entry = _closed_front_matter(text).get("evidence")
    if entry and entry.last_line > entry.line:
        lines = text.split("\n")
        marker = re.match(r"\s*- +", lines[entry.last_line - 1])
        if marker:
            lines.insert(entry.last_line, marker[0] + quote(line))
            return "\n".join(lines)
    return set_key(text, "evidence", [*record.evidence, line])


def _closed_front_matter(text: str) -> FrontMatter:
    """The front matter. Raises HygieneError if it has no end, since an edit could not tell keys from prose."""
    front = read_front_matter(text.split("\n"))
    if not front.end:
        raise HygieneError("its front matter is never closed; end it with a line of --- first")
    return front
