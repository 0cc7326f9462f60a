"""Turns the steps of a phrase into a chain of small functions, each of which tests one and calls the next."""

from collections.abc import Callable

from hygiene.rules.absolute.vocabulary import Choice, Vocabulary
from hygiene.rules.absolute.words import MARKS, PART_MARKS

# Given the words and a position between two of them: where the match ends, or FAILED.
Matcher = Callable[[list[str], int], int]
FAILED = -1
FORWARDS, BACKWARDS = 1, -1

_LONGEST_GAP = {True: 14, False: 32}  # in words if they are spaced, else in characters
_MOST_FILLERS = 3
_OPENINGS = {"^": MARKS, "^^": PART_MARKS, "<start>": frozenset[str]()}
_ENDINGS = {"$": MARKS, "$$": PART_MARKS, "<end>": frozenset[str]()}


def chain(steps: list[str], direction: int, vocabulary: Vocabulary) -> Matcher:
    """`steps` are in the order in which they are to be met."""
    matcher: Matcher = _done
    for step in reversed(steps):
        matcher = _link(step, direction, vocabulary, matcher)
    return matcher


def _done(words: list[str], position: int) -> int:
    return position


def _link(step: str, direction: int, vocabulary: Vocabulary, rest: Matcher) -> Matcher:
    if step == "]":
        return lambda words, position: position if rest(words, position) != FAILED else FAILED
    if step == "...":
        return _gap(direction, _LONGEST_GAP[vocabulary.spaced], rest)
    if step in _OPENINGS:
        return _opening(_OPENINGS[step], _take(vocabulary.choice("<filler>"), BACKWARDS, _done), rest)
    if step in _ENDINGS:
        marks = _ENDINGS[step]
        return lambda words, position: (
            rest(words, position) if position == len(words) or words[position] in marks else FAILED
        )
    choice = vocabulary.choice(step.strip("~?"))
    if step[0] == "~":
        refused = _take(choice, direction, _done)
        return lambda words, position: rest(words, position) if refused(words, position) == FAILED else FAILED
    take = _take(choice, direction, rest)
    if step[-1] == "?":
        return lambda words, position: end if (end := take(words, position)) != FAILED else rest(words, position)
    return take


def _take(choice: Choice, direction: int, rest: Matcher) -> Matcher:
    single, suffixes, prefixes = choice.single, choice.suffixes, choice.prefixes
    runs = choice.runs_from if direction == FORWARDS else choice.runs_to
    has_affixes, behind = bool(suffixes or prefixes), direction == BACKWARDS

    def take(words: list[str], position: int) -> int:
        if position == (0 if behind else len(words)):
            return FAILED
        word = words[position - behind]
        if word in runs:
            for run in runs[word]:
                first = position - len(run) * behind
                is_here = first >= 0 and words[first : first + len(run)] == run
                if is_here and (end := rest(words, position + len(run) * direction)) != FAILED:
                    return end
        if word in single or (
            has_affixes and word not in MARKS and (word.endswith(suffixes) or word.startswith(prefixes))
        ):
            return rest(words, position + direction)
        return FAILED

    return take


def _gap(direction: int, longest: int, rest: Matcher) -> Matcher:
    behind = direction == BACKWARDS

    def gap(words: list[str], position: int) -> int:
        edge = 0 if behind else len(words)
        for _ in range(longest):
            if (end := rest(words, position)) != FAILED:
                return end
            if position == edge or words[position - behind] in MARKS:
                break
            position += direction
        return FAILED

    return gap


def _opening(marks: frozenset[str], skip_filler: Matcher, rest: Matcher) -> Matcher:
    def opening(words: list[str], position: int) -> int:
        start = position
        for _ in range(_MOST_FILLERS + 1):
            if start == 0 or words[start - 1] in marks:
                return rest(words, position)
            if (start := skip_filler(words, start)) == FAILED:
                break
        return FAILED

    return opening
