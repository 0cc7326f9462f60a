"""What all edits share: their result, their way to the disk, and the changing and reading back of text."""

import os
import posixpath
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from hygiene.checks.finding import Replacement
from hygiene.documents.dates import DayOrder
from hygiene.edits.tracking import refuse_untracked
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.survey.items import Item, RecordItem
from hygiene.survey.load import load
from hygiene.survey.model import Survey
from hygiene.sweep.conflicts import refuse_conflict


class Edit(NamedTuple):
    """Changes that have been worked out and read back, and what to tell the person who asked for them."""

    survey: Survey  # of the draft; an edit that starts from it adds to the same changes
    draft: Draft
    items: tuple[Item, ...]  # those that it was about, as they are afterwards
    summary: str
    notes: tuple[str, ...] = ()
    unfinished: bool = False  # something had to be left, and the notes say why


def apply_edit(
    start: str | os.PathLike[str], today: date | None, edit: Callable[[Survey], Edit], *, cache: bool = True
) -> Edit:
    """Survey the checkout around `start`, edit it and write the result, all under its lock."""
    from hygiene.repo.write import apply

    def plan(tree: WorkingTree) -> Edit:
        planned = edit(load(tree, today, cache=cache))
        refuse_untracked(planned.draft)
        return planned

    return apply(start, plan)


def combined(edits: Sequence[Edit]) -> Edit:
    """One edit for several, each of which started from the survey of the one before. Each has a line of the summary."""
    return edits[-1]._replace(
        items=tuple(item for edit in edits for item in edit.items),
        summary="\n".join(edit.summary for edit in edits),
        notes=tuple(dict.fromkeys(note for edit in edits for note in edit.notes)),
    )


def replaced(text: str, replacements: Iterable[Replacement]) -> str:
    """The text with some spans replaced. They must not overlap."""
    lines = text.split("\n")
    for span, new in sorted(replacements, reverse=True):
        head = lines[span.line - 1][: span.column - 1]
        tail = lines[span.end_line - 1][span.end_column - 1 :]
        lines[span.line - 1 : span.end_line] = [head + new + tail]
    return "\n".join(lines)


def rewrite_record(draft: Draft, path: str, change: Callable[[str], str]) -> None:
    """Change a record's text in a draft. Any error names the record."""
    refuse_conflict(draft, path)
    try:
        text = change(draft.read(path))
    except Unreadable as error:
        raise error.within(path) from None
    except HygieneError as error:
        raise HygieneError(f"{path}: {error}") from None
    draft.write(path, text)


def day_order_around(survey: Survey, record: Record) -> DayOrder | None:
    """The order in which the records in one's folder write day and month, if they agree."""
    folder = posixpath.dirname(record.path)
    neighbours = (other for other in survey.whole.records if posixpath.dirname(other.path) == folder)
    orders = {order for other in neighbours for order in other.day_orders}
    return orders.pop() if len(orders) == 1 else None


def record_at(survey: Survey, path: str, key: str = "") -> RecordItem | None:
    """The record at a path. In a log, the key says which entry."""
    in_file = (item for item in survey.record_items if item.path == path)
    return next((item for item in in_file if not item.is_entry or item.key == key), None)


def require_record(survey: Survey, path: str, key: str = "") -> RecordItem:
    """As `record_at`. Raises HygieneError if the record has a flaw, or does not read as one."""
    item = record_at(survey, path, key)
    # The flaws of a log's other entries are no concern of this one.
    problems = item.record.problems if item else survey.problems.get(path)
    if problems:
        raise HygieneError(f"{path}:{problems[0].line}: {problems[0].cause}; fix that first")
    if not item:
        raise HygieneError(f"{path} would no longer read as a record; edit it by hand")
    return item


def untestable_notes(item: Item) -> list[str]:
    """A warning for each of an item's conditions that cannot be tested here."""
    return [
        f'warning: "{condition}" cannot be tested, so it will end nothing: {why}'
        for condition, why in item.verdict.untestable
    ]


def is_history(record: Record) -> bool:
    return record.status in ("retired", "rejected")


def name_of(item: Item) -> str:
    """What a message calls an item."""
    if item.counts_as_rule:
        return f"rule {item.id}"
    if isinstance(item, RecordItem) and (item.is_entry or item.is_swept_rule):
        return f"entry {item.id} of {item.record.swept_from or item.path}"
    return item.path
