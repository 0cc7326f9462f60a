"""Whether a file defines a name, in any language. To use one, such as a library's, is not to define it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from hygiene.repo.words import has_word, places_of

_NAME = "§"  # stands for the name in a line, so that each pattern is compiled once
_LONGEST_LINE = 300
_MAX_USES = 50  # in one file

_CODE = """
    astro bash c cc cjs clj cpp cs cts dart erl ex exs fs go gql graphql groovy h hpp hs java jl js jsx kt kts lua m mjs
    ml mm mts nim nix php pl prisma proto ps1 py r rake rb rs scala sh sol sql svelte swift tf ts tsx vue zig zsh
"""
_CODE_EXTENSIONS = frozenset(_CODE.split())
# The project's own settings. The keys in other such files belong to the tools that read them.
_SETTINGS_FILE = re.compile(
    r"""(?xi)(?:^|/)(?:
        \.env\.[\w.]+ | env\.(?:example|sample|template)
      | (?:(?:config|conf|settings)/[\w.-]+ | (?:app|application|(?:app)?settings|config|defaults?)(?:[.-][\w.-]+)?)
        \.(?:ya?ml|toml|json|ini|cfg|conf|properties)
    )$"""
)
# What these define is somebody else's, a sample, a tool's output, or of use to one test alone.
_NOT_OUR_SOURCE = re.compile(
    r"""(?xi)(?:^|/)(?:
        node_modules | vendor(?:ed)? | third[_-]?party | site-packages | \.(?!github/)\w+ | dist | gen | generated
      | (?:__)?fixtures?(?:__)? | test[_-]?data | __snapshots__ | examples? | samples?
    )/ | [.-](?:min|gen|generated|pb|test|spec)\. | \.d\.ts$ | (?:^|/)test_\w+\.py$ | _(?:test|spec)\.(?:go|rb|py)$"""
)
_NO_CODE = re.compile(
    r"\s*(?:#(?!define|\[)|//|/?\*|<!--|--\s|import\b|from\b|use\b|using\b|export .* from\b)|.*\brequire\("
)
_DECLARING = """
    class def defp defmacro defmodule fn func fun function interface struct enum trait typealias module mod object
    record protocol actor namespace define macro_rules! model message rpc TABLE EXISTS
