"""Words that are spelt like a name in source code: a function, a class, a variable, a config key or a flag."""

import re
from collections.abc import Iterator

from hygiene.references.model import CODE_SPAN, IN_SAMPLE, Mention
from hygiene.references.paths import has_extension

_NAME = re.compile(
    r"(?<![\w/\\.<{*-])(--)?([A-Za-z_]\w*+(?:(?:\.|::|-)[A-Za-z_]\w*+)*+)(?![/\\*<{-]\w|[*{/])", re.ASCII
)
_NAMESPACED = re.compile(r"[A-Z]\w*(?:::[A-Z]\w*)+")
# In a code span, the marks around these say that they are names.
_MARKED = re.compile(
    r"""(?x)
      <([A-Z][a-z]\w++)(?=[ />,])       # <Component />, Wrapper<Type>
    | \b([A-Z][a-z]\w++)(?=<\w)         # Generic<T>
    | \$\{([A-Z][A-Z\d_]++)\}           # ${VARIABLE}
    | \\([A-Z][a-z]\w++)`               # Name\Space\Class
    | \.(\w++)/\d`                      # Module.function/2
    | `(?:\w++\.)?(\w{4,}+)\([^`]*\)`   # call(argument)
    """,
    re.ASCII,
)
_BOLD = re.compile(r"\*\*([A-Za-z_]\w++)(?:\(\))?\*\*", re.ASCII)
_COMMENT = re.compile(r"\s*(?:#|//|--|/\*) ")
_HOW_NOT_TO = re.compile(r"(?i)\W*?(?:[❌✗🚫]|(?:bad|wrong|incorrect|avoid|don't|do not|never|old|before(?=\W*$|:))\b)")
_PART = re.compile(r"\w+(?:-\w+)*")
# No word of a human language has an underscore or a capital inside it, but for a few brands.
_JOINED = re.compile(r"[^\W_]_[^\W_]|[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}")
_WORD = r"[a-z][a-z-]{2,30}+(?![\w./:=])"
_COMMAND = re.compile(
    rf"\s*+(?:\$ )?(?:(?:uv|poetry) run |npx |[\w./-]*/)?(?P<program>[a-z][\w-]++) "
    rf"(?P<first>{_WORD})(?: \{{?(?P<second>{_WORD}))?"
)
_OWN_VARIABLE = re.compile(r"(?m)^\s*(?:export )?(?:const|let|var|val) (\w+)")
_ADDRESS = re.compile(r"https?://\S+|\]\([^)\n]{0,300}\)")
_SETTINGS_LANGUAGES = ("yaml", "yml", "toml", "ini", "env")
_SHORTEST = 5
_LONGEST = 100
_LONGEST_ROW = 300


def symbols_in_prose(text: str) -> Iterator[Mention]:
    """Yield the names in a block: in a code span any that may be one, and outside those that can be nothing else."""
    if "`" not in text and "--" not in text and not _JOINED.search(text):
        return
    whole_spans = {span.span(1) for span in CODE_SPAN.finditer(text)}
    for start, end in sorted(whole_spans):
        yield from _subcommands(text, start, end)
    names: list[Mention] = []
    for match in _NAME.finditer(_ADDRESS.sub(lambda address: " " * len(address[0]), text)):
        end = match.end() + len("()") * text.startswith("()", match.end())
        names += _names(match, stands_alone=(match.start(), end) in whole_spans)
    yield from dict.fromkeys([*names, *_marked_names(text, sorted(whole_spans))])


def _marked_names(text: str, code_spans: list[tuple[int, int]]) -> Iterator[Mention]:
    """Yield the names between marks that elsewhere make a word part of a path, a pattern or a placeholder."""
    marked = [match for start, end in code_spans for match in _MARKED.finditer(text, start - 1, end + 1)]
    bold = [match for match in _BOLD.finditer(text) if _JOINED.search(match[1])] if "**" in text else []
    for match in (*marked, *bold):
        group = match.lastindex or 0
        if any(map(str.isalpha, match[group])):
            yield Mention("symbol", match[group], *match.span(group))


def symbols_in_code(rows: list[str], language: str) -> Iterator[tuple[int, Mention]]:
    """Yield the first use of each name in a code block, with the index of its row. Its own variables are left out."""
    detail = "" if language.lower().startswith(_SETTINGS_LANGUAGES) else IN_SAMPLE
    seen = set(_OWN_VARIABLE.findall("\n".join(rows)))
    for index, row in _rows_to_follow(rows):
        yield from ((index, mention) for mention in _subcommands(row, 0, _LONGEST_ROW))
        if len(row) > _LONGEST_ROW or not ("--" in row or _JOINED.search(row)):
            continue
        for match in _NAME.finditer(row):
            for mention in _names(match, stands_alone=False):
                if mention.target not in seen:
                    seen.add(mention.target)
                    yield index, mention._replace(detail=detail)


def _rows_to_follow(rows: list[str]) -> Iterator[tuple[int, str]]:
    """Yield the rows of sample code with their indexes, but not from a comment such as "Bad" up to the next one."""
    is_warned_of = False
    for index, row in enumerate(rows):
        if _COMMENT.match(row):
            is_warned_of = bool(_HOW_NOT_TO.match(row))
        if not is_warned_of:
            yield index, row


def _subcommands(text: str, start: int, end: int) -> Iterator[Mention]:
    """Yield the first two words after a program's name, each with that program as its detail."""
    if command := _COMMAND.match(text, start, end):
        for group in filter(command.group, ("first", "second")):
            yield Mention("subcommand", command[group], *command.span(group), command["program"])


def _names(match: re.Match[str], stands_alone: bool) -> Iterator[Mention]:
    """Yield a flag or a name, and each part of a name such as `Ledger.open_session`."""
    name = match[2]
    if not _SHORTEST <= len(name) <= _LONGEST or has_extension(name):
        return
    if match[1]:
        yield Mention("symbol", match[0], *match.span())
        return
    parts = list(_PART.finditer(match.string, *match.span(2)))
    for part in parts:
        is_name = (stands_alone and not part[0].islower()) or ("-" not in part[0] and _JOINED.search(part[0]))
        if is_name and len(part[0]) >= _SHORTEST:
            yield Mention("symbol", part[0], *part.span())
    if namespaced := _NAMESPACED.match(match.string, *match.span(2)):
        yield Mention("symbol", namespaced[0], *namespaced.span())
        return
    is_lower_word = len(parts) == 1 and name.islower() and not _JOINED.search(name)
    if stands_alone and (len(parts) > 1 or is_lower_word):
        yield Mention("symbol", name, *match.span(2))
