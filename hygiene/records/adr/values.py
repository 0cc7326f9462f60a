"""What a field's value says, without the markup that would mislead its reader.

Whatever is hidden leaves spaces, so an offset into the result is also one into the value.
"""

import re

from hygiene.documents.dates import DateMatch, DayOrder, find_dates
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.adr.labels import is_status_word

LONGEST_VALUE = 500
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# [label](target), [label][name], and reStructuredText's `label <target>`_
LINK = re.compile(
    r"\[(?P<label>[^\[\]]{0,300})\](?:\((?P<target>[^()]{0,500})\)|\[[^\[\]]{0,80}\])"
    r"|`(?P<rst_label>[^`<]{0,300})<(?P<rst_target>[^`>]{1,500})>`_"
)
_ADDRESS = re.compile(r"(?:https?://|\b(?:xref|link):)[^\s)>]+|(?<![\w./-])[\w./-]{1,200}\.(?:md|rst|adoc)\b")
_STRUCK = re.compile(r"~~.{1,300}?~~|<(s|del|strike)>.{0,300}?</\1>")
_BADGE = re.compile(r"(?:shields\.io|badgen\.net)/(?:badge/|static/v1\?)(?P<words>[^\s)\"']{1,200})")
_REMARK = re.compile(r" ?\((?P<label>[^()]{2,20}?) – ")
# A record is named within so many characters of the text's start.
_NAME_REACH = 20
_FILE_OR_ID = re.compile(
    r"\W*?(?P<file>[\w./%-]+\.(?:md|rst|adoc)(?:#[\w.-]+)?)"
    r"|\D{0,20}?(?P<id>(?:[A-Za-z]+-)*(?:ADR ?|[A-Z]{1,4})?\d[\w./-]*)",
    re.ASCII,
)
_PLACEHOLDER_NAME = re.compile(r"(?i)xxx|nnn|yyyy|example\.md|^#?$|^(adr.?)?0+$")


def blank(match: re.Match[str]) -> str:
    """As many spaces as the match has characters."""
    return " " * len(match[0])


def without_remark(value: str) -> str:
    """The value up to any "(reason – ...)" or "(was – ...)" that our own edit left."""
    for remark in _REMARK.finditer(value):
        if fold(remark["label"]) in (*vocabulary.phrases("labels.reason"), *vocabulary.phrases("records.was")):
            return value[: remark.start()]
    return value


def own_words(value: str) -> str:
    """The value without struck text, addresses and other records' titles. A badge gives the words of its address."""
    if value.replace("-", "").isalnum():
        return value
    value = _STRUCK.sub(blank, without_remark(value).ljust(len(value)))
    badge = _BADGE.search(value)
    if badge:
        words = re.sub(r"%20|\W", blank, badge["words"])
        return (" " * badge.start("words") + words).ljust(len(value))
    return _ADDRESS.sub(blank, LINK.sub(_link_words, value))


def _link_words(link: re.Match[str]) -> str:
    """A link's label if it is a status or a date. Any other is likely another record's title."""
    label = link["label"] or ""
    if is_status_word(label) or ISO_DATE.fullmatch(label):
        return f" {label}".ljust(len(link[0]))
    return blank(link)


def dates_in(value: str, order: DayOrder | None) -> list[DateMatch]:
    """The dates among a value's own words. "ADR 2023-03-14" is a record's name."""
    words = own_words(value[:LONGEST_VALUE])
    dates = find_dates(words.rstrip(), order)
    return [found for found in dates if not words[: found.start].rstrip(" -").upper().endswith("ADR")]


def named_record(text: str) -> str:
    """The record that the text opens by naming: a link's target, else its id. A placeholder or "N/A" names none."""
    text = text[:LONGEST_VALUE].lstrip(" :*_\"'")
    if vocabulary.pattern("records.nothing").match(fold(text).lstrip("([`-— ")):
        return ""
    name = _opening_name(text)
    return "" if _PLACEHOLDER_NAME.search(name) else name.strip()


def _opening_name(text: str) -> str:
    link = LINK.search(text)
    if link and link.start() < _NAME_REACH:
        return link["target"] or link["rst_target"] or link["label"] or ""
    found = _FILE_OR_ID.match(text)
    if not found:
        return ""
    return (found["file"] or found["id"]).rstrip(".")


def plain(markdown: str) -> str:
    """One line of text, without links' addresses and marks of emphasis."""
    text = LINK.sub(lambda link: (link["label"] or link["rst_label"] or "").strip(), markdown)
    return " ".join(text.replace("**", "").split())


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
