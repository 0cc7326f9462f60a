"""An absolute rule with no condition about secrets, data loss or honesty.

    - Never commit credentials.

These should last, so the check is off and only counts them. `--strict` turns
it on, for teams that want every lasting rule marked:

    - Never commit credentials. <!-- hygiene: permanent -->
"""

from collections.abc import Iterator

from hygiene.checks.common import order_finding, orders_of_kind
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey
from hygiene.terminal import one_line


def check(survey: Survey) -> Iterator[Finding]:
    for order in orders_of_kind(survey, "safety"):
        message = f'safety rule with no lease: "{one_line(order.rule.quote(order.absolute), 70)}"'
        yield order_finding(order, message, "mark it as meant to last: <!-- hygiene: permanent -->")
