"""Tells a technology's name from a language construct, a project script or a plain word."""

import os
import re
import tomllib
from functools import cache

_VERSIONED = re.compile(r"(.*?[a-z+#])(?:[@ ]v?|[<>=~^ ]+|-v)?\d[\d.x]*\+?")
_PACKAGE = re.compile(r"@[\w.-]+/[\w.-]+|[a-z][a-z\d]*(?:[-_.][a-z\d]+)*|(?:[\w-]+\.)+[a-z]+(?:/[\w.-]+)+")
_ENGLISH_ENDINGS = ("s", "ing", "ion", "ed", "ly", "ity", "ment", "ance", "ence", "ness", "ure", "age", "ive", "al")


class Names:
    def __init__(self) -> None:
        with open(os.path.join(os.path.dirname(__file__), "names.toml"), "rb") as file:
            lists = {name: text.replace("\n", " ").split() for name, text in tomllib.load(file).items()}
        self.platforms, self.libraries = set(lists["platforms"]), set(lists["libraries"])
        self.also_words, self.constructs = set(lists["also_words"]), set(lists["constructs"])
        self.plain_words, self.installers = set(lists["plain_words"]), set(lists["installers"])
        self.families = tuple(lists["families"])
        self.dangers = [danger.replace("·", " ") for danger in lists["dangers"]]

    def classify(self, written: str, opens_sentence: bool) -> str:
        """ "<platform>", "<library>", "<unknown>" for what a manifest might list, or nothing."""
        name = written.strip("`\"'“”「」 ")
        as_code, lower = name != written, name.lower()
        if lower in self.also_words and not (as_code and name == lower) and (opens_sentence or not name.istitle()):
            return ""
        if kind := self._listed(lower) or ((versioned := _VERSIONED.fullmatch(lower)) and self._listed(versioned[1])):
            return kind
        if lower in self.constructs or not _PACKAGE.fullmatch(lower):
            return ""
        is_scoped = lower[0] == "@" and (lower.startswith(self.families) or self._listed(lower[1:].partition("/")[0]))
        is_script_name = name[0].isupper() and name[1:].islower() and name.endswith(".js")
        if is_scoped or ((as_code or lower[-1].isdigit()) and lower.startswith(self.families)) or (is_script_name and not as_code):
            return "<library>"
        plain = lower in self.plain_words or (name.isalpha() and name.islower() and name.endswith(_ENGLISH_ENDINGS))
        return "<unknown>" if as_code or not plain else ""

    def _listed(self, name: str) -> str:
        for spelling in (name, name.removesuffix(".js") if name.removesuffix(".js") not in self.plain_words else name):
            if spelling in self.platforms:
                return "<platform>"
            if spelling in self.libraries:
                return "<library>"
        return ""

    def may_be_outside(self, name: str) -> bool:
        """A project's own packages are called `ui` or `core`, and no rule about them goes out of date."""
        return name not in self.plain_words and not name.startswith("@")

    def program(self, written: str) -> str:
        """The well-known tool that a command in a code span runs, if any."""
        first, _, rest = written.strip("` ").partition(" ")
        return first if rest and self._listed(first) else ""


known = cache(Names)
