"""An ADR's dates: when it was decided or looked at, and when its leases end."""

import re
from datetime import date
from typing import Literal, NamedTuple

from hygiene.documents.dates import DateMatch, DayOrder, Duration, find_durations, not_a_date
from hygiene.documents.deadlines import counts_from_an_event
from hygiene.documents.span import Problem
from hygiene.errors import Unreadable
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, squash
from hygiene.leases.model import Lease
from hygiene.leases.years import year_fault
from hygiene.records.adr.ends import denies_an_end, is_extended_in, is_nothing, is_plain_end, last_day_among, rival_of
from hygiene.records.adr.fields import Field, lines_below, whole_line
from hygiene.records.adr.labels import LEASES, UNSURE
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.own_dates import SHORT_LINE, dated_lines, dates_the_entry, is_introduced, is_own
from hygiene.records.adr.prose import ProseDeadline, prose_deadlines
from hygiene.records.adr.status import status_word
from hygiene.records.adr.terms import FieldTerms, terms_in_field
from hygiene.records.adr.values import LONGEST_VALUE, dates_in, has_letters, own_words

_MOST_FIELDS = 1000
# A "Review date" within so many days of the decision is that of its sign-off.
_SIGN_OFF_DAYS = 7
# A date belongs to a status if no more than so many words stand before it.
_WORDS_BEFORE_STATUS_DATE = 7
# A value of more words than this is a sentence.
_WORDS_IN_VALUE = 3
_ENDS_IN_RANGE_MARK = re.compile(r"[\d日일][*_` ]*(?:[-–—~〜→]|->|\.\.)$")


class StatedLease(NamedTuple):
    """A lease that a field states, and the part of the field's value that would have to change to move it.

    Its source is a `label` ("Expires: 2027-01-01"), an `interval` ("Review: every 6 months"),
    or a `window` ("Status: provisional until 2027-01-01").
    """

    lease: Lease
    source: Literal["label", "interval", "window"]
    field: Field
    start: int
    end: int

    @property
    def last_day(self) -> date:
        """The lease's last day; for a permanent one, the calendar's."""
        return self.lease.last_day or date.max

    def ending(self, last_day: date | None) -> "StatedLease":
        return self._replace(lease=self.lease._replace(last_day=last_day))


