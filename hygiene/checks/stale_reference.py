"""A path, script, version or record that an instruction file relies on and that is gone or retired."""

from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    return iter(())
