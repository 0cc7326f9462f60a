"""The record that holds a rule once it has left its file. It is named by the rule's id, and never by its words."""

import json
import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from hygiene.documents.frontmatter import Value, key_lines, read_front_matter
from hygiene.edits.places import Place
from hygiene.edits.shape import is_blank
from hygiene.errors import HygieneError, Unreadable
from hygiene.leases.model import Lease
from hygiene.records.model import Record
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

VERSION = "1"
_OPENING = re.compile(r"(`{3,})text\s*")


def render(key: str, today: date, lease: Lease | None, places: Sequence[Place]) -> str:
    """The front matter lists the places, and the body has the text of each, in a fence that keeps every byte."""
    keys: dict[str, Value | None] = {
        "id": key,
        "title": f"Rule {key}",
        "type": "constraint",
        "status": "expired",
        "created": today,
        "expires_on": (lease and lease.last_day) or "never",
        "until": lease and " or ".join(map(str, lease.conditions)),
        "swept_from": places[0].path,
        "swept_version": VERSION,
    }
    lines = ["---", *(line for name, value in keys.items() if value for line in key_lines(name, value))]
    lines.append("swept_places:")
    for place in places:
        fields = {name: value for name, value in place._asdict().items() if name != "text"}
        lines.append("  - '" + json.dumps(fields).replace("'", "''") + "'")
    lines.append("---")
    for place in places:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", place.text))])
        lines += ["", f"{fence}text", place.text, fence]
    return "\n".join([*lines, ""])


def read_places(tree: Tree, path: str) -> list[Place]:
    """Raises HygieneError."""
    try:
        lines = tree.read(path).split("\n")
        front = read_front_matter(lines)
    except Unreadable as error:
        raise error.within(path) from None
    if (version := front.text("swept_version") or VERSION) != VERSION:
        raise HygieneError(f"{path} has swept_version {version!r}; upgrade hygiene to read it")
    entry, texts = front.get("swept_places"), _fenced(lines[front.end :])
    try:
        return [_place(json.loads(row), text) for row, text in zip(entry.items if entry else [""], texts, strict=True)]
    except (ValueError, TypeError, RecursionError):
        cause = "swept_places no longer matches the fenced text below it; undo that change, or move the rule by hand"
        raise HygieneError(f"{path}:{entry.line if entry else 1}: {cause}") from None


def intact_places(tree: Tree, record: Record) -> list[Place]:
    """A damaged record is no reason to refuse an edit of another rule."""
    try:
        return read_places(tree, record.path)
    except HygieneError:
        return []


def swept_places(survey: Survey) -> list[tuple[Record, Place]]:
    """Of the rules that wait to be renewed or retired."""
    waiting = (record for record in survey.whole.records if record.swept_from and record.status == "active")
    return [(record, place) for record in waiting for place in intact_places(survey.tree, record)]


def _place(fields: Any, text: str) -> Place:
    place = Place(text=text, **fields)
    kinds = [str, str, int, int, str, str, str, list, list, bool]
    if [type(field) for field in place] != kinds or not is_blank("".join([*place.above, *place.below])):
        raise TypeError
    return place


def _fenced(lines: list[str]) -> list[str]:
    texts, fence, start = [], "", 0
    for index, line in enumerate(lines):
        if fence and line.rstrip() == fence:
            texts.append("\n".join(lines[start:index]))
            fence = ""
        elif not fence and (opening := _OPENING.fullmatch(line)):
            fence, start = opening[1], index + 1
    return texts
