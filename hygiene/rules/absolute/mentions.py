"""The words of a sentence that may name a technology, and how each of them stands."""

from collections.abc import Iterator
from itertools import pairwise

from hygiene.languages.loader import ENGLISH
from hygiene.languages.phrasebook import Phrasebook, phrasebook
from hygiene.languages.technologies import COMMAND, LIBRARY, UNKNOWN, WRAPPING, technology_names
from hygiene.languages.vocabulary import phrases
from hygiene.languages.words import CODE, MARKS
from hygiene.rules.absolute.orders import Order
from hygiene.rules.absolute.sentences import Sentence

DIRECT_OBJECT = "a name follows the absolute words"  # stands for the phrase where none is needed

_LONGEST_NAME = 4  # words
_MOST_JOINED_NAMES = 8


class Name:
    """A name in its sentence. Phrases see it as one word, which says what sort of name it is."""

    def __init__(self, sentence: Sentence, position: int, sort: str) -> None:
        self.first = position
        self.last = _last_word_of_name(sentence, position)
        self.sort = sort
        self._sentence = sentence
        self._words = [*sentence.words[:position], sort, *sentence.words[_end_of_list(sentence, self.last) :]]
        last_word = sentence.words[self.last]
        has_version = sort != COMMAND and self.last > position and is_version(last_word)
        self.version = last_word if has_version else ""

    @property
    def written(self) -> str:
        """The name, with any version, as the author spelt it."""
        return self._sentence.written(self.first, self.last + 1).replace("`", "").strip(WRAPPING)

    @property
    def is_known(self) -> bool:
        return self.sort != UNKNOWN

    @property
    def name(self) -> str:
        """The name without its version, in lower case. For a command, it is the program."""
        if self.sort == COMMAND:
            return technology_names().program(self.written)
        return self.written.lower().removesuffix(self.version).strip(WRAPPING)

    def phrase_under(self, key: str) -> str:
        """The phrase under this key of [technologies] that the name stands in, if any."""
        match = self._sentence.phrasebook[f"technologies.{key}"].match_at(self._words, self.first)
        return match.phrase if match else ""

    def shown_as_object(self, order: Order) -> str:
        """What shows the name to be the whole object of the order; nothing if it is not."""
        is_whole = self.version or self.phrase_under("whole") or self.phrase_under("named")
        if not is_whole:
            return ""
        phrase = DIRECT_OBJECT if self.first == order.end else self.phrase_under("objects")
        if not phrase and self.version:
            phrase = self.phrase_under("versions")
        return phrase if phrase and not self.phrase_under("mentions") else ""

    def has_wrapper_script(self) -> bool:
        """Whether the rule is about the project's own script, as "use `./gradlew`, not `gradle`" is."""
        return f"./{self.written}w" in self._sentence.text

    def is_surely_technology(self) -> bool:
        """Whether an unknown name stands as in "the `foo` library" or "Foo 2.1", and not "the logging library"."""
        word = self._sentence.written_word(self.first)
        is_proper_noun = self.first > 0 and word[0].isupper() and not word.isupper() and not self._is_in_title()
        if is_proper_noun and "." in self.version:
            return True
        return bool(self.phrase_under("named")) and (is_proper_noun or word.startswith("`"))

    def is_proper_name(self) -> bool:
        """Whether an unknown name is spelt as a product's, and stands where one would: "Never use Hatchet"."""
        word = self._sentence.written_word(self.first)
        if not (word.isalpha() and word.istitle()) or word.lower().endswith(technology_names().plain_endings):
            return False
        # An agent's tools have English verbs for names, whatever the file's language: Write, Edit.
        if word.lower() in phrases("names.not_products") or word.lower() in _grammar_words(phrasebook(ENGLISH)):
            return False
        return not self._is_in_title() and bool(self.phrase_under("proper")) and not self.phrase_under("improper")

    def _is_in_title(self) -> bool:
        """Whether every word of the sentence has a capital, so that capitals say nothing."""
        return self._sentence.text.istitle()

    def technology(self, order: Order) -> str:
        """The technology that the order chooses with this name.

        A command chooses its tool only if it installs with it, or is set against another tool's command.
        """
        if self.sort != COMMAND:
            return self.written
        command = self._sentence.written_word(self.first)
        program = technology_names().program(command)
        is_contested = order.bans or order.form == "contrasts"
        if _installs(command) or (is_contested and _names_a_rival(self._sentence, program)):
            return program
        return ""


def mentions(sentence: Sentence, start: int, stop: int) -> Iterator[Name]:
    """The words in this range that may name a technology."""
    grammar = _grammar_words(sentence.phrasebook)
    for position in range(start, stop):
        word = sentence.words[position]
        if word in MARKS or word in grammar or not word.isascii():
            continue
        if sort := _sort_of_name(sentence, position):
            yield Name(sentence, position, sort)


def _grammar_words(book: Phrasebook) -> set[str]:
    return book.lists.allowed_by("<grammar>").single


def _sort_of_name(sentence: Sentence, position: int) -> str:
    names = technology_names()
    if f"{sentence.at(position)} {sentence.at(position + 1)}" in names.libraries:
        return LIBRARY
    written = sentence.written_word(position)
    if sentence.words[position] == CODE and names.program(written):
        return names.classify(written, opens_sentence=False) or COMMAND
    # A first word that stands alone, as in "Express: ...", or opens a list of names, is a name however it is spelt.
    opens_list = sentence.at(position + 1) == "," and names.is_listed(sentence.at(position + 2))
    stands_alone = opens_list or sentence.at(position + 1) in ("", ":", "—", "(")
    # So is one that has versions, beside a number: "Node must stay at 20".
    has_version = sentence.words[position] in names.versioned and any(map(is_version, sentence.words))
    may_be_a_plain_word = position == 0 and sentence.phrasebook.spaced and not stands_alone and not has_version
    return names.classify(written, opens_sentence=may_be_a_plain_word)


def _last_word_of_name(sentence: Sentence, first: int) -> int:
    """Where a name ends. It runs on through "Tailwind CSS", "React Router" and "Django 4"."""
    last = first
    for word, following in pairwise(sentence.words[first : first + _LONGEST_NAME]):
        if not is_version(following) and f"{word} {following}" not in technology_names().libraries:
            break
        last += 1
    return last


def _end_of_list(sentence: Sentence, last: int) -> int:
    """Where the names that are joined to this one end. Where the verb comes last, it follows only the last of them."""
    end = last + 1
    for _ in range(_MOST_JOINED_NAMES):
        joiner = sentence.phrasebook["technologies.joiners"].match_at(sentence.words, end) if sentence.at(end) else None
        if joiner is None or not sentence.at(joiner.end) or not _sort_of_name(sentence, joiner.end):
            break
        end = _last_word_of_name(sentence, joiner.end) + 1
    return end


def is_version(word: str) -> bool:
    return word.lstrip("v")[:1].isdigit()


def _installs(command: str) -> bool:
    """Whether a command, without placeholders such as <name>, is one that chooses a package manager."""
    words = [word for word in command.strip("` ").split() if not word.startswith(("<", ".", "["))]
    return " ".join(words) in technology_names().installers


def _names_a_rival(sentence: Sentence, program: str) -> bool:
    """Whether a code span in the sentence names or runs another known tool."""
    names = technology_names()
    spans = [sentence.written_word(position) for position, word in enumerate(sentence.words) if word == CODE]
    tools = {names.program(span) or span.strip("` ") for span in spans}
    return any(map(names.is_listed, tools - {program}))
