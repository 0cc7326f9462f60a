"""What renewing and retiring a record share."""

import posixpath
from collections.abc import Callable

from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import DayOrder, Record
from hygiene.repo.draft import Draft
from hygiene.survey.model import Item, Survey


def rewrite(survey: Survey, draft: Draft, record: Record, edit: Callable[[str, DayOrder | None], str]) -> None:
    """`edit` gets the text, and the order in which the record's folder writes day and month."""
    folder = posixpath.dirname(record.path)
    neighbours = (other for other in survey.whole.records if posixpath.dirname(other.path) == folder)
    habit = {order for other in neighbours for order in other.day_orders}
    try:
        text = edit(draft.read(record.path), habit.pop() if len(habit) == 1 else None)
    except Unreadable as error:
        raise error.within(record.path) from None
    except HygieneError as error:
        raise HygieneError(f"{record.path}: {error}") from None
    draft.write(record.path, text)


def read_back(after: Survey, path: str) -> Item:
    item = next((item for item in after.items if item.path == path), None)
    if problems := after.problems.get(path):
        raise HygieneError(f"{path}:{problems[0].line}: {problems[0].cause}; mend that first")
    if not item:
        raise HygieneError(f"{path} would no longer read as a record; edit it by hand")
    return item


def name_of(item: Item) -> str:
    return f"rule {item.id}" if item.is_rule else item.path
