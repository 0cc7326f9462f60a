"""Gives rules a review date, spread over the weeks. It never rewords, and never writes an expiry."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from zlib import crc32

from hygiene.edits.comments import first_comment, replaced
from hygiene.edits.model import Edit
from hygiene.edits.sites import Site, by_file, editable, regeneration_notes
from hygiene.edits.term import after
from hygiene.errors import Unreadable
from hygiene.leases.grammar import Statement
from hygiene.leases.model import Lease
from hygiene.repo.draft import Draft
from hygiene.rules.model import Rule
from hygiene.rules.reader import read_instructions
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.terminal import counted

FIRST_WEEK = 13
WEEKS = 26


def fix(survey: Survey, wanted: Iterable[Site]) -> Edit:
    draft, calendar = Draft.continuing(survey.tree), _Calendar(survey)
    sites, notes = editable(survey, dict.fromkeys(wanted))
    dated: list[Site] = []
    for path, rules in by_file(sites).items():
        text, outermost = draft.read(path), list(_outermost(rules))
        lines = text.split("\n")
        leases = {rule: Lease("review", rule.span.line, calendar.day_for(rule.key)) for rule in outermost}
        new = replaced(lines, (first_comment(lines, rule, Statement(leases[rule], rule.key)) for rule in outermost))
        if _reads_back(path, new, outermost):
            draft.write(path, new)
            dated += (Site(path, rule) for rule in outermost)
        else:
            notes.append(f"{path} was left, as its new leases could not be read back; write them by hand")
    days = sorted(calendar.day_for(site.rule.key) for site in dated)
    period = "" if not days else f": {days[0]}" if days[0] == days[-1] else f", from {days[0]} to {days[-1]}"
    survey_after, keys = resurvey(survey, draft), {f"rule:{site.rule.key}" for site in dated}
    items = tuple(item for item in survey_after.items if item.key in keys)
    summary = f"Gave {counted(len(dated), 'rule')} a review date{period}."
    return Edit(survey_after, draft, items, summary, (*notes, *regeneration_notes(survey, dated)), bool(notes))


def _outermost(rules: list[Rule]) -> Iterator[Rule]:
    """One lease covers a rule's sub-items too."""
    covered_to = 0
    for rule in sorted(rules, key=lambda rule: rule.span):
        if rule.span.line > covered_to:
            covered_to = rule.reach
            yield rule


def _reads_back(path: str, text: str, rules: list[Rule]) -> bool:
    """The file is read on its own, since it may have been named outright and so be in no survey."""
    try:
        read = {(rule.span.line, rule.fingerprint) for rule in read_instructions(path, text).rules if rule.id}
    except Unreadable:
        return False
    return all((rule.span.line, rule.fingerprint) in read for rule in rules)


class _Calendar:
    """Hands out weekdays three to nine months ahead, each in a week with the fewest leases ending."""

    def __init__(self, survey: Survey) -> None:
        self.monday = after(survey.today, 7 * (FIRST_WEEK + 1) - survey.today.weekday())
        ends = {item.key: day for item in survey.whole.items if (day := item.verdict.last_day)}
        self.load = Counter((day - self.monday).days // 7 for day in ends.values())
        # A copy that is dated later than its twin takes the same day.
        self.days = {key: day for key, day in ends.items() if day >= self.monday}

    def day_for(self, key: str) -> date:
        if f"rule:{key}" not in self.days:
            # Starting from the rule's own number keeps two branches from choosing the same week.
            number = crc32(key.encode())
            week = min(((number + step) % WEEKS for step in range(WEEKS)), key=self.load.__getitem__)
            self.load[week] += 1
            self.days[f"rule:{key}"] = after(self.monday, 7 * week + number % 5)
        return self.days[f"rule:{key}"]
