"""What the three MCP tools do and answer, apart from the protocol."""

from collections.abc import Sequence
from datetime import date

from hygiene.agents.serving import anonymous, find, headline, known_type, page_of, served, short_name, split_tags
from hygiene.edits.add import NewRecord, add
from hygiene.edits.edit import Edit, apply_edit
from hygiene.errors import HygieneError
from hygiene.survey.items import Item, RecordItem
from hygiene.survey.model import Survey
from hygiene.terminal import counted, one_line

MAX_STALE = 20  # in each section


def check(survey: Survey, query: str, tags: Sequence[str], type: str, offset: int = 0) -> str:
    """Describe the records in force that match, from the one after the first `offset`."""
    found = find(survey, query, tags, type)
    if not found:
        return "No record in force matches."
    if not 0 <= offset < len(found):
        raise HygieneError(f"offset takes a number from 0 to {len(found) - 1} for this query")
    page, count = page_of(found[offset:])
    parts = [f"{counted(len(found), 'record')} in force, best first. If a reason no longer holds, tell the user.", page]
    if offset + count < len(found):
        parts.append(f"For more, ask again with offset={offset + count}, or with more exact words.")
    return "\n\n".join(parts)


def record(root: str, today: date, asked: NewRecord) -> str:
    """Write a record for an agent, and tell it what was written."""
    notes: list[str] = []

    def edit(survey: Survey) -> Edit:
        allowed = _within_an_agents_rights(survey, asked)
        notes.extend(_notes_on(survey, asked, allowed))
        return add(survey, allowed)

    [item] = apply_edit(root, today, edit).items
    assert isinstance(item, RecordItem)
    status = f"in force through {item.verdict.last_day}" if item.served else "proposed, until a person accepts it"
    return "\n".join([f"Recorded {headline(item)} in {item.path}, {status}.", *notes])


def stale(survey: Survey) -> str:
    """List what has ended or soon will, in words that do not bring an expired item's subject back."""
    items = {item.key: item for item in survey.items}.values()  # one of each rule's copies
    sections = {
        "Expired, and no longer in force:": [anonymous(item) for item in items if item.state == "expired"],
        "Due for review, and still in force:": [_ending(item) for item in items if item.state == "due"],
        "Ending soon:": [_ending(item) for item in items if item.state == "expiring"],
    }
    parts = [_section(heading, rows) for heading, rows in sections.items() if rows]
    if not parts:
        return "Nothing has expired, and nothing is due."
    return "\n\n".join([*parts, "Only a person can renew or retire these; `hygiene list` shows them to the user."])


def _within_an_agents_rights(survey: Survey, asked: NewRecord) -> NewRecord:
    """The record as an agent may write it: for at most its type's lifetime, and a guideline only as a proposal."""
    days = asked.ttl_days
    if days is not None and days < 1:
        raise HygieneError("ttl_days takes a number of days from 1 up")
    type = known_type(survey, asked.type)
    return asked._replace(
        type=type,
        status="proposed" if type == "guideline" else "live",
        ttl_days=None if days is None else min(days, survey.config.lifetimes[type]),
        tags=tuple(split_tags(asked.tags)),
    )


def _notes_on(survey: Survey, asked: NewRecord, allowed: NewRecord) -> list[str]:
    """What the agent should know about the record that it asked for."""
    notes = []
    if allowed.ttl_days != asked.ttl_days:
        notes.append(f"Its lifetime was cut to {allowed.ttl_days} days; only a person can grant more.")
    # Among served records alone, or a guess at an expired title would be confirmed.
    title = one_line(asked.title).casefold()
    twins = [item for item in served(survey).values() if one_line(item.title).casefold() == title]
    if twins:
        notes.append(f"Record {twins[0].id} is in force under the same title; the user may retire one.")
    if not asked.revisit_when.strip():
        notes.append("It names nothing that would reopen it; next time, give revisit_when.")
    return notes


def _ending(item: Item) -> str:
    when = "its condition has come true" if item.verdict.met else f"last day {item.verdict.last_day}"
    return f"{short_name(item)}: {when}"


def _section(heading: str, rows: list[str]) -> str:
    more = [f"and {len(rows) - MAX_STALE} more"] if len(rows) > MAX_STALE else []
    return "\n- ".join([heading, *rows[:MAX_STALE], *more])
