"""Shell commands: the scripts and make targets that they run, and the paths that they are given."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention
from hygiene.references.paths import path_words
from hygiene.references.technologies import programs

ANY_PACKAGE = "*"  # in place of a script's folder, where the command does not tell which file it reads

_RUN = re.compile(
    r"""(?x)
    (?:^|`|&&|;|\b[Rr]un\ ) \s{0,40} (?:[$>]\ )? (?:[A-Z_]+=[^\s`]{0,80}\ ){0,4}
    (?P<program> npm|pnpm|yarn|bun|make|just|task|deno(?=\ task)|mise(?=\ run))
    (?P<package> \ (?:-[CFd]|--(?:filter|workspace|prefix|cwd|dir)|workspace|(?<=\bnpm\ )-w)[\ =][^\s`]+ | \ -[rw])?
    (?P<verb> (?<!make)(?<!just)(?<!task)\ run(?:-script)? | (?<=deno)\ task)?
    \ (?:-(?:s|-silent|j\d*)\ )?
    (?!run\ [\w:./-]*+[*<{\[])  # else `run` is taken for the name in `mise run <task>`
    (?P<name> [A-Za-z][\w:./-]*+) (?![*<{\[=|])
    (?=(?P<rest> [^`&;\#]{0,200}))"""
)
_FURTHER_TARGETS = re.compile(r"(?: [a-z][\w-]*+){1,5}(?= *$)")  # as in `make lint test`
_DESCRIBED = re.compile(r"`([a-z][\w:-]*+)` (?:npm |[Mm]ake(?:file)? |just )?(script|target|recipe)\b")
_RUNNERS = {"script": "npm run", "target": "make", "recipe": "just"}
_TOOLS = ("npm ", "yarn ", "bun ", "make ", "just ", "task ", "mise ")
# The other programs' names are everyday words, so outside a code span they start no command.
_UNMISTAKABLE = ("npm ", "pnpm ", "yarn ", "bun ")
_CHANGE_FOLDER = re.compile(r"(?<![\w-])(?:cd|pushd) +([^\s;&`]+)")
_IN_A_PACKAGE = re.compile(r" (?:-[CFwr]\b|--(?:prefix|workspace|filter|cwd|dir|recursive))")
# These read a file of another name, or do not mind if the script is missing.
_NOT_RELIED_ON = re.compile(r" (?:-f\b|--(?:if-present|(?:just|task)?file))")
_MAKES_PATHS = re.compile(r"(?<!\S)(?:touch|mkdir|rm|mv|echo|curl|wget|tee|ln|clone|init|new|create|checkout|switch) ")
_OUTPUT = re.compile(r"(?:>|\s-o|--[\w-]{0,20}(?:out|dest|report|log)[\w-]{0,20})[ =]*$")
_LONGEST_OPTION = 50
_LONGEST_COMMAND = 1000


def commands_in_prose(text: str) -> Iterator[Mention]:
    """Yield the scripts that a block runs. Its last `cd` says in which folder."""
    for match in _DESCRIBED.finditer(text) if "` " in text else ():
        yield Mention("script", f"{_RUNNERS[match[2]]} {match[1]}", *match.span(1), ANY_PACKAGE)
    if not _names_a_tool(text):
        return
    folders = _CHANGE_FOLDER.findall(text)
    for script in _scripts(text, folders[-1] if folders else ""):
        is_in_code = text.count("`", 0, script.start) % 2 == 1
        if is_in_code:
            yield script
        elif script.target.startswith(_UNMISTAKABLE):
            yield script._replace(detail=ANY_PACKAGE)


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
        if _NOT_RELIED_ON.search(match["rest"]) or not match["name"][-1].isalnum():
            continue
        command = f"{match['program']}{match['verb'] or ''} {match['name']}"
        is_in_a_package = match["package"] or _IN_A_PACKAGE.search(match["rest"])
        follows_a_word = match[0].lower().startswith("run ")
        where = ANY_PACKAGE if is_in_a_package or follows_a_word else folder
        yield Mention("script", command, match.start("program"), match.end("name"), where)
        if match["program"] == "make" and _FURTHER_TARGETS.match(match["rest"]):
            # These may be words of prose, so only history can fault them.
            for word in re.finditer(r"\S+", match["rest"]):
                start, end = (match.start("rest") + offset for offset in word.span())
                yield Mention("script", f"make {word[0]}", start, end, ANY_PACKAGE)
