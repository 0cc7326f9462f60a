"""Which paths are agents' instruction files, by name."""

import re
from collections.abc import Iterator

from hygiene.config import Config
from hygiene.errors import Unreadable
from hygiene.repo.globs import matches
from hygiene.repo.tree import Tree

AIDER_CONFIG = ".aider.conf.yml"
_NAMES = {f"{agent}{variant}.md" for agent in ("agents", "claude", "gemini") for variant in ("", ".override", ".local")}
# Compiled on first use: most repositories need few of them, and each costs a millisecond.
_BY_PLACE = r"""(?isx)(?:.*/)?\.(?!ruler/(?:skills|agents)/|clinerules/(?:workflows|hooks|skills)/)(?:
      (?:cursor|windsurf|cline|continue|roo)rules
    | cursor/rules/.+\.mdc
    | github/(?:copilot-instructions|instructions/.+\.instructions)\.md
    | (?:claude/rules|devin/rules|windsurf/rules|kiro/steering|amazonq/rules|continue/rules)/.+\.md
    | (?:rulesync/rules|ruler|apm/instructions)/.+\.md
    | (?:clinerules|roo/rules[^/]*)/(?:.+/)?[^./][^/]*?(?:\.md|\.txt)
    | junie/guidelines\.md
    )"""
_PLACE_WORDS = ("rule", "instructions", "steering", "junie")
_GENERATOR = r"((?:.*/)?)\.(rulesync(?=/rules/)|ruler(?=/)|apm(?=/instructions/))"
_AGENT_FOLDER = r"(?:^|/)\.(?:claude|cursor|github|devin|windsurf|kiro|amazonq|continue|roo|junie|cliner)"
_FOREIGN = r"""(?x)(?:^|/)(
      node_modules | bower_components | apm_modules | vendor(?:ed)? | third[_-]?party | Pods | \.?venv | site-packages
    | \.worktrees | \.(?:claude|cursor|codex)/worktrees
    | (?:__|\.|tests?[_-])?fixtures?(?:__)? | test[_-]?data | __snapshots__ | tests?/(?:data|resources|assets)
    )/"""
_PROSE = r"(?i)(?:.*/)?(?:\.?[^./]+|[^/]+\.(?:md|mdc|mdx|markdown|txt))"


def is_instruction_file(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    # Deeper down, a lower-case agents.md or gemini.md is a page of somebody's manual.
    if name.lower() in _NAMES and (name[:6].isupper() or folder in ("", ".claude", ".junie", ".github")):
        return True
    hidden = path[0] == "." or "/." in path
    return hidden and any(word in path.lower() for word in _PLACE_WORDS) and bool(re.fullmatch(_BY_PLACE, path))


def is_prose(path: str) -> bool:
    """Whether an imported file is written in words, unlike package.json."""
    return bool(re.fullmatch(_PROSE, path))


def generator_of(path: str) -> tuple[str, str] | None:
    """For a generator's source file: the folder that it writes copies under, and the tool's name."""
    match = re.match(_GENERATOR, path) if "/" in path else None
    return (match[1], match[2]) if match else None


def is_skipped(path: str, config: Config) -> bool:
    """Dependencies, worktrees and fixtures are, unless the config names such a folder itself."""
    if matches(config.exclude, path):
        return True
    foreign = "/" in path and re.search(_FOREIGN, path)
    if not foreign:
        return False
    return not matches((asked for asked in config.include + config.record_folders if foreign[1] in asked), path)


def instruction_paths(tree: Tree, paths: list[str], config: Config) -> list[str]:
    """Those of the paths that agents load. Links are not yet followed, nor is anything skipped."""
    found = []
    for path in [path for path in paths if path.endswith((".md", ".MD", ".Md")) or "/." in path or path[0] == "."]:
        if is_instruction_file(path) and not (path.endswith("rules") and _linked_folder(tree, path)):
            found.append(path)
        elif path.endswith(AIDER_CONFIG):
            found += _read_by_aider(tree, path)
        elif "." not in path.rpartition("/")[2][1:] and re.search(_AGENT_FOLDER, path):
            found += (real for seen, real in _linked_folder(tree, path) if is_instruction_file(seen))
    if config.include:
        found += (path for path in paths if matches(config.include, path) and is_prose(path))
    return found


def _linked_folder(tree: Tree, link: str) -> list[tuple[str, str]]:
    """Git lists a link to a folder as one file. Gives each file in that folder as seen through the link, and as is."""
    folder = tree.resolve(link)
    if not folder or folder == link:
        return []
    return [(link + path[len(folder) :], path) for path in tree.files if path.startswith(folder + "/")]


def _read_by_aider(tree: Tree, config_path: str) -> Iterator[str]:
    from hygiene.plainyaml import load

    try:
        settings = load(tree.read(config_path)).plain()
    except Unreadable:
        return
    wanted = settings.get("read", []) if isinstance(settings, dict) else []
    for name in wanted if isinstance(wanted, list) else [wanted]:
        path = tree.resolve(config_path.removesuffix(AIDER_CONFIG) + str(name))
        if path and path in tree.file_set and is_prose(path):
            yield path
