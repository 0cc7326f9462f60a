"""The notation of rule phrases, which docs/languages.md describes.

A phrase's steps become a chain of small functions, each of which tests one step and calls the rest.
"""

from collections.abc import Callable
from typing import NamedTuple

from hygiene.languages.words import MARKS, PART_MARKS

# Given the words and a position between two of them: where the match ends, or FAILED.
StepTest = Callable[[list[str], int], int]
FAILED = -1

_BUILT_IN_LISTS = {"<word>": "*", "<number>": " ".join(f"{digit}* v{digit}*" for digit in range(10))}
_OPENINGS = {"^": MARKS, "^^": PART_MARKS, "<start>": frozenset[str]()}
_ENDINGS = {"$": MARKS, "$$": PART_MARKS, "<end>": frozenset[str]()}
_LONGEST_GAP_IN_WORDS = 14
_LONGEST_GAP_IN_CHARACTERS = 32
_MOST_FILLERS = 3


class Direction(NamedTuple):
    """The way in which steps are met: what stands before a phrase's bracket is matched backwards from it."""

    stride: int
    next_word: int  # its index, counted from the position


FORWARDS = Direction(stride=1, next_word=0)
BACKWARDS = Direction(stride=-1, next_word=-1)


class WordSet:
    """What one step allows: any one of some words, runs of words, `*endings` and `beginnings*`."""

    def __init__(self) -> None:
        self.single: set[str] = set()
        self.runs: list[list[str]] = []
        self.suffixes: tuple[str, ...] = ()
        self.prefixes: tuple[str, ...] = ()

    @property
    def has_affixes(self) -> bool:
        return bool(self.suffixes or self.prefixes)

    def add(self, option: str, spaced: bool) -> None:
        """Allows one more option, as a language's file writes it."""
        if option.startswith("*"):
            self.suffixes += (option[1:],)
        elif option.endswith("*"):
            self.prefixes += (option[:-1],)
        elif "_" not in option and (spaced or option.isascii() or len(option) == 1):
            self.single.add(option)
        else:
            self.runs.append(_split_run(option, spaced))

    def include(self, other: "WordSet") -> None:
        """Allows all that the other set allows."""
        self.single |= other.single
        self.runs += other.runs
        self.suffixes += other.suffixes
        self.prefixes += other.prefixes


class WordLists:
    """A language's named lists, from its [words] table."""

    def __init__(self, lists: dict[str, str], spaced: bool) -> None:
        self.spaced = spaced
        self._lists = {f"<{name}>": text for name, text in lists.items()} | _BUILT_IN_LISTS
        self._sets: dict[str, WordSet] = {}

    def allowed_by(self, step: str) -> WordSet:
        """The words of a step, which is a list's name or some options parted by slashes."""
        if step not in self._sets:
            allowed = self._sets[step] = WordSet()
            options = self._lists[step].split() if step in self._lists else step.split("/")
            for option in options:
                if option in self._lists:
                    allowed.include(self.allowed_by(option))
                else:
                    allowed.add(option, self.spaced)
        return self._sets[step]


def compile_steps(steps: list[str], direction: Direction, lists: WordLists) -> StepTest:
    """One test for all these steps, which are given in the order in which they are met."""
    test: StepTest = _succeed
    for step in reversed(steps):
        test = _compile_step(step, direction, lists, test)
    return test


def _split_run(option: str, spaced: bool) -> list[str]:
    words: list[str] = []
    for piece in option.split("_"):
        words += [piece] if spaced or piece.isascii() else list(piece)
    return words


def _compile_step(step: str, direction: Direction, lists: WordLists, rest: StepTest) -> StepTest:
    if step == "]":
        return _look_ahead(rest)
    if step == "...":
        return _gap(direction, _LONGEST_GAP_IN_WORDS if lists.spaced else _LONGEST_GAP_IN_CHARACTERS, rest)
    if step in _OPENINGS:
        return _opening(_OPENINGS[step], _take(lists.allowed_by("<filler>"), BACKWARDS, _succeed), rest)
    if step in _ENDINGS:
        return _ending(_ENDINGS[step], rest)
    allowed = lists.allowed_by(step.strip("~?"))
    if step.startswith("~"):
        return _unless(_take(allowed, direction, _succeed), rest)
    if step.endswith("?"):
        return _either(_take(allowed, direction, rest), rest)
    return _take(allowed, direction, rest)


def _succeed(words: list[str], position: int) -> int:
    return position


def _take(allowed: WordSet, direction: Direction, rest: StepTest) -> StepTest:
    """Takes one of the allowed words or runs."""
    stride, next_word = direction
    single, has_affixes = allowed.single, allowed.has_affixes
    runs_by_nearest_word: dict[str, list[list[str]]] = {}
    for run in allowed.runs:
        runs_by_nearest_word.setdefault(run[next_word], []).append(run)

    def fits_affix(word: str) -> bool:
        return word not in MARKS and (word.endswith(allowed.suffixes) or word.startswith(allowed.prefixes))

    def test(words: list[str], position: int) -> int:
        index = position + next_word
        if not 0 <= index < len(words):
            return FAILED
        word = words[index]
        for run in runs_by_nearest_word.get(word, ()):
            beyond = position + len(run) * stride
            if beyond >= 0 and words[min(position, beyond) : max(position, beyond)] == run:
                end = rest(words, beyond)
                if end != FAILED:
                    return end
        if word in single or (has_affixes and fits_affix(word)):
            return rest(words, position + stride)
        return FAILED

    return test


def _look_ahead(rest: StepTest) -> StepTest:
    """The closing bracket: the rest has to match, but the phrase ends here."""

    def test(words: list[str], position: int) -> int:
        return FAILED if rest(words, position) == FAILED else position

    return test


def _unless(refused: StepTest, rest: StepTest) -> StepTest:
    def test(words: list[str], position: int) -> int:
        return rest(words, position) if refused(words, position) == FAILED else FAILED

    return test


def _either(first: StepTest, second: StepTest) -> StepTest:
    def test(words: list[str], position: int) -> int:
        end = first(words, position)
        return second(words, position) if end == FAILED else end

    return test


def _gap(direction: Direction, longest: int, rest: StepTest) -> StepTest:
    """Skips as few words as the rest needs, but no mark."""
    stride, next_word = direction

    def test(words: list[str], position: int) -> int:
        for _ in range(longest):
            end = rest(words, position)
            if end != FAILED:
                return end
            index = position + next_word
            if not 0 <= index < len(words) or words[index] in MARKS:
                break
            position += stride
        return FAILED

    return test


def _opening(marks: frozenset[str], skip_filler: StepTest, rest: StepTest) -> StepTest:
    """Matches at the sentence's start or after one of the marks, with at most a few fillers between."""

    def test(words: list[str], position: int) -> int:
        start = position
        for _ in range(_MOST_FILLERS + 1):
            if start == 0 or words[start - 1] in marks:
                return rest(words, position)
            start = skip_filler(words, start)
            if start == FAILED:
                break
        return FAILED

    return test


def _ending(marks: frozenset[str], rest: StepTest) -> StepTest:
    """Matches at the sentence's end or before one of the marks."""

    def test(words: list[str], position: int) -> int:
        return rest(words, position) if position == len(words) or words[position] in marks else FAILED

    return test
