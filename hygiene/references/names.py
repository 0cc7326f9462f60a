"""What prose cites by name and number: "React 18", "ADR-0007"."""

import re
from collections.abc import Iterator

from hygiene.languages.technologies import technology_names
from hygiene.references.model import Mention

_RECORD = re.compile(
    r"(?<![A-Za-z\d/_-])(?:(?:ADR|adr)[ #-]{0,2}|(?:[Dd]ecision|[Rr]ecord) #?(?=0))(\d{1,5})(?![\d-]|\.\w)"
)
_FIRST_DIGIT = re.compile(r"[0-9](?:(?<=[ `*@^~=≥(].)|(?<=[ `*@(]v.))")
_VERSION = re.compile(
    r"v?(?P<number>\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)?"
    r"(?P<or_later>\+| or (?:later|newer|higher|above))?+(?![\w%/–-]|\.\d)"
)
# "Node 18 or 20" states no one version.
_SEVERAL = re.compile(r"`?(?:,| or| and| to| ?[/–~-]) ?v?\d")
_NAME = re.compile(
    r"(?<![\w./@-])(?P<name>@?[A-Za-z][\w./-]*+(?: (?:CSS|Native|Router|Query))?)"
    r"(?:[`*]{0,3}:?[`*]{0,3} [|(]? ?[`*]{0,2}|@)"
    r"(?:version )?(?P<operator>>= ?|≥ ?|[\^~]|)$"
)
_LONGEST_NAME = 60
_RECORD_SIGNS = ("ADR", "adr", " 0", "#0")


def record_numbers(text: str) -> Iterator[Mention]:
    """Yield each record that is cited by number, with the number as its detail."""
    if any(sign in text for sign in _RECORD_SIGNS):
        for match in _RECORD.finditer(text):
            yield Mention("record", match[0], match.start(), match.end(), match[1])


def stated_versions(text: str) -> Iterator[Mention]:
    """Yield each name that a version follows. The detail is the version, with + if later ones will do."""
    for digit in _FIRST_DIGIT.finditer(text):
        start = digit.start()
        if text[start - 1] == "v":
            start -= 1
        version = _VERSION.match(text, start)
        if not version or _SEVERAL.match(text, version.end()):
            continue
        named = _NAME.search(text, max(start - _LONGEST_NAME, 0), start)
        if named and _is_package_and_version(text, named, version):
            is_minimum = version["or_later"] or named["operator"].startswith((">", "≥"))
            number = version["number"] + ("+" if is_minimum else "")
            yield Mention("version", named["name"], named.start(), version.end(), number)


def _is_package_and_version(text: str, named: re.Match[str], version: re.Match[str]) -> bool:
    """Return whether a name and the number after it are a package and its version, unlike "step 2"."""
    name = named["name"]
    key = name.lower().replace(" ", "-")
    if key in technology_names().versioned:
        return True
    # A number after any other name is a version only if it looks like one.
    is_plain_word = name.isalpha() and name.islower() and text[named.end("name")] not in "`@"
    if is_plain_word or key in technology_names().never_versioned:
        return False
    return "." in version[0] or version[0].startswith("v") or text[version.start() - 1] in "@^"
