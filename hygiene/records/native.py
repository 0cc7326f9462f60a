"""Reads our own format of record, which is a superset of the whynot CLI's."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date

from hygiene.documents.dates import LONGEST_DATE, DateMatch, DayOrder, add_days, find_dates, parse_date
from hygiene.documents.frontmatter import FrontMatter, FrontMatterEntry, plain_key, read_front_matter
from hygiene.documents.span import Problem
from hygiene.errors import Unreadable, suggestion
from hygiene.leases.comments import may_name_us
from hygiene.leases.grammar import parse_terms
from hygiene.leases.model import Lease
from hygiene.leases.years import year_fault
from hygiene.records import names
from hygiene.records.model import DEFAULT_TYPE, ENDED, Claim, Record, Status

# `expired` is a rule that `sweep` moved here: still in force as far as its file goes, but past its lease.
_STATUSES: dict[str, Status] = {"live": "active", "expired": "active", "proposed": "proposed", "retired": "retired"}
# Keys as `plain_key` spells them: those that only we use, those that ADRs use too, and those that a lease rests on.
_OWN_KEYS = {"expireson", "revisitwhen", "renewedon", "retiredon", "until"}
_SHARED_KEYS = {"id", "title", "type", "status", "created", "owner", "evidence", "tags"}
_LEASE_KEYS = ("status", "type", "created", "expireson", "renewedon", "until")
_DATE_KEYS = ("created", "renewed_on", "expires_on")
_MOST_UNCLOSED_LINES = 40
# The whynot CLI puts these headings over the decision and the reason.
_WHYNOT_DECISION = "结论"
_WHYNOT_REASON = "为什么"
_WHYNOT_HEADING = re.compile(rf"^## ({_WHYNOT_DECISION}|{_WHYNOT_REASON})[ \t]*$", re.MULTILINE)


def native_front_matter(front: FrontMatter, lines: list[str], lifetimes: Mapping[str, int]) -> FrontMatter | None:
    """The file's front matter if it is in our format, even if it is never closed.

    Read as the body of an ADR, an unclosed record would never expire.
    """
    if not front.end:
        if lines[0].rstrip() != "---":
            return None
        top = lines[:_MOST_UNCLOSED_LINES]
        first_blank = next((index for index, line in enumerate(top) if not line.strip()), len(top))
        closed = read_front_matter([*top[:first_blank], "---"])
        return closed._replace(end=0) if _is_native(closed, lines, lifetimes) else None
    return front if _is_native(front, lines, lifetimes) else None


def _is_native(front: FrontMatter, lines: list[str], lifetimes: Mapping[str, int]) -> bool:
    """Whether the keys are ours. Plenty of ADRs have an id, a title and a status too, but no lifetime."""
    keys = {plain_key(entry.key) for entry in front.entries}
    status = front.text("status").lower()
    has_type = front.text("type").lower() in lifetimes
    if "sweptfrom" in keys or (has_type and status in ("live", "expired")):
        return True
    if status == "live":
        return _is_ours_though_untyped(keys)
    if status and status not in _STATUSES:
        return has_type and _is_ours_despite_status(keys, status)
    signs = [has_type, "id" in keys, "created" in keys]
    if signs.count(True) < 2:
        return False
    return bool(keys & _OWN_KEYS) or _has_nothing_foreign(keys, lines[front.end :])


def _is_ours_though_untyped(keys: set[str]) -> bool:
    """Whether a live record with no known type is ours. Some ADRs are "live" too, and have a `date`."""
    if "date" in keys:
        return False
    return bool(keys & _OWN_KEYS) or "created" in keys or {"id", "type"} <= keys


def _is_ours_despite_status(keys: set[str], status: str) -> bool:
    """Whether a record is ours though its status is not: that is a slip, or an ADR's word beside a key of ours."""
    if not {"id", "created"} <= keys:
        return False
    return bool(keys & _OWN_KEYS) or _adr_status(status) is None


def _has_nothing_foreign(keys: set[str], body: list[str]) -> bool:
    """Whether a file has only keys that we use, and no heading for a title as an ADR would."""
    return keys <= _SHARED_KEYS and not any(line.startswith("# ") for line in body[:3])


def _adr_status(word: str) -> Status | None:
    from hygiene.records.adr.status import status_word

    found = status_word(word)
    return found.status if found else None


def read_native(
    path: str, lines: list[str], front: FrontMatter, lifetimes: Mapping[str, int], order: DayOrder | None
) -> Record:
    """The record that our keys describe. Whatever cannot be read is among its problems."""
    keys = _KeyReader(front, order)
    status = keys.status()
    record_type = keys.record_type(lifetimes)
    lease = keys.lease(lifetimes.get(record_type, lifetimes[DEFAULT_TYPE]))
    problems = {*keys.problems, *_layout_problems(front, lines)}
    if not front.text("swept_from"):
        problems.update(_lease_comments(lines, front))
    if status in ENDED and front.end:
        problems.clear()
    decision, reason = _decision_and_reason("\n".join(lines[front.end :]) if front.end else "")
    dates = keys.dates()
    return Record(
        path=path,
        native=True,
        id=front.text("id") or names.number(path, "") or names.stem(path),
        title=front.text("title") or names.bare_title("", path),
        line=keys.line("title"),
        status=status,
        date=keys.latest_day(),
        leases=(lease,) if lease else (),
        type=record_type,
        decision=decision,
        reason=reason,
        revisit_when=front.text("revisit_when"),
        owner=front.text("owner"),
        evidence=front.items("evidence"),
        tags=front.items("tags"),
        superseded_by=front.text("superseded_by"),
        swept_from=front.text("swept_from"),
        swept_entry=front.text("swept_entry"),
        supersedes=tuple(map(Claim, front.items("supersedes"))),
        problems=tuple(sorted(problems)),
        day_orders=tuple(found.order for found in dates if found.order),
        needs_day_order=any(found.ambiguous for found in dates),
    )


