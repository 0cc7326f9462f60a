"""Our own format, which is a superset of the whynot CLI's."""

import re
from collections.abc import Mapping
from datetime import date, timedelta

from hygiene.documents.dates import DayOrder, Written, find_dates, parse_date
from hygiene.documents.frontmatter import Entry, FrontMatter, plain_key, read_front_matter
from hygiene.documents.span import Problem
from hygiene.errors import Unreadable, suggestion
from hygiene.leases.grammar import parse_terms
from hygiene.leases.model import Lease
from hygiene.records import names
from hygiene.records.model import Record, Status

DEFAULT_TYPE = "decision"
# `expired` is a rule that `sweep` moved here: still in force as far as its file goes, but past its lease.
STATUSES: dict[str, Status] = {"live": "active", "expired": "active", "proposed": "proposed", "retired": "retired"}
_OWN_KEYS = {"expireson", "revisitwhen", "renewedon", "retiredon", "until"}
_KEYS = {"id", "title", "type", "status", "created", "owner", "evidence", "tags"}
_LEASE_KEYS = ("status", "type", "created", "expireson", "renewedon", "until")
_WHYNOT_HEADINGS = re.compile(r"^## (结论|为什么)[ \t]*$", re.MULTILINE)


def is_native(front: FrontMatter, lines: list[str], lifetimes: Mapping[str, int]) -> bool:
    """By its keys. Plenty of ADRs have an id, a title and a status too, but no lifetime."""
    keys = {plain_key(entry.key) for entry in front.entries}
    status, typed = front.text("status").lower(), front.text("type").lower() in lifetimes
    own = not keys.isdisjoint(_OWN_KEYS)
    if "sweptfrom" in keys or (typed and status in ("live", "expired")):
        return True
    if status == "live":
        return "date" not in keys and (own or "created" in keys or {"id", "type"} <= keys)
    if status and status not in STATUSES:
        return typed and {"id", "created"} <= keys and (own or not _adr_status(status))
    if typed + ("id" in keys) + ("created" in keys) < 2:
        return False
    # With no key that is ours alone, it must look like ours in every other way.
    return own or (keys <= _KEYS and not any(line.startswith("# ") for line in lines[front.end : front.end + 3]))


def _adr_status(word: str) -> Status | None:
    from hygiene.records.adr.status import status_of

    found = status_of(word)
    return found.status if found else None


def unclosed(lines: list[str], lifetimes: Mapping[str, int]) -> FrontMatter | None:
    """Our keys, in front matter that never ends. Read as a body, such a record would never expire."""
    if lines[0].rstrip() != "---":
        return None
    stop = next((index for index, line in enumerate(lines[:40]) if not line.strip()), 40)
    front = read_front_matter([*lines[:stop], "---"])
    return front._replace(end=0) if is_native(front, lines, lifetimes) else None


def read_native(
    path: str, lines: list[str], front: FrontMatter, lifetimes: Mapping[str, int], order: DayOrder | None
) -> Record:
    reader = _Reader(front, order)
    status = reader.status()
    kind = front.text("type").lower() or DEFAULT_TYPE
    if kind not in lifetimes:
        reader.fault("type", f"type {kind!r} is unknown; {suggestion(kind, tuple(lifetimes))}")
    lease = reader.lease(lifetimes.get(kind, lifetimes[DEFAULT_TYPE]))
    reader.check_keys(lines)
    decision, reason = _prose("\n".join(lines[front.end :]) if front.end else "")
    title = front.get("title")
    return Record(
        path=path,
        native=True,
        id=front.text("id") or names.number(path, "") or names.stem(path),
        title=front.text("title") or names.bare_title("", path),
        line=title.line if title else 1,
        status=status,
        date=max(
            filter(None, (reader.day("created", needed=False), reader.day("renewed_on", needed=False))), default=None
        ),
        leases=(lease,) if lease else (),
        type=kind,
        decision=decision,
        reason=reason,
        revisit_when=front.text("revisit_when"),
        owner=front.text("owner"),
        evidence=front.items("evidence"),
        tags=front.items("tags"),
        superseded_by=front.text("superseded_by"),
        swept_from=front.text("swept_from"),
        problems=() if status in ("retired", "rejected") and front.end else tuple(sorted(set(reader.problems))),
        day_orders=tuple(written.shows for written in reader.seen if written.shows),
        needs_day_order=any(written.two_ways for written in reader.seen),
    )


