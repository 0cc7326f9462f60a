"""From a survey to the decisions that people are asked about."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from textwrap import dedent

from hygiene.edits.rule_record import read_places
from hygiene.errors import HygieneError
from hygiene.renewals.marker import short_hash
from hygiene.renewals.model import Decision, Facts, Issue
from hygiene.renewals.owners import logins, read_codeowners
from hygiene.repo import git
from hygiene.repo.renames import renamed_to
from hygiene.rules.reader import rule_on_line
from hygiene.survey.model import Item, Survey

_URGENCY = ("expired", "due", "expiring", "invalid", "unreviewed", "live", "inactive")
# One word, which cannot be taken for the length or the end of a lease.
_HANDLE = re.compile(r"(?!\d+d$|\d{4}-\d\d-\d\d$)[\w./-]{1,200}")


def decisions_of(survey: Survey) -> list[Decision]:
    """Oldest first."""
    items: dict[str, Item] = {}
    for item in sorted(survey.items, key=lambda item: _URGENCY.index(item.state)):
        items.setdefault(item.key, item)
    uses = Counter(item.id for item in items.values())
    codeowners, warning = read_codeowners(survey.tree)
    if warning:
        survey.note(warning)
    decisions = []
    for item in items.values():
        names = [item.id if uses[item.id] == 1 else "", item.path if item.record else ""]
        decision = Decision(item, next(filter(_HANDLE.fullmatch, names), short_hash(item.key)))
        if decision.asks:
            owner, home = (item.record.owner, item.record.swept_from) if item.record else ("", "")
            choices = (logins(owner), codeowners.of(home or item.path), logins(survey.config.github.assignee))
            decision = Decision(
                in_its_words(survey, item), decision.handle, tuple(dict.fromkeys(filter(None, choices)))
            )
        decisions.append(decision)
    return sorted(decisions, key=lambda d: (d.item.state == "expiring", d.since or date.max, d.item.path, d.key))


def in_its_words(survey: Survey, item: Item) -> Item:
    """A swept rule's record is titled by its id alone, but whoever is asked about it must see the rule."""
    if not (item.record and item.is_rule):
        return item
    try:
        rules = [rule_on_line(dedent(place.text), 1) for place in read_places(survey.tree, item.path)]
    except HygieneError:
        return item
    return item._replace(title=rules[0].text, rule=rules[0]) if rules and rules[0] else item


def facts_of(survey: Survey, issues: Iterable[Issue]) -> Facts:
    decisions = decisions_of(survey)
    keys = {decision.key for decision in decisions}
    markers = [issue.marker for issue in issues if issue.marker.path and issue.marker.key not in keys]
    gone = {marker.path for marker in markers if not survey.tree.exists(marker.path)}
    renamed = {path: now for path in gone if (now := renamed_to(survey.tree, path))}
    # A file that is still there but is no longer read has not been deleted: a record may be garbled, and the file
    # that imports a rule's may be unreadable.
    doubtful = {renamed.get(m.path, m.path) for m in markers if survey.problems or not m.is_rule}
    read = {*(record.path for record in survey.records), *(file.path for file in survey.files)}
    garbled = set(filter(survey.tree.exists, doubtful - read))
    sparse = gone and git.ask(survey.tree.root, "config", "--bool", "core.sparseCheckout") == "true"
    left_out = gone & survey.tree.file_set if sparse else set()
    return Facts(decisions, frozenset({*survey.problems, *garbled, *left_out}), renamed)
