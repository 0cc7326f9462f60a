"""A sentence as a list of lower-case words and marks, and the clauses that the marks divide it into."""

import re
from functools import cache, cached_property

CODE = "<code>"
QUOTE = "<quote>"
PART_MARKS = frozenset((";", ":", "—"))
MARKS = PART_MARKS | {",", "(", ")"}

# The one word that stands for each way of writing a mark.
_SPELLINGS = {
    "`": CODE,
    '"': QUOTE,
    "，": ",",
    "、": ",",
    "；": ";",
    "：": ":",
    "（": "(",
    "）": ")",
    **dict.fromkeys(("-", "--", "–", "->", "=>", "→", "⇒"), "—"),
    **dict.fromkeys("/&·・", "+"),
}
_MARK = r"""[-=]>|--|(?<!\S)-(?!\S)|[`",;:()—–→⇒/&+·，、；：（）・]"""
_WORD = r"(?:(?<!\S)(?:--?|\.)|@)?[^\W_]++(?:[-_.@]++[^\W_]++|'(?:[tsdm]|re|ll|ve|ts)\b)*+(?:\+\+|\#)?"


class Words:
    """The words in a stretch of folded text. Positions count words, and a range leaves out its end."""

    def __init__(self, text: str, start: int, end: int, spaced: bool) -> None:
        self._pattern = _word_pattern(spaced)
        self._stretch = (text, start, end)
        self.words: list[str] = [_SPELLINGS.get(word, word) for word in self._pattern.findall(text, start, end)]

    def at(self, position: int) -> str:
        """The word at a position, or nothing outside the sentence."""
        return self.words[position] if 0 <= position < len(self.words) else ""

    def offsets(self, position: int) -> tuple[int, int]:
        """Where a word starts and ends in the text."""
        return self._matches[position].span()

    def clause(self, position: int) -> range:
        """The words around this one, up to any mark."""
        return self._between(position, MARKS)

    def part(self, position: int) -> range:
        """The words around this one, up to a colon, semicolon or dash."""
        return self._between(position, PART_MARKS)

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        return list(self._pattern.finditer(*self._stretch))

    def _between(self, position: int, marks: frozenset[str]) -> range:
        start = end = position
        while start > 0 and self.words[start - 1] not in marks:
            start -= 1
        while end < len(self.words) and self.words[end] not in marks:
            end += 1
        return range(start, end)


@cache
def _word_pattern(spaced: bool) -> re.Pattern[str]:
    if spaced:
        # The first alternative is a short cut for the commonest words.
        return re.compile(rf"(?=[^ ])(?:[a-z]++(?![^ ,])|{_WORD}|{_MARK})")
    # Where words are not spaced, or take endings freely, each character of the script is a word.
    return re.compile(rf"(?a:{_WORD})|{_MARK}|[^\W_]")
