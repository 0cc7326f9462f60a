"""Which scripts and make targets a repository defines, as far as that can be told without running anything."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Literal, NamedTuple

from hygiene.errors import Unreadable
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree
from hygiene.untyped import load_json, table

Tool = Literal["npm", "make"]

_FILE_NAMES: dict[Tool, tuple[str, ...]] = {"npm": ("package.json",), "make": ("Makefile", "makefile", "GNUmakefile")}
_ANYTHING = "*"

_ASSIGNMENT = re.compile(r"^(?:export +|override +)?([\w.-]++) *+(\+|[:?!]*+)=(.*)", re.MULTILINE)
_RULE = re.compile(r"^([^\t\n#:=][^\n#:=]*+):(?!:?=)", re.MULTILINE)
_INCLUDE = re.compile(r"^ *+[-s]?include +([^\n#]*)", re.MULTILINE)
_VARIABLE = re.compile(r"\$[({]([\w.-]++)[)}]")
_MAX_EXPANSIONS = 4
_MAX_VARIABLES = 100
_MAX_LENGTH = 10_000


class ScriptFile(NamedTuple):
    """A package.json or a Makefile."""

    path: str
    names: frozenset[str]  # * stands for any text: an unreadable file may define anything
    packages: frozenset[str] = frozenset()  # whose programs `yarn NAME` would run

    def defines(self, name: str) -> bool:
        return name in self.names or any(fnmatchcase(name, known) for known in self.names if _ANYTHING in known)


class Scripts:
    """Finds a tree's script files, and reads each at most once."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._by_path: dict[str, ScriptFile] = {}
        self._by_folder: dict[tuple[Tool, str], ScriptFile | None] = {}

    def nearest(self, tool: Tool, path: str) -> ScriptFile | None:
        """Return a tool's file in the nearest folder above a path that has one."""
        return next(filter(None, (self.in_folder(tool, folder) for folder in folders_above(path))), None)

    def in_folder(self, tool: Tool, folder: str) -> ScriptFile | None:
        if (tool, folder) not in self._by_folder:
            paths = (posixpath.join(folder, name) for name in _FILE_NAMES[tool])
            self._by_folder[tool, folder] = next(map(self._read, filter(self._tree.exists, paths)), None)
        return self._by_folder[tool, folder]

    def everywhere(self, tool: Tool) -> list[ScriptFile]:
        """Return all of a tool's files, but for those of installed packages."""
        return [self._read(path) for path in self._paths if posixpath.basename(path) in _FILE_NAMES[tool]]

    @cached_property
    def _paths(self) -> list[str]:
        endings = tuple(name for names in _FILE_NAMES.values() for name in names)
        listed = (path for path in self._tree.files if path.endswith(endings))
        return [path for path in listed if "node_modules/" not in path and self._tree.exists(path)]

    def _read(self, path: str) -> ScriptFile:
        if path not in self._by_path:
            reader = self._read_package if path.endswith(".json") else self._read_makefile
            try:
                self._by_path[path] = reader(path)
            except Unreadable:
                self._by_path[path] = ScriptFile(path, frozenset([_ANYTHING]))
        return self._by_path[path]

    def _read_package(self, path: str) -> ScriptFile:
        data = load_json(self._tree.read(path))
        packages = {*table(data, "dependencies"), *table(data, "devDependencies"), *table(data, "bin")}
        return ScriptFile(path, frozenset(table(data, "scripts")), frozenset(packages))

    def _read_makefile(self, path: str) -> ScriptFile:
        targets: set[str] = set()
        parts = [path]  # grows as it is walked
        for part in parts:
            own_targets, includes = parse_makefile(self._tree.read(part))
            targets |= own_targets
            for name in includes:
                included = posixpath.normpath(posixpath.join(path, "..", name))
                if included not in parts and not posixpath.basename(name).startswith(".env"):
                    parts.append(included)
        return ScriptFile(path, frozenset(targets or [_ANYTHING]))


def parse_makefile(text: str) -> tuple[set[str], list[str]]:
    """Return a Makefile's targets and the files that it includes, with * for whatever only make could work out."""
    text = text.replace("\\\n", " ")
    variables = _variables(text)
    targets = {target for names in _RULE.findall(text) for target in _expand(names, variables)}
    if ".DEFAULT" in targets or "$(eval" in text:
        targets.add(_ANYTHING)
    includes = [name for names in _INCLUDE.findall(text) for name in _expand(names, variables)]
    return targets, includes


def _variables(text: str) -> dict[str, str]:
    """Return every value that each variable is ever given, whichever branch is taken."""
    variables: dict[str, str] = {}
    for name, operator, written in _ASSIGNMENT.findall(text):
        value = "%" if operator == "!" else written  # != assigns a command's output
        variables[name] = f"{variables.get(name, '')} {value}".strip()[: _MAX_LENGTH + 1]
    return variables


def _expand(words: str, variables: dict[str, str]) -> list[str]:
    """Return some words with their variables filled in."""
    for _ in range(_MAX_EXPANSIONS):
        if words.count("$") > _MAX_VARIABLES:
            break
        words = _VARIABLE.sub(lambda match: variables.get(match[1], "%"), words)
        if len(words) > _MAX_LENGTH:
            return [_ANYTHING]
    if "$" in words:
        return [_ANYTHING]
    return words.replace("%", _ANYTHING).split()
