"""Tells new findings from known ones, and keeps the baseline: the file of the findings that a team has accepted.

The file is sorted, and holds neither line numbers nor the rules' words.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from hygiene.checks.finding import Finding
from hygiene.checks.registry import all_findings
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.text import MAX_BYTES
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

FILE_NAME = ".hygiene-baseline.json"
VERSION = 1
_MAX_BYTES = 32 * MAX_BYTES
_FAILING_LEVELS = ("warning", "error")
_NEED_HISTORY = ("stale-reference", "record-unreviewed", "copy-diverged")


class Known(NamedTuple):
    """A finding as the baseline, or a base commit, has it."""

    path: str
    check: str
    fingerprint: str

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        return cls(finding.path, finding.check, finding.fingerprint)

    @property
    def subject(self) -> tuple[str, str]:
        """What it is about, in any file. A rule stays the same when a new dependency or release changes its kind."""
        family = "absolute" if self.check.startswith("absolute-") else self.check
        return family, self.fingerprint


def match(findings: Sequence[Finding], known: Sequence[Known], survey: Survey) -> dict[int, int]:
    """Pair indexes of findings with indexes of known ones. Each is used once, so a move is old and a copy is new."""
    record_paths = {record.path for record in survey.whole.records if not record.entry}

    def same_file(entry: Known) -> Hashable:
        return entry.path, entry.subject

    def any_file(entry: Known) -> Hashable:
        return entry.subject

    def retitled_record(entry: Known) -> Hashable:
        is_about_record = entry.path in record_paths and entry.check != "invalid"
        return (entry.path, entry.check) if is_about_record else None

    entries = [Known.of(finding) for finding in findings]
    pairs: dict[int, int] = {}
    for key_of in (same_file, any_file, retitled_record):
        pairs |= _more_pairs(entries, known, pairs, key_of)
    return pairs


def pair_up(
    findings: list[Finding],
    known: Sequence[Known],
    survey: Survey,
    eligible: Callable[[Finding], bool] = lambda finding: True,
) -> dict[Finding, int]:
    """Those of a survey's findings that are known, each with the index of its entry. The survey may be narrowed."""
    if not known:
        return {}
    candidates = list(filter(eligible, findings + _findings_at_origins(findings, known, survey)))
    return {candidates[index]: entry for index, entry in match(candidates, known, survey).items()}


def _findings_at_origins(findings: list[Finding], known: Sequence[Known], survey: Survey) -> list[Finding]:
    """The findings in the unselected files where the same words were known. They tell a copy from a move."""
    if survey is survey.whole:
        return []
    subjects = {Known.of(finding).subject for finding in findings}
    origins = {entry.path for entry in known if entry.subject in subjects} - {finding.path for finding in findings}
    return all_findings(survey.whole.narrowed(origins)) if origins else []


def _more_pairs(
    entries: Sequence[Known], known: Sequence[Known], pairs: dict[int, int], key_of: Callable[[Known], Hashable]
) -> dict[int, int]:
    """Pair those still unpaired that have the same key, in order. A key of None pairs with nothing."""
    taken = set(pairs.values())
    waiting = defaultdict(list)
    for index in reversed(range(len(known))):
        key = key_of(known[index])
        if key is not None and index not in taken:
            waiting[key].append(index)
    more = {}
    for index, entry in enumerate(entries):
        candidates = waiting.get(key_of(entry))
        if candidates and index not in pairs:
            more[index] = candidates.pop()
    return more


def can_accept(finding: Finding) -> bool:
    """Whether a baseline may hide a finding. It never hides the end of a lease, or what cannot be read."""
    return not finding.timed and finding.check != "invalid"


def accepted(findings: list[Finding]) -> list[Known]:
    """The entries of a new baseline. Checks that are off count too, so raising one later fails on new findings only."""
    return [Known.of(finding) for finding in findings if can_accept(finding)]


def still_failing(findings: list[Finding]) -> list[Finding]:
    """The findings that fail a run by default, whatever the baseline holds."""
    return [finding for finding in findings if not can_accept(finding) and finding.level in _FAILING_LEVELS]


def unaccepted(survey: Survey, findings: list[Finding], known: list[Known]) -> list[Finding]:
    """The findings that fail a run by default, and that the baseline could accept but does not."""
    findings = list(filter(can_accept, findings))
    pairs = match(findings, known, survey)
    unmatched = [finding for index, finding in enumerate(findings) if index not in pairs]
    return [finding for finding in unmatched if finding.level in _FAILING_LEVELS]


def pruned(survey: Survey, findings: list[Finding], known: list[Known]) -> list[Known]:
    """The entries that are still needed, under their present paths.

    What could not be checked today has not been shown to be mended, so it stays.
    """
    findings = list(filter(can_accept, findings))
    pairs = match(findings, known, survey)
    matched = set(pairs.values())
    unmatched = [entry for index, entry in enumerate(known) if index not in matched]
    blind_checks = _NEED_HISTORY if survey.history.shallow else ()
    unchecked = [entry for entry in unmatched if entry.path in survey.problems or entry.check in blind_checks]
    return [Known.of(findings[index]) for index in pairs] + unchecked


def render(known: Iterable[Known]) -> str:
    """The file's text. It has one finding a line, for small diffs and easy merges."""
    rows = ",\n".join(f"    {json.dumps(entry._asdict())}" for entry in sorted(known))
    findings = f"[\n{rows}\n  ]" if rows else "[]"
    return f'{{\n  "version": {VERSION},\n  "findings": {findings}\n}}\n'


def read(tree: Tree) -> list[Known]:
    """The entries of a tree's baseline; none if it has no such file. Raises HygieneError."""
    if not tree.exists(FILE_NAME):
        return []
    remedy = "fix it, or write it anew with `hygiene baseline`"
    try:
        stored = json.loads(tree.read(FILE_NAME, _MAX_BYTES))
        if str(stored["version"]) != str(VERSION):
            raise HygieneError(f"{FILE_NAME} has version {stored['version']!r}; upgrade hygiene to read it")
        return [Known(*(str(entry[field]) for field in Known._fields)) for entry in stored["findings"]]
    except Unreadable as error:
        raise error.within(FILE_NAME) from None
    except json.JSONDecodeError as error:
        raise HygieneError(f"{FILE_NAME}:{error.lineno}: not JSON ({error.msg}); {remedy}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise HygieneError(f"{FILE_NAME}:1: not a list of findings with a version; {remedy}") from None
