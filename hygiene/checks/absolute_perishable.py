"""An absolute rule with no condition that bans a technology, pins a version or has a temporary reason.

Libraries improve, bugs get fixed and teams learn, but an agent obeys the rule
long after its reason has gone.

    - Never upgrade to React 19.

Say what would end it, as a lease that a program can test:

    - Never upgrade to React 19. <!-- hygiene: until dependency react-select >= 6 -->

`hygiene check --fix` gives each such rule a review date. If the rule is meant
to last, mark it `<!-- hygiene: permanent -->`. An end in prose alone ("until
react-select supports it") turns the warning into a `rule-temporary` notice.

A choice of stack is only a notice, since `stale-reference` reports when the
repository changes. So is a rule that says how or where to use a technology, or
that is about legacy code. `--strict` or a level in the config raises these too,
and only then does `--fix` date them.

    - Always use pnpm, not npm.
    - Never call the legacy mailer.
"""

from collections.abc import Iterator

from hygiene.checks.common import order_finding, orders_of_kind
from hygiene.checks.finding import Finding, LeaseRepair
from hygiene.checks.rule_temporary import lease_to_paste
from hygiene.leases.model import Condition
from hygiene.survey.model import Survey, UncoveredOrder
from hygiene.terminal import one_line

_MAX_QUOTED = 70
_MEANT_TO_LAST = "or mark it as meant to last: <!-- hygiene: permanent -->"


def check(survey: Survey) -> Iterator[Finding]:
    generated = {file.path for file in survey.files if file.generated}
    for order in orders_of_kind(survey, "perishable"):
        conditions = _conditions(order)
        if order.rule.managed_by or order.path in generated:
            remedies = ["a tool writes this text: change it at its source, or accept it with hygiene baseline"]
        elif order.absolute.needs_lease:
            lease = lease_to_paste(conditions, survey)
            remedies = [f"say when to look at it again: {lease}", "or let `hygiene check --fix` write a review date"]
        else:
            remedies = ["if it may change, give it a lease: hygiene explain lease", _MEANT_TO_LAST]
        finding = order_finding(order, _message(order), *remedies)
        default_level = "" if order.absolute.needs_lease else "notice"
        yield finding._replace(repair=LeaseRepair(order.rule, conditions), default_level=default_level)


def _conditions(order: UncoveredOrder) -> tuple[Condition, ...]:
    """What would end the rule, as far as its own words say."""
    if order.rule.temporary:
        return order.rule.temporary.conditions
    # Beside a choice of stack, an issue is more likely its history than its end.
    return order.absolute.conditions if order.absolute.needs_lease else ()


def _message(order: UncoveredOrder) -> str:
    """What is known of the order. Where it is not plain what it does with a technology, the message quotes it."""
    absolute = order.absolute
    if absolute.bans_technology:
        return f"this bans {absolute.technology} with no condition"
    if absolute.will_pass:
        return f'this rule rests on a passing state ("{absolute.passing_state}") and does not say when it ends'
    quoted = one_line(order.rule.quote(absolute), _MAX_QUOTED)
    if absolute.holds_version:
        return f'this holds a version back with no condition: "{quoted}"'
    if absolute.technology:
        return f'a choice of stack with no condition: "{quoted}"'
    return f'this rule rests on a state that may pass ("{absolute.passing_state}") and does not say when it ends'
