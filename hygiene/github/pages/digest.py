"""The one issue for all that has none of its own: leases past the limit, a few old items, and stale references."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from hygiene.checks.finding import Finding
from hygiene.github.decisions import Decision
from hygiene.github.marker import Marker, as_covers, short_hash
from hygiene.github.pages import parts
from hygiene.github.pages.parts import Page, Permalinks
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.reports.case.gather import Cases
from hygiene.reports.case.model import Case, Location
from hygiene.reports.escape import code, plain
from hygiene.terminal import counted

DIGEST_TITLE = "Decisions waiting for review"
MAX_STALE = 20
MAX_UNREADABLE_FILES = 50
_MAX_OLD_IN_FULL = 10
_MAX_QUOTED_LINES = 6
_MAX_QUOTED_WIDTH = 500
_ROOM_FOR_FIXED_TEXT = 1500
_ROOM_FOR_LINE_NUMBER = 7
_ROOM_FOR_LINE_HASH = 6


class Waiting(NamedTuple):
    """What the digest is to hold."""

    ended: Sequence[Decision]  # whose leases have ended or soon will, but for which there is no room for an issue
    old: Sequence[Decision]  # the merely old ones that are asked about now
    more_old: int
    stale: Sequence[Finding]  # that have no repair


def most_consequential_first(decisions: Sequence[Decision], cases: Cases) -> list[Decision]:
    """Return merely old decisions in the order in which to ask: first what agents read and what names things gone."""

    def weight(decision: Decision) -> tuple[int, int, bool, date, str]:
        # A temporary statement is itself an instruction.
        citations = 1 if decision.statement else len(cases.citations(decision.item))
        gone = cases.count_gone(decision.item)
        signs = [sign for sign in (citations, gone, decision.statement) if sign]
        return -len(signs), -(citations + gone), _is_about_records(decision), decision.since or date.max, decision.key

    return sorted(decisions, key=weight)


def _is_about_records(decision: Decision) -> bool:
    """Whether it only decides to keep records, as the oldest ADR of most folders does."""
    return bool(decision.record and vocabulary.pattern("records.logs").search(fold(decision.title)))


def digest_page(waiting: Waiting, cases: Cases, links: Permalinks) -> Page:
    """Return the digest. Ended leases have first call on its room, and if it is short they are given by id alone."""
    in_full = {decision.key: cases.of(decision.item) for decision in waiting.old[:_MAX_OLD_IN_FULL]}
    suggested = _suggested(waiting.old, in_full)
    entries = [_old_entry(decision, in_full[decision.key], links) for decision in waiting.old[:_MAX_OLD_IN_FULL]]
    stale = list(_stale_section(waiting.stale, links))
    in_brief = [*waiting.ended, *waiting.old[_MAX_OLD_IN_FULL:]]
    room = parts.MAX_TEXT - _ROOM_FOR_FIXED_TEXT - sum(map(len, [*entries, *stale, suggested]))
    named = in_brief[: _how_many_fit([_room_for_id(decision) for decision in in_brief], room)]
    lines = _lines_that_fit(named, room, links)

    ended = named[: len(waiting.ended)]
    paragraphs = [
        *_ended_section(ended, len(waiting.ended), lines),
        *_old_section(waiting, entries, named[len(ended) :], lines),
        *stale,
    ]
    listed = [*named, *waiting.old[:_MAX_OLD_IN_FULL]]
    if listed:
        paragraphs += _answers_section(listed[0], suggested)
    return Page(
        DIGEST_TITLE,
        _marker(waiting, listed, list(in_full.values())),
        "\n\n".join(paragraphs),
        suggested=suggested,
        is_provisional=any(map(parts.is_provisional, in_full.values())),
    )


def unsure_digest_page(unreadable: Collection[str]) -> Page:
    """Return a digest that lists nothing, but stays open because some files cannot be read."""
    files = "\n".join(f"- {code(path, 300)}" for path in sorted(unreadable)[:MAX_UNREADABLE_FILES])
    text = f"Nothing is known to be waiting, but these files cannot be read. `hygiene check` says why.\n\n{files}"
    return Page(DIGEST_TITLE, Marker("digest", content=short_hash(text)), text)


def _marker(waiting: Waiting, listed: Sequence[Decision], cases: Sequence[Case]) -> Marker:
    stale = [short_hash(finding.path, finding.fingerprint) for finding in waiting.stale[:MAX_STALE]]
    rows = [(each.handle, parts.name_of(each), parts.status_of(each, ended=True), each.item.path) for each in listed]
    counts = (len(waiting.ended), waiting.more_old, len(waiting.stale))
    content = short_hash(counts, rows, list(map(parts.gist_of, cases)))
    return Marker("digest", covers=as_covers([*(each.question for each in listed), *stale]), content=content)


def _ended_section(named: Sequence[Decision], total: int, lines: dict[str, str]) -> Iterator[str]:
    if not total:
        return
    yield "### Leases that have ended, or soon will"
    yield "Oldest first. Each gets an issue of its own when another is closed."
    yield from _listing(named, lines)
    if total > len(named):
        yield f"And {total - len(named):,} more, which `hygiene list` shows."


def _old_section(
    waiting: Waiting, entries: Sequence[str], in_brief: Sequence[Decision], lines: dict[str, str]
) -> Iterator[str]:
    if not waiting.old:
        return
    yield "### Do these still hold?"
    intro = "Nobody has looked at them for a long time."
    if more := waiting.more_old + len(waiting.old) - len(entries) - len(in_brief):
        intro += f" These matter most; as they are answered, {more:,} more will take their place."
    yield intro
    yield from entries
    yield from _listing(in_brief, lines)


def _old_entry(decision: Decision, case: Case, links: Permalinks) -> str:
    """Return the short form of an old decision's case."""
    place = links.to_file(parts.place_of(decision))
    # A record's first line is its title, which the heading has.
    words = case.wording.lines if decision.rule else case.wording.lines[2:]
    if not words and decision.record:
        words = tuple(decision.record.reason.splitlines())
    quotation = parts.quoted([case.wording.passage] if case.wording.is_long else _opening(words), _MAX_QUOTED_WIDTH)
    facts = [f"- {place}: {parts.status_of(decision, ended=True)}"]
    if case.origin:
        facts.append(f"- Written {parts.origin_line(case.origin, links)}")
    facts += [parts.evidence_line(each, links) for each in case.evidence]
    if case.suggestion:
        facts.append(f"- Suggested: {parts.advice_for(case.suggestion)}")
    heading = f"#### `{decision.handle}` {parts.name_of(decision)}"
    return "\n\n".join(filter(None, [heading, quotation, "\n".join(facts)]))


