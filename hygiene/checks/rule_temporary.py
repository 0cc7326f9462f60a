"""A statement that calls itself temporary, or says in prose when it ends, and has no lease.

Nobody comes back to "for now". The bug gets fixed, the migration ends, and
agents go on working around both.

    - Keep Vite on 5 until https://github.com/acme/charts/issues/12 is fixed.

Give it a lease. The finding suggests one, based on the issue that the statement
links to or the version that it pins.

    - Keep Vite on 5 until ... <!-- hygiene: review closed acme/charts#12 -->

`hygiene check --fix` writes that lease, with a date in case the condition
never comes true. `hygiene explain lease` shows what else a lease can say.

A skill, subagent or command describes a task, in which "for now" and "not yet"
mark a step. There only plainer words count, such as a bug or a named end.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from hygiene.checks.finding import Finding, LeaseRepair
from hygiene.leases.model import Condition, Lease
from hygiene.repo.ages import days_written
from hygiene.repo.discovery import kind_of
from hygiene.rules.model import Rule, Temporary
from hygiene.survey.model import Survey
from hygiene.terminal import counted, one_line

_MAX_QUOTED = 70
_SHORTEST_UNIQUE = 20  # characters; "for now" alone may stand in an older statement too


class TemporaryStatement(NamedTuple):
    """A temporary statement that has no lease."""

    path: str
    rule: Rule
    temporary: Temporary
    written: date | None  # None unless history can tell


def temporary_statements(survey: Survey) -> list[TemporaryStatement]:
    """Every temporary statement that no lease covers and whose words give no date, in the order of the files."""
    found = [
        (file.path, rule, rule.temporary)
        for file in survey.files
        for rule in file.rules
        if rule.temporary and not rule.covered and not rule.leases and not _is_step_of_task(file.path, rule.temporary)
    ]
    words = [(path, _telling_words(survey, path, rule, temporary)) for path, rule, temporary in found]
    days = days_written(survey.history, survey.cache, words)
    return [TemporaryStatement(*statement, _date(day)) for statement, day in zip(found, days, strict=True)]


def _is_step_of_task(path: str, temporary: Temporary) -> bool:
    return temporary.may_be_a_step and kind_of(path) != "rules"


def _telling_words(survey: Survey, path: str, rule: Rule, temporary: Temporary) -> str:
    """The words by which a statement is dated. Re-wrapping them, or editing around them, keeps its age."""
    lines = survey.tree.read(path).split("\n")
    words = temporary.span.text_in(lines)
    return words if len(words) >= _SHORTEST_UNIQUE else rule.span.text_in(lines)


def _date(day: str) -> date | None:
    try:
        return date.fromisoformat(day)
    except ValueError:  # none is known, or it is in a year that git accepts and no calendar has
        return None


def check(survey: Survey) -> Iterator[Finding]:
    # One finding is enough for a rule, and `absolute-perishable` offers the same lease.
    warned_of = {(order.path, order.rule.span) for order in survey.uncovered_orders if order.absolute.needs_lease}
    generated = {file.path for file in survey.files if file.generated}
    for statement in temporary_statements(survey):
        path, rule, temporary, _ = statement
        if (path, rule.span) in warned_of:
            continue
        if rule.managed_by or path in generated:
            remedies = ["a tool writes this text: change it at its source, or accept it with hygiene baseline"]
        else:
            lease = lease_to_paste(temporary.conditions, survey)
            remedies = [f"if it still holds, give it a lease: {lease}", "or have that written: hygiene check --fix"]
        yield Finding(
            "rule-temporary",
            path,
            temporary.span,
            _message(statement, survey.today),
            rule.fingerprint,
            tuple(remedies),
            repair=LeaseRepair(rule, temporary.conditions),
            debug=(f"phrase: {temporary.phrase}",),
        )


def lease_to_paste(conditions: tuple[Condition, ...], survey: Survey) -> str:
    """The comment for a review on these conditions. A day stands beside them, in case none ever comes true."""
    from hygiene.leases.grammar import Statement

    days = min(survey.config.temporary_after, (date.max - survey.today).days)
    return Statement(Lease("review", 0, survey.today + timedelta(days), conditions)).comment()


def _message(statement: TemporaryStatement, today: date) -> str:
    words = f"{statement.rule.lead_in} {one_line(statement.temporary.words, _MAX_QUOTED)}".lstrip()
    if statement.written is None or statement.written >= today:
        return f'this is temporary, and has no lease: "{words}"'
    return f'this has been temporary for {_length((today - statement.written).days)}, and has no lease: "{words}"'


def _length(days: int) -> str:
    """A length of time, rounded down: "12 days", "14 months", "3 years"."""
    if days < 61:
        return counted(days, "day")
    if days < 730:
        return counted(days * 12 // 365, "month")
    return counted(days // 365, "year")
