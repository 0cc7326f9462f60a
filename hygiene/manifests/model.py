"""What every package manager's files come down to."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

# How versions are ordered, and what a bare version means in a range: Cargo's 1.2 is npm's ^1.2.
# In a pessimistic range, as of Composer and Mix, ~1.2 allows 1.3.
Dialect = Literal["npm", "cargo", "python", "pessimistic", "exact"]
DEVELOPMENT = "dev"  # the environment of a project's own tools


class Dependency(NamedTuple):
    name: str
    spec: str  # a range; empty if any version will do
    direct: bool = True
    environment: str = ""  # the extra, marker or file that it is limited to; empty if it always holds
    is_tool: bool = False  # a runtime or a package manager. A package of that name in a lock is something else
    stand_in: str = ""  # what is installed under this name instead: another package, or a fork
    catalog: str = ""  # the catalog of the workspace that holds its range
    under: str = ""  # the one package whose dependency an override replaces; empty for all


class Manifest(NamedTuple):
    """What a project asks for."""

    dependencies: list[Dependency]
    members: tuple[str, ...] = ()  # globs for the folders that share its lock file; ! before one leaves it out
    includes: tuple[str, ...] = ()  # more files of the same form, from its own folder
    name: str = ""  # of the package that it describes
    overrides: Sequence[Dependency] = ()  # outrank what it and the members of its workspace ask for
    catalogs: Mapping[str, Sequence[Dependency]] = {}  # by name, the ranges that members refer to
    version: str = ""  # of the package that it describes


class Lock(NamedTuple):
    """The versions that a project gets, under the packages' normalised names."""

    copies: dict[str, list[str]]  # every version of each package
    placed: Mapping[tuple[str, str], str] = {}  # by name and folder, the copy that code in the folder gets
    resolved: Mapping[tuple[str, str], str] = {}  # by name and range
    chosen: Mapping[tuple[str, str], list[str]] = {}  # by name, and the name of the package that uses it


class Ecosystem(NamedTuple):
    """One family of package managers: its files, and how to read them. The readers raise Unreadable."""

    name: str
    dialect: Dialect
    normalise: Callable[[str], str]  # gives every spelling of a package's name the same form
    manifest_name: str
    read_manifest: Callable[[str, str], Manifest]  # from the file's name and its text
    lock_readers: Mapping[str, Callable[[str], Lock]] = {}  # by the file's name
    endings: tuple[str, ...] = ()  # of the paths that `project_folder` is asked about
    project_folder: Callable[[str], str | None] | None = None  # of a manifest by another name; None for other files
    pins_tools: bool = False  # its files fix the versions of tools for all below them, and make no folder a project


class Listing(NamedTuple):
    """What one file says of one package's version."""

    source: str
    name: str
    version: str = ""  # a range, unless it is locked
    dialect: Dialect = "exact"
    locked: bool = False
    fault: str = ""  # why the file proves nothing, in words that follow its name

    def __str__(self) -> str:
        if self.fault:
            return f"{self.source} {self.fault}"
        verb = "has" if self.locked or self.dialect == "exact" else "asks for"
        return f"{self.source} {verb} {self.name} {self.version or 'in any version'}"
