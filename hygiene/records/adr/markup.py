"""A field's value without what would mislead its reader. Whatever is hidden leaves spaces, so offsets hold."""

import re

from hygiene.documents import vocabulary
from hygiene.documents.dates import DayOrder, Written, find_dates

LONGEST_VALUE = 500
LINK = re.compile(r"\[([^\[\]]{0,300})\](?:\(([^()]{0,500})\)|\[[^\[\]]{0,80}\])|`([^`<]{0,300})<([^`>]{1,500})>`_")
_ADDRESS = re.compile(r"(?:https?://|\b(?:xref|link):)[^\s)>]+|(?<![\w./-])[\w./-]{1,200}\.(?:md|rst|adoc)\b")
_STRUCK = re.compile(r"~~.{1,300}?~~|<(s|del|strike)>.{0,300}?</\1>")
_BADGE = re.compile(r"(?:shields\.io|badgen\.net)/(?:badge/|static/v1\?)([^\s)\"']{1,200})")


def blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def note_start(value: str) -> int:
    """Where the "(reason – ...)" or "(was – ...)" that our own edit left starts, else the value's length."""
    for note in re.finditer(r" ?\(([^()]{2,20}?) – ", value):
        if vocabulary.fold(note[1]) in (*vocabulary.phrases("labels.reason"), *vocabulary.phrases("records.was")):
            return note.start()
    return len(value)


def own_words(value: str) -> str:
    """Without struck text, addresses and the names of other records. A badge gives the words of its address."""
    if value.replace("-", "").isalnum():
        return value
    value = _STRUCK.sub(blank, value[: note_start(value)].ljust(len(value)))
    if badge := _BADGE.search(value):
        return (" " * badge.start(1) + re.sub(r"%20|\W", blank, badge[1])).ljust(len(value))
    return _ADDRESS.sub(blank, LINK.sub(_link_words, value))


def _link_words(link: re.Match[str]) -> str:
    """A link's label counts only if it is a status or a date, not another record's title."""
    label = link[1] or ""
    if vocabulary.squash(label) in vocabulary.meanings("statuses") or re.fullmatch(r"\d{4}-\d\d-\d\d", label):
        return f" {label}".ljust(len(link[0]))
    return blank(link)


def dates_in(value: str, order: DayOrder | None) -> list[Written]:
    words = own_words(value[:LONGEST_VALUE])
    found = find_dates(words.rstrip(), order)
    return [written for written in found if not words[: written.start].rstrip(" -").upper().endswith("ADR")]


def reference(text: str) -> str:
    """The record that the text opens by naming: a link's target, else its id. A placeholder or "N/A" names none."""
    text = text[:LONGEST_VALUE].lstrip(" :*_\"'")
    link = LINK.search(text)
    if link and link.start() < 20:
        name = link[2] or link[4] or link[1] or ""
    else:
        found = re.match(
            r"\W*([\w./-]+\.(?:md|rst|adoc))|\D{0,20}?((?:[A-Za-z]+-)*(?:ADR ?)?\d[\w./-]*)", text, re.ASCII
        )
        name = (found[1] or found[2]).rstrip(".") if found else ""
    nothing = vocabulary.pattern("records.nothing").match(vocabulary.fold(text).lstrip("([`-— "))
    return "" if nothing or re.search(r"(?i)xxx|nnn|yyyy|example\.md|^#?$|^(adr.?)?0+$", name) else name.strip()


def plain(markdown: str) -> str:
    """One line of text, without links' addresses and marks of emphasis."""
    text = LINK.sub(lambda link: (link[1] or link[3] or "").strip(), markdown)
    return " ".join(text.replace("**", "").split())
