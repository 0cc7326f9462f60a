"""What a page is, and the parts that a renewal issue and the digest share."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from hygiene.documents.markdown import fenced
from hygiene.github.decisions import Decision
from hygiene.github.marker import Marker
from hygiene.github.owners import Assignees
from hygiene.reports.case.model import Case, Exhibit, Location, Origin, Suggestion
from hygiene.reports.escape import code, plain
from hygiene.terminal import shortened

MAX_TEXT = 55_000  # the rest of a body is for the marker, and for what people add
_HOW_TO_ANSWER = """\
| comment | effect |
|---|---|
| `/renew{ids} 90d why it still holds` | holds for 90 days from today |
| `/keep{ids} why it will always hold` | holds for good |
| `/retire{ids} what has changed` | no longer applies |

In place of `90d` give `6 months`, `until March 2030`, a condition such as `until dependency react >= 19`, or nothing \
for the usual length. Anyone with write permission can answer, and the change arrives as a pull request."""


class Page(NamedTuple):
    title: str
    marker: Marker
    text: str
    assignees: Assignees = Assignees()
    suggested: str = ""  # the suggested answer, as a code block
    is_provisional: bool = False  # GitHub could not be asked something, so it must not replace a page that knew


class Permalinks(NamedTuple):
    """Links to the files of one commit, and to commits."""

    repository_url: str
    head: str

    def to_file(self, location: Location) -> str:
        return f"[{code(location.path, 300)}]({self._address(location)})"

    def to_places(self, locations: Iterable[Location]) -> str:
        """Return a link to each place with its line. A further line of the same file goes by its number alone."""
        links, last_path = [], None
        for location in locations:
            label = f"line {location.line}" if location.path == last_path else code(str(location), 300)
            links.append(f"[{label}]({self._address(location)})")
            last_path = location.path
        return ", ".join(links)

    def to_commit(self, commit: str) -> str:
        return f"[`{commit[:9]}`]({self.repository_url}/commit/{commit})"

    def _address(self, location: Location) -> str:
        anchor = f"?plain=1#L{location.line}" if location.line else ""
        return f"{self.repository_url}/blob/{self.head}/{quote(location.path, errors='surrogateescape')}{anchor}"


def name_of(decision: Decision) -> str:
    """Return a decision's title, short and safe enough for the title of an issue."""
    return plain(shortened(decision.title, 100))


def place_of(decision: Decision) -> Location:
    return Location(decision.item.path, decision.item.line)


def how_to_answer(*, in_digest: bool) -> str:
    """Return the table of commands. In the digest they take ids."""
    return _HOW_TO_ANSWER.format(ids=" ID ID" if in_digest else "")


def status_of(decision: Decision, *, ended: bool) -> str:
    """Return why a decision waits for an answer, as the end of a sentence."""
    verdict = decision.item.verdict
    if decision.statement:
        words = f'calls itself temporary ("{plain(decision.statement.temporary.words, 80)}")'
        return f"{words}, and its issue has closed." if decision.needs_issue else f"{words} since {decision.since}."
    if not decision.needs_issue:
        return f"last decided or reviewed on {decision.since}."
    if verdict.met:
        return f"{code(str(verdict.met))} has come true."
    if verdict.lease and verdict.lease.kind == "review":
        return f"review {'was' if ended else 'is'} due on {verdict.last_day}."
    if ended:
        return f"expired on {verdict.last_day}."
    if decision.item.state == "expiring":
        return f"expires on {verdict.last_day}."
    return "swept when its condition was true."


def quoted(lines: Iterable[str], width: int = 8000) -> str:
    """Return lines of the repository's Markdown as a quotation, each with its indentation."""
    rows = []
    for line in lines:
        indentation = " " * (len(line) - len(line.lstrip()))
        rows.append(f"> {indentation}{plain(shortened(line, width), width)}".rstrip())
    return "\n".join(rows)


def origin_line(origin: Origin, links: Permalinks) -> str:
    return (
        f"{origin.day} by {plain(origin.author, 80)}, in {links.to_commit(origin.commit)}: {plain(origin.subject, 200)}"
    )


def evidence_line(evidence: Exhibit, links: Permalinks) -> str:
    places = f": {links.to_places(evidence.locations)}" if evidence.locations else ""
    link = f" ([open it]({evidence.url}))" if evidence.url else ""
    return f"- {plain(evidence.text, 500)}{places}{link}"


def advice_for(suggestion: Suggestion) -> str:
    """Return a suggestion in words, with its ground."""
    return plain(f"**{suggestion.verb.capitalize()} it**, as {suggestion.ground}. {suggestion.caveat}", 800)


def command_for(suggestion: Suggestion, handle: str = "") -> str:
    """Return a suggestion as a comment, if any. A renewal gives no reason, which would replace the stored one."""
    if suggestion.verb == "edit":
        return ""
    reason = "" if suggestion.verb == "renew" else f"- {suggestion.ground.replace('`', '')}"
    return plain(" ".join([f"/{suggestion.verb}", handle, suggestion.term, reason]), 400)


def ready_to_paste(commands: Iterable[str]) -> str:
    """Return the commands as a code block; empty if there are none."""
    text = "\n".join(filter(None, commands))
    return fenced(text) if text else ""


def gist_of(case: Case) -> list[object]:
    """Return what a case comes to, for a marker's hash."""
    evidence = [each.gist or each.text for each in case.evidence]
    copies = [location.path for location in case.copies]
    suggestion = tuple(case.suggestion or ())
    words = (case.wording.headings, case.wording.lines, case.wording.passage)
    return [words, copies, tuple(case.origin or ()), evidence, suggestion]


def is_provisional(case: Case) -> bool:
    return any(each.is_provisional for each in case.evidence)
