"""Which paths are agents' instruction files, going by their names and the table of agents."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from hygiene.config import Config
from hygiene.errors import Unreadable
from hygiene.repo.agents import AGENTS, GENERATORS, FileKind, ListedIn, Loads, RuleGenerator
from hygiene.repo.globs import matches, matching
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree
from hygiene.untyped import load_json, load_toml, string, table, value_at

_SKILL_FILE = "SKILL.md"
_SKILLS_LOCK = "skills-lock.json"  # of the `skills` installer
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
    """The folder or the dotfile that a glob starts with. `.roorules-*` goes by `.roorules`."""
    return _without_mode(loads.glob.partition("/")[0].lower())


def _without_mode(name: str) -> str:
    return name.partition("-")[0]


def _sources_of(generator: RuleGenerator) -> Loads:
    others = tuple(f"{generator.folder}/{name}/*" for name in generator.other_folders)
    return Loads(f"{generator.folder}/*.md", unless=others)


_LOADED = [loads for agent in AGENTS for loads in agent.loads]
_BY_NAME = {
    f"{loads.glob.removesuffix('.md')}{variant}.md".lower(): loads
    for loads in filter(_is_plain_name, _LOADED)
    for variant in _VARIANTS
}
_IN_AGENTS_FOLDERS = [loads for loads in _LOADED if not _is_plain_name(loads)]
_AGENTS_FOLDERS = {_first_part(loads) for loads in _IN_AGENTS_FOLDERS}
_BY_PLACE = _IN_AGENTS_FOLDERS + [_sources_of(generator) for generator in GENERATORS]
_UNDER = {first: [loads for loads in _BY_PLACE if _first_part(loads) == first] for first in map(_first_part, _BY_PLACE)}
_LISTS = [listed_in for agent in AGENTS for listed_in in agent.listed_in]
_LIST_FILES = tuple(listed_in.path for listed_in in _LISTS)
_GENERATOR_BY_FOLDER = {generator.folder: generator.name for generator in GENERATORS}
_GENERATOR_SOURCE = f"((?:.*/)?)({'|'.join(map(re.escape, _GENERATOR_BY_FOLDER))})/"


def instruction_paths(tree: Tree, paths: list[str], config: Config) -> list[str]:
    """Those of the paths that agents load. Links to files are not yet followed, nor is anything skipped."""
    found: list[str] = []
    for path in filter(_may_matter, paths):
        if linked := _behind_linked_folder(tree, path):
            found += (real for seen, real in linked.items() if is_instruction_file(seen))
        elif is_instruction_file(path):
            found.append(path)
        elif path.endswith(_LIST_FILES):
            found += _listed_files(tree, path)
    installed = _installed_skills(tree)
    found = [path for path in found if _skill_name(path) not in installed]
    if config.include:
        found += (path for path in paths if matches(config.include, path) and is_prose(path))
    return found


def is_instruction_file(path: str) -> bool:
    """Whether some agent, or a generator of agents' files, loads a file at this path."""
    return _place_of(path) is not None or _has_known_name(path)


def kind_of(path: str) -> FileKind:
    """What an instruction file is to an agent. One that is imported, listed or included holds rules."""
    if loads := _place_of(path):
        return loads.kind
    return "skill" if _skill_name(path) else "rules"


def is_part_of_skill(tree: Tree, path: str) -> bool:
    """Whether a file lies in a skill's folder, where a page on ADRs is a guide or a template and not a decision."""
    return any(f"{folder}/{_SKILL_FILE}" in tree.file_set for folder in folders_above(path) if folder)


def listed_entries(tree: Tree, listed_in: ListedIn, folder: str = "") -> list[str]:
    """The names, paths or globs under one key of an agent's settings in a folder."""
    value = read_agent_setting(tree, posixpath.join(folder, listed_in.path), listed_in.key)
    entries = value if isinstance(value, list) else [value]
    return [entry for entry in entries if isinstance(entry, str)]


def read_agent_setting(tree: Tree, path: str, key: str) -> object:
    """One value of an agent's settings; None if it is not set, or if the agent could not read the file either."""
    if not tree.exists(path):
        return None
    from hygiene.repo import jsonc
    from hygiene.settings import read_foreign_yaml

    try:
        text = tree.read(path)
        if path.endswith(".toml"):
            settings: object = load_toml(text)
        elif path.endswith((".json", ".jsonc")):
            settings = jsonc.parse(text).value
        else:
            settings = read_foreign_yaml(text)
    except Unreadable:
        return None
    return value_at(settings, *key.split("."))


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


def _may_matter(path: str) -> bool:
    """A cheap test that most files of a repository fail, and every instruction file and list of them passes."""
    return path[-3:].lower() == ".md" or "/." in path or path[0] == "." or path.endswith(_LIST_FILES)


def _has_known_name(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    loads = _BY_NAME.get(name.lower())
    if not loads:
        return False
    if folder in _FOLDERS_FOR_ANY_CASE:
        return True
    return loads.nested and name.startswith(loads.glob.removesuffix(".md"))


def _place_of(path: str) -> Loads | None:
    """The entry of the table that covers a file in an agent's or a generator's folder."""
    parts = path.lower().split("/")
    for index, part in enumerate(parts):
        for loads in _UNDER.get(_without_mode(part), ()):
            if _covers(loads, "/".join(parts[index:])) and is_prose(path):
                return loads
    return None


def _skill_name(path: str) -> str:
    """The name of the skill that a file defines, or ""."""
    folder, name = posixpath.split(path)
    return posixpath.basename(folder) if name == _SKILL_FILE else ""


def _installed_skills(tree: Tree) -> set[str]:
    """The skills that were installed from elsewhere. They are dependencies, and speak of other projects."""
    try:
        lock = load_json(tree.read(_SKILLS_LOCK)) if _SKILLS_LOCK in tree.file_set else {}
    except Unreadable:
        return set()
    return {name for name, skill in table(lock, "skills").items() if string(skill, "sourceType") != "local"}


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


def _listed_files(tree: Tree, settings_path: str) -> Iterator[str]:
    """The prose files that an agent's settings tell it to read."""
    for listed_in in _LISTS:
        if f"/{settings_path}".endswith(f"/{listed_in.path}"):
            folder = settings_path.removesuffix(listed_in.path)
            for entry in listed_entries(tree, listed_in, folder):
                yield from filter(is_prose, _files_meant(tree, folder, entry, by_name=listed_in.by_name))


def _files_meant(tree: Tree, folder: str, entry: str, *, by_name: bool) -> Iterator[str]:
    if by_name:
        yield from (path for path in tree.files if path.startswith(folder) and posixpath.basename(path) == entry)
    elif "*" in entry:
        yield from matching(posixpath.normpath(folder + entry), tree.files, from_root=True)
    elif (path := tree.resolve(folder + entry)) and path in tree.file_set:
        yield path
