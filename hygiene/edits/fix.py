"""`check --fix`: makes the repairs that findings carry. A rule gets a review date, and never an expiry."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple
from zlib import crc32

from hygiene.checks.finding import Finding, LeaseRepair, Replacement, TextRepair
from hygiene.checks.run import CheckOptions, TypedPaths, run_for_repair
from hygiene.documents.span import Span
from hygiene.edits.edit import Edit, replaced
from hygiene.edits.leases import days_after, first_comment
from hygiene.errors import Unreadable
from hygiene.leases.grammar import Statement
from hygiene.leases.model import Condition, Lease
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply
from hygiene.rules.model import Rule
from hygiene.rules.reader import read_instructions
from hygiene.survey.items import rule_key
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep.sites import Site, by_file, editable, regeneration_notes
from hygiene.terminal import counted

# Reviews are spread over half a year, from three months ahead.
FIRST_WEEK = 13
WEEKS = 26
_WEEKDAYS = 5


def fix_findings(paths: TypedPaths, options: CheckOptions) -> list[str]:
    """Check some paths and repair what is found, under the checkout's lock. Returns the lines to tell the user."""

    def plan(tree: WorkingTree) -> Edit:
        outcome = run_for_repair(paths, options)
        return fix(outcome.survey, outcome.findings)

    edit = apply(paths[0] if paths else ".", plan)
    if not edit.summary:
        return []
    is_left_unstaged = options.staged and edit.draft.changes
    reminder = ["These changes are not staged yet, so the report below is without them."] if is_left_unstaged else []
    return [edit.summary, *edit.notes, *reminder]


def fix(survey: Survey, findings: Sequence[Finding]) -> Edit:
    """Make the repairs of findings in a survey's files. If none has a repair, the summary is empty."""
    undated = _undated_sites(findings)
    reviews = _plan_reviews(survey, undated)
    replacements = dict(reviews.comments)
    repaired = _add_text_repairs(replacements, findings)

    draft = _draft(survey, replacements)
    after = resurvey(survey, draft) if replacements else survey

    sentences = []
    if undated:
        days = list(reviews.days.values())
        sentences.append(f"Gave {counted(len(days), 'rule')} a review date{_period(days)}.")
    if repaired:
        sentences.append(f"Repaired {counted(len(repaired), 'finding')}.")
    keys = {site.rule.key for site in reviews.days}
    items = tuple(item for item in after.rule_items if item.id in keys)
    notes = (*reviews.refusals, *regeneration_notes(survey, reviews.days))
    return Edit(after, draft, items, " ".join(sentences), notes, unfinished=bool(reviews.refusals))


class RepairedText(NamedTuple):
    draft: Draft
    findings: list[Finding]  # those that the draft repairs


def repair_text(survey: Survey, findings: Sequence[Finding]) -> RepairedText:
    """Make only the findings' text repairs, in a draft of the survey's tree. No rule gets a lease."""
    replacements: dict[str, list[Replacement]] = {}
    repaired = _add_text_repairs(replacements, findings)
    return RepairedText(_draft(survey, replacements), repaired)


def _draft(survey: Survey, replacements: Mapping[str, list[Replacement]]) -> Draft:
    draft = Draft.continuing(survey.tree)
    for path, in_file in replacements.items():
        draft.write(path, replaced(draft.read(path), in_file))
    return draft


def _add_text_repairs(replacements: dict[str, list[Replacement]], findings: Sequence[Finding]) -> list[Finding]:
    """Add the findings' text repairs to each file's replacements, and return the findings that they repair.

    A repair is made whole or not at all. One that touches the text of an earlier one is left for another run.
    """
    repaired = []
    for finding in findings:
        if not isinstance(finding.repair, TextRepair):
            continue
        planned = replacements.get(finding.path, [])
        new = [replacement for replacement in finding.repair.replacements if replacement not in planned]
        if not any(_overlap(one.span, other.span) for one in new for other in planned):
            replacements[finding.path] = planned + new
            repaired.append(finding)
    return repaired


