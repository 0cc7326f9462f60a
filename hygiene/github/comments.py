"""Finds `/renew`, `/keep` and `/retire` in a comment."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.reports.escape import GAP

VERBS = ("renew", "keep", "retire")

_COMMAND = re.compile(r" {0,3}`?/(?P<verb>[A-Za-z0-9]{3,14})`?(?:[:=]|[,.;!]?(?:\s|$))(?P<rest>.*)")
_TALK_ABOUT_A_COMMAND = re.compile(r" {0,3}`/\w+`\W{0,3}[^\W\d]")  # as in "`/retire` would be wrong"


class SlashCommand(NamedTuple):
    verb: str  # as typed, in lower case; it may be a near miss
    words: list[str]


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


def _fenced_lines(lines: list[str]) -> set[int]:
    try:
        return parse("\n".join(lines), allow_long_blocks=True).fenced_lines()
    except Unreadable as error:
        raise error.within("the comment") from None


def _any_command(line: str) -> re.Match[str] | None:
    return None if _TALK_ABOUT_A_COMMAND.match(line) else _COMMAND.match(line)


def _our_command(line: str) -> SlashCommand | None:
    match = _any_command(line)
    if not match or not nearest_verb(match["verb"].lower()):
        return None
    rest = match["rest"]
    if line[: match.start("rest")].count("`") == 1:  # as in "`/renew 90d`"
        rest = rest.replace("`", "", 1)
    return SlashCommand(match["verb"].lower(), rest.split())


def nearest_verb(word: str) -> str | None:
    """Return the verb that a word is, or that a slip of a letter or two was meant for."""
    for verb in VERBS:
        same_letters = sorted(verb) == sorted(word)
        lacks_a_space = re.match(rf"{verb}\d", word)
        if same_letters or lacks_a_space:
            return verb
    close = get_close_matches(word, VERBS, n=1, cutoff=0.75 if len(word) < 5 else 0.8)
    return close[0] if close else None
