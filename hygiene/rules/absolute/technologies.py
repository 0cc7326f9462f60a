"""The technology that an order bans or demands, as opposed to one that it only mentions."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hygiene.documents.blocks import Document
from hygiene.languages.technologies import COMMAND, LIBRARY, UNKNOWN, WRAPPING, technology_names
from hygiene.languages.words import CODE, MARKS
from hygiene.rules.absolute.orders import Order
from hygiene.rules.absolute.sentences import Sentence
from hygiene.rules.model import Absolute

_FARTHEST_OBJECT = 16  # words between an order and its object
_LONGEST_NAME = 4  # words
_DIRECT_OBJECT = "a name follows the absolute words"  # stands for the phrase where none is needed

# What stands around a package's name where a document installs it, imports it or gives its version.
_BEFORE_PACKAGE = (
    r"(?:\b(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|gem|composer|brew) (?:install|add|require|i)(?: -[\w-]+)? "
    r"""|(?:\bfrom |\brequire\()["']|(?<![\w/.-])@[\w-]+/)\Z"""
)
_AFTER_PACKAGE = r"(?:\*\*|`)?(?: v|@|==|>=)\d|(?:\*\*|`)? \d+\.[\dx]+\.[\dx]"
_LONGEST_BEFORE = 48  # characters
# Each look-up reads the whole text, so a file of nothing but names must not get them all.
_MOST_LOOKUPS = 200
_MOST_MENTIONS = 30


class TechnologyChoice(NamedTuple):
    """What an order says of technologies."""

    bans: bool
    technology: str = ""
    position: int | None = None  # of its last word, if it is the order's own object
    names: tuple[str, ...] = ()  # objects that only a manifest could show to be technologies
    phrase: str = ""  # what showed the technology to be chosen


def find_choice(sentence: Sentence, order: Order, scope: range) -> TechnologyChoice:
    """The first technology that the order bans or demands, or else the unknown names that might be one."""
    unknown = []
    start = max(scope.start, order.start - _FARTHEST_OBJECT)
    stop = min(scope.stop, order.end + _FARTHEST_OBJECT)
    for mention in _mentions(sentence, start, stop):
        phrase = mention.shown_as_object(order)
        if not phrase or mention.has_wrapper_script():
            continue
        if mention.sort == UNKNOWN and not mention.is_surely_technology():
            unknown.append(mention.written.lower())
        elif technology := mention.technology(order):
            is_rejected_side = order.form == "contrasts" and mention.first >= order.end
            return TechnologyChoice(order.bans or is_rejected_side, technology, mention.last, phrase=phrase)
    if order.bans and (alternative := _find_alternative(sentence, scope)):
        return alternative
    return TechnologyChoice(order.bans, names=tuple(unknown))


def _find_alternative(sentence: Sentence, scope: range) -> TechnologyChoice | None:
    """The technology that is demanded beside a ban, as in "Never write raw SQL; use Prisma"."""
    after = (scope.stop, min(scope.stop + _FARTHEST_OBJECT, len(sentence.words)))
    before = (max(scope.start - _FARTHEST_OBJECT, 0), scope.start)
    for start, stop in (after, before):
        for mention in _mentions(sentence, start, stop):
            phrase = mention.phrase_under("alternatives")
            if phrase and mention.phrase_under("whole"):
                return TechnologyChoice(bans=False, technology=mention.written, phrase=phrase)
    return None


class _Mention:
    """A name in its sentence. Phrases see it as one word, which says what sort of name it is."""

    def __init__(self, sentence: Sentence, position: int, sort: str) -> None:
        self.first = position
        self.last = _last_word_of_name(sentence, position)
        self.sort = sort
        self._sentence = sentence
        self._words = [*sentence.words[:position], sort, *sentence.words[self.last + 1 :]]
        last_word = sentence.words[self.last]
        has_version = sort != COMMAND and self.last > position and _is_version(last_word)
        self._version = last_word if has_version else ""

    @property
    def written(self) -> str:
        """The name, with any version, as the author spelt it."""
        return self._sentence.written(self.first, self.last + 1).replace("`", "").strip(WRAPPING)

    def phrase_under(self, key: str) -> str:
        """The phrase under this key of [technologies] that the name stands in, if any."""
        match = self._sentence.phrasebook[f"technologies.{key}"].match_at(self._words, self.first)
        return match.phrase if match else ""

    def shown_as_object(self, order: Order) -> str:
        """What shows the name to be the whole object of the order; nothing if it is not."""
        is_whole = self._version or self.phrase_under("whole") or self.phrase_under("named")
        if not is_whole:
            return ""
        phrase = _DIRECT_OBJECT if self.first == order.end else self.phrase_under("objects")
        if not phrase and self._version:
            phrase = self.phrase_under("versions")
        return phrase if phrase and not self.phrase_under("mentions") else ""

    def has_wrapper_script(self) -> bool:
        """Whether the rule is about the project's own script, as "use `./gradlew`, not `gradle`" is."""
        return f"./{self.written}w" in self._sentence.text

    def is_surely_technology(self) -> bool:
        """Whether an unknown name stands as in "the `foo` library" or "Foo 2.1", and not "the logging library"."""
        word = self._sentence.written_word(self.first)
        is_proper_noun = self.first > 0 and word[0].isupper() and not word.isupper()
        if is_proper_noun and "." in self._version:
            return True
        return bool(self.phrase_under("named")) and (is_proper_noun or word.startswith("`"))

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


def _mentions(sentence: Sentence, start: int, stop: int) -> Iterator[_Mention]:
    """The words in this range that may name a technology."""
    grammar = sentence.phrasebook.lists.allowed_by("<grammar>").single
    for position in range(start, stop):
        word = sentence.words[position]
        if word in MARKS or word in grammar or not word.isascii():
            continue
        if sort := _sort_of_name(sentence, position):
            yield _Mention(sentence, position, sort)


def _sort_of_name(sentence: Sentence, position: int) -> str:
    names = technology_names()
    if " ".join(sentence.words[position : position + 2]) in names.libraries:
        return LIBRARY
    written = sentence.written_word(position)
    if sentence.words[position] == CODE and names.program(written):
        return names.classify(written, opens_sentence=False) or COMMAND
    # A first word that stands alone, as in "Express: ...", is a name however it is spelt.
    stands_alone = sentence.at(position + 1) in ("", ":", "—", "(", ",")
    return names.classify(written, opens_sentence=position == 0 and sentence.phrasebook.spaced and not stands_alone)


def _last_word_of_name(sentence: Sentence, first: int) -> int:
    """Where a name ends. It runs on through "Tailwind CSS", "React Router" and "Django 4"."""
    last = first
    for word, following in pairwise(sentence.words[first : first + _LONGEST_NAME]):
        if not _is_version(following) and f"{word} {following}" not in technology_names().libraries:
            break
        last += 1
    return last


def _is_version(word: str) -> bool:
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


class MentionedPackages:
    """The names that a document itself shows to be packages, by installing, importing or versioning them."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[str, bool] = {}

    def reclassify(self, absolute: Absolute) -> Absolute:
        """The order as a perishable one, if one of its unknown names is such a package."""
        for name in absolute.names:
            if self._is_package(name):
                return absolute.resting_on(name, "the document shows it to be a package")._replace(names=())
        return absolute

    def _is_package(self, name: str) -> bool:
        if name not in self._known and len(self._known) < _MOST_LOOKUPS:
            # A project's own packages are called `ui` or `@acme/core`, and no rule about them goes out of date.
            may_be_our_own = name in technology_names().plain_words or name.startswith("@")
            self._known[name] = not may_be_our_own and self._is_used_as_package(name)
        return self._known.get(name, False)

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._document.lines).lower()

    def _is_used_as_package(self, name: str) -> bool:
        surroundings = list(pairwise(self._text.split(name, _MOST_MENTIONS)))
        # One of the mentions is the order itself.
        return len(surroundings) > 1 and any(_surround_a_package(before, after) for before, after in surroundings)


def _surround_a_package(before: str, after: str) -> bool:
    """Whether the name between these two texts is a whole word that is installed, imported or given a version."""
    if before[-1:].isalnum() or before.endswith(("-", "_", ".")):
        return False
    if after[:1].isalnum() or after.startswith(("-", "_", "/")):
        return False
    return bool(re.search(_BEFORE_PACKAGE, before[-_LONGEST_BEFORE:]) or re.match(_AFTER_PACKAGE, after))
