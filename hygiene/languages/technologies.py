"""Tells a technology's name from a language construct, a project's script or a plain word."""

import os
import re
from functools import cache

# The sorts of name. The phrases under [technologies] in a language's file see a name as one of these words.
PLATFORM = "<platform>"  # a language, runtime or framework
LIBRARY = "<library>"
COMMAND = "<command>"  # a code span that runs a known tool
UNKNOWN = "<unknown>"  # not listed, but a manifest might list it

WRAPPING = "`\"'“”「」 "

_VERSIONED = re.compile(r"(.*?[a-z+#])(?:[@ ]v?|[<>=~^ ]+|-v)?\d[\d.x]*\+?")
_PACKAGE = re.compile(r"@[\w.-]+/[\w.-]+|[a-z][a-z\d]*(?:[-_.][a-z\d]+)*|(?:[\w-]+\.)+[a-z]+(?:/[\w.-]+)+")
_BRANDED = re.compile(r"[A-Z][a-z]+(?:\.js|JS|Kit|DB|ORM)|[a-z][a-z\d]+-(?:js|rs|py|orm)")


class TechnologyNames:
    """The lists in `technologies.toml`, which explains each. All names are in lower case."""

    def __init__(self) -> None:
        import tomllib

        with open(os.path.join(os.path.dirname(__file__), "technologies.toml"), "rb") as file:
            data = tomllib.load(file)

        def listed(key: str) -> frozenset[str]:
            return frozenset(name.replace("·", " ") for name in data[key].split())

        self.platforms = listed("platforms")
        self.libraries = listed("libraries")
        self.also_words = listed("also_words")
        self.families = tuple(listed("families"))
        self.installers = listed("installers")
        self.constructs = listed("constructs")
        self.plain_words = listed("plain_words")
        self.plain_endings = tuple(listed("plain_endings"))
        self.dangers = listed("dangers")
        self.everyday_packages = listed("everyday_packages")
        self.versioned = listed("versioned")
        self.never_versioned = listed("never_versioned")
        self.runtimes = listed("runtimes")
        self.stated_as_minimum = listed("stated_as_minimum")
        self.servers = listed("servers")
        self.minor_version_matters = listed("minor_version_matters")
        self._package_names: dict[str, str] = data["package_names"]

    def classify(self, written: str, opens_sentence: bool) -> str:
        """The sort of name that a word is: PLATFORM, LIBRARY, UNKNOWN, or nothing if it is no name."""
        name = written.strip(WRAPPING)
        lower = name.lower()
        as_code = name != written
        if lower in self.also_words and not _is_spelt_as_name(name, as_code, opens_sentence):
            return ""
        if sort := self._listed_sort(lower) or self._sort_without_version(lower):
            return sort
        if lower in self.constructs or not _PACKAGE.fullmatch(lower):
            return ""
        if self._has_package_shape(name, as_code):
            return LIBRARY
        return UNKNOWN if as_code or not self._is_plain_word(name) else ""

    def is_listed(self, name: str) -> bool:
        """Whether it is a known platform or library."""
        return bool(self._listed_sort(name))

    def program(self, written: str) -> str:
        """The well-known tool that a command in a code span runs, if any."""
        first, _, arguments = written.strip("` ").partition(" ")
        return first if arguments and self.is_listed(first) else ""

    def package_name(self, name: str) -> str:
        """What a manifest calls the technology: "next" for "next.js"."""
        return self._package_names.get(name, name)

    def _listed_sort(self, name: str) -> str:
        stem = name.removesuffix(".js")
        spellings = {name} if stem in self.plain_words else {name, stem}
        if spellings & self.platforms:
            return PLATFORM
        return LIBRARY if spellings & self.libraries else ""

    def _sort_without_version(self, name: str) -> str:
        versioned = _VERSIONED.fullmatch(name)
        return self._listed_sort(versioned[1]) if versioned else ""

    def _has_package_shape(self, name: str, as_code: bool) -> bool:
        """Whether it is built like `@mui/lab`, `react-select`, gpt-4, Sparkle.js or SparkleKit."""
        if name.startswith("@"):
            scope = name[1:].partition("/")[0]
            return name.startswith(self.families) or self.is_listed(scope)
        if name.lower().startswith(self.families):
            return as_code or name[-1].isdigit()
        # In a code span, `Header.js` is a file and `UserDB` a class.
        return bool(_BRANDED.fullmatch(name)) and (name.islower() or not as_code)

    def _is_plain_word(self, name: str) -> bool:
        if name.lower() in self.plain_words:
            return True
        return name.isalpha() and name.islower() and name.endswith(self.plain_endings)


@cache
def technology_names() -> TechnologyNames:
    """The one list of technologies' names."""
    return TechnologyNames()


def _is_spelt_as_name(word: str, as_code: bool, opens_sentence: bool) -> bool:
    """Whether a word such as "express" stands in a code span, or has a capital that its place does not explain."""
    if as_code and word == word.lower():
        return True
    return word.istitle() and not opens_sentence
