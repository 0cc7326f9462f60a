"""What the heading of a log's entry says: its id, its date and its title."""

import re
from datetime import date
from typing import NamedTuple

from hygiene.records.adr.values import LONGEST_VALUE, dates_in, plain

_SERIAL = r"\d+(?:[-.]\d+)*[a-z]?"
_DECISION = "(?i:d[eé]cisi[oó]n|decisão|entscheidung|karar|решение|决策|決定|결정)"
# As in "Decision 7", "ADR 7", "SEC-007" and "D7:", but not "S3 buckets" or "Phase 7".
_ID = re.compile(
    rf"(?:{_DECISION} ?[#№]?(?P<counted>{_SERIAL})"
    rf"|(?P<coded>(?i:adr|dec|dr)[-_ ]?#?{_SERIAL}|[A-Z][A-Z\d]{{0,9}}(?:[-_][A-Z]+)*[-_]{_SERIAL}|D\d\d+[a-z]?)"
    rf"|(?P<short>[A-Z]{{1,4}}{_SERIAL})(?=[.:：)\]]| [-–—·|]|$))(?![\w-])"
)
_NUMBER = re.compile(r"#?(?P<number>\d{1,4}(?:\.\d{1,3})*)(?:[.:：)、]\s?| [-–—·|] |$|(?<=\.\d) |(?<=0\d\d) )")
_SEPARATORS = " .:：|·,–—-"
_EMPTY_BRACKETS = re.compile(r"\(\s*\)|\[\s*\]|（\s*）")
_PLACEHOLDER = re.compile(r"(?i)\W*(?:yyyy|[a-z]{1,4}-(?:xx|nn)|(?:\[[^]]*\]|\{.*\}|<.*>|title|\.\.\.|…)\W*$)")


class Heading(NamedTuple):
    """The parts of a heading such as "D-007: Keep one database (2026-03-14)"."""

    id: str  # one that is meant to last
    number: str  # a mere count, as in "3. Keep one database"
    day: date | None
    title: str
    is_struck: bool

    @property
    def is_plain(self) -> bool:
        return not (self.id or self.number or self.day)

    @property
    def is_only_a_day(self) -> bool:
        return self.day is not None and not _split_date(self.title)[1]

    @property
    def is_placeholder(self) -> bool:
        return bool(_PLACEHOLDER.match(self.title))


def read_heading(source: str) -> Heading:
    text = plain(source[:LONGEST_VALUE].replace("~~", ""))
    is_struck = source.count("~~") == 2 and len(source.split("~~")[1]) > len(text) / 2
    opening = _without_decoration(text)
    record_id, rest = _split_id(opening)
    day, rest = _split_date(rest)
    if not record_id:
        record_id, rest = _split_id(rest)
    number = None if record_id or (day and rest.startswith("(")) else _NUMBER.match(rest)
    if number:
        rest = rest[number.end() :]
    title = rest.lstrip(_SEPARATORS + ")]").strip() if rest != opening else text
    if text.startswith("[") and title.count("]") > title.count("["):
        title = f"[{title}"  # a tag, which was taken for decoration
    if title.startswith("(") and title.endswith(")") and title.count("(") == 1:
        title = title[1:-1]
    return Heading(record_id, number["number"] if number else "", day, title or text, is_struck)


def _without_decoration(text: str) -> str:
    """The text from its first letter or digit, past an emoji or a bracket."""
    return re.sub(r"^[^\w#]+", "", text)


def _split_id(text: str) -> tuple[str, str]:
    found = _ID.match(text)
    if not found:
        return "", text
    return found["counted"] or found["coded"] or found["short"], text[found.end() :]


def _split_date(text: str) -> tuple[date | None, str]:
    """The date that opens the text or is set off at its end, and the text without it."""
    for found in dates_in(text, None):
        before, after = text[: found.start], text[found.end :]
        opens = not before.strip(_SEPARATORS + "([])")
        closes = not after.strip(" )]）") and before.rstrip().endswith(tuple("([（,·|–—-"))
        if opens or closes:
            return found.first, _EMPTY_BRACKETS.sub("", before + after).strip(_SEPARATORS).lstrip("] ")
    return None, text
