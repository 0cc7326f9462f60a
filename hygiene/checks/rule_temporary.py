"""A statement that calls itself temporary, or names its own end in words, and has no lease.

Nobody comes back to "for now". The bug gets fixed, the migration ends, and
agents go on working around both.

    - Keep Vite on 5 until https://github.com/acme/charts/issues/12 is fixed.

Give it a lease. The finding offers one that is drawn from the statement's own
words: the issue that it links, or the version that it holds back.

    - Keep Vite on 5 until ... <!-- hygiene: review closed acme/charts#12 -->

`hygiene check --fix` writes that lease, with a date in case the condition
never comes true. `hygiene explain lease` shows what else a lease can say.
"""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from hygiene.checks.finding import Finding, LeaseRepair
from hygiene.rules.model import Rule, Temporary
from hygiene.survey.model import Survey
from hygiene.terminal import one_line


class TemporaryStatement(NamedTuple):
    """A temporary statement that has no lease."""

    path: str
    rule: Rule
    temporary: Temporary
    written: date | None  # None unless history can tell


def temporary_statements(survey: Survey) -> list[TemporaryStatement]:
    """Every temporary statement with no lease, in the order of the files. Each file that has one is blamed."""
    statements = []
    for file in survey.files:
        unleased = [(rule, rule.temporary) for rule in file.rules if rule.temporary and not rule.covered]
        days = survey.history.line_days(file.path) if unleased else {}
        for rule, temporary in unleased:
            statements.append(TemporaryStatement(file.path, rule, temporary, days.get(temporary.span.line)))
    return statements


def check(survey: Survey) -> Iterator[Finding]:
    for path, rule, temporary, _ in temporary_statements(survey):
        message = f'this is meant to end ("{one_line(temporary.words, 60)}"), and has no lease'
        yield Finding("rule-temporary", path, temporary.span, message, rule.fingerprint, repair=LeaseRepair(rule))
