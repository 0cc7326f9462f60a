"""Words that are spelt like a path."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_MAX_LENGTH = 300
_MAX_NAME = 100
_EXTENSIONS = """
    adoc astro bash bat c cc cfg cjs clj cmake conf cpp cs csproj css csv cts dart dockerfile erb ex example exs gql go
    gradle graphql h hcl hpp hs html ini ipynb java jpg js json json5 jsonc jsonl jsx kt kts less lock lua md mdc mdx
    mjs mk mts nix pdf php plist png prisma properties proto ps1 py pyi rb rs rst sample sass scala scss sh sln sql
    svelte svg swift tf toml ts tsx txt vue xml yaml yml zig zsh
"""
EXTENSIONS = frozenset(_EXTENSIONS.split())
# Scanning for the first mark and looking back from it is several times faster than trying at every word.
_MARK = re.compile(r"[/.\\](?:(?<=/)|(?=[\w./]))(?:[\w./\\+-]++|(?<=/)(?:\[[\w.\[\]-]{1,40}\]|\([\w-]{1,40}\)(?=/)))*+")
_BACKWARDS = re.compile(r"[\w-]*+")
# Chinese, Japanese and Korean run straight into a path.
_SPACED = re.compile("[\x00-\u2e7f]+")


def paths_in_prose(text: str) -> Iterator[Mention]:
    ticks = counted_to = 0
    for found in path_words(text):
        ticks, counted_to = ticks + text.count("`", counted_to, found.start), found.start
        _, slash, name = found.target.rpartition("/")
        # Outside code, most slashes mean "or", and Node.js is a name.
        if ticks % 2 or not name or (has_extension(name) and (slash or name.islower() or not name.endswith(".js"))):
            yield found


def path_words(text: str) -> Iterator[Mention]:
    for match in _MARK.finditer(text):
        mark, end = match.span()
        first_name = _BACKWARDS.match(text[max(mark - _MAX_NAME, 0) : mark][::-1])
        start = mark - (first_name.end() if first_name else 0)
        word, before = text[start:end], text[start - 1 : start]
        if not word.isascii() and before != "`":
            runs = [run for run in _SPACED.finditer(text, start, end) if "." in run[0] or "/" in run[0]]
            word, start = (runs[0][0], runs[0].start()) if len(runs) == 1 else ("", start)
        if word and len(word) <= _MAX_LENGTH and _stands_alone(word, before, text[end : end + 2]):
            word = word if word.endswith("..") else word.rstrip(".-\\")
            target = word.replace("\\_", "_").replace("\\", "/") if "\\" in word else word
            if is_path(target):
                yield Mention("path", target, start, start + len(word))


def _stands_alone(word: str, before: str, after: str) -> bool:
    """Unlike a piece of a pattern, of a variable, of an address or of a call."""
    bold = before == "*" and after == "**"
    if before and (before in "@$~%+" or (before in "*}>)]:<" and not word[0].isalnum() and not bold)):
        return False
    return not after.startswith(("{", "<", "$", "(", "*.")) and not (
        after[:1] == "*" and word[-1] in "/._-" and not bold
    )


def is_path(word: str) -> bool:
    name = word.rpartition("/")[2]
    if "/" not in word:
        return has_extension(word) or (word[:1] == "." and len(word) > 5 and word.islower() and ".." not in word)
    # /docs is a route, and //host the rest of an address.
    if "//" in word or "..." in word or word[0] == "-" or (word[0] == "/" and not has_extension(name)):
        return False
    return bool(word.strip("./0123456789"))


def has_extension(name: str) -> bool:
    stem, _, extension = name.rpartition(".")
    return bool(stem) and extension.lower() in EXTENSIONS
