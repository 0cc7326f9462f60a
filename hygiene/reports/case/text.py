"""A case for the terminal, and as data."""

import shlex
from textwrap import indent

from hygiene.reports.case.model import Case, Evidence, Suggestion
from hygiene.survey.items import Item
from hygiene.terminal import inert, one_line, shell_word


def case_as_text(item: Item, case: Case) -> str:
    """Return what `hygiene show` prints below an item's fields."""
    parts = []
    if item.counts_as_rule:
        headings = [" > ".join(case.wording.headings)] if case.wording.headings else []
        parts.append("\n".join([*headings, indent("\n".join(case.wording.lines), "  | ", lambda line: True)]))
    if case.wording.has_buried_ending:
        parts.append(f"Of its end it says: {case.wording.ending}")
    if case.copies:
        parts.append(f"Also in {', '.join(map(str, case.copies))}.")
    if origin := case.origin:
        parts.append(f"Written on {origin.day} by {origin.author}, in {origin.commit[:9]}: {one_line(origin.subject)}")
    if case.evidence:
        parts.append("\n".join(["What the repository says now:", *map(_line_of, case.evidence)]))
    if case.suggestion:
        parts.append(f"Suggested, as {one_line(case.suggestion.ground)}:\n  {_command(item, case.suggestion)}")
    return inert("\n\n".join(parts))


def case_as_data(item: Item, case: Case) -> dict[str, object]:
    """Return a case as JSON output gives it."""
    suggestion = case.suggestion
    return {
        "headings": case.wording.headings,
        "text": "\n".join(case.wording.lines),
        "ending": case.wording.ending,
        "copies": [location._asdict() for location in case.copies],
        "written": case.origin._asdict() if case.origin else None,
        "evidence": [
            {"text": each.text, "locations": [location._asdict() for location in each.locations]}
            for each in case.evidence
        ],
        "suggestion": suggestion._asdict() | {"command": _command(item, suggestion)} if suggestion else None,
    }


def _line_of(evidence: Evidence) -> str:
    places = f": {', '.join(map(str, evidence.locations))}" if evidence.locations else ""
    return f"  - {one_line(evidence.text)}{places}"


def _command(item: Item, suggestion: Suggestion) -> str:
    target = shell_word(item.address)
    reason = shlex.quote(one_line(suggestion.ground).replace("`", ""))
    if suggestion.verb == "retire":
        return f"hygiene retire {target} --reason {reason}"
    if suggestion.verb == "keep":
        return f"hygiene renew {target} --permanent --reason {reason}"
    return (
        f"hygiene renew {target} --until {shlex.quote(suggestion.term)}"
        if suggestion.term
        else f"hygiene renew {target}"
    )
