"""A sentence as a list of lower-case words and marks, with the clauses that the marks divide it into."""

import re
from functools import cache
from unicodedata import is_normalized, normalize

CODE, QUOTE = "<code>", "<quote>"
PART_MARKS = frozenset((";", ":", "—"))
MARKS = PART_MARKS | {",", "(", ")"}

_SPELLINGS = {"`": CODE, '"': QUOTE, "，": ",", "、": ",", "；": ";", "：": ":", "（": "(", "）": ")"}
_SPELLINGS |= dict.fromkeys(("-", "--", "–", "->", "=>", "→", "⇒"), "—") | dict.fromkeys("/&·・", "+")
_MARK = r"""[-=]>|--|(?<!\S)-(?!\S)|[`",;:()—–→⇒/&+·，、；：（）・]"""
_WORD = r"(?:(?<!\S)(?:--?|\.)|@)?[^\W_]++(?:[-_.@]++[^\W_]++|'(?:[tsdm]|re|ll|ve|ts)\b)*+(?:\+\+|\#)?"


def fold(text: str) -> str:
    """Lower case of the same length, in which the usual variants of a letter are one."""
    if text.isascii():
        return text.lower()
    if not is_normalized("NFC", text):
        # Accents typed apart from their letters join them, and spaces after the word keep the length.
        text = re.sub(r"[^\x00-@\[-`{-\x7f]+", lambda word: _composed(word[0]), text)
    return text.replace("İ", "i").lower().replace("ı", "i").replace("ё", "е").replace("’", "'")


def _composed(word: str) -> str:
    return normalize("NFC", word).ljust(len(word))[: len(word)]


@cache
def _tokens(spaced: bool) -> re.Pattern[str]:
    # Where words are not spaced, or take endings freely, each character of the script is a word.
    return re.compile(rf"(?=[^ ])(?:[a-z]++(?![^ ,])|{_WORD}|{_MARK})" if spaced else rf"(?a:{_WORD})|{_MARK}|[^\W_]")


class Words:
    """Positions count words; a range leaves out its end."""

    def __init__(self, text: str, start: int, end: int, spaced: bool) -> None:
        """`text` is folded."""
        self._source = _tokens(spaced), text, start, end
        self._found: list[re.Match[str]] = []
        written = _tokens(spaced).findall(text, start, end)
        self.words: list[str] = [_SPELLINGS.get(word, word) for word in written]

    def offsets(self, position: int) -> tuple[int, int]:
        if not self._found:
            tokens, text, start, end = self._source
            self._found = list(tokens.finditer(text, start, end))
        return self._found[position].span()

    def clause(self, position: int) -> range:
        """The words around this one, up to any mark."""
        return self._between(position, MARKS)

    def part(self, position: int) -> range:
        """The words around this one, up to a colon, semicolon or dash."""
        return self._between(position, PART_MARKS)

    def _between(self, position: int, marks: frozenset[str]) -> range:
        start = end = position
        while start and self.words[start - 1] not in marks:
            start -= 1
        while end < len(self.words) and self.words[end] not in marks:
            end += 1
        return range(start, end)
