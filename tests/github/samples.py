"""Small records and rules. The tests' today is 2026-12-25."""

RECORD = ".decisions/0007-no-queue.md"
ADR = "docs/adr/0003-one-region.md"
RULES = "# Rules\n\n- Never upgrade Django. <!-- hygiene: until 2026-12-01 id=dj4o -->\n- Keep commits small.\n"


def record(number=7, ends="2026-12-01", title="No message queue", status="live", more=""):
    return (
        f'---\nid: "{number:04}"\ntitle: {title}\ntype: rejected\nstatus: {status}\ncreated: 2026-01-05\n'
        f"expires_on: {ends}\nrevisit_when: orders pass 50 a second\n{more}---\nOne database keeps up with the load.\n"
    )


def records(count, ends="2026-12-01"):
    return {f".decisions/{n:04}-choice.md": record(n, ends, f"Choice {n}") for n in range(1, count + 1)}


def adr(title="Run in one region", day="2024-03-01", lease=""):
    return (
        f"# {title}\n\nDate: {day}\n{lease}\n## Status\n\nAccepted\n\n## Context\n\n"
        "All our customers are in one country.\n\n## Decision\n\nWe deploy to a single region.\n"
    )


DUE_ADR = adr(lease="Review by: 2026-11-01\n")


def rule(words, lease="until 2026-12-01"):
    return f"- {words} <!-- hygiene: {lease} -->\n"


def old_adrs(count):
    return {f"docs/adr/{n:04}-topic.md": adr(f"Topic {n}", day=f"2024-01-{n:02}") for n in range(1, count + 1)}
