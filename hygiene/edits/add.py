"""A new record in our format."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from hygiene.edits.model import RECORD_FOLDER, Edit, record_folder
from hygiene.edits.record_text import new_record
from hygiene.edits.term import after, asked_term
from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.repo.draft import Draft
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.terminal import one_line

_NUMBER = re.compile(r"([0-9]{1,9})(?:[-_ .]|$)")


class NewRecord(NamedTuple):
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
    """No message names another record, which may have expired: agents call this too."""
    kind, lifetimes = new.type.strip().lower(), survey.config.lifetimes
    if kind not in lifetimes:
        raise HygieneError(f"no type is named {new.type!r}; {suggestion(kind, list(lifetimes))}")
    if not new.title.strip() or not new.why.strip():
        raise HygieneError("a record needs a title, and a reason worded as a circumstance that can change")
    if new.status not in ("live", "proposed"):
        raise HygieneError(f"a new record is live or proposed, not {new.status!r}")
    until = asked_term(survey.today, None, new.until)
    if until.last_day and (new.expires or new.ttl_days is not None):
        raise HygieneError("--until names a day already; leave out --ttl and --expires")
    folder = record_folder(survey.tree)
    name, text = new_record(
        id=f"{_highest_id(survey, folder) + 1:04}",
        title=one_line(new.title),
        reason=new.why,
        today=survey.today,
        type=kind,
        status=new.status,
        expires_on=_expiry(new, survey.today) or until.last_day or after(survey.today, lifetimes[kind]),
        revisit_when=one_line(new.revisit_when),
        until=" or ".join(map(str, until.conditions or ())),
        owner=one_line(new.owner),
        evidence=_tidy(new.evidence),
        tags=_tidy(new.tags),
    )
    draft, path = Draft.continuing(survey.tree), f"{folder}/{name}"
    draft.write(path, text)
    return _read_back(resurvey(survey, draft), draft, path)


def _read_back(survey: Survey, draft: Draft, path: str) -> Edit:
    if problems := survey.problems.get(path):
        raise Unreadable(f"the record could not be read back: {problems[0].cause}")
    item = next((item for item in survey.items if item.path == path), None)
    if not item:
        raise HygieneError(f"the config excludes {RECORD_FOLDER}/, so the record would never be read")
    if item.verdict.met:
        raise HygieneError(f'"{item.verdict.met}" is true already: {item.verdict.evidence}')
    terms = item.leases[0].terms()
    summary = f"Added {path}; it {f'holds until {terms}' if terms else 'is permanent'}."
    return Edit(survey, draft, (item,), summary)


def _expiry(new: NewRecord, today: date) -> date | Literal["never"] | None:
    if new.expires.strip().lower() == "never":
        return "never"
    term = asked_term(today, None if new.expires else new.ttl_days, new.expires)
    if term.conditions:
        raise HygieneError("--expires takes a day or never; give conditions with --until")
    return term.last_day


def _highest_id(survey: Survey, folder: str) -> int:
    """Of names as well as ids, so that an unreadable record keeps its number. A swept rule's id is no number."""
    inside = f"{folder}/"
    rules = {record.path for record in survey.whole.records if record.swept_from}
    names = [path.removeprefix(inside) for path in survey.tree.files if path.startswith(inside) and path not in rules]
    ids = [record.id for record in survey.whole.records if record.path.startswith(inside) and record.path not in rules]
    numbers = (_NUMBER.match(name) for name in names + ids if not re.match(r"\d{4}-\d\d-\d\d", name))
    return max((int(number[1]) for number in numbers if number), default=0)


def _tidy(entries: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, entries))))
