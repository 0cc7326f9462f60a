"""Renews the leases that an ADR states in our own grammar: its conditions, and its lease comments."""

from datetime import date
from typing import NamedTuple

from hygiene.leases.grammar import parse_terms
from hygiene.leases.model import Condition, Lease, LeaseKind
from hygiene.records.adr.terms import CommentTerms
from hygiene.records.writing.fields import AdrText


class Renewal(NamedTuple):
    """What a person asks of a renewal. `writing.renew` says what each part means."""

    today: date
    last_day: date | None
    explicit: bool
    conditions: tuple[Condition, ...] | None
    expiry: bool
    reason: str

    def day_after(self, old: date | None) -> date | None:
        """The new last day of a lease that had this one."""
        if self.explicit:
            return self.last_day
        return max(old, self.last_day) if old and self.last_day else old


def with_renewed_comments(original: AdrText, asked: Renewal) -> AdrText:
    lines = original.text.split("\n")
    for comment in reversed(original.adr.comments):
        span = comment.span
        head, tail = lines[span.line - 1][: span.column - 1], lines[span.end_line - 1][span.end_column - 1 :]
        lines[span.line - 1 : span.end_line] = [head + _renewed_comment(comment, asked) + tail]
    return original.with_text("\n".join(lines))


def _renewed_comment(comment: CommentTerms, asked: Renewal) -> str:
    old = comment.statement.lease
    conditions = old.conditions if asked.conditions is None else asked.conditions
    last_day = asked.day_after(old.last_day)
    if asked.last_day is None or (old.kind == "permanent" and not last_day and not conditions):
        lease = Lease("permanent", old.line)
    else:
        kind: LeaseKind = "expiry" if asked.expiry or old.kind == "expiry" else "review"
        lease = _checked(Lease(kind, old.line, last_day if conditions else last_day or asked.last_day, conditions))
    return comment.statement._replace(lease=lease, reason=asked.reason or comment.statement.reason).comment()


def with_renewed_conditions(original: AdrText, asked: Renewal) -> AdrText:
    """The ADR with the conditions that were asked for, each beside a label like its other fields."""
    tested = original.adr.timeline.tested
    present = tuple(condition for terms in tested for condition in terms.lease.conditions)
    wanted = present if asked.conditions is None or original.adr.comments else asked.conditions
    if asked.last_day is None:
        wanted = ()
    kind = _kind_of_condition(original, asked)
    edited = original
    for terms in reversed(tested):
        if wanted and terms is tested[0] and terms.lease.kind == kind:
            last_day = asked.day_after(terms.lease.last_day) if terms.lease.last_day else None
            lease = _checked(Lease(kind, 1, last_day, wanted))
            return edited.with_value(terms.field, _as_code(lease, is_key=terms.field.form == "key"), "")
        edited = edited.without_field(terms.field)
    if not wanted:
        return edited
    value = _as_code(_checked(Lease(kind, 1, None, wanted)), is_key=edited.writes_keys)
    return edited.with_field("expires_when" if kind == "expiry" else "revisit_when", value, "")


def _kind_of_condition(original: AdrText, asked: Renewal) -> LeaseKind:
    """A lease keeps its kind: that of the ADR's condition if it has one, else an expiry if it has that."""
    timeline = original.adr.timeline
    leases = [terms.lease for terms in timeline.tested] or timeline.leases()
    return "expiry" if asked.expiry or any(lease.kind == "expiry" for lease in leases) else "review"


def _checked(lease: Lease) -> Lease:
    """The lease, if the grammar allows it. Raises Unreadable, as for an expiry on a closed issue."""
    return parse_terms(lease.terms(), lease.kind, lease.line)


def _as_code(lease: Lease, is_key: bool) -> str:
    """The terms in backticks, which keep a glob's stars from being read as emphasis."""
    terms = lease.terms()
    if is_key:
        return terms
    return f"`` {terms} ``" if "`" in terms else f"`{terms}`"
