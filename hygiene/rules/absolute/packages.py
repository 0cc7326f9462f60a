"""What the rest of a document shows an unknown name to be: a package, or a word or a class of the project's own."""

import re
from functools import cached_property
from itertools import pairwise

from hygiene.documents.blocks import Document
from hygiene.languages.folding import fold
from hygiene.languages.technologies import technology_names
from hygiene.languages.vocabulary import pattern
from hygiene.repo.words import has_word
from hygiene.rules.model import Absolute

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
_LINES_AROUND = 4


class MentionedPackages:
    """What one document shows of the names in its orders, as by installing, importing or versioning them."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[str, bool] = {}
        self._names: dict[str, bool] = {}

    def reclassify(self, absolute: Absolute) -> Absolute:
        """The order as a perishable one if an unknown name is a technology's, or as a choice if a rival is in use."""
        if absolute.bans_technology and self._has_rival_installer(absolute.technology.lower()):
            return absolute._replace(is_bare_ban=False)
        for name in absolute.names:
            if self._is_package(name):
                return absolute.resting_on(name, "the document shows it to be a package")._replace(names=())
        if absolute.proper_name and self._is_only_a_name(absolute.proper_name) and not self._is_off_subject(absolute):
            return absolute.resting_on(absolute.proper_name, "it is spelt as a product's name")._replace(names=())
        return absolute

    def _has_rival_installer(self, name: str) -> bool:
        """Whether it is a package manager, and the document installs with another."""
        is_a_manager = any(command.partition(" ")[0] == name for command in technology_names().installers)
        return is_a_manager and bool(self._managers_in_use - {name})

    @cached_property
    def _managers_in_use(self) -> set[str]:
        commands = (command for command in technology_names().installers if has_word(command, self._text))
        return {command.partition(" ")[0] for command in commands}

    def _is_off_subject(self, absolute: Absolute) -> bool:
        """Whether the lines around the order are about fonts or wording, whose names have capitals too."""
        line = absolute.span.line
        nearby = self._document.lines[max(line - 1 - _LINES_AROUND, 0) : line + _LINES_AROUND]
        return bool(pattern("names.other_subjects").search(fold(" ".join(nearby))))

    def _is_only_a_name(self, name: str) -> bool:
        """Whether the document never has it in lower case, as a plain word, or in code, as a class."""
        if name not in self._names and len(self._names) < _MOST_LOOKUPS:
            as_word = rf"(?<![\w`/@.-]){name.lower()}(?![\w`/@-])"
            as_class = rf"`{name}\b|\b{name}(?:[(<\[]|\.[a-z]|::)|\b(?:new|class|extends|import) {name}\b"
            self._names[name] = not re.search(f"{as_word}|{as_class}", self._text_as_written)
        return self._names.get(name, False)

    def _is_package(self, name: str) -> bool:
        if name not in self._known and len(self._known) < _MOST_LOOKUPS:
            # A project's own packages are called `ui` or `@acme/core`, and no rule about them goes out of date.
            may_be_our_own = name in technology_names().plain_words or name.startswith("@")
            self._known[name] = not may_be_our_own and self._is_used_as_package(name)
        return self._known.get(name, False)

    @cached_property
    def _text_as_written(self) -> str:
        return "\n".join(self._document.lines)

    @cached_property
    def _text(self) -> str:
        return self._text_as_written.lower()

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
