"""The text of a renewal issue and of the digest. The day alone changes no marker, so an idle sync writes nothing."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import quote

from hygiene.renewals.marker import Marker, short_hash, stamped
from hygiene.renewals.model import Decision
from hygiene.reports.escape import code, plain
from hygiene.survey.model import Item
from hygiene.terminal import counted

MAX_BODY = 60_000  # GitHub takes 65,536 characters
MAX_EVIDENCE = 10
DIGEST_TITLE = "Decisions waiting for review"
HOW_TO_ANSWER = """\
| comment | effect |
|---|---|
| `/renew{ids} 90d why it still holds` | holds for 90 days from today |
| `/keep{ids} why it will always hold` | holds for good |
| `/retire{ids} what has changed` | no longer applies |

In place of `90d` give a date, as YYYY-MM-DD, or nothing for the usual length. Anyone with write permission can \
answer, and the change arrives as a pull request."""


class Page(NamedTuple):
    title: str
    marker: Marker
    text: str

    @property
    def body(self) -> str:
        return stamped(self.text, self.marker)


Link = Callable[[Decision], str]


class Pages(NamedTuple):
    blob_url: str  # of the checked-out commit
    digest_assignees: tuple[tuple[str, ...], ...] = ()

    def link(self, decision: Decision) -> str:
        path = quote(decision.item.path, errors="surrogateescape")
        return f"[{code(decision.item.path, 300)}]({self.blob_url}/{path}?plain=1#L{decision.item.line})"

    def renewal(self, decision: Decision) -> Page:
        # A link names a commit, so it stays right; a new commit or a moved line is no reason to write.
        content = short_hash(_renewal_text(_timeless(decision), lambda each: each.item.path))
        marker = Marker("renewal", decision.key, decision.item.path, decision.likeness, decision.lease, content=content)
        return Page(f"Renew or retire: {name_of(decision.item)}", marker, _renewal_text(decision, self.link))

    def digest(self, overflow: Sequence[Decision], unreviewed: Sequence[Decision]) -> Page:
        """As many in full as there is room for, and the rest by id alone."""
        waiting = sorted([*overflow, *unreviewed], key=lambda decision: decision.since or date.max)
        intro = f"{counted(len(waiting), 'decision')} to look at, oldest first."
        if overflow:
            intro += " One whose lease is ending gets an issue of its own when another is closed."
        answers = HOW_TO_ANSWER.format(ids=" ID ID")
        room = MAX_BODY - len(intro) - len(answers) - 500
        costs = [len(each.handle) + len(each.question) + len("``, .") for each in waiting]
        listed = waiting[: _fitting(costs, room)]
        lines = [f"- `{each.handle}` {name_of(each.item)}: {_standing(each)} {self.link(each)}" for each in listed]
        # The line number's width must not decide what fits.
        widths = [len(line) - len(str(each.item.line)) + 7 for line, each in zip(lines, listed, strict=True)]
        full = _fitting(widths, room - sum(costs[: len(listed)]))
        parts = [intro, "\n".join(lines[:full])]
        if listed[full:]:
            parts.append("And then: " + ", ".join(f"`{each.handle}`" for each in listed[full:]))
        if len(waiting) > len(listed):
            parts.append(f"And {len(waiting) - len(listed):,} more, which `hygiene list --all` shows.")
        parts += ["### How to answer", f"Name one or more ids, such as `{waiting[0].handle}`.", answers]
        content = short_hash(intro, [(e.handle, name_of(e.item), _standing(_timeless(e)), e.item.path) for e in listed])
        marker = Marker("digest", covers=".".join(each.question for each in listed), content=content)
        return Page(DIGEST_TITLE, marker, "\n\n".join(filter(None, parts)))

    def unsure_digest(self, unreadable: Collection[str]) -> Page:
        files = "\n".join(f"- {code(path, 300)}" for path in sorted(unreadable)[:50])
        text = f"Nothing is known to be waiting, but these files cannot be read. `hygiene check` says why.\n\n{files}"
        return Page(DIGEST_TITLE, Marker("digest", content=short_hash(text)), text)


def name_of(item: Item) -> str:
    return plain(item.title, 100)


def _fitting(sizes: Sequence[int], room: int) -> int:
    return sum(total <= room for total in accumulate(sizes))


def _standing(decision: Decision) -> str:
    verdict = decision.item.verdict
    if not decision.asks:
        return f"last decided or reviewed on {decision.since}."
    if verdict.met:
        return f"{code(str(verdict.met))} has come true: {plain(verdict.evidence, 300)}."
    if verdict.lease and verdict.lease.kind == "review":
        return f"review {'was' if verdict.ended else 'is'} due on {verdict.last_day}."
    if verdict.ended or decision.item.state == "expiring":
        return f"{'expired' if verdict.ended else 'expires'} on {verdict.last_day}."
    return "swept when its condition was true."


def _timeless(decision: Decision) -> Decision:
    """For telling whether a text has changed: "expires on" becoming "expired on" is no reason to write."""
    return decision._replace(item=decision.item._replace(verdict=decision.item.verdict._replace(state="due")))


def _renewal_text(decision: Decision, link: Link) -> str:
    item, record = decision.item, decision.item.record
    parts = [f"Does this {'rule' if item.is_rule else 'decision'} still hold? It is in {link(decision)}."]
    quoted, reason = [item.title], item.rule.reason if item.rule else ""
    if record and not item.rule:
        quoted, reason = [item.title, record.decision], record.reason
    parts.append("\n>\n".join(f"> {plain(text, 2000)}" for text in dict.fromkeys(quoted) if text))
    if reason and reason not in quoted:
        parts.append(f"**Reason**\n> {plain(reason, 2000)}")
    if record and record.revisit_when:
        parts.append(f"**Revisit when**\n> {plain(record.revisit_when)}")
    if record and record.evidence:
        parts.append("\n".join(["**Evidence**", *(f"- {plain(each)}" for each in record.evidence[-MAX_EVIDENCE:])]))
    parts.append(f"**Lease:** {_lease_text(decision)}")
    if record and record.owner:
        parts.append(f"**Owner:** {code(record.owner, 200)}")
    closing = "Closing this issue changes nothing, and you are not asked again until the next lease ends."
    return "\n\n".join([*parts, "### How to answer", f"{HOW_TO_ANSWER.format(ids='')} {closing}"])


def _lease_text(decision: Decision) -> str:
    item, record, lease = decision.item, decision.item.record, decision.item.verdict.lease
    facts = [_standing(decision)]
    if item.verdict.met:
        facts.append("While that is so, `/renew` is refused: change the condition in the file, or keep or retire it.")
    elif lease and lease.conditions:
        facts.append(f"It ends at {code(lease.terms())}, whichever comes first.")
    if record and record.swept_from:
        facts.append(f"It has been swept out of {code(record.swept_from)}; renewing puts it back.")
    elif lease and lease.kind == "expiry":
        facts.append("Once it has expired, `hygiene sweep` takes it out of agents' sight.")
    return " ".join(facts)
