"""Decision logs in the layouts that teams use. Each has a queue, a region that is due for review, and a price list."""

BULLETS = """\
# Decisions

Newest last.

## D-001: Queue the night jobs

- Status: accepted
- Date: 2026-01-12

They pile up otherwise.

## D-002: Stay in one region

- Status: accepted
- Date: 2026-02-03
- Review by: 2026-08-01

Our customers are all here.

## D-003: One price list

- Status: accepted
- Date: 2026-03-09

It is easy to explain.
"""

NESTED = """\
# Architecture decisions

## Format

### ADR-XXX: Title

**Status:** Accepted

## Entries

### ADR-1 — Queue the night jobs (2026-01-12)

#### Decision

We queue them.

---

### ADR-2 — Stay in one region (2026-02-03)

**Next review:** 1 August 2026

#### Context

##### 1. Latency

It is low.

---

### ADR-3 — One price list (2026-03-09)

```text
## ADR-4 — An example
```

---

*Last updated: 2026-12-01*
"""

DATED = """\
## 2026-01-12: Queue the night jobs
They pile up otherwise.
## 2026-02-03: Stay in one region
Revisit by 2026-08-01.
## 2026-03-09: One price list
It is easy to explain."""

BY_DAY = """\
# Decision log

## 2026-01-12

### Queue the night jobs

**Decision:** We queue them.

## 2026-02-03

### Stay in one region

**Why:** Our customers are all here.
**Re-review:** 2026-08-01

## 2026-03-09

### One price list

It is easy to explain.
"""

SUMMED_UP = BULLETS.replace(
    "Newest last.",
    "| ID | Decision | Status |\n|---|---|---|\n| D-001 | Queue | accepted |\n| D-002 | Region | accepted |",
)

ROWS = """\
# Decision log

| Date       | Decision             | Why               | Revisit by |
|------------|----------------------|-------------------|------------|
| 2026-01-12 | Queue the night jobs | They pile up      |            |
| 2026-02-03 | Stay in one region   | Customers \\| laws | 2026-08-01 |
| 2026-03-09 | One price list       | Easy to explain   | -          |
| YYYY-MM-DD | What we decided      | Why               |            |
"""

ROWS_IN_FULL = """\
# | Status | Title | Date | Review due | Revisit if
--|--|--|--|--|--
1 | **Accepted** | Queue the night jobs | 2026-01-12 | n/a | the jobs get fast
2 | **Accepted** | Stay in one region | 2026-02-03 | 2026-08-01 | we sell abroad
3 | **Accepted** | One price list | 2026-03-09 | n/a | n/a
""".replace("# |", "No. |")

LOGS = {
    "fields as bullets": BULLETS,
    "sub-sections, rules and a template": NESTED,
    "dated headings": DATED,
    "grouped by day": BY_DAY,
    "a table that sums the sections up": SUMMED_UP,
    "rows": ROWS,
    "rows with a status and no outer bars": ROWS_IN_FULL,
}
