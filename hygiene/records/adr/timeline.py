"""An ADR's dates: when it was decided or looked at, and when its leases end."""

import re
from datetime import date
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, Written, not_a_date
from hygiene.documents.deadlines import counts_from_an_event
from hygiene.documents.durations import Duration, find_durations
from hygiene.documents.span import Problem
from hygiene.errors import Unreadable
from hygiene.leases.model import Lease
from hygiene.records.adr.fields import lines_below
from hygiene.records.adr.labels import Field
from hygiene.records.adr.markup import LONGEST_VALUE, dates_in, own_words
from hygiene.records.adr.outline import LEASES, Outline
from hygiene.records.adr.placement import dated_lines, dates_the_entry, is_own
from hygiene.records.adr.prose import prose_limits
from hygiene.records.adr.standing import whole_line
from hygiene.records.adr.status import status_of

_MOST_FIELDS = 1000
# A "Review date" within so many days of the decision is that of its sign-off.
_SIGN_OFF = 7


class Term(NamedTuple):
    """A lease that a field states, and the part of the field's value that would have to change to move it."""

    lease: Lease
    source: Literal["label", "interval", "window"]
    field: Field
    start: int
    end: int


class Timeline:
    def __init__(self, outline: Outline, fields: list[Field], order: DayOrder | None) -> None:
        self.outline, self.order = outline, order
        self.fields = [field for field in fields if is_own(field, outline)]
        if len(self.fields) > _MOST_FIELDS:
            raise Unreadable(f"a record with more than {_MOST_FIELDS:,} labelled values; split it")
        self.seen: list[Written] = []
        self.days: list[date] = []  # on which it was decided, updated or reviewed
        self.reviewed: list[date] = []
        self.terms: list[Term] = []
        self.faults: list[tuple[Term, Problem]] = []
        self.conditions: list[str] = []  # given in words where a date was expected
        self._read_days()
        for field in self.fields:
            if field.meaning in LEASES and field.zone != "history":
                self._read_lease(field)
        self._prose = (
            [] if self.terms or self.faults else list(prose_limits(outline, min(self.days, default=None), order))
        )
        self.seen += [written for _, written in self._prose]

    def stated(self) -> list[Term]:
        """At most one expiry and one review, the latest of each. A stated day outranks an interval or a window."""
        labels = [term for term in self.terms if term.source == "label"]
        expiries = [term for term in labels if term.field.meaning == "expires"]
        reviews = [term for term in labels if term not in expiries] or [t for t in self.terms if t.source != "label"]
        return [max(terms, key=lambda term: term.lease.last_day or date.max) for terms in (expiries, reviews) if terms]

    def leases(self) -> list[Lease]:
        """A label outranks prose, and a later review settles an earlier deadline."""
        if stated := self.stated():
            pending = [term.lease for term in stated if not self._is_settled(term.lease)]
            return [lease for lease in pending if lease.last_day] or pending[:1]
        latest = max(self.days, default=date.min)
        coming = [(written.last, line) for line, written in self._prose if written.last and written.last > latest]
        return [Lease("review", line, last_day, in_prose=True) for last_day, line in sorted(coming)[:1]]

    def problems(self) -> list[Problem]:
        in_prose = [Problem(line, written.fault) for line, written in self._prose if written.fault]
        return [problem for _, problem in self.faults] + in_prose

    def _is_settled(self, lease: Lease) -> bool:
        return lease.kind == "review" and any(lease.last_day and day >= lease.last_day for day in self.reviewed)

    def _dates(self, value: str) -> list[Written]:
        found = dates_in(value, self.order)
        self.seen += found
        return found

    def _read_days(self) -> None:
        labelled = {field.line_index for field in self.fields}
        for field in self.fields:
            if field.meaning in ("status", "event"):
                self._read_status(field)
            elif field.meaning in ("date", "updated", "reviewed"):
                days = self._past_days(field.value)
                self.days += days
                self.reviewed += days if field.meaning == "reviewed" else []
            if field.meaning == "status" and field.form == "below":
                for index in sorted(set(lines_below(self.outline, field)) - labelled):
                    step = whole_line(self.outline, field, index)
                    if len(step.value) < 40 or status_of(step.value):
                        self._read_status(step)
        for line in dated_lines(self.outline, labelled):
            dates = self._dates(line)
            if dates and dates[0].first and dates_the_entry(line, dates[0]) and not _is_limit(line, dates[0]):
                self.days.append(dates[0].first)

    def _past_days(self, value: str) -> list[date]:
        return [written.first for written in self._dates(value) if written.first and not _is_limit(value, written)]

    def _read_status(self, field: Field) -> None:
        """A date beside a status is the day of that step, or the end of a provisional window."""
        for written in self._dates(field.value):
            words_before = len(re.findall(r"[^\W\d_]+", own_words(field.value)[: written.start]))
            if _is_limit(field.value, written):
                if _closes_window(field, written) and field.zone != "history":
                    self._add(Term(Lease("review", field.line_index + 1), "window", field, 0, 0), written)
            elif written.first and words_before <= 7:
                self.days.append(written.first)

    def _add(self, term: Term, written: Written) -> None:
        term = term._replace(lease=term.lease._replace(last_day=written.last), start=written.start, end=written.end)
        if written.last:
            self.terms.append(term)
        else:
            self._fault(term, written.fault)

    def _fault(self, term: Term, cause: str) -> None:
        self.faults.append((term, Problem(term.lease.line, f"{term.field.label.strip('*_: ')}: {cause}")))

    def _read_lease(self, field: Field) -> None:
        words = own_words(field.value[:LONGEST_VALUE]).rstrip()
        lease = Lease("expiry" if field.meaning == "expires" else "review", field.line_index + 1)
        term = Term(lease, "label", field, 0, len(words))
        if dates := self._dates(field.value):
            loose = field.meaning == "review"
            in_a_sentence = len(re.findall(r"\w+", words[: dates[0].start])) > (1 if loose else 3)
            took_place = loose and dates[0].last and self.days and (dates[0].last - min(self.days)).days <= _SIGN_OFF
            if field.meaning == "review_in" and len(dates) > 1:
                return  # the days on which a draft was open for comments
            if not in_a_sentence and not took_place:
                self._add(term, dates[0])
            elif in_a_sentence and not loose and field.form != "below":
                self._add(term._replace(lease=lease._replace(kind="review")), dates[0])  # nothing is hidden on a guess
        elif field.zone != "body" or vocabulary.squash(words) in vocabulary.phrases("records.never"):
            self._read_undated(term, words)

    def _read_undated(self, term: Term, words: str) -> None:
        field, folded = term.field, vocabulary.fold(words).strip("*_`\"'.()[] ")
        if _is_placeholder(folded):
            return
        if vocabulary.pattern("records.never").match(folded):
            self.terms.append(term._replace(lease=Lease("permanent", field.line_index + 1)))
        elif field.form == "below" and field.meaning == "expires" and len(words.split()) > 3:
            self.conditions.append(field.value)
        elif durations := [found for found in find_durations(words) if len(words[: found.start].split()) <= 2]:
            if counts_from_an_event(vocabulary.fold(words)[durations[0].end :]):
                self.conditions.append(field.value)
            else:
                self._read_interval(term._replace(start=durations[0].start, end=durations[0].end), durations[0])
        elif re.fullmatch(r"20\d\d", year := vocabulary.pattern("deadlines.fillers").sub("", folded).strip(" -")):
            self.terms.append(term._replace(lease=term.lease._replace(last_day=date(int(year), 12, 31))))
        elif _was_meant_as_date(field, folded):
            self._fault(term, not_a_date(words.strip()))
        elif len(folded.split()) > 2 and field.meaning != "review_by":
            self.conditions.append(field.value)

    def _read_interval(self, term: Term, duration: Duration) -> None:
        if term.field.meaning != "expires":
            term = term._replace(source="interval")
        if since := max(self.reviewed or self.days, default=None):
            self.terms.append(term._replace(lease=term.lease._replace(last_day=duration.after(since))))
        elif term.field.meaning != "review":
            unread = next((written.fault for written in self.seen if written.fault), "")
            # "Review cycle: yearly" on an undated page tells a habit; its age is then left to git.
            if unread or term.field.form == "key" or term.field.meaning == "expires":
                self._fault(term, f"it has no date to count from; {unread or 'add the day of the last review'}")