class Timeline:
    """All that an ADR says of its own dates, read with one order of day and month."""

    def __init__(self, outline: Outline, fields: list[Field], order: DayOrder | None, dated: date | None) -> None:
        """`dated` is a day that the record's heading gives it. Raises Unreadable past the limit on fields."""
        self.outline = outline
        self.order = order
        self.fields = [field for field in fields if is_own(field, outline)]
        if len(self.fields) > _MOST_FIELDS:
            raise Unreadable(f"a record with more than {_MOST_FIELDS:,} labelled values; split it")
        self.dates_seen: list[DateMatch] = []
        self.days: list[date] = [dated] if dated else []  # on which it was decided, updated or reviewed
        self.review_days: list[date] = []
        self.stated: list[StatedLease] = []
        self.faults: list[tuple[StatedLease, Problem]] = []
        self.conditions: list[str] = []  # given in words where a date was expected
        self.tested: list[FieldTerms] = []  # conditions that a program can test
        self.unread_conditions: list[Problem] = []
        self.doubts: list[Problem] = []  # dates that may be leases, but are not read as such
        self.in_prose: list[ProseDeadline] = []  # looked for only if no field states a lease

        self._read_days()
        for field in self.fields:
            if field.zone != "history" and not self._read_condition(field):
                self._read_end(field)
        if not self.stated and not self.faults:
            self.in_prose = list(prose_deadlines(outline, min(self.days, default=None), order))
            self.dates_seen += [deadline.date for deadline in self.in_prose]

    def governing(self) -> list[StatedLease]:
        """At most one expiry and one review, the latest of each. A stated day outranks an interval or a window."""
        labelled = [stated for stated in self.stated if stated.source == "label"]
        expiries = [stated for stated in labelled if stated.field.meaning == "expires"]
        reviews = [stated for stated in labelled if stated.field.meaning != "expires"]
        if not reviews:
            reviews = [stated for stated in self.stated if stated.source != "label"]
        return [max(kind, key=lambda stated: stated.last_day) for kind in (expiries, reviews) if kind]

    def leases(self) -> list[Lease]:
        """The leases in force. A field outranks prose, and a later review settles an earlier deadline."""
        if not self.stated:
            return self._next_in_prose()
        pending = [stated.lease for stated in self.governing() if not self._is_settled(stated.lease)]
        dated = [lease for lease in pending if lease.last_day]
        return dated or pending[:1]

    def problems(self) -> list[Problem]:
        """The dates of leases that cannot be read."""
        in_prose = [Problem(line, found.fault) for line, found in self.in_prose if found.fault]
        return [problem for _, problem in self.faults] + self.unread_conditions + in_prose

    def _next_in_prose(self) -> list[Lease]:
        latest = max(self.days, default=date.min)
        coming = [(found.last, line) for line, found in self.in_prose if found.last and found.last > latest]
        if not coming:
            return []
        last_day, line = min(coming)
        return [Lease("review", line, last_day, in_prose=True)]

    def _is_settled(self, lease: Lease) -> bool:
        if lease.kind != "review" or lease.last_day is None:
            return False
        return any(day >= lease.last_day for day in self.review_days)

    def _dates(self, value: str) -> list[DateMatch]:
        """The dates in a value, which are also noted as seen."""
        dates = dates_in(value, self.order)
        self.dates_seen += dates
        return dates

    def _read_days(self) -> None:
        labelled_lines = {field.line_index for field in self.fields}
        for field in self.fields:
            if field.meaning in ("status", "event"):
                self._read_status(field)
            elif field.meaning in ("date", "updated", "reviewed"):
                self._read_past_days(field)
            if field.meaning == "status" and field.form == "below":
                self._read_status_steps(field, labelled_lines)
        for line in dated_lines(self.outline, labelled_lines):
            self._read_dated_line(line)

    def _read_past_days(self, field: Field) -> None:
        for found in self._dates(field.value):
            if found.first and not _is_limit(field.value, found):
                self.days.append(found.first)
                if field.meaning == "reviewed":
                    self.review_days.append(found.first)

    def _read_status_steps(self, field: Field, labelled_lines: set[int]) -> None:
        """Read the further lines of a status section, which may tell a history."""
        for index in lines_below(self.outline, field):
            step = whole_line(self.outline, field, index)
            if index not in labelled_lines and (len(step.value) < SHORT_LINE or status_word(step.value)):
                self._read_status(step)

    def _read_status(self, field: Field) -> None:
        """Read each date beside a status as the day of that step, or as the end of a provisional window."""
        for found in self._dates(field.value):
            words_before = re.findall(r"[^\W\d_]+", own_words(field.value)[: found.start])
            if len(words_before) > _WORDS_BEFORE_STATUS_DATE:
                continue
            if _is_limit(field.value, found):
                if _may_have_window(field):
                    self._add_dated(StatedLease(Lease("review", field.line_index + 1), "window", field, 0, 0), found)
            elif found.first:
                self.days.append(found.first)

    def _read_dated_line(self, line: str) -> None:
        dates = self._dates(line)
        if not dates:
            return
        found = dates[0]
        if found.first and dates_the_entry(line, found) and not _is_limit(line, found):
            self.days.append(found.first)

    def _read_condition(self, field: Field) -> bool:
        """Read a value that is a condition in our grammar, and say whether it was one."""
        try:
            terms = terms_in_field(field)
        except Unreadable as error:
            self.unread_conditions.append(Problem(field.line_index + 1, f"{_label_of(field)}: {error.cause}"))
            return True
        if terms:
            self.tested.append(terms)
        return terms is not None

    def _read_end(self, field: Field) -> None:
        if field.meaning == "expires" and is_introduced(field, self.outline, self.fields):
            self._doubt(field)
        elif field.meaning in LEASES:
            self._read_lease(field)
        elif field.meaning in (UNSURE, "expires_when"):
            self._doubt(field)
        elif field.meaning == "revisit_when" and field.form != "below":
            self._read_date_among_conditions(field)

    def _read_date_among_conditions(self, field: Field) -> None:
        """Read "Revisit when: 2027-03-01, or at 100 users" as a review on that day."""
        dates = dates_in(field.value, self.order)
        if dates and not has_letters(field.value[: dates[0].start]):
            stated = StatedLease(Lease("review", field.line_index + 1), "label", field, 0, 0)
            self._add_dated(stated, self._dates(field.value)[0])

    def _doubt(self, field: Field) -> None:
        """Note a date that is not read as a lease, unless it is too near the decision to be one."""
        dates = dates_in(field.value, self.order)
        latest = max(self.days, default=None)
        if not dates or (field.zone not in ("head", "foot") and field.meaning != "expires"):
            return
        if latest and dates[0].last and (dates[0].last - latest).days <= _SIGN_OFF_DAYS:
            return
        cause = f'the date beside "{_label_of(field)}" is not read as a review or an expiry of this record'
        self.doubts.append(Problem(field.line_index + 1, f'{cause}; if it is one, label it "Review by" or "Expires"'))

    def _read_lease(self, field: Field) -> None:
        words = own_words(field.value[:LONGEST_VALUE]).rstrip()
        lease = Lease("expiry" if field.meaning == "expires" else "review", field.line_index + 1)
        stated = StatedLease(lease, "label", field, 0, len(words))
        dates = self._dates(field.value)
        if dates and denies_an_end(words, dates[0]):
            self._read_undated_lease(stated, words[: dates[0].start])
        elif dates:
            self._read_dated_lease(stated, words, dates)
        elif field.zone != "body" or squash(words) in vocabulary.phrases("records.never"):
            self._read_undated_lease(stated, words)

    def _read_dated_lease(self, stated: StatedLease, words: str, dates: list[DateMatch]) -> None:
        field, found = stated.field, last_day_among(words, dates)
        if field.meaning == "review_in" and len(dates) > 1:
            return  # the days on which a draft was open for comments
        words_before = len(re.findall(r"\w+", words[: dates[0].start]))
        if field.meaning == "review":
            # This label may as well tell of a review that took place.
            if words_before <= 1 and not self._is_sign_off(found):
                self._add_dated(stated, found)
            elif field.form != "below":
                self._doubt(field)
        elif field.meaning == "expires" and words_before <= _WORDS_IN_VALUE and is_plain_end(words, dates):
            self._add_expiry(stated, words, found, rival_of(found, dates))
        elif words_before <= _WORDS_IN_VALUE or field.form != "below":
            # A date inside a sentence may not be the end, and nothing is hidden on a guess.
            self._add_dated(stated._replace(lease=stated.lease._replace(kind="review")), found)

    def _add_expiry(self, stated: StatedLease, words: str, found: DateMatch, rival: DateMatch | None) -> None:
        """Add the expiry, unless another date could be meant, or its year cannot."""
        written = words[found.start : found.end]
        decided = min(self.days, default=None)
        if found.last and rival:
            found = found._replace(
                last=None, fault=f"it could be {written} or {words[rival.start : rival.end]}; give one"
            )
        elif found.last and decided and found.last.year < decided.year and self._states_its_date():
            found = found._replace(last=None, fault=f"{written} is before the decision, of {decided}; fix the year")
        elif found.last and self._is_extended_elsewhere(found):
            stated = stated._replace(lease=stated.lease._replace(kind="review"))
        self._add_dated(stated, found)

    def _is_extended_elsewhere(self, found: DateMatch) -> bool:
        outline = self.outline
        mentions = [outline.lines[index] for index in outline.lines_with(vocabulary.stems("records.extended"))]
        return is_extended_in([*outline.front_matter, *mentions], found, self.order)

    def _states_its_date(self) -> bool:
        return any(field.meaning == "date" for field in self.fields)

    def _is_sign_off(self, found: DateMatch) -> bool:
        if found.last is None or not self.days:
            return False
        return (found.last - min(self.days)).days <= _SIGN_OFF_DAYS

    def _read_undated_lease(self, stated: StatedLease, words: str) -> None:
        """Read a value that is "never", a length of time, a year, a slip or a condition in words."""
        field = stated.field
        folded = fold(words).strip("*_`\"'.()[] ")
        if _is_placeholder(folded):
            return
        if vocabulary.pattern("records.never").match(folded):
            self.stated.append(stated._replace(lease=Lease("permanent", stated.lease.line)))
        elif _is_circumstance(field, folded):
            self.conditions.append(field.value)
        elif duration := _opening_duration(words):
            self._read_interval(stated, words, duration)
        elif year_end := _end_of_bare_year(folded):
            self.stated.append(stated.ending(year_end))
        elif _was_meant_as_date(field, folded):
            self._add_fault(stated, not_a_date(words.strip()))
        elif len(folded.split()) > 2 and field.meaning != "review_by":
            self.conditions.append(field.value)

    def _read_interval(self, stated: StatedLease, words: str, duration: Duration) -> None:
        """Count a length of time from the last review, else from the record's latest date."""
        field = stated.field
        if counts_from_an_event(fold(words)[duration.end :]):
            self.conditions.append(field.value)
            return
        stated = stated._replace(start=duration.start, end=duration.end)
        if field.meaning != "expires":
            stated = stated._replace(source="interval")
        since = max(self.review_days or self.days, default=None)
        if since:
            self.stated.append(stated.ending(duration.after(since)))
        elif field.meaning != "review":
            self._miss_start(stated)

    def _miss_start(self, stated: StatedLease) -> None:
        """Report an interval with no day to count from.

        "Review cycle: yearly" on an undated page only tells a habit; its age is then left to git.
        """
        unread = next((found.fault for found in self.dates_seen if found.fault), "")
        if unread or stated.field.form == "key" or stated.field.meaning == "expires":
            remedy = unread or "add the day of the last review"
            self._add_fault(stated, f"it has no date to count from; {remedy}")

    def _add_dated(self, stated: StatedLease, found: DateMatch) -> None:
        stated = stated.ending(found.last)._replace(start=found.start, end=found.end)
        written = stated.field.value[found.start : found.end]
        fault = year_fault(written, found.last) if found.last else found.fault
        if fault:
            self._add_fault(stated, fault)
        else:
            self.stated.append(stated)

    def _add_fault(self, stated: StatedLease, cause: str) -> None:
        self.faults.append((stated, Problem(stated.lease.line, f"{_label_of(stated.field)}: {cause}")))


