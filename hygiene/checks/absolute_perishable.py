"""An absolute rule with no condition that names a technology or rests on a passing state.

Libraries improve, bugs get fixed and teams learn, but an agent obeys the rule
long after its reason has gone.

    - Never upgrade to React 19.

Say what would end it, in words or as a lease that a program can test:

    - Never upgrade to React 19 until react-select supports it.
    - Never upgrade to React 19. <!-- hygiene: until dependency react-select >= 6 -->

`hygiene check --fix` gives each such rule a review date. If the rule is meant
to last, mark it `<!-- hygiene: permanent -->`.
"""

from collections.abc import Iterator

from hygiene.checks.common import order_finding, orders_of_kind
from hygiene.checks.finding import Finding, LeaseRepair
from hygiene.rules.model import Absolute
from hygiene.survey.model import Survey
from hygiene.terminal import one_line

_MAX_QUOTED = 60


def check(survey: Survey) -> Iterator[Finding]:
    generated = {file.path for file in survey.files if file.generated}
    for order in orders_of_kind(survey, "perishable"):
        if order.rule.managed_by or order.path in generated:
            alternative = "a tool writes this text: change it at its source, or accept it with hygiene baseline"
        else:
            alternative = "or give it a review date: hygiene check --fix"
        finding = order_finding(order, _message(order.absolute), _rewording(order.absolute), alternative)
        yield finding._replace(repair=LeaseRepair(order.rule))


def _message(absolute: Absolute) -> str:
    if absolute.technology:
        verb = "bans" if absolute.bans else "requires"
        return f"this {verb} {absolute.technology} with no condition"
    return f'this rule rests on a passing state ("{absolute.passing_state}") and does not say when it ends'


def _rewording(absolute: Absolute) -> str:
    """The remedy of adding a condition in words. It quotes the rule if that is short, and can go on in English."""
    words = one_line(absolute.sentence).rstrip(".!:;。 ")
    if len(words) > _MAX_QUOTED or not words.isascii():
        words = "..."
    if not absolute.technology:
        return f'say what ends it: "{words} until ..."'
    if absolute.bans:
        return f'say when it ends: "{words} unless ...", or "... until ..."'
    return f'say how long it holds: "{words} as long as ...", or "... unless ..."'
