"""The counts of a run, and the lines that end it."""

from collections.abc import Iterable, Mapping

from hygiene.checks.finding import Outcome
from hygiene.terminal import counted

_NOT_SHOWN = {"off": "from checks that are off", "in_baseline": "in the baseline", "in_base": "not new"}


def tally(outcome: Outcome) -> dict[str, int]:
    """Return how much was found, hidden, read and skipped. The keys are those of the JSON report."""
    survey = outcome.survey
    return {
        "errors": outcome.at_level("error"),
        "warnings": outcome.at_level("warning"),
        "notices": outcome.at_level("notice"),
        "failing": len([finding for finding in outcome.findings if outcome.fails(finding)]),
        "off": outcome.switched_off,
        "in_baseline": outcome.in_baseline,
        "in_base": len(outcome.not_new),
        "files": len(survey.files),
        "rules": sum(len(file.rules) for file in survey.files),
        "records": len(survey.records),
        "skipped_files": len(survey.skipped),
        "skipped_rules": len(survey.copies),
    }


def summary(outcome: Outcome, more_notes: Iterable[str] = ()) -> str:
    """Return the run's notes, one a line, and a last line that says what was found and what was read."""
    counts = tally(outcome)
    found = _what_was_found(counts)
    excused = [finding for finding in outcome.findings if finding.excuse and finding.level != "notice"]
    if excused and not outcome.failed:
        found += "; nothing fails this run"
    lines = [f"note: {note}" for note in [*outcome.notes, *more_notes]]
    return "\n".join([*lines, f"{found}. {_what_was_read(counts)}."])


def _what_was_found(counts: Mapping[str, int]) -> str:
    by_level = {"error": counts["errors"], "warning": counts["warnings"], "notice": counts["notices"]}
    shown = ", ".join(counted(number, level) for level, number in by_level.items() if number) or "No findings"
    not_shown = ", ".join(f"{counts[key]:,} {words}" for key, words in _NOT_SHOWN.items() if counts[key])
    return f"{shown} (not shown: {not_shown})" if not_shown else shown


def _what_was_read(counts: Mapping[str, int]) -> str:
    instructions = f"{counted(counts['files'], 'instruction file')} with {counted(counts['rules'], 'rule')}"
    skipped = counted(counts["skipped_files"], "file")
    if counts["skipped_rules"]:
        skipped += f" and {counted(counts['skipped_rules'], 'copied rule')}"
    return f"Read {instructions}, and {counted(counts['records'], 'record')}; skipped {skipped}"
