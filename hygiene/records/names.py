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
_DATED = re.compile(r"(?i)(?:adr[-_ ]?)?(?:19|20)\d\d-?[01]\d-?[0-3]\d")
# As in "7. Queue" and "[ADR-0007] Queue"
_TITLE_NUMBER = re.compile(
    r"(?i)(?:\[?(?:[a-z]{1,12}-)?adr[-_ #]{0,2}(?:[a-z]{1,12}-)?(\d[\d-]*\d|\d)\]?"
    r"|(0\d+|\d+(?=[.:)]\s| [-–—|])))[\s.:：|)–—-]*"
)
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


def number(path: str, title: str) -> str:
    """The number as the name spells it, else as the title does, else "". A date is no number."""
    name = stem(path)
    if _DATED.match(name):
        return ""
    found = _NUMBER.match(name) or _TITLE_NUMBER.match(title)
    if not found:
        return ""
    return found[1] or found[2]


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
