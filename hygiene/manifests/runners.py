"""The files of make, just, Task, Deno and mise.

Each reader returns what the file's commands run, by name, and raises Unreadable.
"""

import posixpath
import re

from hygiene.repo import jsonc
from hygiene.repo.tree import Tree
from hygiene.settings import read_foreign_yaml
from hygiene.untyped import array, load_toml, string, strings, table

ANYTHING = "*"  # in a name, for whatever only the runner could work out

_ASSIGNMENT = re.compile(r"^(?:export +|override +)?([\w.-]++) *+(\+|[:?!]*+)=(.*)", re.MULTILINE)
_RULE = re.compile(r"^([^\t\n#:=][^\n#:=]*+):(?!:?=)", re.MULTILINE)
_INCLUDE = re.compile(r"^ *+[-s]?include +([^\n#]*)", re.MULTILINE)
_VARIABLE = re.compile(r"\$[({]([\w.-]++)[)}]")
_MAX_EXPANSIONS = 4
_MAX_VARIABLES = 100
_MAX_LENGTH = 10_000

_INDENTED_LINES = re.compile(r"[^\n]*+(?:\n[ \t][^\n]*+)*+")
_RECIPE = re.compile(r"^@?([A-Za-z_][\w-]*+)(?:[ \t][^\n]*?)?:(?!=)", re.MULTILINE)
_ALIAS = re.compile(r"^alias +([\w-]+)", re.MULTILINE)
_MODULE = re.compile(r"^mod\?? +([\w-]+)", re.MULTILINE)
_IMPORT = re.compile(r"""^import\?? +["']([^"'\n]+)""", re.MULTILINE)
_MAX_TASKFILES = 50
_MISE_TASK_FOLDERS = ("mise-tasks", ".mise-tasks", "mise", ".mise", ".config/mise")


def make_targets(tree: Tree, path: str) -> dict[str, str]:
    targets: dict[str, str] = {}
    parts = [path]  # grows as it is walked
    for part in parts:
        own_targets, includes = parse_makefile(tree.read(part))
        targets |= own_targets
        for name in includes:
            included = _beside(path, name)
            if included not in parts and not posixpath.basename(name).startswith(".env"):
                parts.append(included)
    return targets or {ANYTHING: ""}


def just_recipes(tree: Tree, path: str) -> dict[str, str]:
    recipes: dict[str, str] = {}
    parts = [path]  # grows as it is walked
    for part in parts:
        text = tree.read(part)
        recipes |= {match[1]: _body(text, match.end()) for match in _RECIPE.finditer(text)}
        recipes |= dict.fromkeys(_ALIAS.findall(text), "")
        for module in _MODULE.findall(text):
            recipes |= {module: "", f"{module}::{ANYTHING}": ""}
        imported = {_beside(part, name) for name in _IMPORT.findall(text)}
        parts += sorted(imported.difference(parts))
    return recipes


def taskfile_tasks(tree: Tree, path: str) -> dict[str, str]:
    tasks: dict[str, str] = {}
    parts = [(path, "")]  # each with its namespace; grows as it is walked
    for part, namespace in parts:
        if len(parts) > _MAX_TASKFILES:
            return {ANYTHING: ""}
        data = read_foreign_yaml(tree.read(part))
        for name, task in table(data, "tasks").items():
            steps = [string(task), string(task, "cmd"), *strings(task), *strings(task, "cmds")]
            tasks[namespace + name] = "\n".join(filter(None, steps))
            tasks |= {namespace + alias: "" for alias in strings(task, "aliases")}
        for name, include in table(data, "includes").items():
            included = _beside(part, string(include) or string(include, "taskfile"))
            prefix = namespace if string(include, "flatten") == "true" else f"{namespace}{name}:"
            tasks[namespace + name] = ""  # runs its default task
            tasks |= {namespace + alias + ANYTHING: "" for alias in strings(include, "aliases")}
            if included.endswith((".yml", ".yaml")) and tree.exists(included):
                parts.append((included, prefix))
            else:
                tasks[prefix + ANYTHING] = ""
    return tasks


def deno_tasks(tree: Tree, path: str) -> dict[str, str]:
    if tree.exists(_beside(path, "package.json")):  # whose scripts are tasks too
        return {ANYTHING: ""}
    tasks = table(jsonc.parse(tree.read(path)).value, "tasks")
    return {name: string(task) or string(task, "command") for name, task in tasks.items()}


def mise_tasks(tree: Tree, path: str) -> dict[str, str]:
    data = load_toml(tree.read(path))
    has_task_files = any(tree.exists(_beside(path, folder)) for folder in _MISE_TASK_FOLDERS)
    if has_task_files or array(data, "task_config", "includes"):
        return {ANYTHING: ""}
    tasks = {}
    for name, task in table(data, "tasks").items():
        tasks[name] = string(task) or string(task, "run") or "\n".join(strings(task, "run"))
        tasks |= dict.fromkeys(strings(task, "alias") or [string(task, "alias")], "")
    return tasks


def _beside(path: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(path, "..", name))


def _body(text: str, start: int) -> str:
    """Return the rest of a rule's line, and the indented lines below it."""
    match = _INDENTED_LINES.match(text, start)
    return " ".join(match[0].split()) if match else ""


def parse_makefile(text: str) -> tuple[dict[str, str], list[str]]:
    """Return a Makefile's targets, each with its recipe, and the files that it includes."""
    text = text.replace("\\\n", " ")
    variables = _variables(text)
    targets: dict[str, str] = {}
    for rule in _RULE.finditer(text):
        targets |= dict.fromkeys(_expand(rule[1], variables), _body(text, rule.end()))
    if ".DEFAULT" in targets or "$(eval" in text:
        targets[ANYTHING] = ""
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
            return [ANYTHING]
    if "$" in words:
        return [ANYTHING]
    return words.replace("%", ANYTHING).split()
