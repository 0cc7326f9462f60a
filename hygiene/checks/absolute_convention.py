"""An absolute rule with no condition about style, process or structure.

Most absolute rules are of this kind, and most are fine. An agent will follow
one even where a person would see that it does not apply.

    - Never use default exports.

If there is an exception, state it. If there is none, a lease or the baseline
silences the notice:

    - Never use default exports, except where the framework requires one.
    - Never use default exports. <!-- hygiene: permanent -->
"""

from collections.abc import Iterator

from hygiene.checks.common import order_finding, orders_of_kind
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey
from hygiene.terminal import one_line


def check(survey: Survey) -> Iterator[Finding]:
    for order in orders_of_kind(survey, "convention"):
        exception = "is allowed" if order.absolute.bans else "does not apply"
        yield order_finding(
            order,
            f'no condition on "{one_line(order.rule.quote(order.absolute), 70)}"',
            f'say when it {exception}: "... unless ..."',
            "or mark it as meant to last: <!-- hygiene: permanent -->",
        )
