"""Front matter, read line by line as strings, since much of it is not YAML; and edits that touch one key's lines."""

import json
import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from hygiene.documents.span import Problem
from hygiene.errors import Unreadable
from hygiene.plainyaml import MAX_DEPTH

MAX_CHARACTERS = 16 * 1024
Value = str | date | Sequence[str]

_OPENS_FRONT_MATTER = re.compile(r"""\s*(#|["']?[\w$@ .-]+["']?\s*[:=：])""")
_KEY = re.compile(r"""["']?([^\W\d][\w. -]{0,60}?)["']? {0,40}(?::(?!//)|：|=)[ \t]*""")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_ALIAS_OR_TAG = r"(?:^|^[\[{]|\n *(?:- |[\w<]+: )) ?(?:&\w|!!?\w|\*\w+(?=[],}\n]|$))"
# whynot leaves "see #88" unquoted in these and in lists, so there a comment needs two spaces before it.
_PROSE_KEYS = ("title", "revisit_when")
_NEEDS_QUOTES = (
    r"""^$|^\s|\s$|:(\s|$)|\s#|^[][{}#&*!|>'"%@`,?=<~-]|^[\d.+][\w.:+-]*$|^(?i:y|n|yes|no|true|false|on|off|null)$"""
)


class Entry(NamedTuple):
    key: str
    value: str | tuple[str, ...]
    line: int
    last_line: int
    start: int  # where the value stands in its first line, with its quotes and without any comment
    end: int

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ", ".join(self.value)

    @property
    def items(self) -> tuple[str, ...]:
        return self.value if isinstance(self.value, tuple) else (self.value,) if self.value else ()


class FrontMatter(NamedTuple):
    entries: list[Entry]
    end: int  # the line of the closing marker, or 0 if there is no front matter
    strays: list[int]  # lines that are neither a key, a part of its value nor a comment

    def get(self, key: str) -> Entry | None:
        """The last entry of that name, whatever its letter case, hyphens and underscores."""
        wanted = plain_key(key)
        return next((entry for entry in reversed(self.entries) if plain_key(entry.key) == wanted), None)

    def text(self, key: str) -> str:
        entry = self.get(key)
        return entry.text if entry else ""

    def items(self, key: str) -> tuple[str, ...]:
        entry = self.get(key)
        return entry.items if entry else ()


@lru_cache(maxsize=256)
def plain_key(key: str) -> str:
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")


def front_matter_end(lines: list[str]) -> int:
    """The line of the front matter's closing marker, or 0 if the file has none."""
    start = _first_filled(lines)
    marker = lines[start].rstrip()
    if marker not in ("---", "+++"):
        return 0
    closers = (index for index in range(start + 1, len(lines)) if lines[index].rstrip() in (marker, "..."))
    close = next(closers, None)
    if close is None:
        return 0
    inside = [line for line in lines[start + 1 : close] if line.strip() and not line.startswith("#")]
    if inside and not _OPENS_FRONT_MATTER.match(inside[0]):
        return 0  # two thematic breaks around prose
    return close + 1


def _first_filled(lines: list[str]) -> int:
    """The index of the first line that is not blank."""
    return next((index for index, line in enumerate(lines) if line.strip()), 0)


def read_front_matter(lines: list[str]) -> FrontMatter:
    """The keys at the top level. Raises Unreadable past the limit of size."""
    end = front_matter_end(lines)
    found = FrontMatter([], end, [])
    if sum(map(len, lines[:end])) > MAX_CHARACTERS:
        raise Unreadable(f"front matter of more than {MAX_CHARACTERS // 1024} KiB; move the text below it")
    index = next((index for index in range(end) if lines[index].strip()), 0) + 1
    while index < end - 1:
        line, after = lines[index], index + 1
        indent = len(line) - len(line.lstrip())
        if key := _KEY.match(line, indent):
            after = _end_of_value(lines, index, end - 1, indent)
            found.entries.append(_entry(key, lines[index + 1 : after], index + 1))
        elif line.strip() and line[indent] != "#":
            found.strays.append(index + 1)
        index = after
    return found


def _end_of_value(lines: list[str], index: int, stop: int, indent: int) -> int:
    after = index + 1
    for below in range(index + 1, stop):
        text = lines[below].lstrip()
        if len(lines[below]) - len(text) > indent or text.startswith(("- ", "]")):
            after = below + 1 if text else after
        elif text and text[0] != "#":
            break
    return after