"""
_VISIBLE = r"(?:export|pub(?:\(\w+\))?|public|private|protected|internal|static|abstract|async|const val|readonly)"
_RECEIVER = r"(?:self\.|\([^)]*\) ?|<[^>]*> ?(?:[\w<>]+\.)?|[A-Z][\w<>]*(?:\.|::))?"
_DECLARATION = re.compile(
    "|".join(
        [
            rf"^[^'\"`]*\b(?:{'|'.join(_DECLARING.split())})\*? +{_RECEIVER}§",
            r"\btype § ?[\w<=\[{]",
            r"^(?:const|let|var|val) §",
            rf"^\s*{_VISIBLE} [\w<>\[\],.?* ]*§ ?(?:[(<:=;{{]|$)",
            r"^\s{1,4}§(?:<[^>]*>)?\([^()]*\)(?:: [^=]+)? \{$",  # a method in JavaScript
            r"^\w[\w *&:<>]* [*&]?§\(",  # a function in C
            r"^§ ?(?::[^=]+)?(?:=|<-|\(\) ?\{)",  # at the top of a module or a script
        ]
    )
)
_GO_MEMBER = re.compile(r"\t§(?:$| +(?:[\w.*\[\]]+ *)?(?:=|$|`|//))")
_CONSTANT = re.compile(r"\s*(?:export |case |const )?§ ?(?::[^=]+)?=[^=]")
_FIELD = re.compile(r"""\s*(?:- )?["']?§["']?\?? ?[:=](?:\s|$)""")
_QUOTED = re.compile(r"""["'](?:--)?§["',]""")
_ENVIRONMENT = re.compile(r"(?i)env(?:iron)?\W{1,3}(?:\w+\W{1,3})?§|\$\{§:?[-=?]")
_QUOTED_COMMAND = re.compile(r"""["']§(?:["']| [<\[])""")
_AS_A_COMMAND = re.compile(r"""["'`]§(?:["'`]| [<\[-])|\b(?:def|func|fn|function|mod) §|^\s*§\b ?[:)|]|/§""")
_DEFINES_COMMANDS = re.compile(r"add_parser\(|[Cc]ommand(?:::new)?\(|\bUse:")
_DEFINES_FLAGS = re.compile(r"(?i)argument\b|option|flag|\blong\b|\bcase\b|\bhelp\b|argv|usage")


class _Use(NamedTuple):
    line: str
    shape: str  # the line with a mark in the name's place
    line_before: str


class Definition(NamedTuple):
    path: str
    line: str
    form: str  # "code" if the compiler knows the name by this very spelling, else "key" or "text"


@lru_cache(maxsize=2**16)
def may_define(path: str) -> bool:
    """Return whether a file is source or settings that the project wrote."""
    is_source = path.rpartition(".")[2].lower() in _CODE_EXTENSIONS or _SETTINGS_FILE.search(path)
    return bool(is_source) and not _NOT_OUR_SOURCE.search(path)


def definition_in(path: str, text: str, name: str) -> Definition | None:
    """Return the first line of a file that defines a name."""
    for use in _uses(text, bare(name)):
        if form := _form(path, use.shape, name, f"{use.line_before}\n{use.line}"):
            return Definition(path, use.line, form)
    return None


def bare(name: str) -> str:
    """Return a name without what marks its sort: a flag has its dashes, and a subcommand its program."""
    return name.rpartition(" ")[2].removeprefix("--")


def is_held(name: str, text: str) -> bool:
    """Return whether a text holds a name. A subcommand is often a plain word, so it must stand as a name does."""
    if " " not in name:
        return has_word(bare(name), text)
    return any(_AS_A_COMMAND.search(use.shape) for use in _uses(text, bare(name)))


def _uses(text: str, name: str) -> Iterator[_Use]:
    """Yield the uses of a name in code, outside comments and imports."""
    for offset in islice(places_of(name, text), _MAX_USES):
        start = text.rfind("\n", 0, offset) + 1
        line = text[start : start + _LONGEST_LINE + 1].partition("\n")[0]
        if len(line) <= _LONGEST_LINE and not _NO_CODE.match(line):
            shape = line[: offset - start] + _NAME + line[offset - start + len(name) :]
            yield _Use(line, shape, text[max(start - _LONGEST_LINE, 0) : start].rstrip().rpartition("\n")[2])


def _form(path: str, shape: str, name: str, lines_around: str) -> str:
    """Return how a line defines the name that is marked in it; "" if it does not."""
    if " " in name:
        return "text" if _QUOTED_COMMAND.search(shape) and _DEFINES_COMMANDS.search(lines_around) else ""
    if name.startswith("--"):
        is_defined = _QUOTED.search(shape) and _DEFINES_FLAGS.search(lines_around)
        return "text" if is_defined and not _SETTINGS_FILE.search(path) else ""
    if _SETTINGS_FILE.search(path):
        return "key" if _FIELD.match(shape) or _CONSTANT.match(shape) else ""
    if _DECLARATION.search(shape) or (path.endswith(".go") and _GO_MEMBER.match(shape)):
        return "code"
    if name.isupper() and (_CONSTANT.match(shape) or _ENVIRONMENT.search(shape)):
        return "code"
    is_plain_word = name.isalnum() and name.islower()
    if is_plain_word or path.endswith(".sh"):  # such text is anywhere, and a script quotes other programs' names
        return ""
    is_local_variable = "=" in shape.partition(":")[0] and not name[0].isupper()
    if _FIELD.match(shape) and not is_local_variable:
        return "key"
    return "text" if _QUOTED.search(shape) else ""
