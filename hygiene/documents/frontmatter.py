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
from hygiene.settings import MAX_DEPTH

MAX_CHARACTERS = 16 * 1024
Value = str | date | Sequence[str]

_OPENS_FRONT_MATTER = re.compile(r"""\s*(#|["']?[\w$@ .-]+["']?\s*[:=：])""")
_KEY = re.compile(r"""["']?([^\W\d][\w. -]{0,60}?)["']? {0,40}(?::(?!//)|：|=)[ \t]*""")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_ALIAS_OR_TAG = r"(?:^|^[\[{]|\n *(?:- |[\w<]+: )) ?(?:&\w|!!?\w|\*\w+(?=[],}\n]|$))"
# whynot leaves "see #88" unquoted in these and in lists, so there a comment needs two spaces before it.
_PROSE_KEYS = ("title", "revisit_when")
_BLOCK_SCALAR = re.compile(r"[|>][-+\d]{0,2}")
# Looking for quoted parts takes quadratic time in a value with many quotes that never close.
_LONGEST_SEARCH_FOR_QUOTES = 2000
_NEEDS_QUOTES = "|".join(
    [
        r"^$|^\s|\s$",  # space would be lost
        r":(\s|$)|\s#",  # a key or a comment
        r"""^[][{}#&*!|>'"%@`,?=<~-]""",  # YAML's own marks
        r"^[\d.+][\w.:+-]*$",  # a number or a date
        r"^(?i:y|n|yes|no|true|false|on|off|null)$",
    ]
)
# JSON leaves these as they are, and YAML refuses them or takes them for line ends.
_UNSAFE_IN_YAML = "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"


class FrontMatterEntry(NamedTuple):
    """One key with its value, which is a string or a list of them."""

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
        if isinstance(self.value, tuple):
            return self.value
        return (self.value,) if self.value else ()


class FrontMatter(NamedTuple):
    """The keys at the top level of a file's front matter."""

    entries: list[FrontMatterEntry]
    end: int  # the line of the closing marker, or 0 if there is no front matter
    strays: list[int]  # lines that are neither a key, a part of its value nor a comment

    def get(self, key: str) -> FrontMatterEntry | None:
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
    """One spelling for `expires_on`, `Expires-On` and `expiresOn`."""
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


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
    """The front matter of a file's lines, which is empty if it has none. Raises Unreadable past the limit of size."""
    end = front_matter_end(lines)
    if sum(map(len, lines[:end])) > MAX_CHARACTERS:
        raise Unreadable(f"front matter of more than {MAX_CHARACTERS // 1024} KiB; move the text below it")
    front = FrontMatter(entries=[], end=end, strays=[])
    closing_marker = end - 1
    index = _first_filled(lines) + 1
    while index < closing_marker:
        key = _KEY.match(lines[index], indent_of(lines[index]))
        if key:
            after = _end_of_value(lines, index, closing_marker)
            front.entries.append(_read_entry(key, lines[index + 1 : after], index + 1))
            index = after
            continue
        if _has_content(lines[index]):
            front.strays.append(index + 1)
        index += 1
    return front


def _has_content(line: str) -> bool:
    """Whether a line is neither blank nor a comment."""
    text = line.strip()
    return bool(text) and not text.startswith("#")


def _end_of_value(lines: list[str], key_index: int, stop: int) -> int:
    """The index just past the last line of a key's value."""
    indent = indent_of(lines[key_index])
    after = key_index + 1
    for index in range(key_index + 1, stop):
        line = lines[index]
        if not line.strip():
            continue
        if indent_of(line) > indent or line.lstrip().startswith(("- ", "]")):
            after = index + 1
        elif _has_content(line):
            break
    return after


def _read_entry(key: re.Match[str], below: list[str], line: int) -> FrontMatterEntry:
    beside = _without_comment(key.string[key.end() :], prose=key[1] in _PROSE_KEYS)
    return FrontMatterEntry(
        key=key[1],
        value=_read_value(beside, below),
        line=line,
        last_line=line + len(below),
        start=key.end(),
        end=key.end() + len(beside),
    )


def _read_value(beside: str, below: list[str]) -> str | tuple[str, ...]:
    """The value that is written beside a key and on the lines below it."""
    if _BLOCK_SCALAR.fullmatch(beside):
        line_break = "\n" if beside.startswith("|") else " "
        return line_break.join(line.strip() for line in below).strip()
    rest = [line.strip() for line in below if _has_content(line)]
    if not beside and rest and rest[0].startswith("-"):
        return _read_list(rest)
    whole = " ".join([beside, *rest]).strip()
    if whole.startswith("[") and whole.endswith("]"):
        items = re.findall(rf"\s*+({_QUOTED}|[^,]+)", whole[1:-1])
        return tuple(_unquoted(item.strip()) for item in items)
    return _unquoted(whole)


