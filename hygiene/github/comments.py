"""Reads `/renew`, `/keep` and `/retire` out of a comment.

A command is a verb, then ids (in the digest) and a term (for `/renew`) in either order, and then a reason.
"""

import re
from collections.abc import Callable
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from hygiene.config import MAX_DAYS
from hygiene.documents.markdown import parse
from hygiene.errors import HygieneError, Unreadable
from hygiene.reports.escape import GAP
from hygiene.terminal import one_line

VERBS = ("renew", "keep", "retire")
MAX_REASON = 1000
MAX_ANSWERS = 100

_COMMAND = re.compile(r" {0,3}`?/(?P<verb>[A-Za-z0-9]{3,14})`?(?:[:=]|[,.;!]?(?:\s|$))(?P<rest>.*)")
_TALK_ABOUT_A_COMMAND = re.compile(r" {0,3}`/\w+`\W{0,3}[^\W\d]")  # as in "`/retire` would be wrong"
_LIKE_AN_ID = re.compile(r"[#\d].*|(?i:adr)-?\d+|.+\.md\w?(:\d+)?|(?=.*\d)[a-z\d]{4,}")
_LIKE_A_TERM = re.compile(
    r"(?i)(?:(?:for|until|till|to|through) )?"
    r"(?P<term>\d{1,9} ?(?:[dwmy]|(?:day|week|month|year)s?)|\d+[-/.]\d+[-/.]\d+)"
    r"[`,.:;]{0,2}(?!\S)"
)
_DAYS = re.compile(r"([0-9]{1,9})d(?:ays?)?\.?")
_DATE = re.compile(r"(?P<year>[0-9]{4})(?P<mark>[-/.])(?P<month>[0-9]{1,2})(?P=mark)(?P<day>[0-9]{1,2})\.?")
_BEFORE_A_REASON = (":", "-", "--", "–", "—")
_DASH_HINT = "to start a reason with it, put a dash before it"

KeyFinder = Callable[[str], str]  # from an id to its decision's key; raises HygieneError


class SlashCommand(NamedTuple):
    verb: str  # as typed, in lower case; it may be a near miss
    words: list[str]


class RenewalAnswer(NamedTuple):
    """One command about one decision."""

    verb: str
    key: str
    term: str = ""  # 90d or a date
    reason: str = ""
    author: str = ""

    def encoded(self) -> str:
        """Return the answer as one word, for a commit's trailer."""
        return urlencode({name: value for name, value in self._asdict().items() if value}, errors="replace")

    @classmethod
    def decoded(cls, text: str) -> Self:
        fields = dict(parse_qsl(text))
        return cls(*(fields.get(name, "") for name in cls._fields))


def commands_in(comment: str) -> list[SlashCommand]:
    """Return our commands in a comment. Each starts a line and runs to the end of its paragraph.

    Code blocks, quotations and other bots' commands are passed over.
    """
    lines = comment.replace(GAP, "").lstrip("\ufeff").splitlines()
    if not any(_our_command(line) for line in lines):
        return []
    fenced = _fenced_lines(lines)
    commands = []
    current = None
    for number, line in enumerate(lines, 1):
        if number in fenced or not line.strip() or line.lstrip().startswith(">"):
            current = None
        elif _any_command(line):
            current = _our_command(line)
            if current:
                commands.append(current)
        elif current:
            current.words.extend(line.split())
    return commands


def answers_of(command: SlashCommand, author: str, subject: str | None, key_of: KeyFinder) -> list[RenewalAnswer]:
    """Return a command's answer for each decision that it is about. Raises HygieneError for a slip.

    `subject` is the key of the issue's own decision, or None in the digest.
    """
    verb = command.verb
    if verb not in VERBS:
        raise HygieneError(f"there is no /{verb}; did you mean /{_nearest_verb(verb)}?")
    named, term, rest = _leading_arguments(command, subject, key_of)
    if rest and rest[0] in _BEFORE_A_REASON:
        rest = rest[1:]
    reason = one_line(" ".join(rest), MAX_REASON)
    keys = [subject] if subject else list(dict.fromkeys(named))
    _refuse_incomplete(verb, keys, term, reason)
    return [RenewalAnswer(verb, key, term, reason, author) for key in keys]


