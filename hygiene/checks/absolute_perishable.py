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

from hygiene.checks.absolutes import finding, of_kind
from hygiene.checks.finding import Finding, LeaseRepair
from hygiene.rules.model import Absolute
from hygiene.survey.model import Survey
from hygiene.terminal import one_line

_QUOTABLE = 60


def check(survey: Survey) -> Iterator[Finding]:
    generated = {file.path for file in survey.files if file.generated}
    for path, rule, absolute in of_kind(survey, "perishable"):
        if rule.managed_by or path in generated:
            dated = "a tool writes this text: change it at its source, or accept it with hygiene baseline"
        else:
            dated = "or give it a review date: hygiene check --fix"
        yield finding(path, absolute, _message(absolute), _rewording(absolute), dated)._replace(
            repair=LeaseRepair(rule)
        )


def _message(absolute: Absolute) -> str:
    if absolute.technology:
        return f"this {'bans' if absolute.bans else 'requires'} {absolute.technology} with no condition"
    return f'this rule rests on a passing state ("{absolute.passing_state}") and does not say when it ends'


def _rewording(absolute: Absolute) -> str:
    words = one_line(absolute.sentence).rstrip(".!:;。 ")
    if len(words) > _QUOTABLE or not words.isascii():
        words = "..."
    if not absolute.technology:
        return f'say what ends it: "{words} until ..."'
    if absolute.bans:
        return f'say when it ends: "{words} unless ...", or "... until ..."'
    return f'say how long it holds: "{words} as long as ...", or "... unless ..."'
