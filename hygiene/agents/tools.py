"""What the three MCP tools do and answer, apart from the protocol."""

from collections.abc import Sequence
from datetime import date

from hygiene.agents.serving import anonymous, described, find, headline, known_type, listed, served
from hygiene.edits.add import NewRecord, add
from hygiene.edits.apply import apply_edit
from hygiene.edits.model import Edit
from hygiene.errors import HygieneError
from hygiene.survey.model import Item, Survey
from hygiene.terminal import counted, one_line

MAX_RESULTS = 20
MAX_STALE = 100
_PROSE_ROOM = 1200


def check(survey: Survey, query: str, tags: Sequence[str], type: str) -> str:
    found = find(survey, query, tags, type)
    if not found:
        return "No record in force matches."
    shown = f", of which the best {MAX_RESULTS} follow" if len(found) > MAX_RESULTS else ""
    opening = f"{counted(len(found), 'record')} in force{shown}. If a reason no longer holds, tell the user."
    return "\n\n".join([opening, *(described(item, _PROSE_ROOM) for item in found[:MAX_RESULTS])])


def record(root: str, today: date, asked: NewRecord) -> str:
    notes: list[str] = []

    def edit(survey: Survey) -> Edit:
        new = _within_an_agents_rights(survey, asked)
        if asked.ttl_days and new.ttl_days != asked.ttl_days:
            notes.append(f"Its lifetime was cut to {new.ttl_days} days; only a person can grant more.")
        # Looking at served records alone, or a guess at an expired title would be confirmed.
        title = one_line(new.title).casefold()
        twins = [item.id for item in served(survey).values() if one_line(item.title).casefold() == title]
        notes.extend(f"Record {twin} is in force under the same title; the user may retire one." for twin in twins[:1])
        return add(survey, new)

    item = apply_edit(root, today, edit).items[0]
    if not asked.revisit_when.strip():
        notes.append("It names nothing that would reopen it; next time, give revisit_when.")
    standing = f"in force through {item.verdict.last_day}" if item.served else "proposed, until a person accepts it"
    return "\n".join([f"Recorded {headline(item)} in {item.path}, {standing}.", *notes])


def _within_an_agents_rights(survey: Survey, asked: NewRecord) -> NewRecord:
    if asked.ttl_days is not None and asked.ttl_days < 1:
        raise HygieneError("ttl_days takes a number of days from 1 up")
    kind = known_type(survey, asked.type)
    return asked._replace(
        type=kind,
        status="proposed" if kind == "guideline" else "live",
        ttl_days=asked.ttl_days and min(asked.ttl_days, survey.config.lifetimes[kind]),
        tags=tuple(listed(asked.tags)),
    )


def stale(survey: Survey) -> str:
    items = list({item.key: item for item in survey.items}.values())
    sections = {
        "Expired, and no longer in force:": [anonymous(item) for item in items if item.state == "expired"],
        "Due for review, and still in force:": [_ending(item) for item in items if item.state == "due"],
        "Ending soon:": [_ending(item) for item in items if item.state == "expiring"],
    }
    parts = [_section(heading, rows) for heading, rows in sections.items() if rows]
    if not parts:
        return "Nothing has expired, and nothing is due."
    return "\n\n".join([*parts, "Only a person can renew or retire these; `hygiene list` shows them to the user."])


def _ending(item: Item) -> str:
    when = "its condition has come true" if item.verdict.met else f"last day {item.verdict.last_day}"
    return f"{'rule' if item.is_rule else 'record'} {one_line(item.id, 40)}: {when}"


def _section(heading: str, rows: list[str]) -> str:
    more = [f"and {len(rows) - MAX_STALE} more"] if len(rows) > MAX_STALE else []
    return "\n- ".join([heading, *rows[:MAX_STALE], *more])
