"""An audit as text, Markdown and JSON."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hygiene.reports.audit.model import FIGURES, FIRST_SCREEN, Audit, AuditedRepository, AuditEntry
from hygiene.reports.escape import literal
from hygiene.terminal import inert, one_line, width

_NOTHING_TO_FIX = "Nothing needs fixing."
_LINE_WIDTH = 96
_CELL_WIDTH = 200


def as_text(audit: Audit) -> str:
    """Return the first ten of each list, for a terminal. The ten worst entries fit on one screen."""
    parts = (_overview, _worst, _timeline, _ages, _costs, _notes)
    sections = [[audit.headline()], *(part(audit) for part in parts)]
    paragraphs = ["\n".join(section) for section in sections]
    return inert("\n\n".join(filter(None, paragraphs))) + "\n"


def _overview(audit: Audit) -> Iterator[str]:
    """Yield a row for each of several repositories, under a header."""
    if not audit.overview:
        return
    rows = [("repository", list(FIGURES), "owners")]
    for repository in audit.overview:
        figures = [f"{number:,}" for number in repository.figures().values()]
        rows.append((one_line(repository.name), figures, one_line(repository.whom_to_ask)))
    widest = max(width(name) for name, _, _ in rows)
    for name, figures, owners in rows:
        cells = [figure.rjust(max(len(title), 7)) for title, figure in zip(FIGURES, figures, strict=True)]
        yield "  ".join([name + " " * (widest - width(name)), *cells, owners]).rstrip()


def _worst(audit: Audit) -> Iterator[str]:
    yield "Most worth fixing" if audit.worst else _NOTHING_TO_FIX
    for number, entry in enumerate(audit.worst, 1):
        age = "" if entry.age_days is None else f", {entry.age} old"
        title = one_line(f"{audit.place(entry)} ({entry.check}{age}) {' '.join(entry.owners)}")
        yield f"{number:3}. {title}"
        yield f"     {one_line(_gist(entry), _LINE_WIDTH)}"


def _gist(entry: AuditEntry) -> str:
    """Return an entry's problem, with the rule's words if the message only says "this rule"."""
    if entry.kind != "rule" or entry.problem.endswith('"'):  # then it quotes the rule already
        return entry.problem
    problem = one_line(entry.problem)
    room = max(30, _LINE_WIDTH - len(f'{problem}: ""'))
    return f'{problem}: "{one_line(entry.text, room)}"'


def _timeline(audit: Audit) -> Iterator[str]:
    if audit.timeline:
        yield "What ends when"
    for entry in audit.timeline[:FIRST_SCREEN]:
        end = str(entry.last_day or "condition")
        yield f"  {end:10}  {entry.state:8}  {one_line(audit.place(entry))}  {one_line(entry.text, 50)}"
    yield from _more(len(audit.timeline))


def _ages(audit: Audit) -> Iterator[str]:
    counts = _age_counts(audit)
    if counts:
        yield "Age of rules and records"
    for band, count in counts:
        yield f"  {count:5}  {band}"


def _costs(audit: Audit) -> Iterator[str]:
    if audit.costs:
        yield audit.context()
    for cost in audit.costs[:FIRST_SCREEN]:
        yield f"  {cost.tokens:7,}  {one_line(audit.file(cost))}"
    yield from _more(len(audit.costs))


def _notes(audit: Audit) -> Iterator[str]:
    for note in audit.notes[:FIRST_SCREEN]:
        yield f"note: {one_line(note)}"
    yield from _more(len(audit.notes))


def _more(total: int) -> Iterator[str]:
    if total > FIRST_SCREEN:
        yield f"  and {total - FIRST_SCREEN:,} more; --format html has them all"


def _age_counts(audit: Audit) -> list[tuple[str, int]]:
    return [(band, len(entries)) for band, entries in audit.by_age().items() if entries]


class _LinkedCell(NamedTuple):
    text: str
    url: str  # of our own making; empty if there is none


_Cell = str | int | _LinkedCell


def as_markdown(audit: Audit) -> str:
    """Return the audit as tables, for an issue or a job's summary."""

    def where(entry: AuditEntry) -> _LinkedCell:
        return _LinkedCell(audit.place(entry), entry.url)

    worst = [
        (where(each), each.text, each.problem, each.age, each.risk, ", ".join(each.owners)) for each in audit.worst
    ]
    ending = [(entry.ends, entry.state, where(entry), entry.text) for entry in audit.timeline]
    overview = [_overview_cells(repository) for repository in audit.overview]
    costs = [(audit.file(cost), cost.tokens, cost.rules) for cost in audit.costs]
    parts = [
        "# Audit of agents' rules",
        literal(audit.headline(), _CELL_WIDTH),
        _table(("Repository", *map(str.capitalize, FIGURES), "Owners", "Worst"), overview),
        "## Most worth fixing",
        _table(("Where", "Text", "Problem", "Age", "Risk", "Owners"), worst) or _NOTHING_TO_FIX,
        "## What ends when",
        _table(("Ends", "State", "Where", "Text"), ending) or "No rule or record has an end.",
        "## Ages",
        _table(("Age", "Rules and records"), _age_counts(audit)),
        "## Context",
        audit.context(),
        _table(("File", "Tokens", "Rules"), costs),
        "\n".join(f"- {literal(note, _CELL_WIDTH)}" for note in audit.notes),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _overview_cells(repository: AuditedRepository) -> list[_Cell]:
    worst = repository.worst
    place = _LinkedCell(f"{worst.path}:{worst.line}", worst.url) if worst else ""
    return [_LinkedCell(repository.name, repository.url), *repository.figures().values(), repository.whom_to_ask, place]


def _table(header: Sequence[str], rows: Sequence[Sequence[_Cell]]) -> str:
    """Return a Markdown table; empty if there are no rows."""
    if not rows:
        return ""
    rule = "|" + "---|" * len(header)
    return "\n".join([_table_row(header), rule, *map(_table_row, rows)])


def _table_row(cells: Iterable[_Cell]) -> str:
    return "| " + " | ".join(map(_cell, cells)) + " |"


def _cell(cell: _Cell) -> str:
    if not isinstance(cell, _LinkedCell):
        return literal(str(cell), _CELL_WIDTH)
    text = literal(cell.text, _CELL_WIDTH)
    label = text.replace("[", r"\[").replace("]", r"\]")
    return f"[{label}]({cell.url})" if cell.url else text


def as_json(audit: Audit) -> str:
    """Return every repository and every entry, for programs."""
    repositories = [
        {
            "name": repository.name,
            "url": repository.url or None,
            "owners": repository.owners,
            "main_author": repository.main_author or None,
            **repository.figures(),
            "files": [cost._asdict() for cost in repository.costs],
            "notes": repository.notes,
        }
        for repository in audit.repositories
    ]
    data = {"today": audit.today, "repositories": repositories, "items": [_as_data(entry) for entry in audit.entries]}
    return json.dumps(data, indent=2, default=str) + "\n"


def _as_data(entry: AuditEntry) -> dict[str, object]:
    return {
        "repository": entry.repository,
        "kind": entry.kind,
        "path": entry.path,
        "line": entry.line,
        "url": entry.url or None,
        "owners": entry.owners,
        "text": entry.text,
        "state": entry.state,
        "risk": entry.risk,
        "written": entry.written,
        "age_days": entry.age_days,
        "check": entry.check,
        "message": entry.problem or None,
        "remedies": entry.remedies,
        "lease": entry.lease.kind if entry.lease else None,
        "expires_on": entry.last_day,
        "conditions": [str(condition) for condition in entry.lease.conditions] if entry.lease else [],
    }
