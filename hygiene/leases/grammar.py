"""The words of a lease: `until dependency react >= 19 or 2027-06-01 id=k3f9`."""

import re
from datetime import date
from typing import NamedTuple

from hygiene.errors import Unreadable, suggestion
from hygiene.leases.model import Condition, Lease, LeaseKind
from hygiene.leases.years import FIRST_YEAR, FIRST_YEAR_OF_RULES, year_fault

KEYWORDS: dict[str, LeaseKind] = {"until": "expiry", "review": "review", "permanent": "permanent"}
CONDITIONS = ("dependency", "exists", "missing", "present", "absent", "closed")
OPERATORS = (">=", "<=", "==", "!=", ">", "<")
_ATTRIBUTES = ("id", "reason")
_IN_QUOTES = r"""(?:"[^"]*"|'[^']*'|`[^`]*`)(?!\S)"""
# Quoted text is matched too, with no name, so that nothing inside it is taken for an attribute.
_ATTRIBUTE = re.compile(rf"""(?<!\S)(?:{_IN_QUOTES}|([a-zA-Z]+)=(?!=)("[^"]*"|'[^']*'(?!\S)|\S*))""")
_TOKEN = re.compile(rf"{_IN_QUOTES}|\S+")
_SEARCH = re.compile(rf"({_IN_QUOTES}) in (.+)", re.IGNORECASE)
_QUOTED = re.compile(r"""(["'`])((?:(?!\1).)*)\1""")
_DEPENDENCY = re.compile(r"([^\s<>=!~^]+) ?([<>=!~^]+) ?v?(\S+)")
_VERSION = re.compile(r"\d{1,20}(\.\d{1,20})*([-.+]?[A-Za-z][\w.+-]*|-\d[\w.+-]*)?", re.ASCII)
_REPOSITORY = r"(?P<repository>[\w-]+/[\w.-]+)"
_NUMBER = r"(?P<number>\d{1,12})"
_ISSUE = re.compile(rf"{_REPOSITORY}?#{_NUMBER}", re.ASCII)
_ISSUE_URL = re.compile(
    rf"https?://(?:www\.)?(?P<host>[\w.:-]+)/{_REPOSITORY}/(?:issues|pull)/{_NUMBER}(?:[/?#][\w/?#=&%.-]*)?", re.ASCII
)
_ID = re.compile(r"[A-Za-z0-9][\w-]{0,63}", re.ASCII)


class IssueAddress(NamedTuple):
    """The issue or pull request that a `closed` condition names."""

    host: str  # empty unless it was given as a URL
    repository: str  # OWNER/REPO; empty for the repository's own, as in `closed #12`
    number: int


class Statement(NamedTuple):
    """All that one lease comment says."""

    lease: Lease
    id: str = ""
    reason: str = ""

    def comment(self) -> str:
        """Return the HTML comment that states it."""
        keyword = next(word for word, kind in KEYWORDS.items() if kind == self.lease.kind)
        # Nothing in a reason may end its quotes, the comment, or a table's cell.
        reason = re.sub("-{2,}", "-", " ".join(self.reason.split())).translate(str.maketrans('"`|', "''/"))
        parts = [keyword, self.lease.terms()]
        if self.id:
            parts.append(f"id={self.id}")
        if reason:
            parts.append(f'reason="{reason}"')
        return f"<!-- hygiene: {' '.join(filter(None, parts))} -->"


def parse_statement(text: str, line: int) -> Statement:
    """Read what follows `hygiene:` in a comment. Raises Unreadable."""
    keyword, _, rest = " ".join(text.split()).partition(" ")
    kind = KEYWORDS.get(keyword.lower().rstrip(":"))
    if kind is None:
        raise Unreadable(f"{keyword!r} starts no lease; {suggestion(keyword, [*KEYWORDS, 'ignore'])}", line)
    attributes = _attributes(rest, line)
    terms = _without_attributes(rest)
    if kind == "permanent" and terms:
        raise Unreadable(f'permanent takes no date or condition; to say why, write reason="{terms}"', line)
    lease = Lease(kind, line) if kind == "permanent" else parse_terms(terms, kind, line, FIRST_YEAR_OF_RULES)
    return Statement(lease, attributes.get("id", ""), attributes.get("reason", ""))


def parse_terms(text: str, kind: LeaseKind, line: int, earliest_year: int = FIRST_YEAR) -> Lease:
    """Read dates and conditions joined by `or`. Raises Unreadable."""
    days, conditions = [], []
    for term in alternatives(text):
        if not term:
            raise Unreadable("a date or a condition is missing", line)
        word, _, subject = term.partition(" ")
        if word.lower() in CONDITIONS:
            conditions.append(_condition(word.lower(), subject, kind, line))
        else:
            days.append(_last_day(term, line, earliest_year))
    return Lease(kind, line, min(days, default=None), tuple(conditions))


def issue_address(written: str) -> IssueAddress | None:
    """Read OWNER/REPO#N, #N, or the URL of an issue or a pull request."""
    if match := _ISSUE.fullmatch(written):
        return IssueAddress("", match["repository"] or "", int(match["number"]))
    if match := _ISSUE_URL.fullmatch(written):
        return IssueAddress(match["host"].lower(), match["repository"], int(match["number"]))
    return None


