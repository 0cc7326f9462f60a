"""The technology that an order bans or demands, as opposed to one that it only mentions."""

from collections.abc import Iterator
from typing import NamedTuple

from hygiene.languages.technologies import WRAPPING, technology_names
from hygiene.languages.words import CODE, MARKS
from hygiene.rules.absolute.orders import Order
from hygiene.rules.absolute.sentences import Sentence

_FARTHEST = 16  # words between an order and its object


class Choice(NamedTuple):
    bans: bool
    technology: str = ""
    position: int = -1  # of its last word, if it is the order's own object
    names: tuple[str, ...] = ()  # objects that only a manifest could show to be technologies


def find_choice(sentence: Sentence, order: Order, own: range) -> Choice:
    unknown = []
    for name in _names(sentence, max(own.start, order.start - _FARTHEST), min(own.stop, order.end + _FARTHEST)):
        if not name.is_chosen_by(order) or _has_wrapper(sentence, name.written):
            continue
        if name.kind == "<unknown>" and not name.is_surely_one():
            unknown.append(name.written.lower())
        elif (
            technology := _chosen_program(sentence, name.position, order) if name.kind == "<command>" else name.written
        ):
            return Choice(
                order.bans or (order.form == "contrasts" and name.position >= order.end), technology, name.last
            )
    if order.bans:
        # "Never write raw SQL; use Prisma" demands Prisma as surely as "use Prisma, not raw SQL" does.
        for start, stop in (
            (own.stop, min(own.stop + _FARTHEST, len(sentence.words))),
            (max(own.start - _FARTHEST, 0), own.start),
        ):
            for name in _names(sentence, start, stop):
                if name.fits("alternatives") and name.fits("whole"):
                    return Choice(False, name.written)
    return Choice(order.bans, names=tuple(unknown))


def _names(sentence: Sentence, start: int, stop: int) -> Iterator["_Name"]:
    grammar = sentence.language.lists.allowed_by("<grammar>").single
    for position in range(start, stop):
        word = sentence.words[position]
        if word not in MARKS and word not in grammar and word.isascii() and (kind := _kind(sentence, position)):
            yield _Name(sentence, position, kind)


class _Name:
    """A name in its sentence. Phrases see it as one word, which says what sort of name it is."""

    def __init__(self, sentence: Sentence, position: int, kind: str) -> None:
        self.position, self.last, self.kind = position, _last_word(sentence, position), kind
        self._sentence = sentence
        self._words = [*sentence.words[:position], kind, *sentence.words[self.last + 1 :]]
        has_version = kind != "<command>" and self.last > position and _is_version(sentence.words[self.last])
        self._version = sentence.words[self.last] if has_version else ""

    @property
    def written(self) -> str:
        return self._sentence.written(self.position, self.last + 1).replace("`", "").strip(WRAPPING)

    def fits(self, key: str) -> bool:
        phrases = self._sentence.language[f"technologies.{key}"]
        return bool(phrases.match_at(self._words, self.position))

    def is_chosen_by(self, order: Order) -> bool:
        if not (self._version or self.fits("whole") or self.fits("named")):
            return False
        is_object = self.position == order.end or self.fits("objects") or (self._version and self.fits("versions"))
        return bool(is_object) and not self.fits("mentions")

    def is_surely_one(self) -> bool:
        """As in "the `foo` library" and "Foo 2.1", but not "the logging library"."""
        written = self._sentence.written(self.position, self.position + 1)
        is_proper = self.position > 0 and written[0].isupper() and not written.isupper()
        return (is_proper and "." in self._version) or (self.fits("named") and (is_proper or written[0] == "`"))


def _kind(sentence: Sentence, position: int) -> str:
    word = sentence.words[position]
    written = sentence.written(position, position + 1)
    if " ".join(sentence.words[position : position + 2]) in technology_names().libraries:
        return "<library>"
    if word == CODE and technology_names().program(written):
        return technology_names().classify(written, False) or "<command>"
    opens_clause = sentence.words[position + 1 : position + 2] not in ([], [":"], ["—"], ["("], [","])
    return technology_names().classify(written, position == 0 and sentence.language.spaced and opens_clause)


def _last_word(sentence: Sentence, position: int) -> int:
    """A name runs on through "Tailwind CSS", "React Router" and "Django 4"."""
    words, last = sentence.words, position
    while last + 1 < len(words) and last - position < 3:
        following = words[last + 1]
        if not (_is_version(following) or f"{words[last]} {following}" in technology_names().libraries):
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
    program = technology_names().program(sentence.written(position, position + 1))
    command = [word for word in sentence.written(position, position + 1).strip("` ").split() if word[0] not in "<.["]
    if " ".join(command) in technology_names().installers:
        return program
    others = (sentence.written(index, index + 1) for index, word in enumerate(sentence.words) if word == CODE)
    rivals = {technology_names().program(other) or other.strip("` ") for other in others} - {program}
    contested = order.bans or order.form == "contrasts"
    return program if contested and any(map(technology_names().is_listed, rivals)) else ""
