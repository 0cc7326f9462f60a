"""What prose calls by a name and not by its path: a record ("ADR-0007"), and a skill or a subagent (`/release`)."""

import re
from collections.abc import Iterator

from hygiene.references.model import Mention

_RECORD = re.compile(
    r"(?<![A-Za-z\d/_-])(?:(?:ADRs?|adr)[ #_-]{0,2}|(?:[Dd]ecision|[Rr]ecord) #?(?=0))(\d{1,5})(?![\d-]|\.\w)"
)
_NEXT_RECORD = re.compile(r"(?:/|, |,? and | & )(0\d{2,4})(?![\w-]|\.\w)")  # as in "ADRs 0001 and 0007"
_RECORD_SIGNS = ("ADR", "adr", " 0", "#0")
_LOG_ENTRY = re.compile(r"(?<![A-Za-z\d/_#-])(?:D|DEC|DL)-\d{1,5}(?![\w-]|\.\w)")
_SLUG = r"[a-z][a-z0-9]*+(?:[-_][a-z0-9]++)*+"
_CALLED = re.compile(rf"(?:^|(?<=[\s`(*]))(?:@agent-|[/$@])(?:{_SLUG}:)?({_SLUG})(?![/:]|\.\w)")
_SET_OFF = re.compile(rf"(?:`|\*\*)({_SLUG})(?:`|\*\*)")
_INTRODUCED = re.compile(
    rf"""(?x)
      (?:\bthe\ "?|(?<![\w/.`*-])(?=\w+-))({_SLUG})"?\ (?:skill|(?:sub-?)?agent)\b
    | \b(?:[Ss]kill|[Ss]ub-?agent|[Aa]gent):?\ (?=\w+-)({_SLUG})(?![/:]|\.\w)
    | \b(?:Skill\(|subagent_type[:=]\ ?)["']?({_SLUG})
    """
)
_LISTS_SKILLS = re.compile(r"(?i)\b(?:skills|sub-?agents)\b")
_SPEAKS_OF_SKILLS = re.compile(r"(?i)skill|agent|スキル|技能|스킬")


def record_numbers(text: str) -> Iterator[Mention]:
    """Yield each record that is cited by number, with the number as its detail; for a log's "D-7", the whole id."""
    if any(sign in text for sign in _RECORD_SIGNS):
        for match in _RECORD.finditer(text):
            yield Mention("record", match[0], match.start(), match.end(), match[1])
            end = match.end()
            while further := _NEXT_RECORD.match(text, end):
                yield Mention("record", f"ADR-{further[1]}", *further.span(1), further[1])
                end = further.end()
    for match in _LOG_ENTRY.finditer(text) if "D" in text else ():
        yield Mention("record", match[0], match.start(), match.end(), match[0])


def skill_names(text: str, heading: str = "") -> Iterator[Mention]:
    """Yield what may be the name of a skill, a subagent or a command. Only history can tell whether it is."""
    for match in _CALLED.finditer(text):
        yield Mention("skill", match[1], *match.span(1))
    speaks_of_skills = bool(_SPEAKS_OF_SKILLS.search(text) or _LISTS_SKILLS.search(heading))
    for match in _SET_OFF.finditer(text):
        if "-" in match[1] or speaks_of_skills:
            yield Mention("skill", match[1], *match.span(1))
    for match in _INTRODUCED.finditer(text) if speaks_of_skills else ():
        group = match.lastindex or 0
        yield Mention("skill", match[group], *match.span(group))
