"""Shell commands: the scripts and make targets that they run, and the paths that they are given."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention
from hygiene.references.paths import path_words

_RUN = re.compile(
    r"(?:^|`|&&|;)\s{0,40}(?:[$>] )?(?:[A-Z_]+=[^\s`]{0,80} ){0,4}"
    r"(?P<tool>(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?|make) (?:-(?:s|-silent|j\d*) )?"
    r"(?P<name>[A-Za-z][\w:./-]*+)(?![*<{\[=|])(?P<rest>[^`&;#]{0,200})"
)
_TOOLS = ("npm ", "yarn ", "bun ", "make ")
_CHANGE_FOLDER = re.compile(r"(?<![\w-])(?:cd|pushd) +([^\s;&`]+)")
# These run it somewhere else, or do not mind if it is missing.
_ELSEWHERE = re.compile(r" (?:-[CfFwr]\b|--(?:if-present|prefix|workspace|filter|cwd|dir|file|recursive))")
_MAKES_PATHS = re.compile(r"(?<!\S)(?:touch|mkdir|rm|mv|echo|curl|wget|tee|ln|clone|init|new|create|checkout|switch) ")
_OUTPUT = re.compile(r"(?:>|\s-o|--[\w-]{0,20}(?:out|dest|report|log)[\w-]{0,20})[ =]*$")
_LONGEST_OPTION = 50


def commands_in_prose(text: str) -> Iterator[Mention]:
    if any(map(text.__contains__, _TOOLS)):
        moves = _CHANGE_FOLDER.findall(text)
        for found in _scripts(text, moves[-1] if moves else ""):
            if text.count("`", 0, found.start) % 2:
                yield found


def read_shell(rows: list[str]) -> Iterator[tuple[int, Mention]]:
    folder = ""
    for index, row in enumerate(rows):
        command = row[:1000].partition(" #")[0]
        if command.lstrip().startswith(("#", "//")):
            continue
        if "<<" in command:
            return  # what follows is a file's content
        if "d " in command and (move := _CHANGE_FOLDER.search(command)):
            folder = move[1]
        if any(map(command.__contains__, _TOOLS)):
            yield from ((index, found) for found in _scripts(command, folder))
        yield from ((index, found) for found in _inputs(command))


def _inputs(command: str) -> Iterator[Mention]:
    """The paths that a command needs, without those that it makes."""
    paths = list(path_words(command))
    maker = _MAKES_PATHS.search(command) if paths else None
    for found in paths[:1] if "cp " in command else paths:
        is_output = _OUTPUT.search(command, max(found.start - _LONGEST_OPTION, 0), found.start)
        if not is_output and not (maker and maker.start() < found.start):
            yield found._replace(kind="argument")


def _scripts(text: str, folder: str) -> Iterator[Mention]:
    """The target is the whole command; the detail, the folder that it is run in."""
    for match in _RUN.finditer(text):
        if not _ELSEWHERE.search(match["rest"]) and match["name"][-1].isalnum():
            yield Mention("script", f"{match['tool']} {match['name']}", match.start("tool"), match.end("name"), folder)
