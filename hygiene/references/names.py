"""What prose calls by a name and not by its path: a record ("ADR-0007"), and a skill or a subagent (`/release`)."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_RECORD = re.compile(
    r"(?<![A-Za-z\d/_-])(?:(?:ADR|adr)[ #-]{0,2}|(?:[Dd]ecision|[Rr]ecord) #?(?=0))(\d{1,5})(?![\d-]|\.\w)"
)
_RECORD_SIGNS = ("ADR", "adr", " 0", "#0")
_LOG_ENTRY = re.compile(r"(?<![A-Za-z\d/_#-])(?:D|DEC|DL)-\d{1,5}(?![\w-]|\.\w)")
_SLUG = r"[a-z][a-z0-9]*+(?:[-_][a-z0-9]++)*+"
_CALLED = re.compile(rf"(?:^|(?<=[\s`(*]))[/$@](?:{_SLUG}:)?({_SLUG})(?![/:]|\.\w)")
_SET_OFF = re.compile(rf"(?:`|\*\*)({_SLUG})(?:`|\*\*)|(?<![\w/.`*-])(?=\w+-)({_SLUG})(?= (?:skill|(?:sub-?)?agent)\b)")
_SPEAKS_OF_SKILLS = re.compile(r"(?i)skill|agent|スキル|技能|스킬")


def record_numbers(text: str) -> Iterator[Mention]:
    """Yield each record that is cited by number, with the number as its detail; for a log's "D-7", the whole id."""
    if any(sign in text for sign in _RECORD_SIGNS):
        for match in _RECORD.finditer(text):
            yield Mention("record", match[0], match.start(), match.end(), match[1])
    for match in _LOG_ENTRY.finditer(text) if "D" in text else ():
        yield Mention("record", match[0], match.start(), match.end(), match[0])


def skill_names(text: str) -> Iterator[Mention]:
    """Yield what may be the name of a skill, a subagent or a command. Only history can tell whether it is."""
    for match in _CALLED.finditer(text):
        yield Mention("skill", match[1], *match.span(1))
    speaks_of_skills = bool(_SPEAKS_OF_SKILLS.search(text))
    for match in _SET_OFF.finditer(text):
        group = 1 if match[1] else 2
        if "-" in match[group] or speaks_of_skills:
            yield Mention("skill", match[group], *match.span(group))
