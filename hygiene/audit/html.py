"""An audit as one self-contained page."""

from collections import Counter
from datetime import date
from importlib.resources import files

from hygiene.audit.model import WEIGHTS, Audit, Entry
from hygiene.reports.page import page, text
from hygiene.terminal import one_line

_DAYS_BACK, _DAYS_AHEAD = 183, 366
_OPEN_ROWS = 12
_TONES = {"bad": "wrong today", "warn": "at risk", "calm": "other"}


def as_html(audit: Audit) -> str:
    notes = "".join(f'<p class="faint">Note: {text(note)}</p>' for note in audit.notes)
    body = f"""<h1>Audit of agents' rules</h1>
<p class="faint">{text(audit.headline())}</p>
{_tiles(audit)}
<h2>Most worth fixing</h2>{_worst(audit)}
<h2>What ends when</h2>{_timeline(audit)}
<div class="pair"><section><h2>Age of rules and records</h2>{_ages(audit)}</section>
<section><h2>Context, in tokens</h2>{_costs(audit)}</section></div>
<h2>Everything, by risk</h2>{_table(audit)}
{notes}"""
    assets = files("hygiene.audit")
    style, script = (assets.joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    return page("Audit of agents' rules", body, style, script)


def _tone(entry: Entry) -> str:
    weight = WEIGHTS[entry.finding.check] if entry.finding else 0
    return "bad" if weight >= WEIGHTS["review-due"] else "warn" if weight >= WEIGHTS["expiring-soon"] else "calm"


def _tiles(audit: Audit) -> str:
    checks = Counter(entry.finding.check for entry in audit.entries if entry.finding)
    tiles = (
        (sum(entry.state in ("expired", "due") for entry in audit.entries), "expired or due", "bad"),
        (checks["stale-reference"], "stale references", "bad"),
        (checks["absolute-perishable"], "perishable, with no condition", "warn"),
        (audit.tokens, "tokens of instructions", ""),
    )
    cells = (f'<li><b class="{tone if number else ""}">{number:,}</b>{words}</li>' for number, words, tone in tiles)
    return f'<ul class="tiles">{"".join(cells)}</ul>'


def _worst(audit: Audit) -> str:
    rows = "".join(
        f'<li><span class="words">{text(one_line(entry.text or entry.problem, 160))}</span>'
        f'<span class="faint"><span class="{_tone(entry)}">{entry.finding and entry.finding.check}</span> '
        f"<code>{text(audit.place(entry))}</code>{'' if entry.age_days is None else f' · {entry.age} old'}"
        f"{f' · {text(entry.problem)}' if entry.text else ''}</span></li>"
        for entry in audit.worst
    )
    return f'<ol class="worst">{rows}</ol>' if rows else '<p class="good">Nothing needs fixing.</p>'


def _timeline(audit: Audit) -> str:
    if not audit.timeline:
        return '<p class="faint">No rule or record has an end.</p>'

    def percent(day: date) -> float:
        return 100 * min(max((day - audit.today).days + _DAYS_BACK, 0) / (_DAYS_BACK + _DAYS_AHEAD), 1)

    now, rows = percent(audit.today), []
    for entry in audit.timeline:
        last_day = entry.lease and entry.lease.last_day
        end = percent(last_day) if last_day else now if entry.state in ("expired", "due") else 100
        bar = f'<i class="{_tone(entry)}" style="left:{min(now, end):.1f}%;width:{abs(end - now):.1f}%"></i>'
        value = f"{entry.lease and entry.lease.kind} {last_day or 'by condition'}"
        rows.append(_row(entry.text, f"{audit.place(entry)}: {entry.ends}", bar, value))
    marks = ((0, "6 months ago"), (now, "today"), (100, "in a year"))
    axis = _row("", "", "".join(f'<em style="left:{left:.1f}%">{words}</em>' for left, words in marks), "", "axis")
    return f'<div class="timeline" style="--now:{now:.1f}%">{axis}{_folded(rows)}</div>'


def _ages(audit: Audit) -> str:
    bands = audit.ages()
    most = max(1, *map(len, bands.values()))
    rows = []
    for band, entries in bands.items():
        tones = Counter(map(_tone, entries))
        bar = "".join(f'<i class="{tone}" style="width:{100 * tones[tone] / most:.1f}%"></i>' for tone in _TONES)
        rows.append(_row(band, "", bar, f"{len(entries):,}"))
    legend = "".join(f'<span><i class="{tone}"></i>{words}</span>' for tone, words in _TONES.items())
    return f'<div class="bars">{"".join(rows)}</div><p class="legend faint">{legend}</p>'


def _costs(audit: Audit) -> str:
    most = max([1, *(cost.tokens for cost in audit.costs)])
    rows = [
        _row(
            audit.place(cost),
            "",
            f'<i class="calm" style="width:{100 * cost.tokens / most:.1f}%"></i>',
            f"{cost.tokens:,}",
        )
        for cost in audit.costs
    ]
    return f'<div class="bars">{_folded(rows)}</div><p class="faint">{text(audit.context())}</p>'


def _row(label: str, hint: str, track: str, value: str, kind: str = "") -> str:
    return (
        f'<div class="row {kind}" title="{text(hint or label)}"><span class="label">{text(one_line(label, 120))}</span>'
        f'<span class="track">{track}</span><span class="value">{text(value)}</span></div>'
    )


def _folded(rows: list[str]) -> str:
    rest = rows[_OPEN_ROWS:]
    more = f"<details><summary>{len(rest):,} more</summary>{''.join(rest)}</details>" if rest else ""
    return "".join(rows[:_OPEN_ROWS]) + more


def _table(audit: Audit) -> str:
    rows, checks = [], set()
    for entry in audit.entries:
        check = entry.finding.check if entry.finding else "no finding"
        checks.add(check)
        advice = (
            f"<small>{text(entry.problem)}. {text(entry.remedy)}</small>"
            if entry.risk > WEIGHTS["record-unreviewed"]
            else ""
        )
        rows.append(
            f'<tr data-check="{check}"><td>{entry.risk}</td>'
            f'<td>{text(entry.text)}<code class="faint">{text(audit.place(entry))}</code>{advice}</td>'
            f'<td class="{_tone(entry)}">{check}</td><td>{entry.age}</td><td>{text(entry.ends)}</td></tr>'
        )
    options = "".join(f"<option>{check}</option>" for check in sorted(checks))
    return (
        '<p class="filters"><input id="words" type="search" placeholder="Filter by words or path" aria-label="Filter">'
        f'<select id="check" aria-label="Check"><option value="">every check</option>{options}</select>'
        '<output id="shown" class="faint"></output></p>'
        '<table id="all"><thead><tr><th>Risk</th><th>Rule or record</th><th>Check</th><th>Age</th><th>Ends</th></tr>'
        f"</thead><tbody>{''.join(rows)}</tbody></table>"
    )