def _label_of(field: Field) -> str:
    return field.label.strip("*_: ")


# What a value says


def _is_limit(value: str, found: DateMatch) -> bool:
    """Whether the date is the end of a range, or goes with "until" or "review by"."""
    folded = fold(own_words(value[:LONGEST_VALUE]))
    before = folded[: found.start].rstrip("*_`: ")
    after = folded[found.end :].lstrip("*_` ")
    if _ENDS_IN_RANGE_MARK.search(before[-20:]):
        return bool(dates_in(before, None))
    if any(cue.end() == len(before) for cue in vocabulary.pattern("records.window").finditer(before)):
        return True
    cues_after = tuple(word[1:] for word in vocabulary.phrases("deadlines.until") if word.startswith("~"))
    return after.startswith(cues_after)


def _may_have_window(field: Field) -> bool:
    """Whether the field gives the present status of a record that has not ended."""
    word = status_word(f"{field.label}: {field.value}" if field.meaning == "event" else field.value)
    return field.zone != "history" and word is not None and word.status in ("active", "proposed")


def _is_placeholder(folded: str) -> bool:
    """Whether the value is empty, a template's "YYYY-MM-DD", or "n/a" with perhaps a remark."""
    if not any(map(str.isalnum, folded)) or re.search(r"yyyy|aaaa|jjjj|гггг|xxxx|^[{<]|^date$", folded):
        return True
    opening = re.split(r" [(—–-]|,", folded)[0]
    return is_nothing(opening)


