"""An ADR's dates: when it was decided or looked at, and when its leases end."""

import re
from datetime import date
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, Written, not_a_date
from hygiene.documents.durations import find_durations
from hygiene.documents.span import Problem
from hygiene.leases.model import Lease, LeaseKind
from hygiene.records.fields import Field, Zone
from hygiene.records.markup import dates_in, own_words
from hygiene.records.outline import Outline
from hygiene.records.prose import prose_deadlines
from hygiene.records.status import lines_below, status_of

_LEASE_LABELS = ("expires", "review_by", "review", "review_in")
# A note at the end of a long text may still say when the record was looked at; "Date" or "Expires" there is its subject's.
_ANYWHERE = ("reviewed", "review_by")


class Term(NamedTuple):
    """A lease, and the characters of its line that would have to change to move it."""

    lease: Lease
    source: Literal["label", "interval", "window", "prose"]
    field: Field | None = None
    start: int = 0
    end: int = 0


class Timeline:
    def __init__(self, outline: Outline, fields: list[Field], zone_of: list[Zone], order: DayOrder | None) -> None:
        self.outline, self.zone_of, self.order = outline, zone_of, order
        self.fields = [field for field in fields if _is_own(field, outline)]
        self.seen: list[Written] = []
        self.days: list[date] = []  # on which it was decided, updated or reviewed
        self.reviewed: list[date] = []
        self.terms: list[Term] = []
        self.problems: list[Problem] = []
        self.conditions: list[str] = []  # given in words where a date was expected
        self._read_days()
        for field in self.fields:
            if field.meaning in _LEASE_LABELS and field.zone != "history":
                self._read_lease(field)

    def leases(self) -> list[Term]:
        """At most one expiry and one review: a label outranks prose, and a later review settles a deadline."""
        stated = [term for term in self.terms if term.source == "label"]
        expiries = [term for term in stated if term.field and term.field.meaning == "expires"]
        reviews = [term for term in stated if term not in expiries] or [t for t in self.terms if t not in stated]
        chosen = [
            max(terms, key=lambda term: term.lease.last_day or date.max) for terms in (expiries, reviews) if terms
        ]
        if not chosen and not self.problems:
            coming = [
                Term(lease, "prose")
                for lease in prose_deadlines(self.outline, self.zone_of, min(self.days, default=None), self.order)
                if lease.last_day and lease.last_day > max(self.days, default=date.min)
            ]
            return sorted(coming, key=lambda term: term.lease.last_day or date.max)[:1]
        pending = [term for term in chosen if not self._is_settled(term)]
        return [term for term in pending if term.lease.last_day] or pending[:1]

    def _is_settled(self, term: Term) -> bool:
        last_day = term.lease.last_day
        return term.lease.kind == "review" and any(last_day and day >= last_day for day in self.reviewed)

    def _dates(self, value: str) -> list[Written]:
        found = dates_in(value[:400], self.order)
        self.seen += found
        return found

    def _read_days(self) -> None:
        for field in self.fields:
            if field.meaning == "status":
                self._read_status_line(field.value, field.index, field.start)
                for index in lines_below(self.outline, field) if field.form == "below" else ():
                    if not any(other.index == index and other.meaning != "event" for other in self.fields):
                        self._read_status_line(self.outline.lines[index], index, 0)
            elif field.meaning == "event":
                self._read_status_line(field.value, field.index, field.start, opening=True)
            elif field.meaning in ("date", "updated", "reviewed"):
                days = self._past_days(field.value)
                self.days += days
                self.reviewed += days if field.meaning == "reviewed" else []
        dated_rows = {field.index for field in self.fields if field.form == "column"}
        for index, zone in enumerate(self.zone_of):
            if zone == "history" and index not in dated_rows and _opens_entry(self.outline.lines, index):
                self.days += self._past_days(self.outline.lines[index])[:1]

    def _past_days(self, value: str) -> list[date]:
        return [written.first for written in self._dates(value) if written.first and not _ends_window(value, written)]

    def _read_status_line(self, value: str, index: int, offset: int, opening: bool = False) -> None:
        for written in self._dates(value):
            if _ends_window(value, written):
                if _is_provisional(self.outline.lines[index] or value):
                    self._add(written, "review", Term(Lease("review", index + 1), "window", None, offset))
            elif written.first and len(re.findall(r"[^\W\d_]+", own_words(value)[: written.start])) <= (
                2 if opening else 7
            ):
                self.days.append(written.first)

    def _add(self, written: Written, kind: LeaseKind, term: Term) -> None:
        if written.last is None:
            self.problems.append(Problem(term.lease.line, written.fault))
            return
        lease = term.lease._replace(kind=kind, last_day=written.last)
        self.terms.append(term._replace(lease=lease, start=term.start + written.start, end=term.start + written.end))

    def _read_lease(self, field: Field) -> None:
        kind: LeaseKind = "expiry" if field.meaning == "expires" else "review"
        words = own_words(field.value[:400])
        folded = vocabulary.fold(words).strip("*_`\"'.()[] ")
        term = Term(Lease(kind, field.index + 1), "label", field, field.start, field.start + len(words.rstrip()))
        dates = self._dates(field.value)
        loose = field.meaning in ("review", "review_in")
        if dates:
            in_a_sentence = len(words[: dates[0].start].split()) > (1 if loose else 3)
            took_place = loose and dates[0].last and self.days and dates[0].last <= min(self.days)
            if not in_a_sentence and not took_place:
                self._add(dates[0], kind, term)
        elif vocabulary.pattern("records.never").match(folded):
            self.terms.append(term._replace(lease=Lease("permanent", field.index + 1)))
        elif field.zone != "body":
            self._read_undated(field, term, words, folded)

    def _read_undated(self, field: Field, term: Term, words: str, folded: str) -> None:
        durations = [duration for duration in find_durations(words) if len(words[: duration.start].split()) <= 2]
        since = max(self.reviewed or self.days, default=None)
        if durations and since:
            lease = term.lease._replace(last_day=durations[0].after(since))
            start, end = field.start + durations[0].start, field.start + durations[0].end
            source: Literal["label", "interval"] = "label" if field.meaning == "expires" else "interval"
            self.terms.append(Term(lease, source, field, start, end))
        elif durations and field.meaning != "review":
            cause = f'{field.label} is "{words.strip()}", but no date says since when; add the day of the last review'
            self.problems.append(Problem(field.index + 1, cause))
        elif durations or _is_placeholder(folded):
            return
        elif _was_meant_as_date(field, folded):
            self.problems.append(Problem(field.index + 1, f"{field.label}: {not_a_date(words.strip())}"))
        elif len(folded.split()) > 2 and field.meaning != "review_by":
            self.conditions.append(field.value)


