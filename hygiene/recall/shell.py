"""The files that a shell command shows, changes or moves, as far as its words tell. Nothing is run."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

_WRAPPER = re.compile(r"""\S*\b(?:ba|z|da)?sh -l?c +(['"]?)""")
_WORD = re.compile(r"""'[^']*'|"[^"]*"|[0-9]?>>?|<<-?|[;&|\n]|[^\s;&|<>'"()]+""")
_FILE = re.compile(r"[^*?$`{}|\n]*\.[A-Za-z]\w{0,9}|(?:.*/)?(?:Makefile|Dockerfile)")
_SUBSTITUTION = re.compile(r"s([/|#])(?:\\[b<])?(\w+)(?:\\[b>])?\1(\w+)\1g")
_VIEWERS = ("cat", "head", "tail", "sed", "nl", "bat", "less", "type", "get-content")
LONGEST_PATH = 1024


class Effects(NamedTuple):
    reads: list[str]
    edits: list[str]
    moves: list[tuple[str, str]]
    substitutions: list[tuple[str, str]]  # one word for another, throughout a file


def effects_of(command: str, folder: str) -> Effects:
    effects = Effects([], [], [], [])
    for words, written in _simple_commands(_unwrapped(command)):
        program, *rest = words[words[0] == "git" and words[1:2] == ["mv"] :] if words else [""]
        operands = [posixpath.join(folder, word) for word in rest if word and not word.startswith("-")]
        files = [path for path in operands if _is_file(path)]
        effects.edits.extend(posixpath.join(folder, path) for path in written if _is_file(path))
        if program == "cd" and operands:
            folder = operands[0]
        elif program == "mv" and len(operands) > 1:
            effects.moves.extend(_moves(operands[:-1], operands[-1]))
        elif program == "tee":
            effects.edits.extend(files)
        elif program in ("sed", "perl") and any(re.match(r"-[a-z]?i|--in-place", word) for word in rest):
            effects.edits.extend(files)
            effects.substitutions.extend((m[2], m[3]) for word in rest for m in _SUBSTITUTION.finditer(word))
        elif program.lower() in _VIEWERS and not written:
            effects.reads.extend(files)
    return effects


def _is_file(word: str) -> bool:
    return len(word) <= LONGEST_PATH and bool(_FILE.fullmatch(word))


def _moves(sources: list[str], target: str) -> Iterator[tuple[str, str]]:
    for source in sources:
        into_folder = len(sources) > 1 or target.endswith(("/", ".")) or (_is_file(source) and not _is_file(target))
        yield source, posixpath.join(target, posixpath.basename(source.rstrip("/"))) if into_folder else target


def _unwrapped(command: str) -> str:
    wrapper = _WRAPPER.match(command)
    return command[wrapper.end() :].removesuffix(wrapper[1]) if wrapper else command


def _simple_commands(command: str) -> Iterator[tuple[list[str], list[str]]]:
    """The words of each, and the files that its output goes to. The text of a here-document is passed over."""
    words: list[str] = []
    written: list[str] = []
    previous, delimiter, position = "", "", 0
    while found := _WORD.search(command, position):
        word, position = found[0], found.end()
        if word in ";&|\n":
            yield words, written
            words, written = [], []
            if word == "\n" and delimiter:
                end = command.find(f"\n{delimiter}\n", position - 1)
                position, delimiter = len(command) if end < 0 else end + len(delimiter) + 1, ""
        elif previous.startswith("<<"):
            delimiter = word.strip("'\"")
        elif previous.endswith(">"):
            written.append(word.strip("'\""))
        elif not word.endswith(">") and not word.startswith("<<"):
            words.append(word.strip("'\""))
        previous = word
    yield words, written
