"""What the words of a label or a heading stand for. A meaning is a key in a language's table [labels]."""

import re
from functools import lru_cache

from hygiene.languages import vocabulary
from hygiene.languages.folding import squash
from hygiene.languages.loader import Language

# The meanings that state a lease; all that take a value; and those that name a part of the record's argument.
LEASES = ("expires", "review_by", "review", "review_in")
VALUED = ("status", "date", "updated", "reviewed", *LEASES, "revisit_when", "superseded_by", "see", "owner", "tags")
ARGUMENT = ("context", "decision", "reason", "consequences")

LONGEST_LABEL = 60
_LONGEST_HEADING = 80
# As in "2. Context" and "Date (YYYY-MM-DD)".
_NUMBER_OR_FORMAT = re.compile(r"^\W*\d{1,2}[.)、]? |(?i:\((?:utc|[ymd/.-]+)\))")


@lru_cache(maxsize=4096)
def field_meaning(label: str) -> tuple[str, Language | None]:
    """The meaning and language of a field's label, or ("", None).

    A status word as a label, as in "Accepted: 2026-01-05", has the meaning `event`.
    """
    if len(label) > LONGEST_LABEL:
        return "", None
    meaning, language = _look_up(label)
    if meaning in VALUED or meaning in ARGUMENT:
        return meaning, language
    status = vocabulary.meanings("statuses").get(squash(label))
    if status and not meaning:
        return "event", status[1]
    return "", None


def label_meaning(label: str) -> str:
    """The meaning of a field's label, or ""."""
    return field_meaning(label)[0]


def heading_meaning(title: str) -> str:
    """The meaning of a section's title, or ""."""
    if len(title) > _LONGEST_HEADING:
        return ""
    label, _, value = title.replace("：", ":").partition(":")
    meaning, _language = _look_up(label)
    if not meaning and " - " in label:
        last_part, _language = _look_up(label.rpartition(" - ")[2])
        if last_part in ARGUMENT:
            return last_part
    # "Decision: use Postgres" is a title; "Status: accepted" is a field.
    if value.strip("*_ ") and meaning not in ("status", "date"):
        return ""
    return meaning


def is_status_word(text: str) -> bool:
    """Whether the text is a status and nothing more, in any markup."""
    return squash(text) in vocabulary.meanings("statuses")


@lru_cache(maxsize=4096)
def _look_up(label: str) -> tuple[str, Language | None]:
    """A label's meaning and language, seen through numbering, emoji, a date's format and a second language."""
    known = vocabulary.meanings("labels")
    found = known.get(squash(_NUMBER_OR_FORMAT.sub("", label)))
    if found:
        return found
    # "Status / Статус" says one thing twice.
    parts = [squash(part) for part in re.split(r"[/(（]", label) if any(map(str.isalpha, part))]
    if len(parts) > 2 or not all(part in known for part in parts):
        return "", None
    meanings = {known[part][0] for part in parts}
    if len(meanings) == 1 or meanings == {"date", "updated"}:
        return known[parts[0]]
    return "", None