def _prose(body: str) -> tuple[str, str]:
    """The decision and the reason; the whynot CLI puts a heading over each."""
    opening, *parts = _WHYNOT_HEADINGS.split(body)
    if opening.strip() or not parts:
        return "", body.strip()
    sections = list(zip(parts[::2], parts[1::2], strict=True))
    decision, reason = ("\n".join(text for name, text in sections if name == wanted) for wanted in ("结论", "为什么"))
    return decision.strip(), reason.strip()


class _Reader:
    def __init__(self, front: FrontMatter, order: DayOrder | None) -> None:
        self.front, self.order = front, order
        self.problems: list[Problem] = []
        self.seen: list[Written] = [
            w for key in ("created", "renewed_on", "expires_on") for w in find_dates(front.text(key)[:80])
        ]

    def line(self, key: str) -> int:
        entry = self.front.get(key)
        return entry.line if entry else 1

    def fault(self, key: str, cause: str) -> None:
        self.problems.append(Problem(self.line(key), cause))

    def status(self) -> Status | None:
        word = self.front.text("status").lower() or "live"
        status = STATUSES.get(word) or _adr_status(word)
        if status is None:
            self.fault("status", f"status {word!r} is unknown; {suggestion(word, ('live', 'proposed', 'retired'))}")
        return status

    def day(self, key: str, needed: bool = True) -> date | None:
        """A date that no lease rests on may be unreadable without harm."""
        if not self.front.text(key):
            return None
        try:
            return parse_date(self.front.text(key), self.order)
        except Unreadable as error:
            if needed:
                self.fault(key, f"{key}: {error.cause}")
            return None

    def lease(self, lifetime: int) -> Lease | None:
        until = self.until()
        stated = self.front.text("expires_on")
        if stated.lower() == "never":
            return until or Lease("permanent", self.line("expires_on"))
        if stated:
            key, last_day = "expires_on", self.day("expires_on")
        elif until and until.last_day:
            return until
        else:
            key = "renewed_on" if self.front.text("renewed_on") else "created"
            if not self.front.text(key):
                self.fault(key, "it has no date to count its lifetime from; add created or expires_on")
            since = self.day(key)
            last_day = since and since + min(timedelta(lifetime), date.max - since)
        if until and until.last_day and last_day and until.last_day < last_day:
            return until
        conditions = until.conditions if until else ()
        return Lease("expiry", self.line(key), last_day, conditions) if last_day else None

    def until(self) -> Lease | None:
        terms = " or ".join(self.front.items("until"))
        try:
            return parse_terms(terms, "expiry", self.line("until")) if terms else None
        except Unreadable as error:
            self.fault("until", f"until: {error.cause}")
            return None

    def check_keys(self, lines: list[str]) -> None:
        """Whatever could make a lease be misread in silence."""
        if not self.front.end:
            self.problems.append(Problem(1, "the front matter is never closed; end it with a line of ---"))
        for line in self.front.strays:
            if plain_key(lines[line - 1]).startswith((*_LEASE_KEYS, "<<<<<<<")):
                self.problems.append(Problem(line, "this line of the front matter is not `key: value`"))
        first_lines: dict[str, Entry] = {}
        for entry in self.front.entries:
            key = plain_key(entry.key)
            first = first_lines.setdefault(key, entry)
            if key in _LEASE_KEYS and first.value != entry.value:
                self.problems.append(Problem(entry.line, f"{entry.key} is set twice, first on line {first.line}"))
        for key, entry in first_lines.items():
            if "expireson" not in first_lines and re.match("expir(?!ed)|validuntil", key):
                self.problems.append(Problem(entry.line, f"{entry.key} is not read here; did you mean expires_on?"))
