"""What an instruction file says, without the things in which two copies of it may differ."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from hygiene.checks.repairs import managed_lines
from hygiene.documents.frontmatter import front_matter_end
from hygiene.repo.agents import AGENTS

_MAX_INTRODUCTION = 4  # lines
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_STRUCTURE = re.compile(r"\s*(?:#|[-*+] |\d+[.)] |\||```)")
_LIST_NUMBER = re.compile(r"^\s*\d+[.)] ")
# Each copy may speak of its own agent, and of itself.
_AGENT_NAME = re.compile("|".join(["claude code", "agents", *(agent.name for agent in AGENTS)]))
_MARKUP = re.compile(r"[\W_]+")


class Line(NamedTuple):
    number: int
    words: str  # in lower case, with no space or markup


class Content(NamedTuple):
    """A file's lines, without its front matter, title, comments and the blocks that tools manage."""

    introduction: list[Line]  # the few lines of prose before the first heading or list
    body: list[Line]

    def lines(self, with_introduction: bool) -> list[Line]:
        return self.introduction + self.body if with_introduction else self.body

    def words(self, with_introduction: bool) -> str:
        """Return all that it says, however that is wrapped."""
        return "".join(line.words for line in self.lines(with_introduction))


def read_content(text: str) -> Content:
    """Return the content of a file's text. Raises Unreadable past a limit."""
    managed = managed_lines(text)
    rows = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).split("\n")
    start = front_matter_end(rows)
    lines = [
        Line(number, _words(row)) for number, row in enumerate(rows, 1) if number > start and number not in managed
    ]
    lines = [line for line in lines if _MARKUP.sub("", rows[line.number - 1])]
    if lines and rows[lines[0].number - 1].startswith("# "):
        lines = lines[1:]
    introduction = list(takewhile(lambda line: not _STRUCTURE.match(rows[line.number - 1]), lines))
    if len(introduction) == len(lines):
        return Content([], lines)
    introduction = introduction[:_MAX_INTRODUCTION]
    return Content(introduction, lines[len(introduction) :])


def _words(row: str) -> str:
    return _MARKUP.sub("", _AGENT_NAME.sub("", _LIST_NUMBER.sub("", row).lower()))


class Difference(NamedTuple):
    """A stretch in which two files differ."""

    line: int  # where it starts in the first file, or would
    other_line: int


def differences(one: list[Line], other: list[Line]) -> list[Difference]:
    """Return the stretches in which two files differ by more than their wrapping. Neither may be empty."""
    words, other_words = [line.words for line in one], [line.words for line in other]
    found = []
    for _, start, stop, other_start, other_stop in SequenceMatcher(None, words, other_words).get_opcodes():
        if "".join(words[start:stop]) != "".join(other_words[other_start:other_stop]):
            line, other_line = one[min(start, len(one) - 1)], other[min(other_start, len(other) - 1)]
            found.append(Difference(line.number, other_line.number))
    return found
