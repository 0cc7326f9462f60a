"""The record that holds a rule, or an entry of a log, once it has left its file. Its name never has their words.

The body has each text in a fence that keeps every byte, and below it the places that this text left, as lines of JSON.
Version 1 listed the places in the front matter, one for each fence.
"""

import json
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from textwrap import dedent
from typing import Any, NamedTuple, get_origin, get_type_hints

from hygiene.documents.conflicts import first_conflict
from hygiene.documents.frontmatter import FrontMatter, Value, key_lines, read_front_matter
from hygiene.documents.markdown import fenced, parse
from hygiene.errors import HygieneError, Unreadable
from hygiene.leases.model import Lease
from hygiene.records.model import Record
from hygiene.repo.tree import Tree
from hygiene.rules.model import Rule
from hygiene.rules.reader import rule_on_line
from hygiene.survey.model import Survey
from hygiene.sweep.places import Place
from hygiene.sweep.shape import is_blank

VERSION = "2"
_TYPES_OF_PLACE = [get_origin(hint) or hint for hint in get_type_hints(Place).values()]
_DAMAGED = "the list of places no longer matches the fenced text; undo that change, or move the text back by hand"


class Subject(NamedTuple):
    """What a record is to hold."""

    id: str
    lease: Lease | None
    entry_name: str = ""  # set for an entry of a log


def read_places(tree: Tree, path: str) -> list[Place]:
    """The places that a record's text left. Raises HygieneError if it is damaged, or from a later version."""
    return [place for place in _all_places(tree, path) if not place.guest]


def read_guests(tree: Tree, path: str) -> list[Place]:
    """The places of the rules that stood inside a record's text, and went back to their file without it."""
    return [place for place in _all_places(tree, path) if place.guest]


def intact_places(tree: Tree, path: str) -> list[Place]:
    """A record's places, or none if it is damaged: that is no reason to refuse an edit of another rule."""
    try:
        return read_places(tree, path)
    except HygieneError:
        return []


def swept_places(survey: Survey) -> list[tuple[Record, Place]]:
    """The places of all that waits to be renewed or retired."""
    waiting = (record for record in survey.whole.records if record.swept_from and record.status == "active")
    return [(record, place) for record in waiting for place in intact_places(survey.tree, record.path)]


def swept_rule(tree: Tree, path: str) -> Rule | None:
    """The rule that a record holds, with the lead-in that it had; None if it cannot be read."""
    places = intact_places(tree, path)
    rule = _first_rule(places[0].text) if places else None
    return rule._replace(lead_in=places[0].lead_in) if rule else None


def render(subject: Subject, today: date, places: Sequence[Place]) -> str:
    """The text of a record."""
    lease = subject.lease or Lease("permanent", 1)
    # A record's lease is an expiry, which no issue can end. The text below still has the whole lease.
    conditions = [str(condition) for condition in lease.conditions if condition.kind != "closed"]
    keys: dict[str, Value] = {
        "id": subject.id,
        "title": f"Entry {subject.id}" if subject.entry_name else f"Rule {subject.id}",
        "type": "constraint",
        "status": "expired",
        "created": _first_day_out(lease, today),
        "expires_on": lease.last_day or "never",
        "until": " or ".join(conditions),
        "swept_from": places[0].path,
        "swept_entry": subject.entry_name,
        "swept_version": VERSION,
    }
    header = [line for name, value in keys.items() if value for line in key_lines(name, value)]
    return "\n".join(["---", *header, "---", "", body(places)])


def body(places: Sequence[Place]) -> str:
    """What stands below a record's front matter. Copies that agree in every byte share one fence."""
    rows_by_text: dict[str, list[str]] = {}
    for place in places:
        rows_by_text.setdefault(place.text, []).append(_row(place))
    fences = []
    for text, rows in rows_by_text.items():
        fences += [fenced(text, "text"), fenced("\n".join(rows), "jsonl")]
    return "\n\n".join(fences) + "\n"


def _first_day_out(lease: Lease, today: date) -> date:
    """The day after a lease ended. With today's date, two sweeps of one rule on two branches would conflict."""
    if lease.last_day and lease.last_day < today:
        return lease.last_day + timedelta(1)
    return today


def _row(place: Place) -> str:
    """A place as JSON, without its text and the fields that have their default."""
    fields = place._asdict()
    del fields["text"]
    return json.dumps({name: value for name, value in fields.items() if value != Place._field_defaults.get(name)})


def _all_places(tree: Tree, path: str) -> list[Place]:
    try:
        text = tree.read(path)
        front = read_front_matter(text.split("\n"))
        if conflict := first_conflict(text):
            raise Unreadable(conflict.cause, conflict.line)
        fences = list(_fences(text))
    except Unreadable as error:
        raise error.within(path) from None
    version = front.text("swept_version") or "1"
    if version not in ("1", VERSION):
        raise HygieneError(f"{path} has swept_version {version!r}; upgrade hygiene to read it")
    try:
        places = list(_places_of_version_1(front, fences) if version == "1" else _places_in_body(fences))
    except (ValueError, TypeError, RecursionError):
        places = []
    if all(place.guest for place in places):
        raise HygieneError(f"{path}:{front.end or 1}: {_DAMAGED}")
    return places


def _fences(text: str) -> Iterator[tuple[str, str]]:
    """The language of each fence in a record, and what stands in it, exactly as in the file."""
    document = parse(text, allow_long_blocks=True)
    for code in document.code:
        opening = document.lines[code.extent.start - 1].rstrip()
        if code.closed and opening in (f"{code.fence}text", f"{code.fence}jsonl"):
            yield opening.removeprefix(code.fence), "\n".join(document.lines[code.extent.start : code.extent[-1] - 1])


def _places_in_body(fences: list[tuple[str, str]]) -> Iterator[Place]:
    for (first, text), (second, rows) in zip(fences[::2], fences[1::2], strict=True):
        if (first, second) != ("text", "jsonl"):
            raise ValueError("a text is not followed by its places")
        for row in rows.split("\n"):
            yield _checked_place(json.loads(row), text)


def _places_of_version_1(front: FrontMatter, fences: list[tuple[str, str]]) -> Iterator[Place]:
    texts = [text for language, text in fences if language == "text"]
    for row, text in zip(front.items("swept_places"), texts, strict=True):
        place, rule = _checked_place(json.loads(row), text), _first_rule(text)
        words = rule.fingerprint if rule else ""
        yield place._replace(fingerprint=words, first_line=place.line, last_line=place.line)


def _checked_place(fields: Any, text: str) -> Place:
    """A place from its stored fields. Raises TypeError or ValueError unless they are as we write them."""
    place = Place(text=text, **fields)
    if [type(field) for field in place] != _TYPES_OF_PLACE:
        raise TypeError("a field has the wrong type")
    if not is_blank("".join(place.above + place.below)):
        raise ValueError("a blank line holds words")
    return place


def _first_rule(text: str) -> Rule | None:
    """The rule that opens a swept text, below any comments of its own."""
    text = dedent(text)
    try:
        blocks = parse(text).blocks
        return rule_on_line(text, blocks[0].line) if blocks else None
    except Unreadable:
        return None
