"""A case for the terminal, and as data."""

import shlex
from textwrap import indent

from hygiene.reports.case.model import Case, Exhibit, Suggestion
from hygiene.survey.items import Item
from hygiene.terminal import inert, one_line, shell_word


def case_as_text(item: Item, case: Case) -> str:
    """Return what `hygiene show` prints below an item's fields."""
    parts = []
    if item.counts_as_rule:
        headings = [" > ".join(case.wording.headings)] if case.wording.headings else []
        parts.append("\n".join([*headings, indent("\n".join(case.wording.lines), "  | ", lambda line: True)]))
    if case.wording.passage:
        parts.append(f"The passage in question: {case.wording.passage}")
    if case.copies:
        parts.append(f"Also in {', '.join(map(str, case.copies))}.")
    if origin := case.origin:
        parts.append(f"Written on {origin.day} by {origin.author}, in {origin.commit[:9]}: {one_line(origin.subject)}")
    if case.evidence:
        parts.append("\n".join(["What the repository says now:", *map(_line_of, case.evidence)]))
    if suggestion := case.suggestion:
        advice = f"Suggested: {suggestion.verb} it, as {one_line(suggestion.ground)}. {suggestion.caveat}".rstrip()
        parts.append(f"{advice}\n  {_command(item, suggestion)}".rstrip())
    return inert("\n\n".join(parts))


def case_as_data(item: Item, case: Case) -> dict[str, object]:
    """Return a case as JSON output gives it."""
    suggestion = case.suggestion
    return {
        "headings": case.wording.headings,
        "text": "\n".join(case.wording.lines),
        "passage": case.wording.passage,
        "copies": [location._asdict() for location in case.copies],
        "written": case.origin._asdict() if case.origin else None,
        "evidence": [
            {"text": each.text, "locations": [location._asdict() for location in each.locations]}
            for each in case.evidence
        ],
        "suggestion": suggestion._asdict() | {"command": _command(item, suggestion)} if suggestion else None,
    }


def _line_of(evidence: Exhibit) -> str:
    places = f": {', '.join(map(str, evidence.locations))}" if evidence.locations else ""
    return f"  - {one_line(evidence.text)}{places}"


def _command(item: Item, suggestion: Suggestion) -> str:
    if suggestion.verb == "edit":
        return ""
    target = shell_word(item.address)
    reason = shlex.quote(one_line(suggestion.ground).replace("`", ""))
    if suggestion.verb == "retire":
        return f"hygiene retire {target} --reason {reason}"
    if suggestion.verb == "keep":
        return f"hygiene renew {target} --permanent --reason {reason}"
    until = f" --until {shlex.quote(suggestion.term)}" if suggestion.term else ""
    return f"hygiene renew {target}{until}"