def _fenced_lines(lines: list[str]) -> set[int]:
    try:
        return parse("\n".join(lines), allow_long_blocks=True).fenced_lines()
    except Unreadable as error:
        raise error.within("the comment") from None


def _any_command(line: str) -> re.Match[str] | None:
    return None if _TALK_ABOUT_A_COMMAND.match(line) else _COMMAND.match(line)


def _our_command(line: str) -> SlashCommand | None:
    match = _any_command(line)
    if match and _nearest_verb(match["verb"].lower()):
        return SlashCommand(match["verb"].lower(), match["rest"].split())
    return None


def _nearest_verb(word: str) -> str | None:
    """Return the verb that a word is, or that a slip of a letter or two was meant for."""
    for verb in VERBS:
        same_letters = sorted(verb) == sorted(word)
        lacks_a_space = re.match(rf"{verb}\d", word)
        if same_letters or lacks_a_space:
            return verb
    close = get_close_matches(word, VERBS, n=1, cutoff=0.75 if len(word) < 5 else 0.8)
    return close[0] if close else None


def _leading_arguments(
    command: SlashCommand, subject: str | None, key_of: KeyFinder
) -> tuple[list[str], str, list[str]]:
    """Return the keys and the term that a command starts with, and the words after them.

    They end at a colon, at a term that follows the ids, or at the first word that is neither.
    """
    words = list(command.words)
    keys: list[str] = []
    term = ""
    while words:
        argument, length = _next_argument(words, command.verb)
        is_last = words[length - 1].endswith(":")
        if found_term := _as_term(argument):
            term = found_term
            if keys or subject:
                is_last = True
        elif found_keys := _as_keys(argument, subject, key_of):
            keys += found_keys
        elif command.verb == "renew" and re.match(r"[-+]?\d", argument):
            raise HygieneError(f"{argument} is neither days, as in 90d, nor a date, as in 2030-01-31; {_DASH_HINT}")
        else:
            break
        del words[:length]
        if is_last:
            break
    return keys, term, words


def _next_argument(words: list[str], verb: str) -> tuple[str, int]:
    """Return the next argument and how many words it takes: "for 90 days" is one, not a reason nor the id 90."""
    match = _LIKE_A_TERM.match(" ".join(words[:3]))
    if verb == "renew" and match:
        return match["term"].replace(" ", ""), len(match[0].split())
    return words[0].strip("`,:;"), 1


def _as_keys(word: str, subject: str | None, key_of: KeyFinder) -> list[str]:
    """Return the keys of the ids that a word lists; empty if the word starts the reason.

    In the digest, what looks like an id but is none is refused: as a reason it would do less than was meant.
    """
    names = word.split(",")[: MAX_ANSWERS + 1]
    try:
        keys = [key_of(name.strip("`")) for name in names]
    except HygieneError as error:
        mistyped_id = _LIKE_AN_ID.fullmatch(word[:200]) and not _LIKE_A_TERM.match(word)
        if mistyped_id and not subject:
            raise HygieneError(f"{error}; {_DASH_HINT}") from None
        return []
    if subject and any(key != subject for key in keys):
        return []
    return keys


def _as_term(word: str) -> str:
    """Return a number of days as `90d`, or a date in ISO form; empty if the word is neither."""
    if match := _DAYS.fullmatch(word.lower()):
        days = int(match[1])
        if not 1 <= days <= MAX_DAYS:
            raise HygieneError(f"a lease lasts from 1 to {MAX_DAYS} days, not {word}")
        return f"{days}d"
    if match := _DATE.fullmatch(word):
        try:
            return date(int(match["year"]), int(match["month"]), int(match["day"])).isoformat()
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
