"""Which instruction files an agent holds in every conversation, whatever its task."""

from hygiene.documents.frontmatter import FrontMatter, read_front_matter
from hygiene.errors import Unreadable
from hygiene.references.scopes import SCOPE_KEYS
from hygiene.repo import discovery
from hygiene.repo.paths import home_of
from hygiene.repo.tree import Tree
from hygiene.rules.model import InstructionFile
from hygiene.survey.load import imported_paths
from hygiene.survey.model import Survey

_EVERY_FILE = ("**", "**/*", "*")
# The keys by which Cursor, Windsurf and Kiro say when a rule loads, each with its value for "always".
_WHEN_KEYS = {"alwaysApply": "true", "trigger": "always_on", "inclusion": "always"}


def always_loaded(survey: Survey) -> list[InstructionFile]:
    """The files of rules at the root that no front matter limits to some tasks, and all that they import.

    Skills, subagents and commands wait to be called for, and a subfolder's files until an agent works there.
    """
    tree, files = survey.tree, {file.path: file for file in survey.whole.files}
    named = discovery.instruction_paths(tree, tree.files, survey.config._replace(include=()))
    loaded = [tree.resolve(path) for path in named if _is_unscoped(tree, path)]
    for path in loaded:  # the list grows on the way
        if path in files:
            loaded += [imported for imported in _imports(tree, files[path]) if imported not in loaded]
    return [file for file in survey.files if file.path in loaded]


def _is_unscoped(tree: Tree, path: str) -> bool:
    is_in_subfolder = discovery.is_instruction_file(path) and home_of(path) != ""
    if discovery.kind_of(path) != "rules" or is_in_subfolder or discovery.generator_of(path):
        return False
    try:
        return _applies_always(read_front_matter(tree.read(path).split("\n")), path)
    except Unreadable:
        return False


def _applies_always(front_matter: FrontMatter, path: str) -> bool:
    for key, always in _WHEN_KEYS.items():
        if value := front_matter.text(key):
            return value.lower() == always
    if path.endswith((".mdc", "/RULE.md")):  # Cursor loads these unasked only with `alwaysApply`
        return False
    return all(front_matter.text(key) in ("", *_EVERY_FILE) for key in SCOPE_KEYS)


def _imports(tree: Tree, file: InstructionFile) -> list[str | None]:
    candidates = (imported_paths(tree, file.path, target) for target in file.imports)
    return [tree.resolve(paths[0]) for paths in candidates if paths]
