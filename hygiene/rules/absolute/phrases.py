"""Finds a language file's phrases in a list of words. docs/languages.md describes their notation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hygiene.rules.absolute.words import MARKS, PART_MARKS

_LONGEST_GAP = 14
_OPENINGS = {"^": MARKS, "^^": PART_MARKS, "<start>": frozenset[str]()}
_ENDINGS = {"$": MARKS, "$$": PART_MARKS, "<end>": frozenset[str]()}


class Hit(NamedTuple):
    start: int
    end: int


class _Choice:
    """Any one of some words, runs of words, `*endings` and `beginnings*`."""

    def __init__(self, options: Iterable[str], spaced: bool) -> None:
        self.single: set[str] = set()
        self.runs: dict[tuple[str, int], list[list[str]]] = {}  # by the word met first, and the direction
        suffixes, prefixes = [], []
        for option in options:
            if option[0] == "*":
                suffixes.append(option[1:])
            elif option[-1] == "*":
                prefixes.append(option[:-1])
            elif "_" in option or not (spaced or option.isascii() or len(option) == 1):
                self._add_run([word for piece in option.split("_") for word in _split(piece, spaced)])
            else:
                self.single.add(option)
        self.suffixes, self.prefixes = tuple(suffixes), tuple(prefixes)

    def _add_run(self, run: list[str]) -> None:
        self.runs.setdefault((run[0], 1), []).append(run)
        self.runs.setdefault((run[-1], -1), []).append(run)

    def lengths(self, words: list[str], position: int, step: int) -> list[int]:
        """How many words it can take from this position on, or back."""
        index = position if step > 0 else position - 1
        if not 0 <= index < len(words):
            return []
        word = words[index]
        found = []
        for run in self.runs.get((word, step), ()):
            first = position if step > 0 else position - len(run)
            if first >= 0 and words[first : first + len(run)] == run:
                found.append(len(run))
        if word in self.single or (
            (word.endswith(self.suffixes) or word.startswith(self.prefixes)) and word not in MARKS
        ):
            found.append(1)
        return found


def _split(piece: str, spaced: bool) -> list[str]:
    return [piece] if spaced or piece.isascii() else list(piece)


class _Step(NamedTuple):
    mode: str  # "" takes the choice, "?" may take it, "~" refuses it; else a sign that stands for itself
    choice: _Choice


class Vocabulary:
    """A language's named word lists, and the steps that its phrases share."""

    def __init__(self, lists: dict[str, str], spaced: bool) -> None:
        self._lists = {f"<{name}>": text for name, text in lists.items()}
        self._lists |= {"<word>": "*", "<number>": " ".join(f"{digit}* v{digit}*" for digit in range(10))}
        self._spaced = spaced
        self._choices: dict[str, _Choice] = {}
        self.fillers = self.choice("<filler>")

    def choice(self, text: str) -> _Choice:
        if text not in self._choices:
            self._choices[text] = _Choice(self._options(text.split("/")), self._spaced)
        return self._choices[text]

    def step(self, text: str) -> _Step:
        if text in _OPENINGS or text in _ENDINGS or text in ("...", "]"):
            return _Step(text, self.fillers)
        mode = "~" if text[0] == "~" else "?" if text[-1] == "?" else ""
        return _Step(mode, self.choice(text.strip("~?")))

    def _options(self, options: list[str]) -> Iterator[str]:
        for option in options:
            if option in self._lists:
                yield from self._options(self._lists[option].split())
            else:
                yield option


class _Phrase:
    """Most phrases are never tried, so all but the first step wait until one is."""

    def __init__(self, before: str, rest: str, vocabulary: Vocabulary) -> None:
        self._texts = before, rest
        self._vocabulary = vocabulary
        self._steps: tuple[list[_Step], list[_Step]] | None = None

    def end(self, words: list[str], position: int) -> int:
        """Where it ends if it starts here, else -1."""
        if self._steps is None:
            before, rest = ([self._vocabulary.step(step) for step in text.split()] for text in self._texts)
            self._steps = before[::-1], rest
        before, rest = self._steps
        if before and _match(before, 0, words, position, -1) < 0:
            return -1
        return _match(rest, 0, words, position, 1)


def _match(steps: list[_Step], index: int, words: list[str], position: int, step: int) -> int:
    if index == len(steps):
        return position
    mode, choice = steps[index]
    if mode == "]":
        return position if _match(steps, index + 1, words, position, step) >= 0 else -1
    if not mode:
        moves = choice.lengths(words, position, step)
    elif mode == "?":
        moves = [*choice.lengths(words, position, step), 0]
    elif mode == "...":
        moves = _gaps(words, position, step)
    else:
        moves = [0] if _holds(mode, choice, words, position, step) else []
    for move in moves:
        if (end := _match(steps, index + 1, words, position + move * step, step)) >= 0:
            return end
    return -1


def _gaps(words: list[str], position: int, step: int) -> list[int]:
    ahead = (
        words[position : position + _LONGEST_GAP]
        if step > 0
        else words[max(position - _LONGEST_GAP, 0) : position][::-1]
    )
    size = next((size for size, word in enumerate(ahead) if word in MARKS), len(ahead))
    return list(range(size + 1))


def _holds(sign: str, choice: _Choice, words: list[str], position: int, step: int) -> bool:
    if sign == "~":
        return not choice.lengths(words, position, step)
    if sign in _ENDINGS:
        return position == len(words) or words[position] in _ENDINGS[sign]
    for _ in range(4):
        if position == 0 or words[position - 1] in _OPENINGS[sign]:
            return True
        if not (fillers := choice.lengths(words, position, -1)):
            break
        position -= fillers[0]
    return False


class Phrases:
    """A set of phrases, indexed by their first words."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._by_word: dict[str, list[_Phrase]] = {}
        self._by_affix: list[_Phrase] = []
        self._suffixes: tuple[str, ...] = ()
        self._prefixes: tuple[str, ...] = ()
        for line in text.replace("\n", "|").replace("]", " ]").split("|"):
            before, _, own = line.strip().rpartition("[")
            if own:
                self._add(_Phrase(before, own, vocabulary), vocabulary.choice(own.partition(" ")[0]))
        self.first_words = self._by_word.keys()

    def _add(self, phrase: _Phrase, first: _Choice) -> None:
        for word in first.single.union(word for word, step in first.runs if step > 0):
            self._by_word.setdefault(word, []).append(phrase)
        if first.suffixes or first.prefixes:
            self._by_affix.append(phrase)
            self._suffixes += first.suffixes
            self._prefixes += first.prefixes

    def find(self, words: list[str], within: range | None = None) -> list[Hit]:
        """The longest phrase at each position where one starts."""
        if not self._by_affix and self.first_words.isdisjoint(words):
            return []
        hits = []
        for position in range(len(words)) if within is None else within:
            word = words[position]
            phrases = self._by_word.get(word)
            if self._by_affix and (word.endswith(self._suffixes) or word.startswith(self._prefixes)):
                phrases = self._by_affix + (phrases or [])
            if phrases and (end := max([phrase.end(words, position) for phrase in phrases])) > 0:
                hits.append(Hit(position, end))
        return hits
