"""What a tool call did to which files."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.recall.model import Rename
from hygiene.recall.shell import LONGEST_PATH, effects_of
from hygiene.recall.spelling import replacements
from hygiene.recall.terms import is_code_like
from hygiene.transcripts.draft import string, tables
from hygiene.transcripts.model import Block

_PATH_KEYS = ("file_path", "path", "notebook_path", "filePath", "filename", "file", "target_file", "absolute_path")
_EDITS = re.compile("edit|write|create|replace|patch|insert|append|save|update|modify", re.I)
_LISTS = re.compile(r"grep|glob|search|find|list|\Als\Z", re.I)
_PATCHED = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)(?:\n\*\*\* Move to: (.+))?", re.M)
# As git diff, git status, git status --short and git diff --name-status report them.
_REPORTED_MOVE = re.compile(
    r"^(?:rename from (.+)\nrename to (.+)|(?:\t? {0,8}renamed:|R[ M]) +(\S+) -> (\S+)|R\d{3}\t(\S+)\t(\S+))$", re.M
)
_NAME = re.compile(r"\w+")
_DEFINING = ("def", "function", "class", "fn", "func")


class Touches(NamedTuple):
    reads: list[str]
    edits: list[str]
    renames: list[Rename]


def touches_of(block: Block, place: int, cwd: str) -> Touches:
    """Paths are relative to `cwd` if they lie in it. A call that failed changed nothing."""
    arguments = block.arguments
    command = arguments.get("command") or arguments.get("cmd")
    script = " ".join(map(string, command)) if isinstance(command, list) else string(command)
    reads, edits, moves, names = effects_of(script, string(arguments.get("workdir")))
    paths = [path for key in _PATH_KEYS if (path := string(arguments.get(key)))]
    # An editor that does several jobs is told which by its `command`.
    if _EDITS.search(block.tool) and script != "view":
        edits += paths
    else:
        reads += [path for path in paths if not _LISTS.search(block.tool) or posixpath.splitext(path)[1]]
    edits += [string(change.get("path")) for change in tables(arguments.get("changes"))]
    patch = string(arguments.get("input") or arguments.get("patch")) or script.replace("*** Begin Patch", "\n")
    for path, moved in _PATCHED.findall(patch):
        edits.append(path)
        moves += [(path, moved)] if moved else []
    moves += _other_moves(block, script)
    names += [pair for old, new in (*replacements(arguments), *_hunks(patch)) for pair in _renamed(old, new)]
    if block.failed:
        reads, edits, moves, names = reads + edits, [], [], []
    renames = [Rename(tidy(old, cwd), tidy(new, cwd), True, place) for old, new in moves]
    renames += [Rename(old.lower(), new.lower(), False, place) for old, new in names]
    return Touches(_tidy_all(reads, cwd), _tidy_all(edits, cwd), [each for each in renames if each.old != each.new])


def tidy(path: str, cwd: str) -> str:
    return posixpath.normpath(path.strip().replace("\\", "/")).removeprefix(cwd.replace("\\", "/").rstrip("/") + "/")


def _tidy_all(paths: list[str], cwd: str) -> list[str]:
    return list(dict.fromkeys(tidy(path, cwd) for path in paths if 0 < len(path) <= LONGEST_PATH))


def _other_moves(block: Block, script: str) -> Iterator[tuple[str, str]]:
    if "git " in script:
        for match in _REPORTED_MOVE.finditer(block.text):
            old, new = filter(None, match.groups())
            yield old, new
    if re.search("move|rename", block.tool, re.I):
        for old_key, new_key in (("source", "destination"), ("old_path", "new_path"), ("from", "to"), ("src", "dst")):
            if (old := string(block.arguments.get(old_key))) and (new := string(block.arguments.get(new_key))):
                yield old, new


def _hunks(patch: str) -> Iterator[tuple[str, str]]:
    for hunk in patch.split("\n@@")[1:]:
        lines = hunk.split("\n")
        yield "\n".join(x[1:] for x in lines if x[:1] == "-"), "\n".join(x[1:] for x in lines if x[:1] == "+")


def _renamed(old: str, new: str) -> Iterator[tuple[str, str]]:
    """An edit is a rename if all that it does is put one identifier for another."""
    before, after = _NAME.findall(old), _NAME.findall(new)
    if len(before) != len(after):
        return
    changed = {(was, now) for was, now in zip(before, after, strict=True) if was != now}
    if len(changed) == 1:
        was, now = changed.pop()
        if is_code_like(was) or is_code_like(now) or before[before.index(was) - 1] in _DEFINING:
            yield was, now
