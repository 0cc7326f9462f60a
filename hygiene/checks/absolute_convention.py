"""An absolute rule with no condition about style, process or structure.

Most absolute rules are of this kind, and most are fine. An agent will follow
one even where a person would see that it does not apply.

    - Never use default exports.

If there is an exception, state it. If there is none, a lease or the baseline
quiets the notice:

    - Never use default exports, except where the framework requires one.
    - Never use default exports. <!-- hygiene: permanent -->
"""

from collections.abc import Iterator

from hygiene.checks.absolutes import finding, of_kind
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey
from hygiene.terminal import one_line


def check(survey: Survey) -> Iterator[Finding]:
    for path, _, absolute in of_kind(survey, "convention"):
        message = f'no condition on "{one_line(absolute.sentence, 70)}"'
        exception = f'say when it {"is allowed" if absolute.bans else "does not apply"}: "... unless ..."'
        yield finding(path, absolute, message, exception, "or mark it as meant to last: <!-- hygiene: permanent -->")
