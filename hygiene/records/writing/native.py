"""Writing and editing records in our own format, so that the whynot CLI can still read them."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Literal

from hygiene.documents.frontmatter import Value, key_lines, quote, read_front_matter, remove_key, set_key
from hygiene.errors import HygieneError
from hygiene.leases.grammar import parse_terms
from hygiene.leases.model import Condition
from hygiene.records.model import Record

_SLUG_LENGTH = 40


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
    extra: Mapping[str, Value] | None = None,
) -> tuple[str, str]:
    """The file's name and its text."""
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
        **(extra or {}),
    }
    front = [line for key, value in keys.items() if value for line in key_lines(key, value)]
    body = re.sub(r"\r\n?", "\n", reason).replace("\0", "").strip()
    text = "\n".join(["---", *front, "---", *(["", body] if body else []), ""])
    read_front_matter(text.split("\n"))  # refuses what is too long to be read back
    slug = re.sub("[^a-z0-9\u3040-\u30ff\u4e00-\u9fff]+", "-", title.lower()).strip("-")[:_SLUG_LENGTH].rstrip("-")
    return f"{id}-{slug or 'entry'}.md", text


def renew(
    record: Record,
    text: str,
    today: date,
    last_day: date | None,
    explicit: bool,
    reason: str,
    met: Collection[Condition],
) -> str:
    front = read_front_matter(text.split("\n"))
    _require_closed(front.end)
    if last_day and not explicit:
        days = [lease.last_day for lease in record.leases if lease.last_day]
        undated = front.text("expires_on").lower() == "never" and not met and not days
        last_day = None if undated else max([last_day, *days])
    if front.text("status").lower() == "expired":
        text = set_key(text, "status", "live")
    if until := front.get("until"):
        terms = parse_terms(" or ".join(until.items), "expiry", until.line) if until.items else None
        kept = [condition for condition in terms.conditions if condition not in met] if terms else []
        if not kept or (explicit and last_day is None):
            text = remove_key(text, "until")
        elif terms and (terms.last_day or len(kept) < len(terms.conditions)):
            text = set_key(text, "until", " or ".join(map(str, kept)))
    text = set_key(set_key(text, "expires_on", last_day or "never"), "renewed_on", today)
    return set_key(text, "renewed_because", reason) if reason else remove_key(text, "renewed_because")


def retire(text: str, today: date, reason: str) -> str:
    _require_closed(read_front_matter(text.split("\n")).end)
    text = set_key(set_key(text, "status", "retired"), "retired_on", today)
    return set_key(text, "retired_because", reason) if reason else text


def add_evidence(record: Record, text: str, line: str) -> str:
    lines = text.split("\n")
    front = read_front_matter(lines)
    _require_closed(front.end)
    entry = front.get("evidence")
    marker = entry and entry.last_line > entry.line and re.match(r"\s*- +", lines[entry.last_line - 1])
    if entry and marker:
        return "\n".join([*lines[: entry.last_line], marker[0] + quote(line), *lines[entry.last_line :]])
    return set_key(text, "evidence", [*record.evidence, line])


def _require_closed(end: int) -> None:
    if not end:
        raise HygieneError("its front matter is never closed; end it with a line of --- first")
