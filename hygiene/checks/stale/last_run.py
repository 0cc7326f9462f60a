"""Remembers on which lines a costly check found fault, so that it judges only those while nothing has changed."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from hygiene.checks.finding import Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.repo import git
from hygiene.repo.cache import digest
from hygiene.repo.tree import WorkingTree
from hygiene.survey.model import Survey
from hygiene.survey.parse_cache import code_digest

Check = Callable[[Statements, list[Citation]], Iterable[Finding | Note]]


class LastRun:
    """For checks that depend on the files and their history alone, and not on the date or on what git ignores."""

    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._survey = statements.survey

    @cached_property
    def _state(self) -> str:
        return _state_of(self._survey)

    def judge(self, check: Check, citations: list[Citation]) -> Iterator[Finding | Note]:
        """Yield what a check finds. It is not called at all if it found nothing in the same state before."""
        cache, slot = self._survey.cache, f"faulty lines {check.__name__}"
        if not (cache and self._state):
            yield from check(self._statements, citations)
        elif payload := cache.get(slot, self._state):
            faulty = {(path, line) for path, line in json.loads(payload)}
            if suspects := [one for one in citations if (one.path, one.reference.span.line) in faulty]:
                yield from check(self._statements, suspects)
        else:
            results = list(check(self._statements, citations))
            lines = [(result.path, result.span.line) for result in results if isinstance(result, Finding)]
            saw_everything = len(lines) == len(results) and not self._survey.history.objects.refusals
            if saw_everything:
                cache.put(slot, self._state, json.dumps(lines).encode())
            yield from results


def _state_of(survey: Survey) -> str:
    """Return a digest of all that such a check can see; nothing if that cannot be told, or will not come again."""
    tree, history = survey.tree, survey.history
    is_plain_check = isinstance(tree, WorkingTree) and not tree.compared_with and not tree.named_outside
    if not (survey.cache and is_plain_check and history.complete and history.tip):
        return ""
    changed = git.ask(tree.root, "diff-index", "--name-only", "-z", history.tip, "--")
    untracked = git.ask(tree.root, "ls-files", "-z", "--others", "--exclude-standard")
    if changed is None or untracked is None:
        return ""
    stamps = [f"{path} {_stamp(os.path.join(tree.root, path))}" for path in git.split_rows(changed + untracked)]
    checked = [file.path for file in survey.files]
    return digest(code_digest(skip=()), history.tip, repr((survey.config, checked, stamps)))


def _stamp(path: str) -> str:
    """Return what tells, as it does for git, that a file has been written since."""
    try:
        status = os.stat(path)
    except OSError:
        return "gone"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
