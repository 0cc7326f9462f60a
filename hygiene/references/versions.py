"""Versions as people write them: "React 18", "**Go version**: 1.21+", "keep pydantic below 2"."""

import re
from collections.abc import Iterator

from hygiene.languages.technologies import technology_names
from hygiene.references.model import Mention

_FIRST_DIGIT = re.compile(r"[0-9](?:(?<=[ `*@^~=≥<>(].)|(?<=[ `*@(]v.))")
_VERSION = re.compile(
    r"""(?ax)
    v?(?P<number> \d{1,3}(?:\.\d{1,3}){0,2}) (?:\.x)?
    (?P<or_later> [`*]{0,2} (?:\+|\ \(?(?:or|and)\ (?:later|newer|higher|above|up)\b))?+
    (?! [\w%–] | \.\d | /(?![A-Z]) | -(?!based))"""
)
# "Node 18 or 20" states no one version.
_SEVERAL = re.compile(r"`?(?:,| or| and| to| ?[/–~→-]) ?v?\d")
_CEILING = re.compile(r"[`*]{0,2}(?:,| and)? ?`?< ?(?P<number>\d{1,3}(?:\.\d{1,3}){0,2})(?![\w]|\.\d)")
_NAME = r"(?<![\w./@-])(?P<name>\.NET|C\#|@?[A-Za-z][\w./-]*+(?:\ (?:CSS|Native|Router|Query|Boot))?)"
_MARKS = r"[`*]{0,3}"  # of emphasis and code
_NAME_BEFORE_VERSION = re.compile(
    rf"""(?ax) {_NAME}
    (?P<link> \]\([^)\s]*\))?
    (?P<label> {_MARKS}\ (?:[Vv]ersion|SDK|Core|LTS|SE|[Tt]oolchain|[Tt]arget|[Rr]untime|[Rr]equirement))?
    (?P<verb> {_MARKS}\ is (?:\ currently|\ now)? (?:\ at|\ on)?)?
    (?P<remark> {_MARKS}\ \([A-Za-z][\w\ -]*\) (?={_MARKS}\ *[|:–—-]))?
    (?: {_MARKS}:?{_MARKS}\ + (?:[|(=]|(?P<dash>[–—-])\ )? \ *{_MARKS} | @ | (?=[>=~]=))
    (?:version\ )?
    (?P<operator> >=\ ? | ≥\ ? | [=~]= | ~>\ ? | [\^~] | )$"""
)
_NAME_BEFORE_LIMIT = re.compile(
    rf"""(?ax) {_NAME} {_MARKS}
    (?:\ (?:is|must|should|stays?|remains?|pinned|held|locked)){{0,3}}
    (?: \ (?:at|to|on|be|past|beyond|above|(?P<below>below|under))\ (?:version\ )? | \ ?`?(?P<sign><)\ ?)
    {_MARKS}$"""
)
# A table may say what a package is for between its name and its version.
_NAME_TWO_CELLS_BACK = re.compile(rf"(?ax) \|\ *{_MARKS} {_NAME} {_MARKS}\ *\| [^|\d]+ \|\ *{_MARKS}[\^~]?$")
_VERSION_OF = re.compile(rf"(?ax) \b[Vv]ersion\ (?P<number>\d{{1,3}}(?:\.\d{{1,3}}){{0,2}})\ of\ {_MARKS} {_NAME}")
_DOTNET_TARGET = re.compile(r"(?<![\w./\\-])net(\d{1,2}\.0)\b")
_RUST_EDITION = re.compile(r"[Ee]dition[*:]{0,3} (20[12]\d)\b|\b(20[12]\d) [Ee]dition")
_LONGEST_NAME = 80


def stated_versions(text: str) -> Iterator[Mention]:
    """Yield each version with the name that it belongs to.

    The detail is the number, with + after it if later ones will do, or with < before it if it is a ceiling.
    """
    for digit in _FIRST_DIGIT.finditer(text):
        start = digit.start()
        if text[start - 1] == "v":
            start -= 1
        version = _VERSION.match(text, start)
        if version and not _SEVERAL.match(text, version.end()):
            yield from _mentions_of(text, version)
    for match in _VERSION_OF.finditer(text) if "ersion " in text else ():
        name = match["name"].rstrip(".")
        yield Mention("number", name, match.start(), match.start("name") + len(name), match["number"])
    if "net" in text:
        yield from (Mention("number", ".NET", *target.span(), target[1]) for target in _DOTNET_TARGET.finditer(text))
    if "dition" in text:
        for edition in _RUST_EDITION.finditer(text):
            yield Mention("setting", "edition", *edition.span(), edition[1] or edition[2])


def _mentions_of(text: str, version: re.Match[str]) -> Iterator[Mention]:
    (start, end), number = version.span(), version["number"]
    earliest = max(start - _LONGEST_NAME, 0)
    named = _NAME_BEFORE_VERSION.search(text, earliest, start)
    limited = _NAME_BEFORE_LIMIT.search(text, earliest, start)
    if limited and not (named and named["verb"]):
        is_ceiling = limited["below"] or limited["sign"]
        yield Mention("pin", limited["name"], limited.start(), end, f"<{number}" if is_ceiling else number)
    elif named and (mention := _named_version(text, named, version)):
        yield mention
        if ceiling := _CEILING.match(text, end):
            yield Mention("pin", named["name"], named.start(), ceiling.end(), f"<{ceiling['number']}")
    if "|" in text and "." in number and (cell := _NAME_TWO_CELLS_BACK.search(text, earliest, start)):
        yield Mention("number", cell["name"], cell.start("name"), end, number + "+" * bool(version["or_later"]))
    if number.count(".") == 2 and not version["or_later"]:
        yield Mention("release", named["name"] if named else "", start, end, number)


def _named_version(text: str, named: re.Match[str], version: re.Match[str]) -> Mention | None:
    """Return a name and the number after it, if they may be a package and its version, unlike "step 2"."""
    names, name = technology_names(), named["name"]
    key = name.lower().replace(" ", "-")
    has_form_of_version = "." in version[0] or version[0].startswith("v") or text[version.start() - 1] in "@^="
    if key in names.never_versioned or (named["dash"] and not (named["label"] or has_form_of_version)):
        return None
    is_plain_word = name.isalpha() and name.islower() and text[named.end("name")] not in "`@=>"
    is_minimum = version["or_later"] or named["operator"].startswith((">", "≥"))
    number = version["number"] + ("+" if is_minimum else "")
    stands_apart = named["link"] or named["remark"] or (named["verb"] and not named["label"])
    # In a row such as `| ESLint + react | 9.1 |`, the version need not be the last name's.
    ends_a_list = "|" in named[0] and text[: named.start()].endswith((" + ", ", ", " / ", " & "))
    if not stands_apart and not ends_a_list and (key in names.versioned or (has_form_of_version and not is_plain_word)):
        return Mention("version", name, named.start(), version.end(), number)
    if names.is_listed(name.lower()) or has_form_of_version or not is_plain_word:
        return Mention("number", name, named.start(), version.end(), number)
    return None