def _is_limit(value: str, written: Written) -> bool:
    """Whether the date is the end of a range, or follows "until" or "review by"."""
    folded = vocabulary.fold(own_words(value[:LONGEST_VALUE]))
    before, after = folded[: written.start].rstrip("*_`: "), folded[written.end :].lstrip("*_` ")
    if re.search(r"[\d日일][*_` ]*(?:[-–—~〜→]|->|\.\.)$", before[-20:]):
        return bool(dates_in(before, None))
    if any(match.end() == len(before) for match in vocabulary.pattern("records.window").finditer(before)):
        return True
    return after.startswith(tuple(word[1:] for word in vocabulary.phrases("deadlines.until") if word[0] == "~"))


def _closes_window(field: Field, written: Written) -> bool:
    """The limit is the status's own, not that of some later remark."""
    word = status_of(f"{field.label}: {field.value}" if field.meaning == "event" else field.value)
    before = own_words(field.value)[: written.start]
    return bool(word and word.status in ("active", "proposed")) and len(re.findall(r"[^\W\d_]+", before)) <= 7


def _is_placeholder(folded: str) -> bool:
    return (
        not any(map(str.isalnum, folded))
        or bool(re.search(r"yyyy|aaaa|jjjj|гггг|xxxx|^[{<]|^date$", folded))
        or bool(vocabulary.pattern("records.nothing").fullmatch(re.split(r" [(—–-]|,", folded)[0]))
    )


def _was_meant_as_date(field: Field, folded: str) -> bool:
    """A review may be "by" a person, and a record may expire on an event; neither is a fault."""
    if field.meaning == "review" or (field.form == "below" and len(folded.split()) > 3):
        return bool(re.fullmatch(r"\d+[-/.]\d+[-/.]\w+", folded))
    if re.search(r"^[\d\W]+$|^\d+[-/.]\w|(?<![\w#-])20\d\d\b", folded):
        return True
    by_someone = vocabulary.squash(field.label).endswith("by") and (field.form != "key" or "@" in folded)
    return len(folded.split()) <= 2 and not by_someone and (field.form == "key" or field.meaning == "expires")
