"""The technology that an order bans or demands, as opposed to one that it only mentions."""

from typing import NamedTuple

from hygiene.rules.absolute.names import known
from hygiene.rules.absolute.orders import Order
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.absolute.words import CODE, MARKS, QUOTE

_NAME = ("<platform>", "<library>", "<unknown>", "<command>")


class Choice(NamedTuple):
    technology: str = ""
    position: int = -1  # of its last word
    rejected: bool = False  # it is the Y of "X, not Y"
    names: tuple[str, ...] = ()  # objects that only a manifest could show to be technologies


def find_choice(sentence: Sentence, order: Order, own: range) -> Choice:
    names = []
    # What "Files that import X must ..." says of X is no order.
    follows_order = order.form in ("bans", "demands", "further_bans") and not sentence.language.conditions_first
    for position in own:
        if not (kind := _kind(sentence, position)):
            continue
        last = _last_word(sentence, position)
        # Phrases see the whole name as one word that says what sort of name it is.
        words = [*sentence.words[:position], kind, *sentence.words[last + 1 :]]
        here = range(position, position + 1)
        language = sentence.language
        if language["technologies.mentions"].find(words, here):
            continue
        named = language["technologies.named"].find(words, here)
        is_object = position == order.end or language["technologies.subjects"].find(words, here)
        if not follows_order or position >= order.start:
            is_object = is_object or language["technologies.objects"].find(words, here)
            is_object = is_object or (
                kind != "<unknown>" and kind != "<command>" and _has_version(sentence, position, last)
            )
        if not is_object or not (named or language["technologies.whole"].find(words, here)):
            continue
        name = sentence.written(position, last + 1).replace("`", "").strip("\"'“”「」 ")
        if kind == "<command>":
            name = _chosen_program(sentence, position, order)
        elif kind == "<unknown>" and not (named and _looks_named(sentence, position)):
            names.append(name.lower())
            continue
        if name:
            return Choice(name, last, order.form == "contrasts" and position >= order.end)
    return Choice(names=tuple(names))


def _kind(sentence: Sentence, position: int) -> str:
    word = sentence.words[position]
    if word in MARKS or not word.isascii():
        return ""
    written = sentence.written(position, position + 1)
    if word == CODE and known().program(written):
        return known().classify(written, False) or "<command>"
    if word not in (CODE, QUOTE) and sentence.language["technologies.grammar"].first_words & {word}:
        return ""
    return known().classify(written, position == 0 and sentence.language.spaced and len(sentence.words) > 1)


def _last_word(sentence: Sentence, position: int) -> int:
    """A name runs on through "Tailwind CSS", "React Router" and "Django 4"."""
    words, last = sentence.words, position
    while last + 1 < len(words) and last - position < 3:
        following = words[last + 1]
        if not (following.lstrip("v")[:1].isdigit() or f"{words[last]}·{following}" in known().libraries):
            break
        last += 1
    return last


def _has_version(sentence: Sentence, position: int, last: int) -> bool:
    return last > position and sentence.words[last].lstrip("v")[:1].isdigit()


def _looks_named(sentence: Sentence, position: int) -> bool:
    """ "The `foo` library" and "the Foo library" name one; "the logging library" does not."""
    return sentence.words[position] == CODE or (position > 0 and sentence.written(position, position + 1)[0].isupper())


def _chosen_program(sentence: Sentence, position: int, order: Order) -> str:
    """A command chooses its tool if it installs with it, or is set against another tool's command."""
    program = known().program(sentence.written(position, position + 1))
    arguments = sentence.written(position, position + 1).strip("` ").split()[1:]
    if f"{program}·{'·'.join(arguments)}" in known().installers:
        return program
    others = (sentence.written(index, index + 1) for index, word in enumerate(sentence.words) if word == CODE)
    rivals = {known().program(other) or other.strip("` ") for other in others} - {program}
    contested = order.bans or order.form == "contrasts"
    return program if contested and any(rival in known().libraries for rival in rivals) else ""
