"""Words that are spelt like a path."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_MAX_LENGTH = 300
_MAX_NAME = 100
_EXTENSION_LIST = """
    adoc astro bash bat c cc cfg cjs clj cmake conf cpp cs csproj css csv cts dart dockerfile erb ex example exs gql go
    gradle graphql h hcl hpp hs html ini ipynb java jpg js json json5 jsonc jsonl jsx kt kts less lock lua md mdc mdx
    mjs mk mts nix pdf php plist png prisma properties proto ps1 py pyi rb rs rst sample sass scala scss sh sln sql
    svelte svg swift tf toml ts tsx txt vue xml yaml yml zig zsh
"""
_EXTENSIONS = frozenset(_EXTENSION_LIST.split())
# Scanning for the first mark and looking back from it is several times faster than trying at every word.
_MARK = re.compile(r"[/.\\](?:(?<=/)|(?=[\w./]))(?:[\w./\\+-]++|(?<=/)(?:\[[\w.\[\]-]{1,40}\]|\([\w-]{1,40}\)(?=/)))*+")
_BACKWARDS = re.compile(r"[\w-]*+")
_LINE_NUMBER = re.compile(r"(?::L?|#L|`?,? \(?(?:(?:at )?lines? ~?|L))(\d{1,6})(?!\d)")
_LINE_OF = re.compile(r"\b[Ll]ines? (\d{1,6})(?:[-–]\d+)? (?:of|in) `?$")
_ANCHOR = re.compile(r"(?<=\.md)#(?!L\d)([\w-]+)")
_WITHOUT_EXTENSION = re.compile(r"`((?:Docker|Container|Make|[Jj]ust|Rake|Gem|Proc|Jenkins|Vagrant|Brew|Pip)file)`")
_GIT_REFS = ("origin/", "upstream/", "refs/")
_INSTALLING = re.compile(r"\b(?:npm|pnpm|yarn|bun)(?: global)? (?:i|install|add)(?: [\w@/.-]+)* $")
_SIGILS = frozenset("@$~%+")
_PLACEHOLDER_EDGES = frozenset("*}>)]:<")
# The scripts that put spaces between words.
_SPACED = re.compile("[\x00-\u2e7f]+")


def paths_in_prose(text: str) -> Iterator[Mention]:
    """Yield the paths in a block: any in a code span, and outside one those that can be nothing else."""
    ticks = counted_to = 0
    for mention in path_words(text):
        ticks += text.count("`", counted_to, mention.start)
        counted_to = mention.start
        is_in_code = ticks % 2 == 1
        if is_in_code or _is_surely_a_path(mention.target):
            yield mention
    if "file`" in text:
        yield from (Mention("path", name[1], *name.span(1)) for name in _WITHOUT_EXTENSION.finditer(text))


def cited_anchors(text: str, paths: list[Mention]) -> Iterator[Mention]:
    """Yield each page that has a heading's anchor behind it, with the anchor as its detail."""
    for path in paths:
        if anchor := _ANCHOR.match(text, path.end):
            yield Mention("anchor", path.target, path.start, anchor.end(), anchor[1])


def cited_lines(text: str, paths: list[Mention]) -> Iterator[Mention]:
    """Yield each path that has a line's number beside it, with the number as its detail. Of a range, the first."""
    for path in paths:
        if number := _LINE_NUMBER.match(text, path.end):
            yield Mention("line", path.target, path.start, number.end(), number[1])
        elif number := _LINE_OF.search(text, max(path.start - len("lines 100000-200000 of `"), 0), path.start):
            yield Mention("line", path.target, number.start(), path.end, number[1])


def path_words(text: str) -> Iterator[Mention]:
    """Yield each word that is spelt like a path, with `/` for Windows' backslashes."""
    for match in _MARK.finditer(text):
        mark, end = match.span()
        first_name = _BACKWARDS.match(text[max(mark - _MAX_NAME, 0) : mark][::-1])
        start = mark - (first_name.end() if first_name else 0)
        word, before, after = text[start:end], text[start - 1 : start], text[end : end + 2]
        if not word.isascii() and before != "`":
            word, start = _without_unspaced_script(text, start, end)
        if after.startswith("*") and before != "*" and "/" in word.strip("/"):
            word, after = word[: word.rindex("/") + 1], ""  # of a glob, the folder
        if not word or len(word) > _MAX_LENGTH or not _stands_alone(word, before, after):
            continue
        if not word.endswith(".."):
            word = word.rstrip(".-\\")
        target = with_slashes(word)
        if is_path(target) and not _is_package(target, text[max(start - _MAX_NAME, 0) : start]):
            yield Mention("path", target, start, start + len(word))


def with_slashes(written: str) -> str:
    """Return a path with `/` between its names. A backslash before `_` is Markdown's escape, and is dropped."""
    return written.replace("\\_", "_").replace("\\", "/")


def is_path(word: str) -> bool:
    """Return whether a word could name a file or a folder of the repository."""
    if "/" not in word:
        return has_extension(word) or _is_dotfile(word)
    if "//" in word or "..." in word or word.startswith("-"):
        return False
    is_branch = word.startswith(_GIT_REFS) and not word.endswith("/")
    is_route = word.startswith("/")
    if (is_branch or is_route) and not has_extension(word.rpartition("/")[2]):
        return False
    return bool(word.strip("./0123456789"))


def has_extension(name: str) -> bool:
    """Return whether a name ends in the extension of a kind of file that projects hold."""
    stem, _, extension = name.rpartition(".")
    return bool(stem) and extension.lower() in _EXTENSIONS


def _is_package(word: str, before: str) -> bool:
    """Return whether a word such as chart.js is what a command installs."""
    return "/" not in word and bool(_INSTALLING.search(before))


def _is_dotfile(word: str) -> bool:
    """Return whether a word is a name such as .gitignore. A shorter one, such as .json, is an extension."""
    return word.startswith(".") and len(word) > 5 and word.islower() and ".." not in word


def _is_surely_a_path(target: str) -> bool:
    """Return whether a word outside code is a path. There most slashes mean "or", and Node.js is a name."""
    _, slash, name = target.rpartition("/")
    if not name:
        return True
    is_product_name = not slash and name.endswith(".js") and not name.islower()
    return has_extension(name) and not is_product_name


def _without_unspaced_script(text: str, start: int, end: int) -> tuple[str, int]:
    """Return the path that Chinese, Japanese or Korean runs into, and its start; "" unless there is just one."""
    runs = [run for run in _SPACED.finditer(text, start, end) if "." in run[0] or "/" in run[0]]
    if len(runs) != 1:
        return "", start
    return runs[0][0], runs[0].start()


def _stands_alone(word: str, before: str, after: str) -> bool:
    """Return whether a word is whole, unlike a piece of a pattern, a variable, an address or a call."""
    if before in _SIGILS or after.startswith(("{", "<", "$", "(", "*.", "*`")):
        return False
    is_bold = before == "*" and after == "**"
    if is_bold:
        return True
    ends_a_pattern = before in _PLACEHOLDER_EDGES and not word[0].isalnum()
    starts_a_glob = after.startswith("*") and word[-1] in "/._-"
    return not ends_a_pattern and not starts_a_glob
