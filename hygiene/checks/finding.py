"""What a check yields, and what a run of them all comes to."""

from typing import NamedTuple

from hygiene.config import LEVELS
from hygiene.documents.span import Span
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey


class Finding(NamedTuple):
    check: str
    path: str
    span: Span
    message: str
    fingerprint: str  # what it is about, apart from where: the same after a re-wrap, a move or a rename
    remedies: tuple[str, ...] = ()
    level: str = ""  # a check sets it only to be milder than its default
    timed: bool = False  # a lease that has ended or soon will: no baseline hides it
    excuse: str = ""  # why it fails nothing, whatever its level

    @property
    def rank(self) -> int:
        return LEVELS.index(self.level)


class Outcome(NamedTuple):
    survey: Survey  # narrowed to the paths that were asked for
    findings: list[Finding]  # to show, in the order of the files
    fail_on: str = "warning"
    switched_off: int = 0
    in_baseline: int = 0
    base: Tree | None = None  # what --diff or --staged compared with
    not_new: tuple[Finding, ...] = ()  # not shown, as the base has them too

    def fails(self, finding: Finding) -> bool:
        return self.fail_on != "never" and not finding.excuse and finding.rank >= LEVELS.index(self.fail_on)

    @property
    def failed(self) -> bool:
        return any(map(self.fails, self.findings))

    def at_level(self, level: str) -> int:
        return sum(finding.level == level for finding in self.findings)
