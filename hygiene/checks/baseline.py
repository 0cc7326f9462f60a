"""The baseline file: accepted findings, sorted, with neither line numbers nor the rules' words."""

import json
from collections.abc import Iterable

from hygiene.checks.finding import Finding
from hygiene.checks.known import Known, match
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

FILE_NAME = ".hygiene-baseline.json"
VERSION = 1
_MAX_BYTES = 32 * MAX_BYTES


def can_accept(finding: Finding) -> bool:
    return not finding.timed and finding.check != "invalid"


def accepted(findings: list[Finding]) -> list[Known]:
    """Those that are off too, so that --strict or a raised level later fails on new findings only."""
    return [Known.of(finding) for finding in findings if can_accept(finding)]


def still_failing(findings: list[Finding]) -> list[Finding]:
    """Those that fail a run by default, whatever the baseline holds."""
    return [finding for finding in findings if not can_accept(finding) and finding.level in ("warning", "error")]


def pruned(survey: Survey, findings: list[Finding], known: list[Known]) -> list[Known]:
    """The entries that are still needed, under their present paths."""
    findings = list(filter(can_accept, findings))
    still = match(findings, known, frozenset(record.path for record in survey.records))
    # What could not be checked today has not been shown to be mended.
    blind = ("stale-reference", "record-unreviewed") if survey.history.shallow else ()
    used = set(still.values())
    unseen = [
        entry
        for index, entry in enumerate(known)
        if index not in used and (entry.path in survey.problems or entry.check in blind)
    ]
    return [Known.of(findings[index]) for index in still] + unseen


def render(known: Iterable[Known]) -> str:
    """One finding a line, for small diffs and easy merges."""
    rows = ",\n".join(f"    {json.dumps(entry._asdict())}" for entry in sorted(known))
    return f'{{\n  "version": {VERSION},\n  "findings": [\n{rows}\n  ]\n}}\n'.replace("[\n\n  ]", "[]")


def read(tree: Tree) -> list[Known]:
    if not tree.exists(FILE_NAME):
        return []
    mend = "mend it, or write it anew with `hygiene baseline`"
    try:
        stored = json.loads(tree.read(FILE_NAME, _MAX_BYTES))
        if str(stored["version"]) != str(VERSION):
            raise HygieneError(f"{FILE_NAME} has version {stored['version']!r}; upgrade hygiene to read it")
        return [Known(*(str(entry[field]) for field in Known._fields)) for entry in stored["findings"]]
    except Unreadable as error:
        raise error.within(FILE_NAME) from None
    except json.JSONDecodeError as error:
        raise HygieneError(f"{FILE_NAME}:{error.lineno}: not JSON ({error.msg}); {mend}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise HygieneError(f"{FILE_NAME}:1: not a list of findings with a version; {mend}") from None
