"""A change under review, and which findings it does not answer for, as they were there before it."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hygiene.checks import baseline
from hygiene.checks.baseline import Known
from hygiene.checks.finding import Finding
from hygiene.checks.registry import all_findings
from hygiene.repo import git
from hygiene.repo.tree import Tree
from hygiene.survey.load import load
from hygiene.survey.model import Survey


class Earlier(NamedTuple):
    """A finding as it was before the change."""

    finding: Finding
    survey: Survey


def commits_being_merged(root: str) -> list[str]:
    """Return the parents that the next commit will have besides HEAD."""
    # When git runs the hook of a merge without conflicts, it has not yet written MERGE_HEAD.
    announced = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    return [commit for name in announced or ["MERGE_HEAD"] if (commit := git.commit_id(root, name))]


def found_before(
    findings: list[Finding], survey: Survey, bases: Sequence[Tree], named: Sequence[str]
) -> dict[Finding, list[Earlier]]:
    """Return the findings that some base has too, under today's config and on today's date.

    A merge has a base for each parent. `named` are the files that are checked though discovery would not find them.
    """
    earlier: dict[Finding, list[Earlier]] = {}
    for base in bases:
        before = _survey_of(base, survey, named)
        paths = {finding.path for finding in findings} | set(_paths_that_differ(before, survey.whole))
        old = all_findings(before.narrowed(paths))
        known = [Known.of(finding) for finding in old]
        for finding, index in baseline.pair_up(findings, known, survey).items():
            earlier.setdefault(finding, []).append(Earlier(old[index], before))
    return earlier


def is_reworded(finding: Finding, survey: Survey, earlier: list[Earlier]) -> bool:
    """Return whether the change edits the very rule or record that a finding is about. Moving it is no edit."""
    words = _own_words(finding, survey)
    return all(words != _own_words(*old) for old in earlier)


def _survey_of(base: Tree, survey: Survey, named: Sequence[str]) -> Survey:
    present = [path for path in named if base.exists(path)]
    cache = survey.cache is not None
    return load(base, survey.today, config=survey.config, named=present, cache=cache, update_cache=False)


def _paths_that_differ(before: Survey, after: Survey) -> Iterator[str]:
    """Yield the files that the change edits or deletes, as a finding may have moved out of one."""
    unchanged = {*after.files, *after.records}
    yield from (file.path for file in before.files if file not in unchanged)
    yield from (record.path for record in before.records if record not in unchanged)
    yield from before.problems


def _own_words(finding: Finding, survey: Survey) -> list[str]:
    """Return the words of the record, the log's entry or the rule that a finding stands in."""
    lines = survey.tree.read(finding.path).split("\n")
    first, last = finding.span.line, finding.span.end_line
    for record in survey.records:
        if record.path != finding.path:
            continue
        if not record.entry:
            first, last = 1, len(lines)
        elif finding.span.line in record.entry.lines:
            first, last = record.entry.first_line, record.entry.last_line
    return " ".join(lines[first - 1 : last]).split()
