"""Which scripts, targets and recipes a repository defines, as far as that can be told without running anything."""

import posixpath
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Literal, NamedTuple

from hygiene.errors import Unreadable
from hygiene.manifests import runners
from hygiene.manifests.runners import ANYTHING
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree
from hygiene.untyped import load_json, string, table

Tool = Literal["npm", "make", "just", "task", "deno", "mise"]

FILE_NAMES: dict[Tool, tuple[str, ...]] = {
    "npm": ("package.json",),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile", "JUSTFILE"),
    "task": (
        "Taskfile.yml",
        "Taskfile.yaml",
        "taskfile.yml",
        "taskfile.yaml",
        "Taskfile.dist.yml",
        "Taskfile.dist.yaml",
    ),
    "deno": ("deno.json", "deno.jsonc"),
    "mise": ("mise.toml", ".mise.toml"),
}
_TOOL_BY_FILE_NAME = {name: tool for tool, names in FILE_NAMES.items() for name in names}
_READERS = {
    "make": runners.make_targets,
    "just": runners.just_recipes,
    "task": runners.taskfile_tasks,
    "deno": runners.deno_tasks,
    "mise": runners.mise_tasks,
}


class ScriptFile(NamedTuple):
    """A package.json, a Makefile, or the file of another runner."""

    path: str
    commands: Mapping[str, str]  # by name, what each runs. In a name * stands for any text
    packages: frozenset[str] = frozenset()  # whose programs `yarn NAME` would run

    def defines(self, name: str) -> bool:
        patterns = (known for known in self.commands if ANYTHING in known)
        return name in self.commands or any(fnmatchcase(name, pattern) for pattern in patterns)


class Scripts:
    """Finds a tree's script files, and reads each at most once."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._by_path: dict[str, ScriptFile | None] = {}
        self._by_tool: dict[Tool, list[ScriptFile]] = {}

    def nearest(self, tool: Tool, path: str) -> ScriptFile | None:
        """Return a tool's file in the nearest folder above a path that has one."""
        return next(filter(None, (self.in_folder(tool, folder) for folder in folders_above(path))), None)

    def in_folder(self, tool: Tool, folder: str) -> ScriptFile | None:
        paths = (posixpath.join(folder, name) for name in FILE_NAMES[tool])
        return next(filter(None, map(self.at, paths)), None)

    def everywhere(self, tool: Tool) -> list[ScriptFile]:
        """Return all of a tool's files, but for those of installed packages."""
        if tool not in self._by_tool:
            files = (self.at(path) for path in self._paths if posixpath.basename(path) in FILE_NAMES[tool])
            self._by_tool[tool] = [file for file in files if file]
        return self._by_tool[tool]

    def at(self, path: str) -> ScriptFile | None:
        """Return what a file defines; None if it is not there. An unreadable file may define anything."""
        if path not in self._by_path:
            try:
                self._by_path[path] = self._read(path) if self._tree.exists(path) else None
            except Unreadable:
                self._by_path[path] = ScriptFile(path, {ANYTHING: ""})
        return self._by_path[path]

    @cached_property
    def _paths(self) -> list[str]:
        endings = tuple(_TOOL_BY_FILE_NAME)
        return [path for path in self._tree.files if path.endswith(endings) and "node_modules/" not in path]

    def _read(self, path: str) -> ScriptFile:
        tool = _TOOL_BY_FILE_NAME[posixpath.basename(path)]
        if tool != "npm":
            return ScriptFile(path, _READERS[tool](self._tree, path))
        data = load_json(self._tree.read(path))
        packages = {*table(data, "dependencies"), *table(data, "devDependencies"), *table(data, "bin")}
        commands = {name: string(command) for name, command in table(data, "scripts").items()}
        return ScriptFile(path, commands, frozenset(packages))
