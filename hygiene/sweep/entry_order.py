"""Keeps a log's entries in their order. A renewal rewrites an entry's lines, so its neighbours go by its name."""

from collections.abc import Sequence

from hygiene.records.model import Entry
from hygiene.survey.model import Survey
from hygiene.sweep.insertion import Bounds
from hygiene.sweep.places import Place, mark

_MAX_NEIGHBOURS = 30  # on each side


def entry_order(survey: Survey, log: str, swept: Sequence[tuple[str, Place]]) -> list[str]:
    """The marks of a log's entries, with those that were swept from it, given by name and place, where they stood."""
    order = list(_entries(survey, log))
    for name, place in sorted(swept, key=lambda pair: len(pair[1].entries_above)):
        if mark(name) not in order:
            above = [order.index(other) for other in place.entries_above.split() if other in order]
            order.insert(above[0] + 1 if above else 0, mark(name))
    return order


def with_neighbours(place: Place, name: str, order: list[str]) -> Place:
    """An entry's place, with the entries around it."""
    index = order.index(mark(name))
    above, below = order[:index][::-1], order[index + 1 :]
    return place._replace(
        entries_above=" ".join(above[:_MAX_NEIGHBOURS]), entries_below=" ".join(below[:_MAX_NEIGHBOURS])
    )


def bounds_of(survey: Survey, place: Place) -> Bounds:
    """The lines between the nearest of an entry's old neighbours that are in its log, if those are still in order."""
    entries = _entries(survey, place.path)
    above = next((entries[name].last_line for name in place.entries_above.split() if name in entries), None)
    below = next((entries[name].first_line for name in place.entries_below.split() if name in entries), None)
    if above and below and below <= above:
        return Bounds(above, None)
    return Bounds(above, below)


def _entries(survey: Survey, log: str) -> dict[str, Entry]:
    """A log's entries by their marks, from the top."""
    entries = [record.entry for record in survey.records if record.path == log and record.entry]
    return {mark(entry.name): entry for entry in sorted(entries, key=lambda entry: entry.first_line)}
