"""The text of a renewal issue and of the digest.

An issue is rewritten when its marker changes. So a marker's hash leaves out what changes with every day or commit:
links, line numbers, and whether a lease "expires" or "expired". An idle sync then writes nothing.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import quote

from hygiene.github.decisions import Decision
from hygiene.github.marker import Marker, covering, short_hash, stamped
from hygiene.github.owners import AssigneeChoices
from hygiene.records.model import Record
from hygiene.reports.escape import code, plain
from hygiene.terminal import counted

MAX_BODY = 60_000  # GitHub takes 65,536 characters
MAX_EVIDENCE = 10
MAX_UNREADABLE_FILES = 50
DIGEST_TITLE = "Decisions waiting for review"
_ROOM_FOR_HEADINGS = 500
_ROOM_FOR_LINE_NUMBER = 7
_HOW_TO_ANSWER = """\
| comment | effect |
|---|---|
| `/renew{ids} 90d why it still holds` | holds for 90 days from today |
| `/keep{ids} why it will always hold` | holds for good |
| `/retire{ids} what has changed` | no longer applies |

In place of `90d` give a date, as YYYY-MM-DD, or nothing for the usual length. Anyone with write permission can \
answer, and the change arrives as a pull request."""
_ON_CLOSING = "Closing this issue changes nothing, and you are not asked again until the next lease ends."


class IssuePage(NamedTuple):
    title: str
    marker: Marker
    text: str

    @property
    def body(self) -> str:
        return stamped(self.text, self.marker)


class Pages(NamedTuple):
    """Writes the pages for one commit of a repository."""

    blob_url: str  # where that commit's files are shown
    digest_assignees: AssigneeChoices = ()

    def renewal(self, decision: Decision) -> IssuePage:
        """Return the issue that asks about one decision."""
        path = decision.item.path
        content = short_hash(_renewal_text(decision, path, _timeless_status(decision)))
        marker = Marker("renewal", decision.key, path, decision.likeness, decision.lease, content=content)
        text = _renewal_text(decision, self._link(decision), _status_today(decision))
        return IssuePage(f"Renew or retire: {name_of(decision)}", marker, text)

    def digest(self, overflow: Sequence[Decision], unreviewed: Sequence[Decision]) -> IssuePage:
        """Return the issue that lists what is merely old, and what the limit on open issues has kept waiting."""
        waiting = sorted([*overflow, *unreviewed], key=lambda decision: decision.since or date.max)
        intro = f"{counted(len(waiting), 'decision')} to look at, oldest first."
        if overflow:
            intro += " One whose lease is ending gets an issue of its own when another is closed."
        instructions = how_to_answer(in_digest=True)
        room = MAX_BODY - len(intro) - len(instructions) - _ROOM_FOR_HEADINGS
        listed = waiting[: _how_many_fit([_room_for_id(decision) for decision in waiting], room)]

        parts = [intro, *self._listing(listed, room)]
        if len(waiting) > len(listed):
            parts.append(f"And {len(waiting) - len(listed):,} more, which `hygiene list --all` shows.")
        parts += ["### How to answer", f"Name one or more ids, such as `{waiting[0].handle}`.", instructions]

        rows = [(each.handle, name_of(each), _timeless_status(each), each.item.path) for each in listed]
        marker = Marker("digest", covers=covering(each.question for each in listed), content=short_hash(intro, rows))
        return IssuePage(DIGEST_TITLE, marker, "\n\n".join(parts))

    def unsure_digest(self, unreadable: Collection[str]) -> IssuePage:
        """Return a digest that lists nothing, but stays open because some files cannot be read."""
        files = "\n".join(f"- {code(path, 300)}" for path in sorted(unreadable)[:MAX_UNREADABLE_FILES])
        text = f"Nothing is known to be waiting, but these files cannot be read. `hygiene check` says why.\n\n{files}"
        return IssuePage(DIGEST_TITLE, Marker("digest", content=short_hash(text)), text)

    def _listing(self, decisions: Sequence[Decision], room: int) -> Iterator[str]:
        """Yield the digest's paragraphs: as many decisions in full as there is room for, and the rest by id."""
        lines, sizes = [], []
        for decision in decisions:
            line = f"- `{decision.handle}` {name_of(decision)}: {_status_today(decision)} {self._link(decision)}"
            lines.append(line)
            # A line number that gains a digit must not change what fits.
            sizes.append(len(line) - len(str(decision.item.line)) + _ROOM_FOR_LINE_NUMBER)
        in_full = _how_many_fit(sizes, room - sum(map(_room_for_id, decisions)))
        if in_full:
            yield "\n".join(lines[:in_full])
        if in_full < len(decisions):
            yield "And then: " + ", ".join(f"`{decision.handle}`" for decision in decisions[in_full:])

    def _link(self, decision: Decision) -> str:
        path = quote(decision.item.path, errors="surrogateescape")
        return f"[{code(decision.item.path, 300)}]({self.blob_url}/{path}?plain=1#L{decision.item.line})"


