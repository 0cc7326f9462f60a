"""What a record's file name and title say: its number, its date and its subject."""

import re
from datetime import date

from hygiene.documents.dates import find_dates
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold

# As in .md, .fr.md and .html.md.erb
_SUFFIXES = re.compile(r"(?i)(?:\.[a-z]{2}(?:[-_][a-z]{2,4})?)?(?:\.html)?\.(?:md\.erb|\w+)$")
# As in 0007-queue and billing-adr-7
_NUMBER = re.compile(r"(?i)(?:[a-z]{1,12}[-_]){0,2}?(?:adr|dr|dec|decision)[-_ ]?(?:[a-z]{1,12}[-_])?(\d+)|(\d+)")
# As in GH-42-queue and issue-42-queue
_TICKET = re.compile(
    r"(?:[A-Z][A-Z\d]{1,9}|(?i:gh|issue|pr|ticket|bug))[-_]\d+(?![^\W_])|[a-z]{2,10}[-_]\d{3,}(?![^\W_])"
)
_DATED = re.compile(r"(?i)(?:adr[-_ ]?)?(?:19|20)\d\d-?[01]\d-?[0-3]\d")
# As in "7. Queue" and "[ADR-0007] Queue"
_TITLE_NUMBER = re.compile(
    r"(?i)(?:\[?(?:[a-z]{1,12}-)?adr[-_ #]{0,2}(?:[a-z]{1,12}-)?(\d[\d-]*\d|\d)\]?"
    r"|(0\d+|\d+(?=[.:)]\s| [-–—|])))[\s.:：|)–—-]*"
)
_ADR_TITLE = re.compile(r"(?i)\W*(?:\w+-)?adr\W{0,2}\d")
_COMPANION = re.compile(r"(?<![a-z])(?:addend|amend|appendix|annex|supplement|errata)")
_BETWEEN_JOINED_WORDS = r"(?<=[a-z])(?=[A-Z])|(?<=^(?i:adr))|(?<=\d)(?=\D)"
_NO_SUBJECT = r"(?:adr)?(?:x+|n+|y+|mm|dd|yyyymmdd)|adr"


def stem(path: str) -> str:
    """The record's name: its file's, or its folder's if it is that folder's index."""
    if "/" in path and is_folder_page(path):
        return path.split("/")[-2]
    return _file_stem(path)


def is_folder_page(path: str) -> bool:
    return _file_stem(path).lower().lstrip("_") in ("index", "readme")


def _file_stem(path: str) -> str:
    return _SUFFIXES.sub("", path.rpartition("/")[2])


def is_numbered(path: str) -> bool:
    return bool(_NUMBER.match(stem(path)))


def has_adr_title(title: str) -> bool:
    return bool(_ADR_TITLE.match(title))


def ticket(path: str) -> str:
    """The ticket that the record is named after, or ""."""
    found = _TICKET.match(stem(path))
    return found[0] if found and not is_numbered(path) and not date_in_name(path) else ""


def number(path: str, title: str) -> str:
    """The number as the name spells it, else as the title does, else "". A date is no number."""
    name = stem(path)
    if _DATED.match(name):
        return ""
    found = _NUMBER.match(name) or _TITLE_NUMBER.match(title)
    if not found:
        return ""
    return found[1] or found[2]


def serial_number(path: str) -> str:
    """The number in the name together with its series, as 7 in 0007-queue or ops-7 in ADR-OPS-007-queue; or "".

    Neither a date is one, nor the 7 of 0007a and 0007.1, which are meant to share it.
    """
    name = stem(path)
    found = _NUMBER.match(name)
    if (
        not found
        or not number(path, "").strip("0")
        or re.match(r"[a-zA-Z](?![a-zA-Z])|[-._]\d+\b", name[found.end() :])
    ):
        return ""
    series = [word for word in re.findall("[a-z]+", found[0].lower()) if word != "adr"]
    return "-".join([*series, number(path, "").lstrip("0")])


def are_companions(one: str, other: str) -> bool:
    """Whether two files with one number are one record: a translation, or an appendix named after it or as such."""
    shorter, longer = sorted((stem(one).lower(), stem(other).lower()), key=len)
    return longer.startswith(shorter) or bool(_COMPANION.search(f"{shorter} {longer}"))


def date_in_name(path: str) -> date | None:
    """The date in a name such as 20220708-queue."""
    name = stem(path)
    if not re.search(r"20\d\d-?[01]\d", name):
        return None
    dates = find_dates(re.sub(r"[-_](?=\D)", " ", name))
    return dates[0].first if dates else None


def bare_title(title: str, path: str) -> str:
    """The title without its number. A record with no title takes one from its name."""
    title = title or re.sub("[-_]+", " ", stem(path))
    prefix = _TITLE_NUMBER.match(title)
    own_number = number(path, "").lstrip("0")
    if not prefix and own_number:
        # With no mark after it, a number is the record's only if the file has it too: "28 Scans", "12 factor apps".
        prefix = re.match(rf"{own_number} +(?=[A-Z])", title)
    if not prefix:
        return title
    return title[prefix.end() :] or title


def subject_words(path: str) -> list[str]:
    """The name's words, but for numbers, their placeholders, and words that say no more than "a record"."""
    name = fold(re.sub(_BETWEEN_JOINED_WORDS, " ", stem(path)))
    words = re.findall(r"[^\W\d_]+", vocabulary.pattern("records.generic").sub(" ", name))
    return [word for word in words if not re.fullmatch(_NO_SUBJECT, word)]
