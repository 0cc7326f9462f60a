"""The lines that end a run."""

from hygiene.checks.finding import Outcome
from hygiene.terminal import counted


def tally(outcome: Outcome) -> dict[str, int]:
    survey = outcome.survey
    return {
        "errors": outcome.at_level("error"),
        "warnings": outcome.at_level("warning"),
        "notices": outcome.at_level("notice"),
        "failing": sum(map(outcome.fails, outcome.findings)),
        "off": outcome.switched_off,
        "in_baseline": outcome.in_baseline,
        "in_base": len(outcome.not_new),
        "files": len(survey.files),
        "rules": sum(len(file.rules) for file in survey.files),
        "records": len(survey.records),
        "skipped_files": len(survey.skipped),
        "skipped_rules": len(survey.copies),
    }


def summary(outcome: Outcome) -> str:
    numbers = tally(outcome)
    found = [counted(number, level) for level in ("error", "warning", "notice") if (number := numbers[level + "s"])]
    unshown = {"off": "from checks that are off", "in_baseline": "in the baseline", "in_base": "not new"}
    hidden = [f"{numbers[key]:,} {words}" for key, words in unshown.items() if numbers[key]]
    first = (", ".join(found) or "No findings") + (f" (not shown: {', '.join(hidden)})" if hidden else "")
    if not outcome.failed and any(finding.excuse and finding.level != "notice" for finding in outcome.findings):
        first += "; nothing fails this run"
    read = f"{counted(numbers['files'], 'instruction file')} with {counted(numbers['rules'], 'rule')}"
    skipped = counted(numbers["skipped_files"], "file")
    if numbers["skipped_rules"]:
        skipped += f" and {counted(numbers['skipped_rules'], 'copied rule')}"
    last = f"{first}. Read {read}, and {counted(numbers['records'], 'record')}; skipped {skipped}."
    return "\n".join([*(f"note: {note}" for note in outcome.survey.notes), last])
