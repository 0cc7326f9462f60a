"""Shell commands: the scripts and make targets that they run, and the paths that they are given."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention
from hygiene.references.paths import path_words
from hygiene.references.technologies import programs

_RUN = re.compile(
    r"(?:^|`|&&|;)\s{0,40}(?:[$>] )?(?:[A-Z_]+=[^\s`]{0,80} ){0,4}"
    r"(?P<tool>(?:npm|pnpm|yarn|bun)(?P<filter> (?:--filter[ =]|-F |workspace )[^\s`]+| -[rw])?(?: run(?:-script)?)?"
    r"|make|just|task|deno task|mise run) (?:-(?:s|-silent|j\d*) )?"
    r"(?P<name>[A-Za-z][\w:./-]*+)(?![*<{\[=|])(?P<rest>[^`&;#]{0,200})"
)
_TOOLS = ("npm ", "yarn ", "bun ", "make ", "just ", "task ", "mise ")
ANY_PACKAGE = "*"  # in place of a script's folder, where an option chooses the package
_CHANGE_FOLDER = re.compile(r"(?<![\w-])(?:cd|pushd) +([^\s;&`]+)")
# These run it somewhere else, or do not mind if it is missing.
_ELSEWHERE = re.compile(
    r" (?:-[CfFwr]\b|--(?:if-present|prefix|workspace|filter|cwd|dir|(?:just|task)?file|recursive))"
)
_MAKES_PATHS = re.compile(r"(?<!\S)(?:touch|mkdir|rm|mv|echo|curl|wget|tee|ln|clone|init|new|create|checkout|switch) ")
_OUTPUT = re.compile(r"(?:>|\s-o|--[\w-]{0,20}(?:out|dest|report|log)[\w-]{0,20})[ =]*$")
_LONGEST_OPTION = 50
_LONGEST_COMMAND = 1000


def commands_in_prose(text: str) -> Iterator[Mention]:
    """Yield the scripts that a block's code spans run. Its last `cd` says in which folder."""
    if not _names_a_tool(text):
        return
    folders = _CHANGE_FOLDER.findall(text)
    for script in _scripts(text, folders[-1] if folders else ""):
        is_in_code = text.count("`", 0, script.start) % 2 == 1
        if is_in_code:
            yield script


def read_shell(rows: list[str]) -> Iterator[tuple[int, Mention]]:
    """Yield the scripts that a code block runs and the paths that it needs, each with the index of its row."""
    folder = ""
    for index, row in enumerate(rows):
        command = row[:_LONGEST_COMMAND].partition(" #")[0]
        if command.lstrip().startswith(("#", "//")):
            continue
        if "<<" in command:
            return  # what follows is a file's content
        if change := _CHANGE_FOLDER.search(command):
            folder = change[1]
        scripts = _scripts(command, folder) if _names_a_tool(command) else ()
        for mention in (*scripts, *_inputs(command), *programs(command)):
            yield index, mention


def _names_a_tool(text: str) -> bool:
    return any(tool in text for tool in _TOOLS)


def _inputs(command: str) -> Iterator[Mention]:
    """Yield the paths that a command needs, without those that it makes."""
    paths = list(path_words(command))
    if not paths:
        return
    if "cp " in command:
        paths = paths[:1]
    maker = _MAKES_PATHS.search(command)
    for path in paths:
        is_made = maker is not None and maker.start() < path.start
        is_output = _OUTPUT.search(command, max(path.start - _LONGEST_OPTION, 0), path.start)
        if not is_made and not is_output:
            yield path._replace(kind="argument")


def _scripts(text: str, folder: str) -> Iterator[Mention]:
    """Yield each command that runs a script or a make target, with the folder that it runs in as its detail."""
    for match in _RUN.finditer(text):
        if not _ELSEWHERE.search(match["rest"]) and match["name"][-1].isalnum():
            tool = match["tool"].replace(match["filter"] or "", "")
            where = ANY_PACKAGE if match["filter"] else folder
            yield Mention("script", f"{tool} {match['name']}", match.start("tool"), match.end("name"), where)
