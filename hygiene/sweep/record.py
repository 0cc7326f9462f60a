"""The record that holds a rule once it has left its file. It is named by the rule's id, and never by its words.

Its front matter lists the places that the rule left. Its body has the text of each, in a fence that keeps every byte.
"""

import json
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import count
from typing import Any

from hygiene.documents.frontmatter import Value, key_lines, read_front_matter, set_key
from hygiene.documents.markdown import fenced, parse
from hygiene.errors import HygieneError, Unreadable
from hygiene.leases.model import Lease
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey
from hygiene.sweep.places import Place
from hygiene.sweep.shape import is_blank

RECORD_FOLDER = ".decisions"
VERSION = "1"
_TYPES_OF_PLACE = [str, str, int, int, str, str, str, list, list, bool]


def record_folder(tree: Tree) -> str:
    """The folder that we write records to, followed if it is a link."""
    return tree.resolve(RECORD_FOLDER) or RECORD_FOLDER


def read_places(tree: Tree, path: str) -> list[Place]:
    """The places in a swept rule's record. Raises HygieneError if it is damaged, or from a later version."""
    try:
        text = tree.read(path)
        front = read_front_matter(text.split("\n"))
        texts = _fenced_texts(text)
    except Unreadable as error:
        raise error.within(path) from None
    version = front.text("swept_version") or VERSION
    if version != VERSION:
        raise HygieneError(f"{path} has swept_version {version!r}; upgrade hygiene to read it")
    cause = "swept_places no longer matches the fenced text below it; undo that change, or move the rule by hand"
    rows = front.get("swept_places")
    if not rows:
        raise HygieneError(f"{path}:1: {cause}")
    try:
        return [_checked_place(json.loads(row), text) for row, text in zip(rows.items, texts, strict=True)]
    except (ValueError, TypeError, RecursionError):
        raise HygieneError(f"{path}:{rows.line}: {cause}") from None


def swept_places(survey: Survey) -> list[tuple[Record, Place]]:
    """The places of all the rules that wait to be renewed or retired."""
    waiting = (record for record in survey.whole.records if record.swept_from and record.status == "active")
    return [(record, place) for record in waiting for place in _intact_places(survey.tree, record)]


def _intact_places(tree: Tree, record: Record) -> list[Place]:
    """A record's places, or none if it is damaged: that is no reason to refuse an edit of another rule."""
    try:
        return read_places(tree, record.path)
    except HygieneError:
        return []


def _fenced_texts(text: str) -> list[str]:
    """What stands in each `text` fence of a record, exactly as in the file."""
    document = parse(text, allow_long_blocks=True)
    return [
        "\n".join(document.lines[code.extent.start : code.extent[-1] - 1])
        for code in document.code
        if code.closed and document.lines[code.extent.start - 1].rstrip() == f"{code.fence}text"
    ]


def _checked_place(fields: Any, text: str) -> Place:
    """A place from its stored fields. Raises TypeError or ValueError unless they are as we write them."""
    place = Place(text=text, **fields)
    if [type(field) for field in place] != _TYPES_OF_PLACE:
        raise TypeError("a field has the wrong type")
    if not is_blank("".join(place.above + place.below)):
        raise ValueError("a blank line holds words")
    return place


def _render(key: str, today: date, lease: Lease | None, places: Sequence[Place]) -> str:
    last_day, conditions = (lease.last_day, lease.conditions) if lease else (None, ())
    keys: dict[str, Value] = {
        "id": key,
        "title": f"Rule {key}",
        "type": "constraint",
        "status": "expired",
        "created": today,
        "expires_on": last_day or "never",
        "until": " or ".join(map(str, conditions)),
        "swept_from": places[0].path,
        "swept_version": VERSION,
    }
    header = [line for name, value in keys.items() if value for line in key_lines(name, value)]
    front_matter = "\n".join(["---", *header, "swept_places:", *map(_row, places), "---"])
    return "\n\n".join([front_matter, *(fenced(place.text, "text") for place in places)]) + "\n"


def _row(place: Place) -> str:
    """A place without its text, as JSON in an item of a YAML list."""
    fields = {name: value for name, value in place._asdict().items() if name != "text"}
    quoted = json.dumps(fields).replace("'", "''")
    return f"  - '{quoted}'"


class SweptRules:
    """The records that hold rules, as they are in a survey. New ones are written to a draft."""

    def __init__(self, survey: Survey, draft: Draft) -> None:
        self.survey = survey
        self.draft = draft
        self.folder = record_folder(draft)
        records = survey.whole.records
        self.by_key = {record.id: record for record in records if record.swept_from}
        ours = (record for record in records if record.native and record.path.startswith(f"{self.folder}/"))
        self.taken = {_comparable(record.id): record.path for record in ours}

    def path(self, key: str) -> str:
        """Where a rule's record is, or would be."""
        return self.by_key[key].path if key in self.by_key else f"{self.folder}/{key}.md"

    def rival(self, key: str) -> str | None:
        """The path of another record or file that has taken a rule's id."""
        if key in self.by_key:
            return None
        if _comparable(key) in self.taken:
            return self.taken[_comparable(key)]
        return self.path(key) if self.survey.tree.exists(self.path(key)) else None

    def absent_from(self, path: str) -> list[Place]:
        """The places of the swept rules that have left a file."""
        text = self.survey.tree.read(path)
        return [place for place in self._places if place.path == path and place.text not in text]

    @cached_property
    def _places(self) -> list[Place]:
        return [place for _, place in swept_places(self.survey)]

    def store(self, key: str, lease: Lease | None, places: list[Place], *, for_good: bool) -> str:
        """Write a rule's record, or add to the one that it has, and return its path."""
        record, leaving = self.by_key.get(key), _copies(places)
        if record and self._is_of_an_earlier_rule(record, leaving, for_good):
            self._set_aside(record)
        elif record:
            # Copies that left earlier stay; those that a killed run recorded but did not take are recorded anew.
            stored = read_places(self.draft, record.path)
            places = [place for place in stored if (place.path, place.text) not in leaving] + places
            lease = record.leases[0] if record.leases else lease
        self.draft.write(self.path(key), _render(key, self.survey.today, lease, places))
        return self.path(key)

    def _is_of_an_earlier_rule(self, record: Record, leaving: set[tuple[str, str]], for_good: bool) -> bool:
        """Whether the rule was retired once before, and has been written again."""
        if record.status == "active":
            return False
        resumes_killed_retirement = for_good and leaving <= _copies(_intact_places(self.survey.tree, record))
        return not resumes_killed_retirement

    def _set_aside(self, record: Record) -> None:
        """Copy a record to the first free id of ID-2, ID-3 and so on, so that its text is kept."""
        ids = (f"{record.id}-{number}" for number in count(2))
        free = next(name for name in ids if not self.draft.exists(f"{self.folder}/{name}.md"))
        self.draft.write(f"{self.folder}/{free}.md", set_key(self.draft.read(record.path), "id", free))


def _copies(places: Sequence[Place]) -> set[tuple[str, str]]:
    """What tells the copies of a rule apart, wherever in their files they stand."""
    return {(place.path, place.text) for place in places}


def _comparable(record_id: str) -> str:
    """An id as the `invalid` check compares it, and as some file systems compare names."""
    return record_id.lstrip("0").lower()
