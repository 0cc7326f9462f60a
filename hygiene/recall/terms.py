"""The identifiers, file names and words by which a request and a block are matched."""

import re
from functools import lru_cache

_COMPOUND = re.compile(r"\w[\w.-]*")
_NAME = re.compile(r"\w+")
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_CODE_LIKE = re.compile(r"[a-z][A-Z]|_|\w\.[^\W\d]|[A-Za-z]\d")
_MARKED_AS_CODE = re.compile(r"`([\w.-]+)|\b(\w+)\(")
_DEFINITION = re.compile(r"\b(?:def|function|class|fn|func|interface|struct|enum) +(\w+) *[(<{:]")
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # the letters of Chinese and Japanese
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_SHORTEST, _LONGEST = 3, 80
# Marks a term as defined in its block, which no word can be mistaken for.
DEFINED = "="


def terms_in(text: str) -> set[str]:
    """Return a text's terms in lower case: `src/parseDate.ts` gives src, parsedate.ts, parsedate, parse, date."""
    found: set[str] = set()
    if not text.isascii():
        # Chinese and Japanese have no spaces, so pairs of characters stand in for words.
        found.update(run[at : at + 2] for run in _UNSPACED_RUN.findall(text) for at in range(len(run) - 1))
        text = _UNSPACED_RUN.sub(" ", text)
    return found.union(*map(_forms, set(_COMPOUND.findall(text))))


def definitions_in(text: str) -> set[str]:
    """Return a marked term for each function or type that a text defines."""
    return {DEFINED + name.lower() for name in _DEFINITION.findall(text)}


def identifiers_in(text: str) -> set[str]:
    """Return the terms that look like code or are marked as code, and so name one thing."""
    text = _UNSPACED_RUN.sub(" ", text)
    marked = {(quoted or called).lower() for quoted, called in _MARKED_AS_CODE.findall(text)}
    words = {word.rstrip(".-") for word in _COMPOUND.findall(text) + _NAME.findall(text)}
    code_like = {word.lower() for word in words if is_code_like(word)}
    return {term for term in marked | code_like if _is_term(term)}


def is_code_like(word: str) -> bool:
    return bool(_CODE_LIKE.search(word))


@lru_cache(maxsize=1 << 16)
def _forms(compound: str) -> tuple[str, ...]:
    forms = {compound.rstrip(".-")}
    if len(compound) <= _LONGEST:
        forms.update(_NAME.findall(compound), _PIECE.findall(compound), compound.split("."))
    return tuple(form.lower() for form in forms if _is_term(form))


def _is_term(form: str) -> bool:
    return _SHORTEST <= len(form) <= _LONGEST and not form.isdigit()
