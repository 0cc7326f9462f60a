"""Reads `/renew`, `/keep` and `/retire` out of a comment."""

import re
from collections.abc import Callable
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from hygiene.config import MAX_DAYS
from hygiene.errors import HygieneError
from hygiene.reports.escape import GAP
from hygiene.terminal import one_line

VERBS = ("renew", "keep", "retire")
MAX_REASON = 1000
MAX_ANSWERS = 100
_COMMAND = re.compile(r" {0,3}`?/([A-Za-z0-9]{3,14})`?(?:[:=]|[,.;!]?(?:\s|$))(.*)")
_TALK = re.compile(r" {0,3}`/\w+`\W{0,3}[^\W\d]")  # as in "`/retire` would be wrong"
_LIKE_AN_ID = re.compile(r"[#\d].*|(?i:adr)-?\d+|.+\.md\w?(:\d+)?|(?=.*\d)[a-z\d]{4,}")
_LENGTH = re.compile(
    r"(?i)(?:(?:for|until|till|to|through) )?(\d{1,9} ?(?:[dwmy]|(?:day|week|month|year)s?)|\d+[-/.]\d+[-/.]\d+)"
    r"[`,.:;]{0,2}(?!\S)"
)
_DASH = "to start a reason with it, put a dash before it"
_SEPARATORS = (":", "-", "--", "–", "—")


class Command(NamedTuple):
    verb: str  # as typed, in lower case; it may be a near miss
    words: list[str]


class Answer(NamedTuple):
    """One command about one decision."""

    verb: str
    key: str
    term: str = ""  # 90d or a date
    reason: str = ""
    author: str = ""

    def encoded(self) -> str:
        return urlencode({name: value for name, value in self._asdict().items() if value}, errors="replace")

    @classmethod
    def decoded(cls, text: str) -> "Answer":
        fields = dict(parse_qsl(text))
        return cls(*(fields.get(name, "") for name in cls._fields))


def commands_in(comment: str) -> list[Command]:
    """A command starts a line and runs to the end of its paragraph. Other bots' commands are not our business."""
    commands: list[Command] = []
    fenced = reading = False
    for line in comment.replace(GAP, "").lstrip("\ufeff").splitlines():
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        match = None if fenced or _TALK.match(line) else _COMMAND.match(line)
        if match and nearest_verb(match[1].lower()):
            commands.append(Command(match[1].lower(), match[2].split()))
            reading = True
        elif match or fenced or not line.strip() or line.lstrip().startswith(">"):
            reading = False
        elif reading:
            commands[-1].words.extend(line.split())
    return commands


def nearest_verb(word: str) -> str | None:
    """The verb itself, or the one that a slip of a letter or two was meant for."""
    slips = (verb for verb in VERBS if sorted(verb) == sorted(word) or re.match(rf"{verb}\d", word))
    close = get_close_matches(word, VERBS, n=1, cutoff=0.75 if len(word) < 5 else 0.8)
    return next(slips, None) or next(iter(close), None)


def answers_of(command: Command, author: str, subject: str | None, key_of: Callable[[str], str]) -> list[Answer]:
    """`subject` is the key of the issue's own decision, or None in the digest. Raises HygieneError for a slip."""
    verb, words = command.verb, list(command.words)
    if verb not in VERBS:
        raise HygieneError(f"there is no /{verb}; did you mean /{nearest_verb(verb)}?")
    keys: list[str] = []
    term = ""
    while words:
        word, width = _next_word(words, verb)
        if found := _term(word):
            term = found
        elif found_keys := _keys(word, subject, key_of):
            keys += found_keys
        else:
            if verb == "renew" and re.match(r"[-+]?\d", word):
                raise HygieneError(f"{word} is neither days, as in 90d, nor a date, as in 2030-01-31; {_DASH}")
            break
        ends = words[width - 1].endswith(":") or (found and (keys or subject))
        del words[:width]
        if ends:
            break
    reason = one_line(" ".join(words[1:] if words[:1] and words[0] in _SEPARATORS else words), MAX_REASON)
    keys = [subject] if subject else list(dict.fromkeys(keys))
    _refuse_incomplete(verb, keys, term, reason)
    return [Answer(verb, key, term, reason, author) for key in keys]


def _next_word(words: list[str], verb: str) -> tuple[str, int]:
    """With the number of words that it takes: "for 90 days" is one, and neither a reason nor the id 90."""
    if verb == "renew" and (length := _LENGTH.match(" ".join(words[:3]))):
        return length[1].replace(" ", ""), len(length[0].split())
    return words[0].strip("`,:;"), 1


def _keys(word: str, subject: str | None, key_of: Callable[[str], str]) -> list[str]:
    """Empty if the word starts the reason. Taking a mistyped id for that would do less than was meant."""
    try:
        keys = [key_of(name.strip("`")) for name in word.split(",")[: MAX_ANSWERS + 1]]
    except HygieneError as error:
        if not subject and _LIKE_AN_ID.fullmatch(word[:200]) and not _LENGTH.match(word):
            raise HygieneError(f"{error}; {_DASH}") from None
        return []
    return keys if all(subject in (None, key) for key in keys) else []


def _term(word: str) -> str:
    if match := re.fullmatch(r"([0-9]{1,9})d(?:ays?)?\.?", word.lower()):
        if not 1 <= int(match[1]) <= MAX_DAYS:
            raise HygieneError(f"a lease lasts from 1 to {MAX_DAYS} days, not {word}")
        return f"{int(match[1])}d"
    if match := re.fullmatch(r"([0-9]{4})([-/.])([0-9]{1,2})\2([0-9]{1,2})\.?", word):
        try:
            return date(int(match[1]), int(match[3]), int(match[4])).isoformat()
        except ValueError:
            raise HygieneError(f"{word} is not a day of the calendar") from None
    return ""


def _refuse_incomplete(verb: str, keys: list[str], term: str, reason: str) -> None:
    if not keys:
        raise HygieneError(f"say which decisions you mean, by their ids: /{verb} ID ID")
    if len(keys) > MAX_ANSWERS:
        raise HygieneError(f"name at most {MAX_ANSWERS} decisions at once")
    if term and verb != "renew":
        raise HygieneError(f"/{verb} takes no length or date; did you mean /renew {term}?")
    if verb == "keep" and not reason:
        raise HygieneError("/keep needs a reason: why will this always hold?")