def _is_own(field: Field, outline: Outline) -> bool:
    """Whether the field is about the record, rather than about its subject."""
    if field.zone in ("head", "foot", "history"):
        return True
    closing = field.index >= outline.sections[-1].heading and field.meaning == "updated"
    return field.form != "column" and (
        field.meaning in _ANYWHERE or closing or field.zone == "links" and field.meaning in _LEASE_LABELS
    )


def _opens_entry(lines: list[str], index: int) -> bool:
    """An entry of a changelog, as opposed to the line that it wraps onto."""
    line = lines[index]
    return any(map(str.isdigit, line[:60])) and not (line[0] == " " and line.lstrip()[0].isalnum())


def _ends_window(value: str, written: Written) -> bool:
    folded = vocabulary.fold(own_words(value[:400]))
    before, after = folded[: written.start].rstrip("*_`: "), folded[written.end :].lstrip("*_` ")
    if re.search(r"[\d日일][*_` ]*(?:[-–—~〜→]|->|\.\.)$", before[-20:]) and dates_in(before, None):
        return True
    if any(match.end() == len(before) for match in vocabulary.pattern("records.window").finditer(before)):
        return not before.endswith(" by") or bool(
            vocabulary.pattern("deadlines.reviews").search(before[-20:]) or "review" in before[-20:]
        )
    return after.startswith(tuple(word[1:] for word in vocabulary.phrases("deadlines.until") if word[0] == "~"))


def _is_provisional(line: str) -> bool:
    word = status_of(line)
    return not word or word.status in ("active", "proposed")


def _is_placeholder(folded: str) -> bool:
    return (
        not any(map(str.isalnum, folded))
        or bool(re.search(r"yyyy|aaaa|jjjj|гггг|xxxx|^[{<]|^date$", folded))
        or bool(vocabulary.pattern("records.nothing").match(folded))
    )


def _was_meant_as_date(field: Field, folded: str) -> bool:
    """ "Review by" may name a person and "Expires" an event; neither is a fault."""
    if field.meaning == "review" or field.form == "below" and len(folded.split()) > 3:
        return bool(re.fullmatch(r"\d+[-/.]\d+[-/.]\w+", folded))
    if re.search(r"^\d|\d[-/.]\d+[-/.]|(?<![\w#-])20\d\d\b", folded):
        return True
    named = (
        field.meaning == "review_by"
        and vocabulary.squash(field.label).endswith("by")
        and (field.form != "key" or "@" in folded)
    )
    return len(folded.split()) <= 2 and not named and (field.form == "key" or field.meaning == "expires")