def _overlap(one: Span, other: Span) -> bool:
    first, second = sorted((one, other))
    return (second.line, second.column) < (first.end_line, first.end_column)


class _Reviews(NamedTuple):
    """The review dates that rules are to get."""

    days: dict[Site, date]
    comments: dict[str, list[Replacement]]  # that state them, by path
    refusals: list[str]  # why each of the other rules gets none


def _undated_sites(findings: Sequence[Finding]) -> dict[Site, tuple[Condition, ...]]:
    """The rules that are to get a review, each with the conditions that any of its findings names."""
    undated: dict[Site, tuple[Condition, ...]] = {}
    for finding in findings:
        if isinstance(finding.repair, LeaseRepair):
            site = Site(finding.path, finding.repair.rule)
            undated[site] = tuple(dict.fromkeys(undated.get(site, ()) + finding.repair.conditions))
    return undated


def _plan_reviews(survey: Survey, undated: Mapping[Site, tuple[Condition, ...]]) -> _Reviews:
    sites, refusals = editable(survey, undated)
    reviews, calendar = _Reviews({}, {}, refusals), _Calendar(survey)
    for path, rules in by_file(sites).items():
        text = survey.tree.read(path)
        lines = text.split("\n")
        days = {rule: calendar.day_for(rule) for rule in _outermost(rules)}
        comments = []
        for rule, day in days.items():
            review = Lease("review", rule.span.line, day, undated[Site(path, rule)])
            comments.append(first_comment(lines, rule, Statement(review, rule.key)))
        if _have_leases(path, replaced(text, comments), list(days)):
            reviews.comments[path] = comments
            reviews.days.update({Site(path, rule): day for rule, day in days.items()})
        else:
            reviews.refusals.append(f"{path} was left, as its new leases could not be read back; write them by hand")
    return reviews


def _outermost(rules: list[Rule]) -> Iterator[Rule]:
    """The rules that lie inside none of the others. One lease covers a rule's sub-items too."""
    covered_to = 0
    for rule in sorted(rules, key=lambda rule: rule.span):
        if rule.span.line > covered_to:
            covered_to = rule.reach
            yield rule


def _have_leases(path: str, text: str, rules: list[Rule]) -> bool:
    """Whether the rules read back with their leases. A file that was named outright is in no other survey."""
    try:
        leased = {(rule.span.line, rule.fingerprint) for rule in read_instructions(path, text).rules if rule.id}
    except Unreadable:
        return False
    return all((rule.span.line, rule.fingerprint) in leased for rule in rules)


def _period(days: list[date]) -> str:
    """The end of a sentence that says when the reviews are."""
    if not days:
        return ""
    first, last = min(days), max(days)
    return f": {first}" if first == last else f", from {first} to {last}"


class _Calendar:
    """Hands out weekdays for reviews, each in a week in which the fewest leases end."""

    def __init__(self, survey: Survey) -> None:
        self.first_monday = days_after(survey.today, 7 * (FIRST_WEEK + 1) - survey.today.weekday())
        last_days = {item.key: item.verdict.last_day for item in survey.whole.items if item.verdict.last_day}
        self.ends_by_week = Counter((day - self.first_monday).days // 7 for day in last_days.values())
        # A copy that is dated later than its twin takes the same day.
        self.days = {key: day for key, day in last_days.items() if day >= self.first_monday}

    def day_for(self, rule: Rule) -> date:
        key = rule_key(rule.key)
        if key not in self.days:
            # Starting from the rule's own number keeps two branches from choosing the same week.
            number = crc32(rule.key.encode())
            weeks = [(number + step) % WEEKS for step in range(WEEKS)]
            week = min(weeks, key=lambda week: self.ends_by_week[week])
            self.ends_by_week[week] += 1
            self.days[key] = days_after(self.first_monday, 7 * week + number % _WEEKDAYS)
        return self.days[key]