def _attributes(text: str, line: int) -> dict[str, str]:
    """Return each NAME=VALUE. Refuses a malformed id, and a name that looks like a misspelling of ours."""
    attributes = {name.lower(): _unquoted(value).strip('"') for name, value in _ATTRIBUTE.findall(text) if name}
    for name in sorted(attributes.keys() - _ATTRIBUTES):
        advice = suggestion(name, _ATTRIBUTES)
        is_a_package = f"dependency {name}=" in text.lower()
        if _is_near_miss(advice) and not is_a_package:
            raise Unreadable(f"a lease has no {name}=; {advice}", line)
    if "id" in attributes and not _ID.fullmatch(attributes["id"]):
        raise Unreadable(f"an id is letters, digits, - and _, not {attributes['id']!r}", line)
    return attributes


def _without_attributes(text: str) -> str:
    return _ATTRIBUTE.sub(lambda match: "" if (match[1] or "").lower() in _ATTRIBUTES else match[0], text).strip()


def _is_near_miss(advice: str) -> bool:
    """Return whether a `suggestion` asks "did you mean ...?", rather than listing every choice."""
    return advice.endswith("?")


def _last_day(term: str, line: int, earliest_year: int) -> date:
    day = _date(term, line)
    if fault := year_fault(term, day, earliest_year):
        raise Unreadable(fault, line)
    return day


def _date(term: str, line: int) -> date:
    """Read a term that starts with no condition's word. The error says so if it was hardly meant as a date."""
    from hygiene.documents.dates import parse_date

    try:
        return parse_date(term)
    except Unreadable as error:
        word = term.partition(" ")[0]
        advice = suggestion(word, CONDITIONS)
        has_year = re.search(r"\d{4}", term)
        if word.isalpha() and (_is_near_miss(advice) or not has_year):
            raise Unreadable(f"{term!r} is neither a date nor a condition; {advice}", line) from None
        raise Unreadable(error.cause, line) from None


def alternatives(text: str) -> list[str]:
    """Split at each `or`. One inside quotes belongs to a file's name."""
    terms: list[list[str]] = [[]]
    for token in _TOKEN.findall(" ".join(text.split())):
        if token.lower() == "or":
            terms.append([])
        else:
            terms[-1].append(token)
    return [" ".join(term) for term in terms]


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[2] if quoted else text


def _condition(word: str, subject: str, kind: LeaseKind, line: int) -> Condition:
    if {"and", "&&", "||"}.intersection(_TOKEN.findall(subject.lower())):
        raise Unreadable("conditions are joined by `or` alone", line)
    if word == "dependency":
        return _dependency(re.sub("[`\"']", "", subject), line)
    if word == "closed":
        return _closed(_unquoted(subject).removeprefix("<").removesuffix(">"), kind, line)
    if word in ("present", "absent"):
        return _search(word, subject, line)
    return Condition("exists" if word == "exists" else "missing", _glob(word, subject, line))


def _search(word: str, subject: str, line: int) -> Condition:
    """Read what follows `present` or `absent`."""
    match = _SEARCH.fullmatch(subject)
    if not match:
        example = f'{word} "old_client" in src/'
        raise Unreadable(f"{word} takes quoted text and a glob, as in `{example}`, not {subject!r}", line)
    text = _unquoted(match[1]).strip()
    if not text:
        raise Unreadable(f"{word} needs some text between its quotes", line)
    if "-->" in text or "<!--" in text:
        raise Unreadable(f"the text of {word} cannot hold <!-- or -->, since it stands in a comment", line)
    return Condition("present" if word == "present" else "absent", _glob(word, match[2], line), text=text)


def _closed(issue: str, kind: LeaseKind, line: int) -> Condition:
    if not issue_address(issue):
        cause = f"closed takes OWNER/REPO#N, #N or the URL of an issue or a pull request on GitHub, not {issue!r}"
        raise Unreadable(cause, line)
    if kind != "review":
        cause = "closed cannot be tested offline, so it can only end a review: write `review closed ...`"
        raise Unreadable(cause, line)
    return Condition("closed", issue)


def _glob(word: str, subject: str, line: int) -> str:
    """Read the glob of a condition.

    A stray word or mark beside it is refused: it would make `missing` true at once, and end the lease on a typo.
    """
    # Formatters of Markdown put a backslash before an underscore.
    glob = re.sub(r"\\_\\_", "__", _unquoted(subject)).replace("\\", "/").removeprefix("./")
    if not glob or ".." in glob.split("/"):
        raise Unreadable(f"{word} takes a path or a glob inside the repository, not {subject!r}", line)
    if len(_TOKEN.findall(subject)) > 1:
        raise Unreadable(f"{word} takes one glob; put {subject!r} in quotes if the spaces belong to it", line)
    if stray := re.search(r"""["`“”‘’„«»]|^'|[',;:.。，]$""", glob):
        raise Unreadable(f"{word} takes one glob; take the {stray[0]!r} out of {subject!r}", line)
    return glob


def _dependency(text: str, line: int) -> Condition:
    match = _DEPENDENCY.fullmatch(text)
    if not match:
        raise Unreadable(f"dependency takes NAME OP VERSION, as in `dependency react >= 19`, not {text!r}", line)
    name, operator, version = match.groups()
    operator = "==" if operator == "=" else operator
    if operator not in OPERATORS:
        backwards = operator[::-1]
        advice = f"did you mean {backwards}?" if backwards in OPERATORS else suggestion(operator, OPERATORS)
        raise Unreadable(f"{operator!r} is no comparison; {advice}", line)
    version = re.sub(r"(\.[xX*])+$", "", version)  # 18 means 18.x already
    if not _VERSION.fullmatch(version):
        raise Unreadable(f"{version!r} is no version; write one such as 6 or 5.10.2", line)
    return Condition("dependency", name, operator, version)
