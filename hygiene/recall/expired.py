"""The text that agents must no longer see, as the repository stands today."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hygiene.errors import Unreadable
from hygiene.recall.redaction import Redactor, Source
from hygiene.survey.model import Item, Survey


def redactor_for(surveys: Sequence[Survey]) -> Redactor:
    def live() -> Iterator[str]:
        return (_text_of(item, survey) for survey in surveys for item in survey.items if item.served)

    return Redactor([_source(item, survey) for survey in surveys for item in survey.items if _ended(item)], live)


def _ended(item: Item) -> bool:
    """Retiring what has expired must not bring it back."""
    if item.record and not item.served:
        return item.state == "expired" or item.record.status == "retired" or bool(item.record.swept_from)
    return item.state == "expired"


def _source(item: Item, survey: Survey) -> Source:
    if item.record:
        return Source(item.address, _text_of(item, survey), (item.title, item.record.decision), item.path)
    return Source(item.address, _text_of(item, survey), (item.title,))


def _text_of(item: Item, survey: Survey) -> str:
    """A record's whole file, or the lines that a rule's lease covers."""
    with suppress(Unreadable):
        text = survey.tree.read(item.path)
        return "\n".join(text.split("\n")[item.line - 1 : item.rule.reach]) if item.rule else text
    return item.title
