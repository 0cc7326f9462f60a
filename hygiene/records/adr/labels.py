"""What the words of a label or a heading stand for. A meaning is a key in a language's table [labels]."""

import re
from functools import lru_cache

from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, squash
from hygiene.languages.loader import ENGLISH, Language
from hygiene.languages.loader import language as language_named

# The meanings that state a lease; all that take a value; and those that name a part of the record's argument.
LEASES = ("expires", "review_by", "review", "review_in")
_ABOUT_OTHERS = ("superseded_by", "supersedes", "see")
VALUED = (
    "status",
    "date",
    "updated",
    "reviewed",
    *LEASES,
    "revisit_when",
    "expires_when",
    *_ABOUT_OTHERS,
    "owner",
    "tags",
)
ARGUMENT = ("context", "decision", "reason", "consequences")
# The meaning of a label that sounds like a review or an expiry, but may be about something else.
UNSURE = "unsure"

LONGEST_LABEL = 60
_LONGEST_HEADING = 80
_MOST_WORDS = 5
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
    sense = "" if meaning else _sense_of(label)
    return (sense, language_named(ENGLISH)) if sense else ("", None)


def is_listed(label: str) -> bool:
    """Whether a language lists this very label, so that its meaning is not merely inferred from its words."""
    return bool(_look_up(label)[0]) or is_status_word(label)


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
    if not meaning and _sense_of(title) == "revisit_when":
        return "revisit_when"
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


def _sense_of(label: str) -> str:
    """The meaning of a label that no language lists, from its words: "Re-review date", "Waiver expires"; or ""."""
    words = " ".join(re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))))

    def has(*keys: str) -> bool:
        return any(vocabulary.pattern(key).search(words) for key in keys)

    is_review = has("records.revisit_label", "records.review_label", "labels.review")
    is_expiry = has("records.expiry_label", "labels.expires")
    if not (is_review or is_expiry) or len(words.split()) > _MOST_WORDS or has("records.behind"):
        return ""
    if _has_other_subject(words):
        return UNSURE
    if has("records.triggers"):
        return "revisit_when"
    if has("labels.expires"):
        return "expires"
    if is_review and has("records.ahead"):
        return "review_by"
    return "review" if has("records.revisit_label") else UNSURE


def _has_other_subject(words: str) -> bool:
    """Whether a label names something besides the record, as "Certificate expires" does."""
    for key in ("revisit_label", "review_label", "expiry_label", "ahead", "own_label"):
        words = vocabulary.pattern(f"records.{key}").sub("", words)
    return bool(words.strip())
