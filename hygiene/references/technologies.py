"""Words that may name a part of the stack: libraries, programs, package managers and quoted settings."""

import re
from collections.abc import Iterator

from hygiene.languages.technologies import technology_names
from hygiene.references.model import CODE_SPAN, Mention

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun", "poetry", "pipenv", "pdm", "uv", "maven", "gradle")

_MANAGER_OF_PROGRAM = {name: name for name in PACKAGE_MANAGERS} | {
    "mvn": "maven",
    "./mvnw": "maven",
    "./gradlew": "gradle",
}
# These work on the machine or on the registry, whatever manages the project.
_APART_FROM_PROJECT = re.compile(
    r" (?:publish|pack|view|info|login|link|version|create|init|dlx|tool|global|python|self|pip|venv)\b| -g\b| --global"
)
_COMMAND = re.compile(
    r"(?:^|&&|;) {0,40}(?:[$>] )?(?:[A-Z_]+=\S{0,80} ){0,4}"
    r"(?P<program>(?:\./)?[a-z][\w-]*+)(?P<arguments>(?: [^&;|]{1,200})?)(?=$|[&;|])"
)
_LAUNCHED = re.compile(r"(?:npx|bunx|pnpm exec|(?:uv|poetry|pdm) run|bundle exec|python3? -m) ([a-z][\w-]*+)(?!\S)")
_CARGO_TARGET = re.compile(r" (-p|--package|--example|--bin) ([A-Za-z][\w-]*+)(?!\S)")
_WORD = re.compile(r"(?<![\w./@<$-])@?[A-Za-z][\w-]*+(?:[./][A-Za-z][\w-]*+)*+(?![/(>=*-]\w|\()", re.ASCII)
_PACKAGE = re.compile(r"@?[a-z][\w.-]*+(?:/[\w.-]++){0,3}", re.ASCII)
_CALL = re.compile(r"(?P<library>[a-z]{3,})\.\w+\(")
_NOT_PROSE = re.compile(r"`[^`\n]{1,200}`|\]\([^)\n]{0,300}\)|https?://\S+")
_SETTING = re.compile(r"""["']?(?P<key>[A-Za-z][\w.-]++)["']?(?: ?= ?|: |(?<="):)(?P<value>[^\s=<{][^{}]{0,80})""")
_SHORTEST_NAME = 3


def stack_names(text: str) -> Iterator[Mention]:
    """Yield what a block's code spans and prose may name of the stack. Only history can tell whether they do."""
    for span in CODE_SPAN.finditer(text):
        offset = span.start(1)
        for mention in _in_code_span(span[1]):
            yield mention._replace(start=offset + mention.start, end=offset + mention.end)
    prose = _NOT_PROSE.sub(lambda match: "§" * len(match[0]), text)
    for word in _WORD.finditer(prose):
        for name, start in _names_in(word):
            if name.lower() in PACKAGE_MANAGERS:
                yield Mention("manager", name.lower(), start, start + len(name))
            elif _may_name_a_library(name, start):
                yield Mention("library", name, start, start + len(name))


def programs(command_line: str) -> Iterator[Mention]:
    """Yield the package managers, programs and Cargo targets that a command line runs."""
    for command in _COMMAND.finditer(command_line.rstrip()):
        program, arguments = command["program"], command["arguments"]
        start, end = command.span("program")
        if program in _MANAGER_OF_PROGRAM:
            if arguments and not _APART_FROM_PROJECT.search(arguments):
                yield Mention("manager", _MANAGER_OF_PROGRAM[program], start, end, arguments.strip())
        elif program == "cargo":
            for target in _CARGO_TARGET.finditer(command_line, end, command.end()):
                if target[1] in ("--example", "--bin"):
                    yield Mention("target", target[2], *target.span(2))
                yield Mention("library", target[2], *target.span(2), "code")
        elif len(program) >= _SHORTEST_NAME and not program.startswith("."):
            yield Mention("library", program, start, end, "code")
        if launched := _LAUNCHED.match(command_line, start):
            yield Mention("library", launched[1], *launched.span(1), "code")


def _names_in(word: re.Match[str]) -> list[tuple[str, int]]:
    """Return the names in a word, each with its offset: two in "Jest/Cypress", and Jest in "Jest-based"."""
    name = word[0].removesuffix("-based")
    first, slash, second = name.partition("/")
    if slash and technology_names().is_listed(first.lower()) and technology_names().is_listed(second.lower()):
        return [(first, word.start()), (second, word.start() + len(first + slash))]
    return [(name, word.start())]


def _in_code_span(code: str) -> Iterator[Mention]:
    if code in PACKAGE_MANAGERS:
        yield Mention("manager", code, 0, len(code))
    elif (call := _CALL.match(code)) and technology_names().is_listed(call["library"]):
        yield Mention("library", call["library"], *call.span("library"), "code")
    elif _PACKAGE.fullmatch(code):
        if len(code) >= _SHORTEST_NAME:
            yield Mention("library", code, 0, len(code), "code")
    elif setting := _SETTING.fullmatch(code):
        yield Mention("setting", setting["key"], 0, len(code), setting["value"])
    else:
        yield from programs(code)


def _may_name_a_library(word: str, offset: int) -> bool:
    """Return whether a word of prose is a known technology, has a capital, or is built like `owner/name`."""
    names, lower = technology_names(), word.lower()
    if len(word) < _SHORTEST_NAME or lower in names.plain_words or lower in names.everyday_packages:
        return False
    if names.is_listed(lower):
        return word != lower or lower not in names.also_words
    if word == lower:
        return word.startswith(("@", *names.families)) or ("/" in word and "-" in word)
    is_common_word = lower.endswith(names.plain_endings)
    return offset > 0 and not word.isupper() and not is_common_word
