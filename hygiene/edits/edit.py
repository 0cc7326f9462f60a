"""What all edits share: their result, their way to the disk, and the changing and reading back of text."""

import os
import posixpath
from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from hygiene.checks.finding import Replacement
from hygiene.documents.dates import DayOrder
from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.repo import git
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.survey.items import Item, RecordItem
from hygiene.survey.load import load
from hygiene.survey.model import Survey
from hygiene.sweep.record import record_folder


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
        _refuse_ignored_records(planned.draft)
        return planned

    return apply(start, plan)


def _refuse_ignored_records(draft: Draft) -> None:
    """Raise HygieneError if git would ignore a new record. It would be neither read again nor committed."""
    folder = record_folder(draft)
    new = [path for path in draft.changes if path.startswith(f"{folder}/") and draft.is_new(path)]
    if not new or not draft.in_git:
        return
    if source := git.ignored_by(draft.root, new[0]):
        raise HygieneError(f"{source}: git ignores {folder}/, so the record would never be read; unignore it")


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


def record_at(survey: Survey, path: str) -> RecordItem | None:
    return next((item for item in survey.record_items if item.path == path), None)


def require_record(survey: Survey, path: str) -> RecordItem:
    """The record at a path. Raises HygieneError if it has a flaw, or does not read as a record."""
    if problems := survey.problems.get(path):
        raise HygieneError(f"{path}:{problems[0].line}: {problems[0].cause}; mend that first")
    item = record_at(survey, path)
    if not item:
        raise HygieneError(f"{path} would no longer read as a record; edit it by hand")
    return item


def is_history(record: Record) -> bool:
    return record.status in ("retired", "rejected")


def name_of(item: Item) -> str:
    """What a message calls an item."""
    return f"rule {item.id}" if item.counts_as_rule else item.path
