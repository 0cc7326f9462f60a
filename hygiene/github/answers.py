"""What a command says: after its verb, ids (in the digest) and a term (for `/renew`) in either order, then a reason."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from hygiene.edits.terms import Term, parse_term, split_term
from hygiene.errors import HygieneError
from hygiene.github.comments import VERBS, SlashCommand, nearest_verb
from hygiene.terminal import one_line

ALL = "all"
MAX_REASON = 1000
MAX_ANSWERS = 100

_MAX_WORDS_BEFORE_IDS = 6
_LIKE_AN_ID = re.compile(r"[#\d].*|(?i:adr|d)-?\d+|.+\.md\w?(:\d+)?|(?=.*\d)[a-z\d]{4,}")
_BEFORE_A_REASON = (":", "-", "--", "–", "—")
_DASH_HINT = "to start a reason with it, put a dash before it"


class RenewalAnswer(NamedTuple):
    """One command about one decision."""

    verb: str
    key: str
    term: str = ""  # as `parse_term` reads it
    reason: str = ""
    author: str = ""
    by: str = ""  # "all", if it was given for all that the digest lists and not for this decision by name

    def encoded(self) -> str:
        """Return the answer as one word, for a commit's trailer."""
        return urlencode({name: value for name, value in self._asdict().items() if value}, errors="replace")

    @classmethod
    def decoded(cls, text: str) -> Self:
        fields = dict(parse_qsl(text))
        return cls(*(fields.get(name, "") for name in cls._fields))


class Setting(NamedTuple):
    """Where and when a command was given."""

    today: date
    key_of: Callable[[str], str]  # from an id to its decision's key; raises HygieneError
    subject: str | None = None  # the key of the issue's own decision; None in the digest
    listed: Sequence[str] = ()  # the keys of the decisions that the digest lists


def answers_of(command: SlashCommand, author: str, setting: Setting) -> list[RenewalAnswer]:
    """Return a command's answer for each decision that it is about. Raises HygieneError for a slip."""
    verb = command.verb
    if verb not in VERBS:
        raise HygieneError(f"there is no /{verb}; did you mean /{nearest_verb(verb)}?")
    term, words = _term_before_ids(command.words, setting)
    is_for_all = not setting.subject and _starts_with_all(words)
    keys, words = (list(setting.listed), words[1:]) if is_for_all else _leading_keys(words, setting)
    if term:
        reason = _as_reason(words)
    else:
        term, reason = _term_and_reason(verb, words, setting.today)
    keys = [setting.subject] if setting.subject else list(dict.fromkeys(keys))
    _refuse_incomplete(verb, keys, term, reason, is_for_all=is_for_all)
    reason, by = one_line(reason, MAX_REASON), ALL if is_for_all else ""
    return [RenewalAnswer(verb, key, str(term or ""), reason, author, by) for key in keys]


def _starts_with_all(words: list[str]) -> bool:
    return bool(words) and words[0].strip("`,.:;").lower() == ALL


def _term_before_ids(words: list[str], setting: Setting) -> tuple[Term | None, list[str]]:
    """Return the term of `/renew 90d ID ID` and the words after it; None and all words if no ids follow a term."""
    if setting.subject:
        return None, words
    for length in range(min(len(words) - 1, _MAX_WORDS_BEFORE_IDS), 0, -1):
        term, rest = _as_term(words[:length], setting.today), words[length:]
        if term and (_starts_with_all(rest) or _as_keys(rest[0], setting)):
            return term, rest
    return None, words


def _leading_keys(words: list[str], setting: Setting) -> tuple[list[str], list[str]]:
    """Return the keys of the ids that some words start with, and the other words.

    The ids end at a colon, or at the first word that is none. In "6 months", the 6 is none.
    """
    keys: list[str] = []
    for index, word in enumerate(words):
        starts_term = any(_as_term(words[index : index + length], setting.today) for length in (1, 2))
        found = [] if starts_term else _as_keys(word, setting)
        if not found:
            # As a reason, a mistyped id would do less than was meant.
            if not starts_term and not setting.subject:
                _refuse_if_like_an_id(word, setting)
            return keys, words[index:]
        keys += found
        if word.endswith(":"):
            return keys, [":", *words[index + 1 :]]
    return keys, []


def _ids_in(word: str) -> list[str]:
    return [name.strip("`") for name in word.strip("`,:;").split(",")[: MAX_ANSWERS + 1]]


def _as_keys(word: str, setting: Setting) -> list[str]:
    """Return the keys of the ids that a word lists; empty unless all are ids that may stand on this issue."""
    try:
        keys = [setting.key_of(name) for name in _ids_in(word)]
    except HygieneError:
        return []
    if setting.subject and any(key != setting.subject for key in keys):
        return []
    return keys


def _refuse_if_like_an_id(word: str, setting: Setting) -> None:
    if not _LIKE_AN_ID.fullmatch(word.strip("`,:;")[:200]):
        return
    try:
        for name in _ids_in(word):
            setting.key_of(name)
    except HygieneError as error:
        raise HygieneError(f"{error}; {_DASH_HINT}") from None


def _as_term(words: list[str], today: date) -> Term | None:
    try:
        return parse_term(" ".join(words).rstrip(",.:;"), today)
    except HygieneError:
        return None


def _term_and_reason(verb: str, words: list[str], today: date) -> tuple[Term | None, str]:
    """Return the term that the words start with, and the rest. Only a renewal refuses what might be one."""
    if verb == "renew":
        return split_term(" ".join(words), today)
    try:
        term, rest = split_term(" ".join(words), today)
    except HygieneError:
        return None, _as_reason(words)
    if term and rest and words[0].isdecimal():  # "2 years on, it is moot"
        return None, _as_reason(words)
    return term, rest


def _as_reason(words: list[str]) -> str:
    return " ".join(words[1:] if words and words[0] in _BEFORE_A_REASON else words)


def _refuse_incomplete(verb: str, keys: list[str], term: Term | None, reason: str, *, is_for_all: bool) -> None:
    if not keys and is_for_all:
        raise HygieneError("none of the decisions that the digest lists waits for an answer")
    if not keys:
        raise HygieneError(f"say which decisions you mean, by their ids: /{verb} ID ID, or /{verb} {ALL}")
    if len(keys) > MAX_ANSWERS:
        raise HygieneError(f"name at most {MAX_ANSWERS} decisions at once")
    if term and verb != "renew":
        raise HygieneError(f"/{verb} takes no length, date or condition; did you mean /renew {term}?")
    if verb == "keep" and not reason:
        raise HygieneError("/keep needs a reason: why will this always hold?")
