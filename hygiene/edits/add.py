"""Adds a record in our format."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import Literal, NamedTuple

from hygiene.edits.edit import Edit, record_at, untestable_notes
from hygiene.edits.leases import days_after, parse_request
from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.records.succession import plain_id
from hygiene.records.writing import new_record
from hygiene.repo.draft import Draft
from hygiene.survey.items import RecordItem
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep.folders import RECORD_FOLDER, record_folder
from hygiene.terminal import one_line

_LEADING_NUMBER = re.compile(r"(?!\d{4}-\d\d-\d\d)([0-9]{1,9})(?:[-_ .]|$)")  # that is not a date's year
_NOTHING_REOPENS_IT = "it does not say what would reopen it; add `revisit_when:` to the file"


class NewRecord(NamedTuple):
    """A record as a person or an agent asks for it."""

    title: str
    why: str
    type: str = "decision"
    status: str = "live"  # or proposed
    revisit_when: str = ""
    ttl_days: int | None = None
    expires: str = ""  # a day, or never; it outranks ttl_days
    until: str = ""  # conditions
    owner: str = ""
    evidence: Sequence[str] = ()
    tags: Sequence[str] = ()


def add(survey: Survey, new: NewRecord) -> Edit:
    """Write a record under the next free number.

    No message names another record, which may have expired: agents call this too.
    """
    kind, lifetimes = new.type.strip().lower(), survey.config.lifetimes
    if kind not in lifetimes:
        raise HygieneError(f"no type is named {new.type!r}; {suggestion(kind, list(lifetimes))}")
    if not new.title.strip() or not new.why.strip():
        raise HygieneError("a record needs a title, and a reason worded as a circumstance that can change")
    if new.status not in ("live", "proposed"):
        raise HygieneError(f"a new record is live or proposed, not {new.status!r}")
    until = parse_request(survey.today, until=new.until)
    if until.last_day and (new.expires or new.ttl_days is not None):
        raise HygieneError("--until names a day already; leave out --ttl and --expires")

    folder = record_folder(survey.tree)
    usual_day = days_after(survey.today, lifetimes[kind])
    name, text = new_record(
        id=_free_id(survey, folder),
        title=one_line(new.title),
        reason=new.why,
        today=survey.today,
        type=kind,
        status=new.status,
        expires_on=until.last_day or _last_day(new, survey.today, usual_day),
        revisit_when=one_line(new.revisit_when),
        until=until.conditions_text(),
        owner=one_line(new.owner),
        evidence=_distinct_lines(new.evidence),
        tags=_distinct_lines(new.tags),
    )
    draft, path = Draft.continuing(survey.tree), f"{folder}/{name}"
    draft.write(path, text)

    after = resurvey(survey, draft)
    item = _read_back(after, path)
    return Edit(after, draft, (item,), _summary(item), (*_notes(new), *untestable_notes(item)))


def _last_day(new: NewRecord, today: date, usual_day: date) -> date | Literal["never"]:
    """The end that `expires` asks for, else the one that `ttl_days` does, else the usual one."""
    if new.expires.strip().lower() == "never":
        return "never"
    request = parse_request(today, until=new.expires) if new.expires else parse_request(today, days=new.ttl_days)
    if request.conditions:
        raise HygieneError("--expires takes a day or never; give conditions with --until")
    return request.last_day or usual_day


def _free_id(survey: Survey, folder: str) -> str:
    """The first number after the folder's own that no ADR, entry of a log or rule is known by."""
    taken = {plain_id(item.id) for item in survey.whole.items}
    return next(f"{number:04}" for number in count(_highest_number(survey, folder) + 1) if str(number) not in taken)


def _highest_number(survey: Survey, folder: str) -> int:
    """The highest number among a folder's ids and file names, so that an unreadable record keeps its number too."""
    prefix = f"{folder}/"
    # A swept rule's id is a hash, which may look like a number.
    rules = {record.path for record in survey.whole.records if record.swept_from}
    paths = {path for path in survey.tree.files if path.startswith(prefix)} - rules
    names = [path.removeprefix(prefix) for path in paths]
    ids = [record.id for record in survey.whole.records if record.path in paths]
    return max((int(number[1]) for number in map(_LEADING_NUMBER.match, names + ids) if number), default=0)


def _distinct_lines(entries: Sequence[str]) -> list[str]:
    """Each entry on one line, without the empty and the repeated ones."""
    return [line for line in dict.fromkeys(map(one_line, entries)) if line]


def _read_back(after: Survey, path: str) -> RecordItem:
    """The new record. Raises HygieneError if it cannot be read, or has ended already."""
    if problems := after.problems.get(path):
        raise Unreadable(f"the record could not be read back: {problems[0].cause}")
    item = record_at(after, path)
    if not item:
        raise HygieneError(f"the config excludes {RECORD_FOLDER}/, so the record would never be read")
    if item.verdict.met:
        raise HygieneError(f'"{item.verdict.met}" is true already: {item.verdict.evidence}')
    return item


def _summary(item: RecordItem) -> str:
    terms = item.leases[0].terms()
    return f"Added {item.path}; it holds until {terms}." if terms else f"Added {item.path}; it is permanent."


def _notes(new: NewRecord) -> tuple[str, ...]:
    return () if new.revisit_when.strip() or new.until else (_NOTHING_REOPENS_IT,)
