"""The text that agents must no longer see, as the repository stands today."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from posixpath import basename

from hygiene.errors import HygieneError, Unreadable
from hygiene.recall.redaction import ExpiredText, Redactor
from hygiene.survey.model import Item, Survey


def redactor_for(surveys: Sequence[Survey]) -> Redactor:
    ended = [_source(item, survey) for survey in surveys for item in survey.items if _ended(item)]
    return Redactor(ended, (text for survey in surveys for text in _live_texts(survey)))


def _live_texts(survey: Survey) -> Iterator[str]:
    """A live section or list does not shelter a rule in it whose own lease has ended."""
    ended = [(item.path, item.line, item.rule.reach) for item in survey.items if item.rule and _ended(item)]
    for item in (item for item in survey.items if item.served):
        lines = _text_of(item, survey).split("\n")
        for path, first, last in ended:
            if item.rule and path == item.path and first > item.line:
                lines[first - item.line : last - item.line + 1] = [""] * (last - first + 1)
        yield "\n".join(lines)


def _ended(item: Item) -> bool:
    """Neither a flaw in what has expired, nor retiring it, brings it back."""
    record = item.record
    return item.verdict.state == "expired" or bool(record and (record.swept_from or record.status == "retired"))


def _source(item: Item, survey: Survey) -> ExpiredText:
    """It is named by its id, because a record's path spells out its title."""
    if not item.record:
        return ExpiredText(f"rule {item.id}", _text_of(item, survey), (item.title,), home=basename(item.path))
    if item.record.swept_from:
        text = _swept_text(item, survey)
        return ExpiredText(
            f"rule {item.id}", text, (text.partition("\n")[0],), item.path, basename(item.record.swept_from)
        )
    return ExpiredText(f"record {item.id}", _text_of(item, survey), (item.title, item.record.decision), item.path)


def _text_of(item: Item, survey: Survey) -> str:
    """A record's whole file, or the lines that a rule's lease covers."""
    with suppress(Unreadable):
        text = survey.tree.read(item.path)
        return "\n".join(text.split("\n")[item.line - 1 : item.rule.reach]) if item.rule else text
    return item.title


def _swept_text(item: Item, survey: Survey) -> str:
    from hygiene.edits.rule_record import read_places

    try:
        return "\n\n".join(place.text for place in read_places(survey.tree, item.path))
    except HygieneError:  # it was edited by hand, so all of it counts, fenced or not
        return re.sub(r"(?m)^```.*", "", _text_of(item, survey))
