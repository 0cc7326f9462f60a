"""An audit as one self-contained page. This works out the figures, and `templates/audit.html` lays them out."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from hygiene.reports.audit.model import FIGURES, Audit, AuditEntry, weight_of
from hygiene.reports.page import render_page

_DAYS_BACK = 183
_DAYS_AHEAD = 366
_TONES = {"bad": "wrong today", "warn": "at risk", "calm": "other"}  # a class of the style sheet, and its meaning
_FIGURE_TONES = dict.fromkeys(FIGURES, "") | {"ended": "bad", "stale": "bad", "perishable": "warn"}
_NO_FINDING = "no finding"


class ChartBar(NamedTuple):
    """Its size and its place are percentages of the chart's width."""

    tone: str
    width: float
    left: float | None = None  # None follows the bar before it


class ChartRow(NamedTuple):
    label: str
    bars: list[ChartBar]
    value: str
    hint: str = ""  # shown under the pointer


def as_html(audit: Audit) -> str:
    """Return the page, with every entry in a table that can be filtered."""
    return render_page(
        "reports/templates/audit.html",
        title="Audit of agents' rules",
        style="reports/templates/audit.css",
        script="reports/templates/audit.js",
        audit=audit,
        tiles=_tiles(audit),
        timeline=[_timeline_row(audit, entry) for entry in audit.timeline],
        today_at=_position(audit.today, audit.today),
        ages=_age_rows(audit),
        costs=_cost_rows(audit),
        checks=sorted({_check_name(entry) for entry in audit.entries}),
        figure_tones=_FIGURE_TONES,
        tones=_TONES,
        tone=_tone,
        check_name=_check_name,
        advice_above=weight_of("record-unreviewed"),
    )


def _check_name(entry: AuditEntry) -> str:
    return entry.check or _NO_FINDING


def _tone(entry: AuditEntry) -> str:
    weight = weight_of(entry.check) if entry.check else 0
    if weight >= weight_of("review-due"):
        return "bad"
    if weight >= weight_of("expiring-soon"):
        return "warn"
    return "calm"


def _tiles(audit: Audit) -> list[tuple[int, str, str]]:
    """Return the headline figures, each with its caption and its tone."""
    checks = Counter(entry.check for entry in audit.entries)
    ended = [entry for entry in audit.entries if entry.ended]
    return [
        (len(ended), "expired or due", "bad"),
        (checks["stale-reference"], "stale references", "bad"),
        (checks["absolute-perishable"], "perishable, with no condition", "warn"),
        (audit.tokens, "tokens always loaded", ""),
    ]


def _position(day: date, today: date) -> float:
    """Return where a day stands on the timeline, as a percentage. A day beyond it stands at its edge."""
    share = ((day - today).days + _DAYS_BACK) / (_DAYS_BACK + _DAYS_AHEAD)
    return 100 * min(max(share, 0), 1)


def _timeline_row(audit: Audit, entry: AuditEntry) -> ChartRow:
    """Return a bar between today and the entry's last day. A condition that is not yet true runs to the edge."""
    now = _position(audit.today, audit.today)
    if entry.last_day:
        end = _position(entry.last_day, audit.today)
    elif entry.ended:
        end = now
    else:
        end = 100
    bar = ChartBar(_tone(entry), width=abs(end - now), left=min(now, end))
    kind = entry.lease.kind if entry.lease else ""
    value = f"{kind} {entry.last_day or 'by condition'}"
    return ChartRow(entry.text, [bar], value, hint=f"{audit.place(entry)}: {entry.ends}")


def _age_rows(audit: Audit) -> list[ChartRow]:
    bands = audit.by_age()
    most = max(len(entries) for entries in bands.values()) or 1
    rows = []
    for band, entries in bands.items():
        counts = Counter(_tone(entry) for entry in entries)
        bars = [ChartBar(tone, 100 * counts[tone] / most) for tone in _TONES]
        rows.append(ChartRow(band, bars, f"{len(entries):,}"))
    return rows


def _cost_rows(audit: Audit) -> list[ChartRow]:
    most = max((cost.tokens for cost in audit.costs), default=0) or 1
    return [
        ChartRow(audit.file(cost), [ChartBar("calm", 100 * cost.tokens / most)], f"{cost.tokens:,}")
        for cost in audit.costs
    ]
