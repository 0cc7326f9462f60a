"""The issue that asks about one decision."""

import posixpath
from collections.abc import Iterator

from hygiene.github.decisions import Decision
from hygiene.github.marker import Marker, short_hash
from hygiene.github.pages import parts
from hygiene.github.pages.parts import Page, Permalinks
from hygiene.records.model import Record
from hygiene.reports.case.model import Case
from hygiene.reports.escape import code, plain

TITLE_PREFIX = "Renew or retire: "
MAX_EVIDENCE = 10
MAX_COPIES = 20
_ON_CLOSING = "Closing this issue changes nothing, and you are not asked again until the next lease ends."


def renewal_marker(decision: Decision) -> Marker:
    """Return the part of an issue's marker that says which decision it is about, and under which lease."""
    return Marker("renewal", decision.key, decision.item.path, decision.likeness, decision.lease)


def renewal_page(decision: Decision, case: Case, links: Permalinks) -> Page:
    """Return the page with a decision's case: its words, what is known of it, and the answer that this suggests."""
    details = list(_details(decision))
    suggested = parts.ready_to_paste([parts.command_for(case.suggestion)]) if case.suggestion else ""
    paragraphs = [
        _question(decision, case, links),
        *_quotations(case),
        *details,
        _facts(decision, case, links),
        *_findings(case, suggested, links),
        "### How to answer",
        f"{parts.how_to_answer(in_digest=False)} {_ON_CLOSING}",
    ]
    content = short_hash(parts.gist_of(case), details, _lease_line(decision, ended=True))
    return Page(
        TITLE_PREFIX + parts.name_of(decision),
        renewal_marker(decision)._replace(content=content),
        "\n\n".join(paragraphs)[: parts.MAX_TEXT],
        suggested=suggested,
        is_provisional=parts.is_provisional(case),
    )


def _question(decision: Decision, case: Case, links: Permalinks) -> str:
    noun = "rule" if decision.item.counts_as_rule else "decision"
    place = links.to_file(parts.place_of(decision))
    # A file's first heading is often just its name.
    headings = [heading for heading in case.wording.headings if posixpath.basename(decision.item.path) not in heading]
    if headings:
        place += f", under “{plain(' › '.join(headings), 300)}”"
    return f"Does this {noun} still hold? It is in {place}."


def _quotations(case: Case) -> list[str]:
    """Return its words. A long rule is folded away under the passage that matters."""
    whole = parts.quoted(case.wording.lines)
    if not case.wording.passage:
        return [whole]
    passage = f"**The passage in question**\n{parts.quoted([case.wording.passage])}"
    if not case.wording.is_long:
        return [whole, passage]
    return [passage, "<details><summary>The whole rule</summary>", whole, "</details>"]


def _details(decision: Decision) -> Iterator[str]:
    """Yield what its author gave besides its words: the reason, when to revisit it, the evidence and the owner."""
    if decision.rule and decision.rule.reason:
        yield f"**Reason**\n> {plain(decision.rule.reason, 2000)}"
    if decision.record and not decision.item.is_swept_rule:
        yield from _record_details(decision.record)


def _record_details(record: Record) -> Iterator[str]:
    if record.reason and record.reason not in (record.title, record.decision):
        yield f"**Reason**\n> {plain(record.reason, 2000)}"
    if record.revisit_when:
        yield f"**Revisit when**\n> {plain(record.revisit_when)}"
    if record.evidence:
        yield "**Evidence**\n" + "\n".join(f"- {plain(each)}" for each in record.evidence[-MAX_EVIDENCE:])
    if record.owner:
        yield f"**Owner:** {code(record.owner, 200)}"


def _facts(decision: Decision, case: Case, links: Permalinks) -> str:
    lines = [_lease_line(decision, ended=decision.item.verdict.ended)]
    if case.origin:
        lines.append(f"**Written:** {parts.origin_line(case.origin, links)}")
    if case.copies:
        more = f" and {len(case.copies) - MAX_COPIES} more" if len(case.copies) > MAX_COPIES else ""
        lines.append(f"**Also in:** {links.to_places(case.copies[:MAX_COPIES])}{more}")
    return "\n\n".join(lines)


def _findings(case: Case, suggested: str, links: Permalinks) -> Iterator[str]:
    if case.evidence:
        yield "### What the repository says"
        yield "\n".join(parts.evidence_line(each, links) for each in case.evidence)
    if case.suggestion:
        yield "### Suggested answer"
        advice = parts.advice_for(case.suggestion)
        yield f"{advice} If you agree, comment:\n\n{suggested}" if suggested else advice


def _lease_line(decision: Decision, *, ended: bool) -> str:
    status = parts.status_of(decision, ended=ended)
    if decision.statement:
        return f"**Lease:** none. It {status}"
    return " ".join(["**Lease:**", status, *_lease_details(decision)])


def _lease_details(decision: Decision) -> Iterator[str]:
    """Yield sentences on what else ends the lease, and on what its end means for agents."""
    lease, record = decision.item.verdict.lease, decision.record
    if decision.item.verdict.met:
        yield "While that is so, `/renew` needs another condition."
    elif lease and lease.conditions:
        yield f"It also ends on the condition {' or '.join(code(str(condition)) for condition in lease.conditions)}."
    if record and record.swept_from:
        yield f"It has been swept out of {code(record.swept_from)}; renewing puts it back."
    elif lease and lease.kind == "expiry":
        yield "Once it has expired, `hygiene sweep` takes it out of agents' sight."