def name_of(decision: Decision) -> str:
    """Return a decision's title, short and safe enough for the title of an issue."""
    return plain(decision.title, 100)


def how_to_answer(*, in_digest: bool) -> str:
    """Return the table of commands. In the digest they take ids."""
    return _HOW_TO_ANSWER.format(ids=" ID ID" if in_digest else "")


def _room_for_id(decision: Decision) -> int:
    """Return the characters that a decision takes at the least: its id in the list, and its hash in the marker."""
    return len(f"`{decision.handle}`, ") + len(f"{decision.question}.")


def _how_many_fit(sizes: Sequence[int], room: int) -> int:
    return bisect_right(list(accumulate(sizes)), room)


def _status_today(decision: Decision) -> str:
    return _status(decision, ended=decision.item.verdict.ended)


def _timeless_status(decision: Decision) -> str:
    return _status(decision, ended=True)


def _status(decision: Decision, *, ended: bool) -> str:
    """Return why a decision waits for an answer, as the end of a sentence."""
    verdict = decision.item.verdict
    if not decision.needs_issue:
        return f"last decided or reviewed on {decision.since}."
    if verdict.met:
        return f"{code(str(verdict.met))} has come true: {plain(verdict.evidence, 300)}."
    if verdict.lease and verdict.lease.kind == "review":
        return f"review {'was' if ended else 'is'} due on {verdict.last_day}."
    if ended:
        return f"expired on {verdict.last_day}."
    if decision.item.state == "expiring":
        return f"expires on {verdict.last_day}."
    return "swept when its condition was true."


def _renewal_text(decision: Decision, place: str, status: str) -> str:
    noun = "rule" if decision.item.counts_as_rule else "decision"
    record = decision.record
    parts = [f"Does this {noun} still hold? It is in {place}.", *_quotations(decision)]
    if record:
        parts += _record_details(record)
    parts.append(" ".join(["**Lease:**", status, *_lease_details(decision)]))
    if record and record.owner:
        parts.append(f"**Owner:** {code(record.owner, 200)}")
    parts += ["### How to answer", f"{how_to_answer(in_digest=False)} {_ON_CLOSING}"]
    return "\n\n".join(parts)


def _quotations(decision: Decision) -> Iterator[str]:
    """Yield the decision's own words, and then its reason unless that only repeats them."""
    words, reason = [decision.title], ""
    if decision.rule:
        reason = decision.rule.reason
    elif decision.record:
        words.append(decision.record.decision)
        reason = decision.record.reason
    yield "\n>\n".join(f"> {plain(text, 2000)}" for text in dict.fromkeys(words) if text)
    if reason and reason not in words:
        yield f"**Reason**\n> {plain(reason, 2000)}"


def _record_details(record: Record) -> Iterator[str]:
    if record.revisit_when:
        yield f"**Revisit when**\n> {plain(record.revisit_when)}"
    if record.evidence:
        yield "**Evidence**\n" + "\n".join(f"- {plain(each)}" for each in record.evidence[-MAX_EVIDENCE:])


def _lease_details(decision: Decision) -> Iterator[str]:
    """Yield sentences on what else ends the lease, and on what its end means for agents."""
    lease, record = decision.item.verdict.lease, decision.record
    if decision.item.verdict.met:
        yield "While that is so, `/renew` is refused: change the condition in the file, or keep or retire it."
    elif lease and lease.conditions:
        yield f"It ends at {code(lease.terms())}, whichever comes first."
    if record and record.swept_from:
        yield f"It has been swept out of {code(record.swept_from)}; renewing puts it back."
    elif lease and lease.kind == "expiry":
        yield "Once it has expired, `hygiene sweep` takes it out of agents' sight."