def _decision_and_reason(body: str) -> tuple[str, str]:
    """The two parts of a body, which is all reason unless it has whynot's headings."""
    opening, *parts = _WHYNOT_HEADING.split(body)
    if opening.strip() or not parts:
        return "", body.strip()
    texts: dict[str, list[str]] = {_WHYNOT_DECISION: [], _WHYNOT_REASON: []}
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        texts[heading].append(text)
    return "\n".join(texts[_WHYNOT_DECISION]).strip(), "\n".join(texts[_WHYNOT_REASON]).strip()


class _KeyReader:
    """Turns the keys' text into values, and collects a problem for each that makes no sense."""

    def __init__(self, front: FrontMatter, order: DayOrder | None) -> None:
        self.front = front
        self.order = order
        self.problems: list[Problem] = []

    def line(self, key: str) -> int:
        entry = self.front.get(key)
        return entry.line if entry else 1

    def report(self, key: str, cause: str) -> None:
        self.problems.append(Problem(self.line(key), cause))

    def status(self) -> Status | None:
        word = self.front.text("status").lower() or "live"
        status = _STATUSES.get(word) or _adr_status(word)
        if status is None:
            self.report("status", f"status {word!r} is unknown; {suggestion(word, ('live', 'proposed', 'retired'))}")
        return status

    def record_type(self, lifetimes: Mapping[str, int]) -> str:
        name = self.front.text("type").lower() or DEFAULT_TYPE
        if name not in lifetimes:
            self.report("type", f"type {name!r} is unknown; {suggestion(name, tuple(lifetimes))}")
        return name

    def dates(self) -> list[DateMatch]:
        """Its dates as they are written, which may show or need an order of day and month."""
        return [found for key in _DATE_KEYS for found in find_dates(self.front.text(key)[:LONGEST_DATE])]

    def latest_day(self) -> date | None:
        """The day on which it was created or renewed. No lease rests on this, so a fault here is no problem."""
        days = []
        for key in ("created", "renewed_on"):
            with suppress(Unreadable):
                days.append(parse_date(self.front.text(key), self.order))
        return max(days, default=None)

    def lease(self, lifetime: int) -> Lease | None:
        """What ends it: the first of `until` and `expires_on`; or, if neither gives a day, its type's lifetime."""
        until = self.until()
        until_day = until.last_day if until else None
        expires_on = self.front.text("expires_on")
        if expires_on.lower() == "never":
            return until or Lease("permanent", self.line("expires_on"))
        if until_day and not expires_on:
            return until
        key, last_day = ("expires_on", self.day("expires_on")) if expires_on else self.end_of_lifetime(lifetime)
        if last_day is None:
            return None
        if until_day and until_day < last_day:
            return until
        return Lease("expiry", self.line(key), last_day, until.conditions if until else ())

    def end_of_lifetime(self, lifetime: int) -> tuple[str, date | None]:
        """The key that its lifetime counts from, and the last day of that lifetime."""
        key = "renewed_on" if self.front.text("renewed_on") else "created"
        if not self.front.text(key):
            self.report(key, "it has no date to count its lifetime from; add created or expires_on")
            return key, None
        since = self.day(key)
        return key, add_days(since, lifetime) if since else None

    def day(self, key: str) -> date | None:
        try:
            day = parse_date(self.front.text(key), self.order)
        except Unreadable as error:
            self.report(key, f"{key}: {error.cause}")
            return None
        if fault := year_fault(self.front.text(key), day):
            self.report(key, f"{key}: {fault}")
            return None
        return day

    def until(self) -> Lease | None:
        try:
            return until_lease(self.front)
        except Unreadable as error:
            self.report("until", f"until: {error.cause}")
            return None


def until_lease(front: FrontMatter) -> Lease | None:
    """The lease that the key `until` states, in one line or in a list. Raises Unreadable."""
    entry = front.get("until")
    if entry is None or not entry.text:
        return None
    return parse_terms(" or ".join(entry.items), "expiry", entry.line)


def _lease_comments(lines: list[str], front: FrontMatter) -> Iterator[Problem]:
    """A problem for each lease comment, as the keys alone say when such a record ends."""
    if not any(map(may_name_us, lines[front.end :])):
        return
    from hygiene.documents.markdown import parse
    from hygiene.rules.directives import read_directives

    for comments in read_directives(parse("\n".join(lines), allow_long_blocks=True)).leases.values():
        for comment in comments:
            yield Problem(comment.span.line, "a lease comment is not read in this format; use expires_on or until")


def _layout_problems(front: FrontMatter, lines: list[str]) -> Iterator[Problem]:
    """Whatever in the front matter could make a lease be misread in silence."""
    if not front.end:
        yield Problem(1, "the front matter is never closed; end it with a line of ---")
    for line in front.strays:
        if plain_key(lines[line - 1]).startswith((*_LEASE_KEYS, "<<<<<<<")):
            yield Problem(line, "this line of the front matter is not `key: value`")
    firsts: dict[str, FrontMatterEntry] = {}
    for entry in front.entries:
        key = plain_key(entry.key)
        first = firsts.setdefault(key, entry)
        if key in _LEASE_KEYS and first.value != entry.value:
            yield Problem(entry.line, f"{entry.key} is set twice, first on line {first.line}")
    if "expireson" not in firsts:
        for key, entry in firsts.items():
            if re.match("expir(?!ed)|validuntil", key):
                yield Problem(entry.line, f"{entry.key} is not read here; did you mean expires_on?")
