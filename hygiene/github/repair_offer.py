"""The repairs of stale references as one pull request, each with its proof; and the findings that have no repair."""

from collections.abc import Sequence

from hygiene.checks import baseline
from hygiene.checks.finding import Finding, Replacement, TextRepair
from hygiene.edits.fix import repair_text
from hygiene.github.marker import Issue, short_hash
from hygiene.github.session import Session
from hygiene.github.standing_pull import Offer, StandingPull, bulleted
from hygiene.reports.case.gather import Cases
from hygiene.reports.case.model import Location
from hygiene.reports.escape import code, plain
from hygiene.terminal import counted

_REPAIR = StandingPull(
    "repair", "the repairs", "Repair stale references in agents' instructions", "Nothing is left to repair."
)
_INTRO = (
    "These instructions name something that has since moved or changed. Under each repair is its proof from history. "
    "This is `hygiene check --fix`, for stale references alone."
)
_OUTRO = (
    "If one is meant as it stands, put an `ignore stale-reference` comment on it, as `hygiene check` shows. "
    "If you close this pull request, it is not offered again until there is something else to repair."
)


def offer_repairs(session: Session, pulls: Sequence[Issue]) -> int | None:
    """Open, update or close the pull request. Return its number, if it is open afterwards."""
    if session.survey.history.shallow:
        # What it cannot prove would look repaired, and the pull request would be closed.
        session.notes.append("a shallow clone proves too few repairs; set `fetch-depth: 0` on actions/checkout")
        return next((pull.number for pull in pulls if pull.open and pull.marker.kind == _REPAIR.kind), None)
    draft, repaired = repair_text(session.survey, session.cases.stale_findings)
    subjects = [_subject(finding) for finding in repaired]
    entries = bulleted(_entry(session, finding) for finding in repaired)
    offer = Offer(draft, subjects, counted(len(repaired), "stale reference"), "\n\n".join([_INTRO, entries, _OUTRO]))
    return _REPAIR.bring_up_to_date(session, pulls, offer)


def unrepairable_findings(cases: Cases) -> list[Finding]:
    """Return the stale references that only a person can mend, but for notices and what the baseline accepts."""
    findings = [finding for finding in cases.stale_findings if not finding.repair and finding.level != "notice"]
    return baseline.unaccepted(cases.survey, findings, baseline.read(cases.survey.tree))


def _replacements(finding: Finding) -> tuple[Replacement, ...]:
    return finding.repair.replacements if isinstance(finding.repair, TextRepair) else ()


def _subject(finding: Finding) -> str:
    return short_hash(finding.path, finding.fingerprint, [replacement.text for replacement in _replacements(finding)])


def _entry(session: Session, finding: Finding) -> str:
    """Return where a repair is, what it changes, and its proof."""
    lines = session.survey.tree.read(finding.path).split("\n")
    changes = [f"{code(span.text_in(lines), 200)} → {code(text, 200)}" for span, text in _replacements(finding)]
    place = session.links.to_places([Location(finding.path, finding.span.line)])
    return f"{place}: {', '.join(dict.fromkeys(changes))}\n  - {plain(finding.message, 400)}"
