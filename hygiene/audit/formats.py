"""An audit as text, Markdown and JSON."""

import json
import re
from collections.abc import Iterable, Sequence

from hygiene.audit.model import FIRST_SCREEN, Audit, Entry
from hygiene.terminal import inert, one_line

_NOTHING = "Nothing needs fixing."
_WIDTH = 96


def as_text(audit: Audit) -> str:
    """Two lines for each of the worst, so that all ten fit on one screen."""
    rows = [audit.headline(), "", "Most worth fixing" if audit.worst else _NOTHING]
    for number, entry in enumerate(audit.worst, 1):
        age = "" if entry.age_days is None else f", {entry.age} old"
        rows.append(f"{number:3}. {one_line(audit.place(entry))} ({entry.finding and entry.finding.check}{age})")
        rows.append(f"     {one_line(_gist(entry), _WIDTH)}")
    if audit.timeline:
        rows += ["", "What ends when"]
        for entry in audit.timeline[:FIRST_SCREEN]:
            what = f"{entry.state:8}  {one_line(audit.place(entry))}  {one_line(entry.text, 50)}"
            rows.append(f"  {(entry.lease and entry.lease.last_day) or 'condition'!s:10}  {what}")
        rows += _more(len(audit.timeline))
    if ages := [f"  {len(entries):5}  {band}" for band, entries in audit.ages().items() if entries]:
        rows += ["", "Age of rules and records", *ages]
    if audit.costs:
        rows += ["", audit.context()]
        rows += [f"  {cost.tokens:7,}  {one_line(audit.place(cost))}" for cost in audit.costs[:FIRST_SCREEN]]
        rows += _more(len(audit.costs))
    if audit.notes:
        rows += ["", *(f"note: {one_line(note)}" for note in audit.notes[:FIRST_SCREEN]), *_more(len(audit.notes))]
    return inert("\n".join(rows)) + "\n"


def _gist(entry: Entry) -> str:
    """A message that says "this rule" needs the rule's words beside it."""
    if entry.kind != "rule" or (entry.finding and entry.finding.check == "absolute-convention"):
        return entry.problem
    problem = one_line(entry.problem)
    return f'{problem}: "{one_line(entry.text, max(30, _WIDTH - len(problem) - 4))}"'


def _more(total: int) -> list[str]:
    return [f"  and {total - FIRST_SCREEN:,} more; --format html has them all"] if total > FIRST_SCREEN else []


def as_markdown(audit: Audit) -> str:
    worst = [(audit.place(entry), entry.text, entry.problem, entry.age, entry.risk) for entry in audit.worst]
    ending = [(entry.ends, entry.state, audit.place(entry), entry.text) for entry in audit.timeline]
    ages = [(band, len(entries)) for band, entries in audit.ages().items() if entries]
    costs = [(audit.place(cost), cost.tokens, cost.rules) for cost in audit.costs]
    parts = [
        "# Audit of agents' rules",
        _cell(audit.headline()),
        "## Most worth fixing",
        _table(("Where", "Text", "Problem", "Age", "Risk"), worst) or _NOTHING,
        "## What ends when",
        _table(("Ends", "State", "Where", "Text"), ending) or "No rule or record has an end.",
        "## Ages",
        _table(("Age", "Rules and records"), ages),
        "## Context",
        audit.context(),
        _table(("File", "Tokens", "Rules"), costs),
        "\n".join(f"- {_cell(note)}" for note in audit.notes),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    body = [f"| {' | '.join(map(_cell, row))} |" for row in rows]
    return "\n".join([f"| {' | '.join(header)} |", "|" + "---|" * len(header), *body]) if body else ""


def _cell(value: str | int) -> str:
    """A joiner after @, # and : keeps a code host from making mentions and links of them."""
    escaped = re.sub(r"[\\`*_\[\]<>|~&$]", r"\\\g<0>", inert(one_line(str(value), 200)))
    return re.sub(r"[@#]|:(?=//)", r"\g<0>&#8288;", escaped)


def as_json(audit: Audit) -> str:
    data = {
        "today": audit.today,
        "repositories": [
            {
                "name": repository.name,
                "tokens": sum(cost.tokens for cost in repository.costs),
                "files": [cost._asdict() for cost in repository.costs],
                "notes": repository.notes,
            }
            for repository in audit.repositories
        ],
        "items": [_as_data(entry) for entry in audit.entries],
    }
    return json.dumps(data, indent=2, default=str) + "\n"


def _as_data(entry: Entry) -> dict[str, object]:
    plain = ("repository", "kind", "path", "line", "text", "state", "risk", "written", "age_days")
    return {name: getattr(entry, name) for name in plain} | {
        "check": entry.finding and entry.finding.check,
        "message": entry.problem or None,
        "remedies": entry.finding.remedies if entry.finding else [],
        "lease": entry.lease and entry.lease.kind,
        "expires_on": entry.lease and entry.lease.last_day,
        "conditions": [str(condition) for condition in entry.lease.conditions] if entry.lease else [],
    }