def _entry(key: re.Match[str], below: list[str], line: int) -> Entry:
    source = _without_comment(key.string[key.end() :], prose=key[1] in _PROSE_KEYS)
    rest = [text.strip() for text in below if text.strip() and not text.lstrip().startswith("#")]
    value: str | tuple[str, ...]
    if re.fullmatch(r"[|>][-+\d]{0,2}", source):
        value = ("\n" if source[0] == "|" else " ").join(text.strip() for text in below).strip()
    elif not source and rest and rest[0].startswith("-"):
        items = " ".join(f"\n{text[1:]}" if text[0] == "-" else text for text in rest).split("\n")[1:]
        value = tuple(filter(None, (_unquoted(_without_comment(item.strip(), prose=True)) for item in items)))
    elif (whole := " ".join([source, *rest]).strip()).startswith("[") and whole.endswith("]"):
        items = re.findall(rf"\s*+({_QUOTED}|[^,]+)", whole[1:-1])
        value = tuple(_unquoted(item.strip()) for item in items)
    else:
        value = _unquoted(whole)
    return Entry(key[1], value, line, line + len(below), key.end(), key.end() + len(source))


def _without_comment(source: str, prose: bool) -> str:
    if quoted := re.fullmatch(rf"({_QUOTED})\s*(#.*)?", source):
        return quoted[1]
    comment = re.search(r"^#|\s\s#" if prose else r"^#|\s#", source)
    return source[: comment.start() if comment else None].rstrip()


def _unquoted(source: str) -> str:
    if len(source) < 2 or source[0] != source[-1] or source[0] not in "\"'":
        return source
    if source[0] == "'":
        return source[1:-1].replace("''", "'")
    try:
        return str(json.loads(source, strict=False)).encode(errors="replace").decode()
    except ValueError:
        return source[1:-1]


def not_plain(front: FrontMatter, lines: list[str]) -> list[Problem]:
    """YAML whose meaning a reader of lines would miss: anchors, aliases, tags and deep nesting."""
    problems = []
    for entry in front.entries:
        source = "\n".join([lines[entry.line - 1][entry.start : entry.end], *lines[entry.line : entry.last_line]])
        if source.startswith(("|", ">", '"', "'")):
            continue
        bare = re.sub(_QUOTED, "", source) if len(source) < 2000 else source
        brackets = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
        indents = {len(line) - len(line.lstrip()) for line in bare.split("\n")}
        if max(brackets, default=0) >= MAX_DEPTH or len(indents) > MAX_DEPTH:
            problems.append(Problem(entry.line, f"front matter nested more than {MAX_DEPTH} deep"))
        elif re.search(_ALIAS_OR_TAG, bare):
            cause = "YAML aliases and tags are not read; write the value out, in quotes if it starts with &, * or !"
            problems.append(Problem(entry.line, cause))
    return problems


def quote(value: str) -> str:
    """The value as whynot, YAML libraries and we all read it."""
    if value.isprintable() and not re.search(_NEEDS_QUOTES, value):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", lambda match: f"\\u{ord(match[0]):04x}", quoted)


def key_lines(key: str, value: Value) -> list[str]:
    if isinstance(value, str | date):
        return [f"{key}: {quote(value) if isinstance(value, str) else value}"]
    return [f"{key}:", *(f"  - {quote(item)}" for item in value)]


def set_key(text: str, key: str, value: Value) -> str:
    """Change a key's value, keeping its spelling, quotes and comment, or add the key at the end."""
    lines = text.split("\n")
    front = read_front_matter(lines)
    if not front.end:
        return "\n".join(["---", *key_lines(key, value), "---", *lines])
    entry, toml = front.get(key), lines[front.end - 1].startswith("+")
    new = key_lines(entry.key if entry else key, value)
    if isinstance(value, str | date) and (entry or toml):
        line = lines[entry.line - 1] if entry else f"{key} = "
        start, end = (entry.start, entry.end) if entry else (len(line), len(line))
        source = quote(value) if isinstance(value, str) else str(value)
        mark = line[start : start + 1] if end > start and line[start] in "\"'" else '"' * (toml and source == value)
        if mark and not re.search(r"""["'\\]""", source):
            source = mark + source + mark
        head = line[:start] if end > start else line[:start].rstrip() + " "
        new = [head + source + " " * line.startswith("#", end) + line[end:]]
    first, last = (entry.line - 1, entry.last_line) if entry else (front.end - 1, front.end - 1)
    return "\n".join(lines[:first] + new + lines[last:])


def remove_key(text: str, key: str) -> str:
    lines = text.split("\n")
    while entry := read_front_matter(lines).get(key):
        del lines[entry.line - 1 : entry.last_line]
    return "\n".join(lines)
