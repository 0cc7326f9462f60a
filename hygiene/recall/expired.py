"""Gathers the text that agents must no longer see, as the repository stands today."""

import re
from collections.abc import Iterator, Sequence
from posixpath import basename

from hygiene.errors import HygieneError, Unreadable
from hygiene.recall.redaction import ExpiredText, Redactor
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey


def redactor_for(surveys: Sequence[Survey]) -> Redactor:
    """Return a redactor that hides what has ended in any of the repositories, and spares what is in force."""
    ended = [_expired_text(item, survey) for survey in surveys for item in survey.items if _has_ended(item)]
    return Redactor(ended, (text for survey in surveys for text in _live_texts(survey)))


def _has_ended(item: Item) -> bool:
    """Whether to leave an item out. A retired record goes too: an old log shows it as if it were in force."""
    is_retired = isinstance(item, RecordItem) and item.record.status == "retired"
    return item.must_be_hidden or is_retired


def _live_texts(survey: Survey) -> Iterator[str]:
    """Yield the text of each item in force, without the ended rules that a live section or list holds."""
    ended_rules = [item for item in survey.rule_items if _has_ended(item)]
    for item in survey.items:
        if not item.served:
            continue
        text = _text_of(item, survey)
        if isinstance(item, RuleItem):
            inner = [rule for rule in ended_rules if rule.path == item.path and rule.line > item.line]
            text = _with_rules_blank(text, item.line, inner)
        yield text


def _with_rules_blank(text: str, first_line: int, rules: list[RuleItem]) -> str:
    covered = {line for item in rules for line in range(item.line, item.rule.reach + 1)}
    return "\n".join("" if number in covered else line for number, line in enumerate(text.split("\n"), first_line))


def _expired_text(item: Item, survey: Survey) -> ExpiredText:
    """Describe an item for the redactor. It is named by its id, because a record's path gives its title away."""
    if isinstance(item, RuleItem):
        return ExpiredText(f"rule {item.id}", _text_of(item, survey), (item.title,), home=basename(item.path))
    if item.record.swept_from:
        text = _swept_text(item, survey)
        first_line = text.partition("\n")[0]
        return ExpiredText(f"rule {item.id}", text, (first_line,), item.path, basename(item.record.swept_from))
    return ExpiredText(f"record {item.id}", _text_of(item, survey), (item.title, item.record.decision), item.path)


def _text_of(item: Item, survey: Survey) -> str:
    """Return a record's whole file, or the lines that a rule's lease covers."""
    try:
        text = survey.tree.read(item.path)
    except Unreadable:
        return item.title
    if isinstance(item, RuleItem):
        return "\n".join(text.split("\n")[item.line - 1 : item.rule.reach])
    return text


def _swept_text(item: Item, survey: Survey) -> str:
    """Return the text of the rule that a record holds."""
    from hygiene.sweep.record import read_places

    try:
        return "\n\n".join(place.text for place in read_places(survey.tree, item.path))
    except HygieneError:  # it was edited by hand, so all of it counts, fenced or not
        return re.sub(r"(?m)^```.*", "", _text_of(item, survey))
