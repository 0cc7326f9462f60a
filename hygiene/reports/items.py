"""Records and leased rules, as data and as text."""

from collections.abc import Sequence
from datetime import date

from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.terminal import inert, one_line, width

_COLUMNS = {"ID": 16, "STATE": None, "ENDS": 32, "TITLE": 56, "WHERE": None}  # each with its greatest width


def as_data(item: Item) -> dict[str, object]:
    """Return an item as JSON output and the Python API give it."""
    record = item.record if isinstance(item, RecordItem) else None
    verdict = item.verdict
    common: dict[str, object] = {
        "id": item.id,
        "path": item.path,
        "line": item.line,
        "title": item.title,
        "status": record.status if record else "active",
        "date": _iso(record.date) if record else None,
        "expires_on": _iso(_last_day(item)),
        "state": item.state,
        "lease": verdict.lease.kind if verdict.lease else None,
        "conditions": [str(condition) for lease in item.leases for condition in lease.conditions],
        "unknown": [{"condition": str(condition), "why": why} for condition, why in verdict.unknown],
        "met": verdict.evidence or None,
    }
    return common | _particulars(item)


def listing(items: Sequence[Item]) -> dict[str, list[dict[str, object]]]:
    """Return the items as data, records apart from rules."""
    return {
        "records": [as_data(item) for item in items if isinstance(item, RecordItem)],
        "rules": [as_data(item) for item in items if isinstance(item, RuleItem)],
    }


def table(items: Sequence[Item]) -> str:
    """Return one aligned row for each item, and below them the conditions that could not be tested."""
    rows = [list(_COLUMNS), *map(_cells, items)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [_aligned(row, widths) for row in rows]
    unknown = [
        inert(one_line(f'{item.address}: "{condition}" is unknown: {why}'))
        for item in items
        for condition, why in item.verdict.unknown
    ]
    if unknown:
        lines += ["", *unknown]
    return "\n".join(lines)


def details(item: Item) -> str:
    """Return an item's title, and a line for each of its other fields that has a value."""
    data = as_data(item)
    data["unknown"] = [f"{condition} ({why})" for condition, why in item.verdict.unknown]
    if item.is_swept_rule:
        del data["reason"]  # its body is the rule and its places, which are not for reading
    lines = [inert(one_line(item.title))]
    for name, value in data.items():
        if value and name != "title":
            label = name.replace("_", " ") + ":"
            words = "; ".join(value) if isinstance(value, list | tuple) else str(value)
            lines.append(f"  {label:15}{inert(one_line(words))}")
    return "\n".join(lines)


def _particulars(item: Item) -> dict[str, object]:
    """Return the fields that differ between a rule and a record."""
    if isinstance(item, RuleItem):
        return {"reason": item.rule.reason}
    record = item.record
    return {
        "format": "hygiene" if record.native else "adr",
        "type": record.type,
        "decision": record.decision,
        "reason": record.reason,
        "revisit_when": record.revisit_when,
        "owner": record.owner,
        "evidence": record.evidence,
        "tags": record.tags,
        "superseded_by": record.superseded_by,
        "swept_from": record.swept_from,
    }


def _last_day(item: Item) -> date | None:
    """Return the last day of the lease that decides today's state; for a retired item, the earliest of its leases'."""
    days = [lease.last_day for lease in item.leases if lease.last_day]
    return item.verdict.last_day or min(days, default=None)


def _cells(item: Item) -> list[str]:
    values = (item.id, item.state, _ends(item), item.title, item.address)
    return [inert(one_line(value, limit)) for value, limit in zip(values, _COLUMNS.values(), strict=True)]


def _aligned(cells: Sequence[str], widths: Sequence[int]) -> str:
    padded = [cell + " " * (room - width(cell)) for cell, room in zip(cells, widths, strict=True)]
    return "  ".join(padded).rstrip()


def _ends(item: Item) -> str:
    lease = item.verdict.lease
    if not lease:
        return "-"
    if lease.kind == "permanent":
        return "never"
    if lease.kind == "review":
        return f"review {lease.terms()}"
    return lease.terms()


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