def _is_circumstance(field: Field, folded: str) -> bool:
    """Whether a value is a condition in words, whatever lengths of time it mentions: "if the monthly bill doubles"."""
    opens_with_when = vocabulary.pattern("records.when").match(folded)
    return bool(opens_with_when) or (field.meaning == "expires" and _is_paragraph(field, folded))


def _is_paragraph(field: Field, words: str) -> bool:
    """Whether the value is prose below a heading, rather than a value that was put on its own line."""
    return field.form == "below" and len(words.split()) > _WORDS_IN_VALUE


def _opening_duration(words: str) -> Duration | None:
    """The length of time that a value opens with, after at most two words such as "in" or "at least"."""
    return next((found for found in find_durations(words) if len(words[: found.start].split()) <= 2), None)


def _end_of_bare_year(folded: str) -> date | None:
    """The last day of a value such as "2027" or "end of 2027"."""
    year = vocabulary.pattern("deadlines.fillers").sub("", folded).strip(" -")
    return date(int(year), 12, 31) if re.fullmatch(r"20\d\d", year) else None


def _was_meant_as_date(field: Field, folded: str) -> bool:
    """Whether a value with no date is a slip. A review may be "by" a person, and a record may expire on an event."""
    if field.meaning == "review" or _is_paragraph(field, folded):
        return bool(re.fullmatch(r"\d+[-/.]\d+[-/.]\w+", folded))
    if re.search(r"^[\d\W]+$|^\d+[-/.]\w|(?<![\w#-])20\d\d\b", folded):
        return True
    names_someone = squash(field.label).endswith("by") and (field.form != "key" or "@" in folded)
    if names_someone or len(folded.split()) > 2:
        return False
    return field.form == "key" or field.meaning == "expires"
