"""Works out which files a tool call read, changed or moved, and which identifiers it renamed. Nothing is run."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hygiene.recall.model import Rename
from hygiene.recall.render import replacements
from hygiene.recall.terms import is_code_like
from hygiene.transcripts.model import LogBlock
from hygiene.transcripts.shell import MAX_NESTING, VIEWERS, SimpleCommand, script_of, simple_commands
from hygiene.untyped import string, tables

_PATH_KEYS = ("file_path", "path", "notebook_path", "filePath", "filename", "file", "target_file", "absolute_path")
_EDITING_TOOL = re.compile("edit|write|create|replace|patch|insert|append|save|update|modify", re.I)
_LISTING_TOOL = re.compile(r"grep|glob|search|find|list|\Als\Z", re.I)
_PATCHED = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)(?:\n\*\*\* Move to: (.+))?", re.M)
# As git diff, git status, git status --short and git diff --name-status report them.
_REPORTED_MOVE = re.compile(
    r"^(?:rename from (.+)\nrename to (.+)|(?:\t? {0,8}renamed:|R[ M]) +(\S+) -> (\S+)|R\d{3}\t(\S+)\t(\S+))$", re.M
)
_NAME = re.compile(r"\w+")
_MOVING_TOOL = re.compile("move|rename", re.I)
_MOVE_KEYS = (("source", "destination"), ("old_path", "new_path"), ("from", "to"), ("src", "dst"))
_IN_PLACE = re.compile(r"-[a-z]?i|--in-place")
_DEFINING = ("def", "function", "class", "fn", "func")

_FILE = re.compile(r"[^*?$`{}|\n]*\.[A-Za-z]\w{0,9}|(?:.*/)?(?:Makefile|Dockerfile)")
_SUBSTITUTION = re.compile(r"s([/|#])(?:\\[b<])?(\w+)(?:\\[b>])?\1(\w+)\1g")
_LONGEST_PATH = 1024


class Touches(NamedTuple):
    """The files that one call read and changed, and what it renamed."""

    reads: list[str]
    edits: list[str]
    renames: list[Rename]


@dataclass
class _Effects:
    """What is found so far, with paths as the call wrote them."""

    reads: list[str] = field(default_factory=list)
    edits: list[str] = field(default_factory=list)
    moves: list[tuple[str, str]] = field(default_factory=list)
    identifiers: list[tuple[str, str]] = field(default_factory=list)  # old and new


def touches_of(block: LogBlock, place: int, cwd: str) -> Touches:
    """Return what the call at `place` did, with paths relative to `cwd`. A call that failed changed nothing."""
    script = script_of(block.arguments) or ""
    effects = _Effects()
    _add_script(effects, script, string(block.arguments.get("workdir")), MAX_NESTING)
    _add_named_files(effects, block, script)
    _add_edits(effects, block, script)
    effects.moves += _reported_moves(block, script)
    if block.failed:
        effects = _Effects(reads=effects.reads + effects.edits)
    renames = [Rename(_tidy(old, cwd), _tidy(new, cwd), True, place) for old, new in effects.moves]
    renames += [Rename(old.lower(), new.lower(), False, place) for old, new in effects.identifiers]
    renames = [rename for rename in renames if rename.old != rename.new]
    return Touches(_tidy_all(effects.reads, cwd), _tidy_all(effects.edits, cwd), renames)


def _add_named_files(effects: _Effects, block: LogBlock, script: str) -> None:
    """Add the files that the call's arguments name, as read or as changed by what its tool is called."""
    paths = [path for key in _PATH_KEYS if (path := string(block.arguments.get(key)))]
    # An editor that does several jobs is told which by its `command`.
    if _EDITING_TOOL.search(block.tool) and script != "view":
        effects.edits += paths
    elif _LISTING_TOOL.search(block.tool):
        effects.reads += [path for path in paths if posixpath.splitext(path)[1]]
    else:
        effects.reads += paths
    effects.edits += [string(change.get("path")) for change in tables(block.arguments.get("changes"))]


def _add_edits(effects: _Effects, block: LogBlock, script: str) -> None:
    """Add the files of a patch, and the identifiers that a patch or a replacement renames."""
    patch = string(block.arguments.get("input") or block.arguments.get("patch"))
    patch = patch or _patch_in(block.arguments.get("command"), script)
    for path, moved_to in _PATCHED.findall(patch):
        effects.edits.append(path)
        if moved_to:
            effects.moves.append((path, moved_to))
    for old, new in (*replacements(block.arguments), *_hunks(patch)):
        effects.identifiers += _renamed(old, new)


