"""The technology that an order bans or demands, as opposed to one that it only mentions."""

from typing import NamedTuple

from hygiene.rules.absolute.names import WRAPPING, known
from hygiene.rules.absolute.orders import Order
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.words import CODE, MARKS

_FARTHEST = 16  # words between an order and its object


class Choice(NamedTuple):
    technology: str = ""
    position: int = -1  # of its last word
    rejected: bool = False  # it is the Y of "X, not Y"
    names: tuple[str, ...] = ()  # objects that only a manifest could show to be technologies


def find_choice(sentence: Sentence, order: Order, own: range) -> Choice:
    names = []
    grammar = sentence.language.vocabulary.choice("<grammar>").single
    for position in range(max(own.start, order.start - _FARTHEST), min(own.stop, order.end + _FARTHEST)):
        word = sentence.words[position]
        if word in MARKS or word in grammar or not word.isascii():
            continue
        if not (kind := _kind(sentence, position)):
            continue
        last = _last_word(sentence, position)
        name = _Name(sentence, position, last, kind)
        if not name.is_chosen_by(order):
            continue
        written = sentence.written(position, last + 1).replace("`", "").strip(WRAPPING)
        if _has_wrapper(sentence, written):
            continue
        if kind == "<command>":
            written = _chosen_program(sentence, position, order)
        elif kind == "<unknown>" and not name.is_surely_one():
            names.append(written.lower())
            continue
        if written:
            return Choice(written, last, order.form == "contrasts" and position >= order.end)
    return Choice(names=tuple(names))


class _Name:
    """A name in its sentence. Phrases see it as one word, which says what sort of name it is."""

    def __init__(self, sentence: Sentence, position: int, last: int, kind: str) -> None:
        self._sentence, self._position = sentence, position
        self._words = [*sentence.words[:position], kind, *sentence.words[last + 1 :]]
        self._versioned = kind != "<command>" and last > position and _is_version(sentence.words[last])
        self._dotted = self._versioned and "." in sentence.words[last]

    def _fits(self, key: str) -> bool:
        phrases = self._sentence.language[f"technologies.{key}"]
        return bool(phrases.find(self._words, range(self._position, self._position + 1)))

    def is_chosen_by(self, order: Order) -> bool:
        if not (self._versioned or self._fits("whole") or self._fits("named")):
            return False
        is_object = self._position == order.end or self._fits("objects") or (self._versioned and self._fits("versions"))
        return is_object and not self._fits("mentions")

    def is_surely_one(self) -> bool:
        """As in "the `foo` library" and "Foo 2.1", but not "the logging library"."""
        written = self._sentence.written(self._position, self._position + 1)
        is_proper = self._position > 0 and written[0].isupper() and not written.isupper()
        return (is_proper and self._dotted) or (self._fits("named") and (is_proper or written[0] == "`"))


def _kind(sentence: Sentence, position: int) -> str:
    word = sentence.words[position]
    written = sentence.written(position, position + 1)
    if "·".join(sentence.words[position : position + 2]) in known().libraries:
        return "<library>"
    if word == CODE and known().program(written):
        return known().classify(written, False) or "<command>"
    opens_clause = sentence.words[position + 1 : position + 2] not in ([], [":"], ["—"], ["("], [","])
    return known().classify(written, position == 0 and sentence.language.spaced and opens_clause)


def _last_word(sentence: Sentence, position: int) -> int:
    """A name runs on through "Tailwind CSS", "React Router" and "Django 4"."""
    words, last = sentence.words, position
    while last + 1 < len(words) and last - position < 3:
        following = words[last + 1]
        if not (_is_version(following) or f"{words[last]}·{following}" in known().libraries):
            break
        last += 1
    return last


def _has_wrapper(sentence: Sentence, name: str) -> bool:
    """A rule such as "use `./gradlew`, not `gradle`" is about the project's own script."""
    return f"./{name}w" in sentence.text


def _is_version(word: str) -> bool:
    return word.lstrip("v")[:1].isdigit()


def _chosen_program(sentence: Sentence, position: int, order: Order) -> str:
    """A command chooses its tool if it installs with it, or is set against another tool's command."""
    program = known().program(sentence.written(position, position + 1))
    command = [word for word in sentence.written(position, position + 1).strip("` ").split() if word[0] not in "<.["]
    if "·".join(command) in known().installers:
        return program
    others = (sentence.written(index, index + 1) for index, word in enumerate(sentence.words) if word == CODE)
    rivals = {known().program(other) or other.strip("` ") for other in others} - {program}
    contested = order.bans or order.form == "contrasts"
    return program if contested and any(map(known().is_listed, rivals)) else ""
