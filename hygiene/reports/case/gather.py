"""Gathers the case of an item from all that bears on it."""

from collections.abc import Iterator
from functools import cached_property

from hygiene.checks.finding import Finding
from hygiene.checks.registry import all_findings
from hygiene.errors import Unreadable
from hygiene.reports.case.model import Case, Exhibit, IssueLookup, Location, Origin, Quotation, Suggestion
from hygiene.reports.case.of_issues import evidence_on_issues
from hygiene.reports.case.of_records import RecordEvidence
from hygiene.reports.case.of_rules import evidence_on_names
from hygiene.reports.case.of_technologies import evidence_on_technologies
from hygiene.reports.case.origin import origin_of
from hygiene.reports.case.suggestion import suggestion_for
from hygiene.reports.case.wording import wording_of
from hygiene.rules.model import Rule
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey


class Cases:
    """The cases of one survey's items. Each is gathered on first use. Without `look_up`, GitHub is not asked."""

    def __init__(self, survey: Survey, look_up: IssueLookup | None = None) -> None:
        self.survey = survey
        self._look_up = look_up
        self._cases: dict[str, Case] = {}
        self._records = RecordEvidence(survey)

    def of(self, item: Item) -> Case:
        if item.address not in self._cases:
            wording = wording_of(self.survey, item)
            origin = origin_of(self.survey, item, wording)
            evidence = tuple(dict.fromkeys(self._evidence(item, wording, origin)))
            changed_by = self._records.changed_by(item) if isinstance(item, RecordItem) else []
            suggestion = suggestion_for(item, wording, evidence, changed_by, self.survey.config)
            self._cases[item.address] = Case(wording, self._copies(item), origin, evidence, suggestion)
        return self._cases[item.address]

    def citations(self, item: Item) -> list[Location]:
        """Return the places in instruction files that cite a record."""
        return self._records.citations(item) if isinstance(item, RecordItem) else []

    def count_gone(self, item: Item) -> int:
        """Return how many of the things that an item names are gone, without gathering its whole case."""
        if isinstance(item, RuleItem):
            return len(self._stale_findings_in(item.path, range(item.line, item.rule.reach + 1)))
        return len(self._records.gone(item))

    @cached_property
    def stale_findings(self) -> list[Finding]:
        """What the repository has made false in instruction files. An expired record has its own case."""
        findings = (finding for finding in all_findings(self.survey) if finding.check == "stale-reference")
        return [finding for finding in findings if finding.level != "off" and not finding.timed]

    def _stale_findings_in(self, path: str, lines: range) -> list[Finding]:
        return [finding for finding in self.stale_findings if finding.path == path and finding.span.line in lines]

    def _copies(self, item: Item) -> tuple[Location, ...]:
        """Return the other places where a rule stands: those that an answer edits too, then generated ones."""
        if not item.counts_as_rule:
            return ()
        rules = [(file.path, rule) for file in self.survey.files for rule in file.rules]
        rules += [(copy.path, copy.rule) for copy in self.survey.copies]
        places = [Location(path, rule.span.line) for path, rule in rules if _is_copy_of(item, rule)]
        return tuple(place for place in places if place != (item.path, item.line))

    def _evidence(self, item: Item, wording: Quotation, origin: Origin | None) -> Iterator[Exhibit]:
        """Yield what bears on an item, the most telling first."""
        met = item.verdict.met
        if met and met.kind != "closed":
            ground = item.verdict.evidence
            yield Exhibit(f"Its condition `{met}` is true: {ground}", points_to=Suggestion("retire", ground))
        yield from evidence_on_issues(item, self._source(item, wording), self._look_up)
        if isinstance(item, RuleItem):
            stale = self._stale_findings_in(item.path, wording.extent)
            yield from evidence_on_names(self.survey, item, wording, stale)
        elif not item.is_swept_rule:
            yield from self._records.of(item)
        yield from evidence_on_technologies(self.survey, item, wording, origin)

    def _source(self, item: Item, wording: Quotation) -> str:
        """Return the text in which to look for links. A record's history and options link much that decides nothing."""
        if isinstance(item, RecordItem):
            return "\n".join([*wording.lines, item.record.reason, item.record.revisit_when, *item.record.evidence])
        try:
            lines = self.survey.tree.read(item.path).split("\n")
        except Unreadable:
            return item.title
        return "\n".join(lines[wording.extent.start - 1 : wording.extent.stop - 1])


def _is_copy_of(item: Item, rule: Rule) -> bool:
    """Whether a rule has an item's words. Those of a swept rule are not at hand, so its id decides."""
    return rule.fingerprint == item.rule.fingerprint if isinstance(item, RuleItem) else rule.key == item.id
