"""The targets of a Makefile, as far as they can be told without running make."""

import re

_ASSIGNMENT = re.compile(r"^(?:export +|override +)?([\w.-]++) *+(\+|[:?!]*+)=(.*)", re.MULTILINE)
_RULE = re.compile(r"^([^\t\n#:=][^\n#:=]*+):(?!:?=)", re.MULTILINE)
_INCLUDE = re.compile(r"^ *+[-s]?include +([^\n#]*)", re.MULTILINE)
_VARIABLE = re.compile(r"\$[({]([\w.-]++)[)}]")
_MAX_EXPANSIONS = 4
_MAX_VARIABLES = 100
_MAX_LENGTH = 10_000


def read_makefile(text: str) -> tuple[set[str], list[str]]:
    """Its targets and the files that it includes, with * for whatever only make could work out."""
    text = text.replace("\\\n", " ")
    values: dict[str, str] = {}
    for name, operator, value in _ASSIGNMENT.findall(text):
        # Every value that it is ever given counts, whichever branch is taken.
        values[name] = f"{values.get(name, '')} {'%' if operator == '!' else value}".strip()[: _MAX_LENGTH + 1]
    targets = {target for names in _RULE.findall(text) for target in _expand(names, values)}
    if ".DEFAULT" in targets or "$(eval" in text:
        targets.add("*")
    return targets, [name for names in _INCLUDE.findall(text) for name in _expand(names, values)]


def _expand(words: str, values: dict[str, str]) -> list[str]:
    for _ in range(_MAX_EXPANSIONS):
        if words.count("$") > _MAX_VARIABLES:
            break
        words = _VARIABLE.sub(lambda match: values.get(match[1], "%"), words)
        if len(words) > _MAX_LENGTH:
            return ["*"]
    return ["*"] if "$" in words else words.replace("%", "*").split()