def _patch_in(command: object, script: str) -> str:
    """Return a command as the patch that it may hold. One in a list of words must stay unquoted."""
    text = " ".join(map(string, command)) if isinstance(command, list) else script
    return text.replace("*** Begin Patch", "\n")


def _add_script(effects: _Effects, script: str, folder: str, nesting: int) -> None:
    for command in simple_commands(script, windows_paths=True):  # a log may come from any system
        effects.edits += _files_among(command.outputs, folder)
        if command.program == "cd" and command.operands:
            folder = posixpath.join(folder, command.operands[0])
        elif command.inner_script and nesting:
            _add_script(effects, command.inner_script, folder, nesting - 1)
        else:
            _add_command(effects, command, folder)


def _add_command(effects: _Effects, command: SimpleCommand, folder: str) -> None:
    """Add what one program does to its operands, if it is a program that we know."""
    program, operands = command.program, list(filter(None, command.operands))
    if program == "git" and operands[:1] == ["mv"]:
        program, operands = "mv", operands[1:]
    if program == "mv" and len(operands) > 1:
        *sources, target = (posixpath.join(folder, word) for word in operands)
        effects.moves += _moves_by_mv(sources, target)
    elif program == "tee":
        effects.edits += _files_among(operands, folder)
    elif _edits_in_place(command):
        effects.edits += _files_among(operands, folder)
        effects.identifiers += [(old, new) for _, old, new in _SUBSTITUTION.findall(" ".join(command.arguments))]
    elif program in VIEWERS and not command.outputs:
        effects.reads += _files_among([*operands, *command.inputs], folder)


def _edits_in_place(command: SimpleCommand) -> bool:
    return command.program in ("sed", "perl") and any(map(_IN_PLACE.match, command.arguments))


def _files_among(words: list[str], folder: str) -> list[str]:
    paths = [posixpath.join(folder, word) for word in words]
    return [path for path in paths if _is_file(path)]


def _tidy(path: str, cwd: str) -> str:
    prefix = cwd.replace("\\", "/").rstrip("/") + "/"
    return posixpath.normpath(path.strip().replace("\\", "/")).removeprefix(prefix)


def _tidy_all(paths: list[str], cwd: str) -> list[str]:
    return list(dict.fromkeys(_tidy(path, cwd) for path in paths if 0 < len(path) <= _LONGEST_PATH))


def _reported_moves(block: LogBlock, script: str) -> Iterator[tuple[str, str]]:
    """Yield the moves that git printed in the call's result, or that a tool for moving files was asked for."""
    if "git " in script:
        for match in _REPORTED_MOVE.finditer(block.text):
            old, new = filter(None, match.groups())
            yield old, new
    if _MOVING_TOOL.search(block.tool):
        for old_key, new_key in _MOVE_KEYS:
            old, new = string(block.arguments.get(old_key)), string(block.arguments.get(new_key))
            if old and new:
                yield old, new


def _hunks(patch: str) -> Iterator[tuple[str, str]]:
    """Yield the removed and the added text of each hunk."""
    for hunk in patch.split("\n@@")[1:]:
        lines = hunk.split("\n")
        removed = [line[1:] for line in lines if line.startswith("-")]
        added = [line[1:] for line in lines if line.startswith("+")]
        yield "\n".join(removed), "\n".join(added)


def _renamed(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Yield the old and the new name, if all that an edit does is put one identifier for another."""
    before, after = _NAME.findall(old), _NAME.findall(new)
    if len(before) != len(after):
        return
    changed = {(was, now) for was, now in zip(before, after, strict=True) if was != now}
    if len(changed) == 1:
        was, now = changed.pop()
        if is_code_like(was) or is_code_like(now) or before[before.index(was) - 1] in _DEFINING:
            yield was, now


def _is_file(word: str) -> bool:
    return len(word) <= _LONGEST_PATH and bool(_FILE.fullmatch(word))


def _moves_by_mv(sources: list[str], target: str) -> Iterator[tuple[str, str]]:
    is_surely_folder = len(sources) > 1 or target.endswith(("/", "."))
    for source in sources:
        if is_surely_folder or (_is_file(source) and not _is_file(target)):
            yield source, posixpath.join(target, posixpath.basename(source.rstrip("/")))
        else:
            yield source, target
