"""Which paths are agents' instruction files, going by their names and the table of agents."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from hygiene.config import Config
from hygiene.errors import Unreadable
from hygiene.repo.agents import AGENTS, GENERATORS, ListedIn, Loads, RuleGenerator
from hygiene.repo.globs import matches
from hygiene.repo.tree import Tree
from hygiene.settings import read_foreign_yaml
from hygiene.untyped import string, strings

_VARIANTS = ("", ".override", ".local")  # as in CLAUDE.local.md
# Anywhere else, a lower-case agents.md or gemini.md is a page of somebody's manual.
_FOLDERS_FOR_ANY_CASE = ("", ".claude", ".junie", ".github")
_FOREIGN = r"""(?x)(?:^|/)(
      node_modules | bower_components | apm_modules | vendor(?:ed)? | third[_-]?party | Pods | \.?venv | site-packages
    | \.worktrees | \.(?:claude|cursor|codex)/worktrees
    | (?:__|\.|tests?[_-])?fixtures?(?:__)? | test[_-]?data | __snapshots__ | tests?/(?:data|resources|assets)
    )/"""
_PROSE = r"(?i)(?:.*/)?(?:\.?[^./]+|[^/]+\.(?:md|mdc|mdx|markdown|txt))"


def _is_plain_name(loads: Loads) -> bool:
    """Whether a glob is a name such as AGENTS.md, which no folder or leading dot marks as an agent's."""
    return "/" not in loads.glob and not loads.glob.startswith(".")


def _first_part(loads: Loads) -> str:
    return loads.glob.partition("/")[0].lower()


def _sources_of(generator: RuleGenerator) -> Loads:
    others = tuple(f"{generator.folder}/{name}/*" for name in generator.other_folders)
    return Loads(f"{generator.folder}/*.md", unless=others)


_LOADED = [loads for agent in AGENTS for loads in agent.loads]
_STEMS = [loads.glob.removesuffix(".md") for loads in _LOADED if _is_plain_name(loads)]
_STEM_BY_NAME = {f"{stem}{variant}.md".lower(): stem for stem in _STEMS for variant in _VARIANTS}
_IN_AGENTS_FOLDERS = [loads for loads in _LOADED if not _is_plain_name(loads)]
_AGENTS_FOLDERS = {_first_part(loads) for loads in _IN_AGENTS_FOLDERS}
_BY_PLACE = _IN_AGENTS_FOLDERS + [_sources_of(generator) for generator in GENERATORS]
_PLACES = {_first_part(loads) for loads in _BY_PLACE}
_LISTS = {agent.listed_in.name: agent.listed_in for agent in AGENTS if agent.listed_in}
_GENERATOR_BY_FOLDER = {generator.folder: generator.name for generator in GENERATORS}
_GENERATOR_SOURCE = f"((?:.*/)?)({'|'.join(map(re.escape, _GENERATOR_BY_FOLDER))})/"


def instruction_paths(tree: Tree, paths: list[str], config: Config) -> list[str]:
    """Those of the paths that agents load. Links to files are not yet followed, nor is anything skipped."""
    found: list[str] = []
    for path in filter(_is_markdown_or_hidden, paths):
        name = posixpath.basename(path)
        if linked := _behind_linked_folder(tree, path):
            found += (real for seen, real in linked.items() if is_instruction_file(seen))
        elif is_instruction_file(path):
            found.append(path)
        elif name in _LISTS:
            found += _listed_files(tree, path, _LISTS[name])
    if config.include:
        found += (path for path in paths if matches(config.include, path) and is_prose(path))
    return found


def is_instruction_file(path: str) -> bool:
    """Whether some agent, or a generator of agents' files, loads a file at this path."""
    return _has_known_name(path) or _is_in_known_place(path)


def is_prose(path: str) -> bool:
    """Whether a file is written in words, unlike package.json."""
    return bool(re.fullmatch(_PROSE, path))


def generator_of(path: str) -> tuple[str, str] | None:
    """For a generator's source file: the folder that it writes copies under, and the tool's name."""
    match = re.match(_GENERATOR_SOURCE, path)
    return (match[1], _GENERATOR_BY_FOLDER[match[2]]) if match else None


def is_skipped(path: str, config: Config) -> bool:
    """Whether a path is excluded, or lies in a dependency, a worktree or a fixture that the config does not name."""
    if matches(config.exclude, path):
        return True
    foreign = "/" in path and re.search(_FOREIGN, path)
    if not foreign:
        return False
    asked_for = [pattern for pattern in config.include + config.record_folders if foreign[1] in pattern]
    return not matches(asked_for, path)


def _is_markdown_or_hidden(path: str) -> bool:
    """A cheap test that most files of a repository fail, and every instruction file passes."""
    return path[-3:].lower() == ".md" or "/." in path or path[0] == "."


def _has_known_name(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    stem = _STEM_BY_NAME.get(name.lower())
    return stem is not None and (name.startswith(stem) or folder in _FOLDERS_FOR_ANY_CASE)


def _is_in_known_place(path: str) -> bool:
    parts = path.lower().split("/")
    if _PLACES.isdisjoint(parts):
        return False
    for index, part in enumerate(parts):
        rest = "/".join(parts[index:])
        if any(_covers(loads, rest) for loads in _BY_PLACE if _first_part(loads) == part):
            return True
    return False


def _covers(loads: Loads, lower_path: str) -> bool:
    if not loads.dotfiles and posixpath.basename(lower_path).startswith("."):
        return False
    is_something_else = any(fnmatchcase(lower_path, glob.lower()) for glob in loads.unless)
    return fnmatchcase(lower_path, loads.glob.lower()) and not is_something_else


def _behind_linked_folder(tree: Tree, link: str) -> dict[str, str]:
    """If an agent's folder is a link, which git lists as one file: the real path of each file seen through it."""
    has_extension = "." in posixpath.basename(link)[1:]
    if has_extension or _AGENTS_FOLDERS.isdisjoint(link.split("/")):
        return {}
    folder = tree.resolve(link)
    if not folder or folder == link:
        return {}
    return {link + path.removeprefix(folder): path for path in tree.files if path.startswith(f"{folder}/")}


def _listed_files(tree: Tree, settings_path: str, listed_in: ListedIn) -> Iterator[str]:
    """The prose files that an agent's settings tell it to read."""
    try:
        settings = read_foreign_yaml(tree.read(settings_path))
    except Unreadable:
        return
    single = string(settings, listed_in.key)
    folder = settings_path.removesuffix(listed_in.name)
    for name in [single] if single else strings(settings, listed_in.key):
        path = tree.resolve(folder + name)
        if path and path in tree.file_set and is_prose(path):
            yield path
