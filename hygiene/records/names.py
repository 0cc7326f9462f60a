"""What a record's file name and title say: its number, and whether it is a template or a page about records."""

import re

from hygiene.documents import vocabulary

_SUFFIXES = re.compile(r"(?i)(?:\.[a-z]{2}(?:[-_][a-z]{2,4})?)?(?:\.html)?\.(?:md\.erb|\w+)$")
_NUMBER = re.compile(r"(?i)(?:[a-z]{1,12}[-_]){0,2}?(?:adr|dr|dec|decision)[-_ ]?(?:[a-z]{1,12}[-_])?(\d+)|(\d+)")
_DATED = re.compile(r"(?i)(?:adr[-_ ]?)?(?:19|20)\d\d-?[01]\d-?[0-3]\d")
_TITLE_NUMBER = re.compile(
    r"(?i)(?:\[?(?:[a-z]{1,12}-)?adr[-_ #]{0,2}(?:[a-z]{1,12}-)?(\d[\d-]*\d|\d)\]?"
    r"|(0\d+|\d+(?=[.:)]\s| [-–—|])))[\s.:：|)–—-]*"
)


def file_stem(path: str) -> str:
    return _SUFFIXES.sub("", path.rpartition("/")[2])


def is_folder_page(path: str) -> bool:
    return file_stem(path).lower().lstrip("_") in ("index", "readme")


def stem(path: str) -> str:
    """The record's name: its file's, or its folder's if it is that folder's index."""
    return path.split("/")[-2] if "/" in path and is_folder_page(path) else file_stem(path)


def is_numbered(path: str) -> bool:
    return bool(_NUMBER.match(stem(path)))


def number(path: str, title: str) -> str:
    """The number as the name spells it, else as the title does. A date is no number."""
    name = stem(path)
    if _DATED.match(name):
        return ""
    found = _NUMBER.match(name) or _TITLE_NUMBER.match(title)
    return (found[1] or found[2]) if found else ""


def bare_title(title: str, path: str) -> str:
    """Without its number; a record with no title takes one from its name."""
    title = title or re.sub("[-_]+", " ", stem(path))
    # With no mark after it, a number is the record's only if the file has it too: "28 Scans", but "12 factor apps".
    own = number(path, "").lstrip("0")
    prefix = _TITLE_NUMBER.match(title) or (re.match(rf"{own} +(?=[A-Z])", title) if own else None)
    return (title[prefix.end() :] if prefix else "") or title


def words(path: str) -> list[str]:
    """The name's words, but for numbers, their placeholders, and words that say no more than "a record"."""
    name = vocabulary.fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=^(?i:adr))|(?<=\d)(?=\D)", " ", stem(path)))
    found = re.findall(r"[^\W\d_]+", vocabulary.pattern("records.generic").sub(" ", name))
    return [word for word in found if not re.fullmatch(r"(?:adr)?(?:x+|n+|y+|mm|dd|yyyymmdd)|adr", word)]


def says(key: str, text: str) -> bool:
    return bool(vocabulary.pattern(f"records.{key}").search(vocabulary.fold(text)))
