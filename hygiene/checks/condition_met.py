"""A lease whose condition has come true.

The rule or record named the circumstance that would end it, and that has
happened. It is an error for an expiry and a warning for a review.

    - Never upgrade to React 19. <!-- hygiene: until dependency react-select >= 6 -->

Run `hygiene retire`. If the rule is still needed, write the condition that
would end it now: `hygiene renew` refuses while the old one stays true.
"""

from collections.abc import Iterator

from hygiene.checks.common import expiry_finding, lease_finding, subject
from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey
from hygiene.terminal import shell_word


def check(survey: Survey) -> Iterator[Finding]:
    for item in survey.items:
        if not item.verdict.met or item.state not in ("expired", "due"):
            continue
        proof = f'"{item.verdict.met}" is true: {item.verdict.evidence}'
        remedies = (
            f"if it has done its job: hygiene retire {shell_word(item.address)}",
            "if it is still needed, change the condition to what would end it now",
        )
        if item.state == "expired":
            yield expiry_finding("condition-met", item, survey, f"{subject(item)} has ended, as {proof}", *remedies)
        else:
            message = f"{subject(item)} is due for review, as {proof}"
            yield lease_finding("condition-met", item, message, *remedies, level="warning")