def _read_list(lines: list[str]) -> tuple[str, ...]:
    """The items of a list, each of which starts with a hyphen and may be wrapped."""
    sources: list[str] = []
    for line in lines:
        if line.startswith("-"):
            sources.append(line.removeprefix("-"))
        else:
            sources[-1] += f" {line}"
    items = (_unquoted(_without_comment(source.strip(), prose=True)) for source in sources)
    return tuple(item for item in items if item)


def _without_comment(source: str, prose: bool) -> str:
    quoted = re.fullmatch(rf"({_QUOTED})\s*(#.*)?", source)
    if quoted:
        return quoted[1]
    comment_start = r"^#|\s\s#" if prose else r"^#|\s#"
    return re.split(comment_start, source, maxsplit=1)[0].rstrip()


def _unquoted(source: str) -> str:
    is_quoted = len(source) >= 2 and source[0] == source[-1] and source[0] in "\"'"
    if not is_quoted:
        return source
    if source[0] == "'":
        return source[1:-1].replace("''", "'")
    try:
        text: str = json.loads(source, strict=False)
    except ValueError:
        return source[1:-1]
    return text.encode(errors="replace").decode()  # an escape may spell half of a surrogate pair


def unsupported_yaml(front: FrontMatter, lines: list[str]) -> list[Problem]:
    """A problem for each value whose meaning a reader of lines would miss: anchors, aliases, tags and deep nesting."""
    problems = []
    for entry in front.entries:
        beside = lines[entry.line - 1][entry.start : entry.end]
        source = "\n".join([beside, *lines[entry.line : entry.last_line]])
        if source.startswith(("|", ">", '"', "'")):
            continue
        if len(source) < _LONGEST_SEARCH_FOR_QUOTES:
            source = re.sub(_QUOTED, "", source)
        if _is_too_deep(source):
            problems.append(Problem(entry.line, f"front matter nested more than {MAX_DEPTH} deep"))
        elif re.search(_ALIAS_OR_TAG, source):
            cause = "YAML aliases and tags are not read; write the value out, in quotes if it starts with &, * or !"
            problems.append(Problem(entry.line, cause))
    return problems


def _is_too_deep(source: str) -> bool:
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", source))
    indents = {indent_of(line) for line in source.split("\n")}
    return max(depths, default=0) >= MAX_DEPTH or len(indents) > MAX_DEPTH


def quote(value: str) -> str:
    """The value written so that whynot, YAML libraries and we all read it the same."""
    if value.isprintable() and not re.search(_NEEDS_QUOTES, value):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return re.sub(_UNSAFE_IN_YAML, lambda match: f"\\u{ord(match[0]):04x}", quoted)


def key_lines(key: str, value: Value) -> list[str]:
    """The lines of YAML that give a key this value."""
    if isinstance(value, str | date):
        return [f"{key}: {_scalar(value)}"]
    return [f"{key}:", *(f"  - {quote(item)}" for item in value)]


def _scalar(value: str | date) -> str:
    return quote(value) if isinstance(value, str) else str(value)


def set_key(text: str, key: str, value: Value) -> str:
    """The text with a key's value changed, keeping its spelling, quotes and comment; or with the key added last."""
    lines = text.split("\n")
    front = read_front_matter(lines)
    if not front.end:
        return "\n".join(["---", *key_lines(key, value), "---", *lines])
    closing_marker = front.end - 1
    is_toml = lines[closing_marker].startswith("+")
    entry = front.get(key)
    if entry is None:
        lines[closing_marker:closing_marker] = _added_lines(key, value, is_toml)
    elif isinstance(value, str | date):
        lines[entry.line - 1 : entry.last_line] = [_changed_line(lines[entry.line - 1], entry, value, is_toml)]
    else:
        lines[entry.line - 1 : entry.last_line] = key_lines(entry.key, value)
    return "\n".join(lines)


def _added_lines(key: str, value: Value, is_toml: bool) -> list[str]:
    if is_toml and isinstance(value, str | date):
        return [f"{key} = {_scalar_like('', value, is_toml)}"]
    return key_lines(key, value)


def _changed_line(line: str, entry: FrontMatterEntry, value: str | date, is_toml: bool) -> str:
    head, old, tail = line[: entry.start], line[entry.start : entry.end], line[entry.end :]
    if not old:
        head = head.rstrip() + " "
    if tail.startswith("#"):
        tail = " " + tail
    return head + _scalar_like(old, value, is_toml) + tail


def _scalar_like(old: str, value: str | date, is_toml: bool) -> str:
    """A value in the quotes that the old one had, if it needs none of its own."""
    source = _scalar(value)
    if re.search(r"""["'\\]""", source):
        return source
    if old.startswith(('"', "'")):
        return old[0] + source + old[0]
    if is_toml and isinstance(value, str):
        return f'"{source}"'
    return source


def remove_key(text: str, key: str) -> str:
    """The text without any entry of that name."""
    lines = text.split("\n")
    while entry := read_front_matter(lines).get(key):
        del lines[entry.line - 1 : entry.last_line]
    return "\n".join(lines)