def _opening(lines: Sequence[str]) -> Sequence[str]:
    """Return the first lines, up to the one that fills the room for a quotation."""
    return lines[: min(_how_many_fit([len(line) for line in lines], _MAX_QUOTED_WIDTH) + 1, _MAX_QUOTED_LINES)]


def _stale_section(findings: Sequence[Finding], links: Permalinks) -> Iterator[str]:
    if not findings:
        return
    yield "### Instructions that are no longer true"
    yield "History does not say what they should read instead. Correct or delete each, and it leaves this list."
    places: defaultdict[str, list[Location]] = defaultdict(list)
    for finding in findings[:MAX_STALE]:
        places[finding.message].append(Location(finding.path, finding.span.line))
    lines = [f"- {links.to_places(dict.fromkeys(at))}: {plain(message, 300)}" for message, at in places.items()]
    if len(findings) > MAX_STALE:
        lines.append(f"- and {counted(len(findings) - MAX_STALE, 'other')}, which `hygiene check` shows")
    yield "\n".join(lines)


def _suggested(old: Sequence[Decision], cases: dict[str, Case]) -> str:
    suggestions = [(cases[each.key].suggestion, each.handle) for each in old if each.key in cases]
    return parts.ready_to_paste(parts.command_for(answer, handle) for answer, handle in suggestions if answer)


def _answers_section(example: Decision, suggested: str) -> Iterator[str]:
    yield "### How to answer"
    if suggested:
        yield "If you agree with the suggestions, paste them into one comment:"
        yield suggested
    yield f"Name one or more ids, such as `{example.handle}`, or say `all` for every decision that is listed here."
    yield parts.how_to_answer(in_digest=True)


def _lines_that_fit(decisions: Sequence[Decision], room: int, links: Permalinks) -> dict[str, str]:
    """Return a line for each of the first decisions, by key, while there is room left for the ids of all."""
    lines, sizes = [], []
    for decision in decisions:
        status = parts.status_of(decision, ended=decision.item.verdict.ended)
        line = f"- `{decision.handle}` {parts.name_of(decision)}: {status} {links.to_file(parts.place_of(decision))}"
        lines.append((decision.key, line))
        # A line number that gains a digit must not change what fits.
        sizes.append(len(line) - len(str(decision.item.line)) + _ROOM_FOR_LINE_NUMBER + _ROOM_FOR_LINE_HASH)
    return dict(lines[: _how_many_fit(sizes, room - sum(map(_room_for_id, decisions)))])


def _listing(decisions: Sequence[Decision], lines: dict[str, str]) -> Iterator[str]:
    """Yield the decisions that have a line, and then the others by id."""
    if with_line := [lines[decision.key] for decision in decisions if decision.key in lines]:
        yield "\n".join(with_line)
    if by_id := [f"`{decision.handle}`" for decision in decisions if decision.key not in lines]:
        yield "And then: " + ", ".join(by_id)


def _room_for_id(decision: Decision) -> int:
    """Return the characters that a decision takes at the least: its id in the list, and its hash in the marker."""
    return len(f"`{decision.handle}`, ") + len(f"{decision.question}.")


def _how_many_fit(sizes: Sequence[int], room: int) -> int:
    return bisect_right(list(accumulate(sizes)), room)
