"""What agents may see of the records, and in which words. Search, MCP and the hooks all come through here."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from hygiene.errors import HygieneError, Unreadable, suggestion
from hygiene.records.model import Record
from hygiene.records.names import stem
from hygiene.records.search import fitting, search
from hygiene.repo.tree import WorkingTree
from hygiene.survey.model import Item, Survey
from hygiene.terminal import inert, one_line

_ROOT_SIGNS = (".hygiene.yaml", ".decisions")
_STANDING = {"due": "its review is overdue", "unreviewed": "not reviewed for a long time"}


def project_root(start: str) -> str:
    return marked_root(start) or WorkingTree.around(start).root


def marked_root(start: str) -> str | None:
    """An agent's working directory wanders. Without git, our own files show where the project begins."""
    tree = WorkingTree.around(start)
    folder = tree.root
    while not (tree.in_git or any(os.path.lexists(os.path.join(folder, sign)) for sign in _ROOT_SIGNS)):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def served(survey: Survey) -> dict[Record, Item]:
    return {item.record: item for item in survey.items if item.record and item.served}


def is_withheld(item: Item) -> bool:
    """A record whose file agents should not open. A flaw in it, or retiring a swept rule, does not bring it back."""
    return bool(item.record and (item.verdict.state == "expired" or item.record.swept_from))


def find(survey: Survey, query: str, tags: Sequence[str] = (), type: str = "") -> list[Item]:
    """The served records that match, best first. No other record counts, even towards the ranking."""

    def text_of(record: Record) -> str:
        # Ours are in the model whole, and their keys are not their words.
        with suppress(Unreadable):
            return "" if record.native else survey.tree.read(record.path)
        return ""

    items = served(survey)
    kind = known_type(survey, type) if type else ""
    return [items[record] for record in search(items, query, listed(tags), kind, text_of)]


def guidelines_for(survey: Survey, request: str) -> list[Item]:
    items = served(survey)
    return [items[record] for record in fitting((record for record in items if record.type == "guideline"), request)]


def known_type(survey: Survey, type: str) -> str:
    kind = type.strip().lower()
    if kind not in survey.config.lifetimes:
        raise HygieneError(f"no type is named {type!r}; {suggestion(kind, list(survey.config.lifetimes))}")
    return kind


def listed(tags: Iterable[str]) -> list[str]:
    """Tags come one by one, or with commas between them."""
    return [tag.strip() for given in tags for tag in given.split(",") if tag.strip()]


def headline(item: Item) -> str:
    assert item.record
    label = item.record.type or "ADR"
    proposed = ", only proposed" if item.record.status == "proposed" else ""
    return inert(f"{one_line(item.id, 40)} [{label}{proposed}] {one_line(item.title, 200)}")


def described(item: Item, room: int) -> str:
    """A served record, with its prose cut to `room` characters."""
    assert item.record and item.served
    record = item.record
    fields = {
        "decision": one_line(record.decision, room),
        "why": one_line(record.reason, room),
        "revisit when": one_line(record.revisit_when, 300),
        "standing": "; ".join(filter(None, (_lease(item), _STANDING.get(item.state)))),
        "evidence": one_line("; ".join(record.evidence), 300),
        "tags": one_line(", ".join(record.tags), 200),
        "file": one_line(item.path),
    }
    return "\n".join([headline(item), *(inert(f"  {name}: {text}") for name, text in fields.items() if text)])


def advice(item: Item, room: int) -> str:
    """A guideline's words without its history, which would cost more on every prompt than a trial measured."""
    assert item.record and item.served
    return inert(f"{headline(item)}\n  {one_line(item.record.reason or item.record.decision, room)}".rstrip())


def anonymous(item: Item) -> str:
    """An expired item by its id and its date. Its path holds its title, and its condition names its subject."""
    name = f"{'rule' if item.is_rule else 'record'} {'(id withheld)' if _id_tells(item) else one_line(item.id, 40)}"
    if item.verdict.met:
        return inert(f"{name}: ended when its condition came true")
    last_day = item.verdict.last_day if item.verdict.ended else None
    return inert(f"{name}: held through {last_day}" if last_day else f"{name}: ended")


def _id_tells(item: Item) -> bool:
    """An id can be a slug: it is, where a file has no number and gives no id."""
    record = item.record
    words = [word for word in re.findall(r"[^\W\d_]+", item.id.casefold()) if word != "adr"]
    is_file_name = item.id == stem(item.path)
    if record and not record.native:
        return bool(words) and is_file_name
    if record and is_file_name and not record.swept_from and len(words) > 1:
        return True
    # A swept rule's title is made from its id; its words are in the body.
    text = f"{record.decision} {record.reason} {'' if record.swept_from else record.title}" if record else item.title
    letters = re.sub(r"[^\w\s]", "", text.casefold())  # a slug spells moment.js as momentjs
    return any((len(word) > 3 or not word.isascii()) and word in letters for word in words)


def _lease(item: Item) -> str:
    lease = item.verdict.lease
    if not lease or lease.kind == "permanent":
        return ""
    return one_line(f"{'in force until' if lease.kind == 'expiry' else 'review at'} {lease.terms()}", 300)
