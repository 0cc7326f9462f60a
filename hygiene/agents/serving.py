"""What agents may see of the records, and in which words. Search, MCP and the hooks all come through here."""

import os
import re
from collections.abc import Iterable, Sequence

from hygiene.config import FILE_NAME
from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.records.model import Record
from hygiene.records.names import stem
from hygiene.records.search import fitting, search
from hygiene.repo.tree import WorkingTree
from hygiene.survey.items import Item, RecordItem, RuleItem
from hygiene.survey.model import Survey
from hygiene.terminal import inert, one_line

_ROOT_SIGNS = (FILE_NAME, ".decisions")
_STATE_REMARKS = {"due": "its review is overdue", "unreviewed": "not reviewed for a long time"}
_ID_WIDTH = 40
REPLY_ROOM = 3_700  # characters, which leaves a reply of 4,000 room to say how to get more
_PROSE_ROOM = 500
_HEADLINES_OF_MORE = 5


# Which project


def project_root(start: str) -> str:
    """The root of the project around a path; the path's own folder if nothing marks one."""
    return marked_root(start) or WorkingTree.around(start).root


def marked_root(start: str) -> str | None:
    """The root that git shows, else the nearest folder with files of ours. An agent's working directory wanders."""
    tree = WorkingTree.around(start)
    if tree.in_git:
        return tree.root
    folder = tree.root
    while not any(os.path.lexists(os.path.join(folder, sign)) for sign in _ROOT_SIGNS):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


# Which records


def served(survey: Survey) -> dict[Record, RecordItem]:
    """The records in force, each with its item."""
    return {item.record: item for item in survey.record_items if item.served}


def find(survey: Survey, query: str, tags: Sequence[str] = (), type: str = "") -> list[RecordItem]:
    """The served records that match, best first. No other record counts, even towards the ranking."""

    def full_text(record: Record) -> str:
        if record.native:  # the model holds all of it, and its keys are not its words
            return ""
        try:
            text = survey.tree.read(record.path)
        except Unreadable:
            return ""
        if record.entry:  # its neighbours may have expired
            return "\n".join(text.split("\n")[record.entry.first_line - 1 : record.entry.last_line])
        return text

    items = served(survey)
    wanted_type = known_type(survey, type) if type else ""
    return [items[record] for record in search(items, query, split_tags(tags), wanted_type, full_text)]


def guidelines_for(survey: Survey, request: str) -> list[RecordItem]:
    """The served guidelines that bear on a request, best first."""
    items = served(survey)
    guidelines = [record for record in items if record.type == "guideline"]
    return [items[record] for record in fitting(guidelines, request)]


def known_type(survey: Survey, type: str) -> str:
    """A record's type as the config spells it. Raises HygieneError."""
    name = type.strip().lower()
    if name not in survey.config.lifetimes:
        raise HygieneError(f"no type is named {type!r}; {suggestion(name, list(survey.config.lifetimes))}")
    return name


def split_tags(tags: Iterable[str]) -> list[str]:
    """Single tags, from those given one by one or with commas between them."""
    return [tag.strip() for given in tags for tag in given.split(",") if tag.strip()]


# In which words


def headline(item: RecordItem) -> str:
    """A record's id, type and title on one line."""
    label = item.record.type or "ADR"
    if item.record.status == "proposed":
        label += ", only proposed"
    return inert(f"{one_line(item.id, _ID_WIDTH)} [{label}] {one_line(item.title, 200)}")


def page_of(items: Sequence[RecordItem]) -> tuple[str, int]:
    """The first records in full and the next by their headlines, as far as a reply has room; and how many in full."""
    parts: list[str] = []
    for text in map(described, items):
        if parts and len("\n\n".join([*parts, text])) > REPLY_ROOM:
            break
        parts.append(text)
    page = "\n\n".join(parts)
    opening = "\n\nNext:"
    for item in items[len(parts) :][:_HEADLINES_OF_MORE]:
        longer = f"{page}{opening}\n- {headline(item)}"
        if len(longer) > REPLY_ROOM:
            break
        page, opening = longer, ""
    return page, len(parts)


def described(item: RecordItem) -> str:
    """A served record in full, but for the ends of a long decision and a long reason."""
    assert item.served
    record = item.record
    fields = {
        "decision": one_line(record.decision, _PROSE_ROOM),
        "why": one_line(record.reason, _PROSE_ROOM),
        "revisit when": one_line(record.revisit_when, 300),
        "lease": "; ".join(filter(None, (_lease_in_words(item), _STATE_REMARKS.get(item.state)))),
        "evidence": one_line("; ".join(record.evidence), 300),
        "tags": one_line(", ".join(record.tags), 200),
        "file": one_line(item.address, 300),
    }
    return "\n".join([headline(item), *(inert(f"  {name}: {text}") for name, text in fields.items() if text)])


def advice(item: RecordItem, room: int) -> str:
    """A guideline's words without its history, which would cost more on every prompt than a trial measured."""
    assert item.served
    return inert(f"{headline(item)}\n  {one_line(item.record.reason or item.record.decision, room)}".rstrip())


def short_name(item: Item) -> str:
    """An item by its kind and its id, as in "record 0007"."""
    return f"{_noun(item)} {one_line(item.id, _ID_WIDTH)}"


def anonymous(item: Item) -> str:
    """An expired item by its id and its date alone. Its path holds its title, and its condition names its subject."""
    name = f"{_noun(item)} (id withheld)" if _id_reveals_subject(item) else short_name(item)
    verdict = item.verdict
    if verdict.met:
        return inert(f"{name}: ended when its condition came true")
    if verdict.ended and verdict.last_day:
        return inert(f"{name}: held through {verdict.last_day}")
    return inert(f"{name}: ended")


def _noun(item: Item) -> str:
    return "rule" if item.counts_as_rule else "record"


def _id_reveals_subject(item: Item) -> bool:
    """Whether an id is a slug of the item's own words, as it is where a file has no number and gives no id."""
    words = [word for word in re.findall(r"[^\W\d_]+", item.id.casefold()) if word != "adr"]
    if isinstance(item, RuleItem):
        return _any_occurs(words, item.title)
    record = item.record
    is_file_name = item.id == stem(item.path)
    if not record.native:
        return is_file_name and bool(words)
    body = f"{record.decision} {record.reason}"
    if item.is_swept_rule:  # its title is made from its id
        return _any_occurs(words, body)
    return (is_file_name and len(words) > 1) or _any_occurs(words, f"{body} {record.title}")


def _any_occurs(words: list[str], text: str) -> bool:
    """Whether a text holds one of the words, other than one so short that it may be there by chance."""
    letters = re.sub(r"[^\w\s]", "", text.casefold())  # a slug spells moment.js as momentjs
    return any(word in letters for word in words if len(word) > 3 or not word.isascii())


def _lease_in_words(item: Item) -> str:
    lease = item.verdict.lease
    if not lease or lease.kind == "permanent":
        return ""
    opening = "in force until" if lease.kind == "expiry" else "review at"
    return one_line(f"{opening} {lease.terms()}", 300)
