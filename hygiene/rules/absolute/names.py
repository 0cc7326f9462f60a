"""Tells a technology's name from a language construct, a project script or a plain word."""

import os
import re
import tomllib
from functools import cache

WRAPPING = "`\"'“”「」 "
_VERSIONED = re.compile(r"(.*?[a-z+#])(?:[@ ]v?|[<>=~^ ]+|-v)?\d[\d.x]*\+?")
_PACKAGE = re.compile(r"@[\w.-]+/[\w.-]+|[a-z][a-z\d]*(?:[-_.][a-z\d]+)*|(?:[\w-]+\.)+[a-z]+(?:/[\w.-]+)+")
_BRANDED = re.compile(r"[A-Z][a-z]+(?:\.js|JS|Kit|DB|ORM)|[a-z][a-z\d]+-(?:js|rs|py|orm)")
_ENGLISH_ENDINGS = ("s", "ing", "ion", "ed", "ly", "ity", "ment", "ance", "ence", "ness", "ure", "age", "ive", "al")


class Names:
    def __init__(self) -> None:
        with open(os.path.join(os.path.dirname(__file__), "names.toml"), "rb") as file:
            lists = {name: text.split() for name, text in tomllib.load(file).items()}
        self.platforms, self.libraries = set(lists["platforms"]), set(lists["libraries"])
        self.also_words, self.constructs = set(lists["also_words"]), set(lists["constructs"])
        self.plain_words, self.installers = set(lists["plain_words"]), set(lists["installers"])
        self.families = tuple(lists["families"])
        self.dangers = [danger.replace("·", " ") for danger in lists["dangers"]]

    def classify(self, written: str, opens_sentence: bool) -> str:
        """One of <platform>, <library>, <unknown> (what a manifest might list) and nothing."""
        name = written.strip(WRAPPING)
        as_code, lower = name != written, name.lower()
        if lower in self.also_words and not (as_code and name == lower) and (opens_sentence or not name.istitle()):
            return ""
        if kind := self._listed(lower) or ((versioned := _VERSIONED.fullmatch(lower)) and self._listed(versioned[1])):
            return kind
        if lower in self.constructs or not _PACKAGE.fullmatch(lower):
            return ""
        if self._has_package_shape(name, as_code):
            return "<library>"
        plain = lower in self.plain_words or (name.isalpha() and name.islower() and name.endswith(_ENGLISH_ENDINGS))
        return "<unknown>" if as_code or not plain else ""

    def _has_package_shape(self, name: str, as_code: bool) -> bool:
        """As `@mui/lab`, `react-select`, gpt-4, Sparkle.js and SparkleKit have."""
        if name[0] == "@":
            return name.startswith(self.families) or self.is_listed(name[1:].partition("/")[0])
        if name.lower().startswith(self.families):
            return as_code or name[-1].isdigit()
        # In a code span, `Header.js` is a file and `UserDB` a class.
        return bool(_BRANDED.fullmatch(name)) and (name.islower() or not as_code)

    def _listed(self, name: str) -> str:
        stem = name.removesuffix(".js")
        spellings = {name} if stem in self.plain_words else {name, stem}
        return "<platform>" if spellings & self.platforms else "<library>" if spellings & self.libraries else ""

    def is_listed(self, name: str) -> bool:
        return bool(self._listed(name))

    def program(self, written: str) -> str:
        """The well-known tool that a command in a code span runs, if any."""
        first, _, rest = written.strip("` ").partition(" ")
        return first if rest and self._listed(first) else ""


known = cache(Names)
