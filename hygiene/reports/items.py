"""Records and leased rules, as data and as text."""

from collections.abc import Sequence
from datetime import date

from hygiene.survey.model import Item
from hygiene.terminal import inert, one_line, width


def as_data(item: Item) -> dict[str, object]:
    """`expires_on` is the last day of the lease that decides today's state; of a retired item, of its first."""
    record = item.record
    days = [lease.last_day for lease in item.leases if lease.last_day]
    lease = item.verdict.lease
    data: dict[str, object] = {
        "id": item.id,
        "path": item.path,
        "line": item.line,
        "title": item.title,
        "status": record.status if record else "active",
        "date": _iso(record.date if record else None),
        "expires_on": _iso(item.verdict.last_day or min(days, default=None)),
        "state": item.state,
        "lease": lease.kind if lease else None,
        "conditions": [str(condition) for lease in item.leases for condition in lease.conditions],
        "unknown": [{"condition": str(condition), "why": why} for condition, why in item.verdict.unknown],
        "met": item.verdict.evidence or None,
    }
    if not record:
        return data | {"reason": item.rule and item.rule.reason}
    fields = ("type", "decision", "reason", "revisit_when", "owner", "evidence", "tags", "superseded_by", "swept_from")
    return data | {"format": "hygiene" if record.native else "adr"} | {name: getattr(record, name) for name in fields}


def listing(items: Sequence[Item]) -> dict[str, list[dict[str, object]]]:
    return {
        "records": [as_data(item) for item in items if item.record],
        "rules": [as_data(item) for item in items if item.rule],
    }


def table(items: Sequence[Item]) -> str:
    header = ("ID", "STATE", "ENDS", "TITLE", "WHERE")
    rows = [(item.id, item.state, _ends(item), item.title, item.address) for item in items]
    limits = (16, None, 32, 56, None)
    cells = [[inert(one_line(cell, limit)) for cell, limit in zip(row, limits, strict=True)] for row in [header, *rows]]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join(cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)) for row in cells
    ]
    unknown = [
        inert(one_line(f'{item.address}: "{condition}" is unknown: {why}'))
        for item in items
        for condition, why in item.verdict.unknown
    ]
    return "\n".join([*map(str.rstrip, lines), *([""] if unknown else []), *unknown])


def details(item: Item) -> str:
    data = as_data(item) | {"unknown": [f"{condition} ({why})" for condition, why in item.verdict.unknown]}
    rows = [inert(one_line(item.title))]
    for name, value in data.items():
        if value and name != "title":
            words = "; ".join(value) if isinstance(value, list | tuple) else str(value)
            rows.append(f"  {name.replace('_', ' ') + ':':15}{inert(one_line(words))}")
    return "\n".join(rows)


def _ends(item: Item) -> str:
    lease = item.verdict.lease
    if not lease:
        return "-"
    return "never" if lease.kind == "permanent" else ("review " if lease.kind == "review" else "") + lease.terms()


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
