"""What a check yields, and what a run of them all comes to."""

from typing import NamedTuple

from hygiene.catalog import LEVELS
from hygiene.documents.span import Span
from hygiene.leases.model import Condition
from hygiene.repo.tree import Tree
from hygiene.rules.model import Rule
from hygiene.survey.model import Survey


class Replacement(NamedTuple):
    span: Span
    text: str


class TextRepair(NamedTuple):
    """Mend a finding by replacing text in its file."""

    replacements: tuple[Replacement, ...]


class LeaseRepair(NamedTuple):
    """Mend a finding by giving a rule in its file a review date. The edit chooses the day."""

    rule: Rule
    conditions: tuple[Condition, ...] = ()  # that bring the review forward


class RelatedPlace(NamedTuple):
    """Another place that bears on a finding."""

    path: str
    span: Span
    label: str


class Cause(NamedTuple):
    """The fact in the repository that makes statements false. Findings with equal causes are shown as one."""

    subject: str  # tells it from other causes: a path that is gone, a package and its version
    path: str = ""  # the file whose change brought it about, which may be deleted; for a move, the new path
    words: str = ""  # on the line of that file which was changed or removed, such as a script's name


class Finding(NamedTuple):
    check: str
    path: str
    span: Span
    message: str
    fingerprint: str  # what it is about, apart from where: the same after a re-wrap, a move or a rename
    remedies: tuple[str, ...] = ()
    level: str = ""  # a check sets it only to be milder, whatever the config says
    default_level: str = ""  # takes the place of the check's default; --strict and the config overrule it
    timed: bool = False  # a lease that has ended or soon will: no baseline hides it
    excuse: str = ""  # why it fails nothing, whatever its level
    repair: TextRepair | LeaseRepair | None = None  # what `check --fix` does about it
    related: tuple[RelatedPlace, ...] = ()
    cause: Cause | None = None
    debug: tuple[str, ...] = ()  # how it was found; only text output shows it, and only under HYGIENE_DEBUG

    @property
    def rank(self) -> int:
        return LEVELS.index(self.level)


class Note(NamedTuple):
    """Something that a check could not check, for the end of the report."""

    text: str


class Outcome(NamedTuple):
    """The result of one run of the linter."""

    survey: Survey  # narrowed to the paths that were asked for
    findings: list[Finding]  # to show, in the order of the files
    fail_on: str = "warning"
    switched_off: int = 0
    in_baseline: int = 0
    base: Tree | None = None  # what --diff or --staged compared with
    not_new: tuple[Finding, ...] = ()  # not shown, as the base has them too
    notes: tuple[str, ...] = ()  # the survey's, then the checks'

    def fails(self, finding: Finding) -> bool:
        """Whether a finding fails the run."""
        if self.fail_on == "never" or finding.excuse:
            return False
        return finding.rank >= LEVELS.index(self.fail_on)

    @property
    def failed(self) -> bool:
        return any(map(self.fails, self.findings))

    def at_level(self, level: str) -> int:
        """How many of the findings to show have a level."""
        return len([finding for finding in self.findings if finding.level == level])
