"""Remembers what history proved at one commit, so that a later run judges only what has been touched since."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from hygiene.checks.finding import Cause, Finding, Note, Replacement, TextRepair
from hygiene.checks.stale.changes import EVERYTHING, MAX_FILES, Changes, changes_of, joined, names_in
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.documents.span import Span
from hygiene.repo import git
from hygiene.repo.cache import Cache, digest
from hygiene.repo.differences import FileDifference, commits_between, uncommitted
from hygiene.repo.tree import WorkingTree
from hygiene.survey.parse_cache import code_digest, digest_of_folder

Judge = Callable[[list[Citation]], Iterable[Finding | Note]]

_SLOT = "stale references"
_MAX_COMMITS = 100


class _EarlierRun(NamedTuple):
    """An earlier run over the whole repository."""

    commit: str
    uncommitted: dict[str, Changes]
    files: dict[str, str]  # whose citations it judged, each with the digest of its text
    findings: list[Finding]
    notes: list[str]


def judge_with_memory(statements: Statements, citations: list[Citation], judge: Judge) -> Iterable[Finding | Note]:
    """Return what `judge` finds in some citations, without asking it about those that nothing has touched."""
    survey = statements.survey
    history, base = survey.history, survey.tree.compared_with
    # More history, or another base to compare with, can prove more at the same commit.
    has_other_base = base and base.revision != history.tip
    if not (citations and survey.cache and history.tip and history.complete) or has_other_base:
        return judge(citations)
    if statements.is_sparse:  # git does not tell which files have come into sight since
        return judge(citations)
    try:
        return _Memory(statements, survey.cache, history.tip).results(citations, judge)
    except git.GitError:
        return judge(citations)


class _Memory:
    def __init__(self, statements: Statements, cache: Cache, tip: str) -> None:
        self._statements = statements
        self._survey = statements.survey
        self._cache = cache
        self._tip = tip
        self._key = digest(code_digest(), digest_of_folder(os.path.dirname(__file__)), repr(self._survey.config))

    def results(self, citations: list[Citation], judge: Judge) -> list[Finding | Note]:
        """Return the results for today's tree, and remember them if they are of the whole. Raises GitError."""
        earlier = self._load()
        uncommitted = self._uncommitted(earlier.uncommitted if earlier else {})
        changes = self._changes_since(earlier, uncommitted) if earlier else EVERYTHING
        # A note may be about a manifest that has been mended since.
        if not earlier or changes.reaches_all or (earlier.notes and changes.reaches_stack):
            results = list(judge(citations))
        else:
            results = list(self._updated(earlier, changes, citations, judge))
        is_news = not earlier or (earlier.commit, earlier.uncommitted) != (self._tip, uncommitted)
        if is_news and self._survey is self._survey.whole and not self._survey.history.objects.refusals:
            self._save(uncommitted, results)
        return results

    def _updated(
        self, earlier: _EarlierRun, changes: Changes, citations: list[Citation], judge: Judge
    ) -> Iterator[Finding | Note]:
        """Yield the earlier findings on the lines that nothing has touched, and fresh ones for the others."""
        unchanged = {path for path, _ in earlier.files.items() & self._texts.items()} - changes.paths
        touched = {_line(one) for one in citations if one.path not in unchanged}
        if changes != Changes():
            touched |= {_line(one) for one in citations if changes.bear_on(one.reference)}
        # What took the place of something that is gone can change too.
        if changes.adds_or_deletes or changes.reaches_stack:
            touched |= {(finding.path, finding.span.line) for finding in earlier.findings}
        else:
            causes = [finding for finding in earlier.findings if finding.cause and finding.cause.path in changes.paths]
            touched |= {(finding.path, finding.span.line) for finding in causes}
        # A rule's globs are judged together.
        scoped = {one.path for one in citations if one.reference.kind == "glob" and _line(one) in touched}
        touched |= {_line(one) for one in citations if one.reference.kind == "glob" and one.path in scoped}

        asked = {(one.path, one.reference.span) for one in citations if _line(one) not in touched}
        yield from (finding for finding in earlier.findings if (finding.path, finding.span) in asked)
        yield from map(Note, earlier.notes)
        if touched:
            yield from judge([citation for citation in citations if _line(citation) in touched])

    def _changes_since(self, earlier: _EarlierRun, uncommitted: dict[str, Changes]) -> Changes:
        """Return all that lies between an earlier run and this one."""
        both = earlier.uncommitted | uncommitted
        changes = joined(both[mark] for mark in earlier.uncommitted.keys() ^ uncommitted.keys())
        if earlier.commit == self._tip:
            return changes
        try:
            committed = commits_between(self._survey.tree.root, earlier.commit, self._tip, _MAX_COMMITS)
        except git.GitError:  # that commit has been rewritten, and is gone
            committed = None
        if committed is None:
            return EVERYTHING
        return joined([changes, changes_of(self._survey.history, committed)])

    def _uncommitted(self, known: dict[str, Changes]) -> dict[str, Changes]:
        """Return what each uncommitted change touches, by a mark that lasts while it is the same. Raises GitError."""
        tree, history = self._survey.tree, self._survey.history
        # A cited path is there even if git ignores it, or if it is an empty folder.
        untracked = set(git.untracked_entries(tree.root) if isinstance(tree, WorkingTree) else ())
        folders = tuple(entry for entry in untracked if entry.endswith("/"))
        added = [FileDifference("A", path) for path in tree.files if path in untracked or path.startswith(folders)]
        differences = {self._mark(one): one for one in (*uncommitted(history), *added)}
        are_too_many = len(differences.keys() - known.keys()) > MAX_FILES
        changes = {entry: Changes(names=names_in([entry])) for entry in untracked}
        for mark, difference in differences.items():
            changes[mark] = known.get(mark) or (EVERYTHING if are_too_many else changes_of(history, [difference]))
        return changes

    @cached_property
    def _texts(self) -> dict[str, str]:
        """The digest of each instruction file, as git tells nothing of one that it ignores or assumes unchanged."""
        return {file.path: digest(self._statements.text(self._survey.tree, file.path)) for file in self._survey.files}

    def _mark(self, difference: FileDifference) -> str:
        if difference.new_blob or difference.status == "D":
            return repr(difference)
        try:
            status = os.lstat(os.path.join(self._survey.tree.root, difference.path))
        except OSError:
            return repr(difference)
        return repr((difference, status.st_size, status.st_mtime_ns, status.st_ctime_ns))

    def _load(self) -> _EarlierRun | None:
        payload = self._cache.get(_SLOT, self._key)
        if not payload:
            return None
        commit, uncommitted, files, findings, notes = json.loads(payload)
        changes = {mark: _changes(stored) for mark, stored in uncommitted.items()}
        return _EarlierRun(commit, changes, files, list(map(_finding, findings)), notes)

    def _save(self, uncommitted: dict[str, Changes], results: list[Finding | Note]) -> None:
        findings = [result for result in results if isinstance(result, Finding)]
        notes = sorted({result.text for result in results if isinstance(result, Note)})
        run = _EarlierRun(self._tip, uncommitted, self._texts, findings, notes)
        self._cache.put(_SLOT, self._key, json.dumps(run, default=sorted).encode())


def _changes(stored: list[Any]) -> Changes:
    return Changes._make(frozenset(field) if isinstance(field, list) else field for field in stored)


def _line(citation: Citation) -> tuple[str, int]:
    return citation.path, citation.reference.span.line


def _finding(stored: list[Any]) -> Finding:
    """Return a finding from JSON, which has made a list of each tuple in it."""
    plain = Finding(*stored)
    repair = stored[Finding._fields.index("repair")]
    return plain._replace(
        span=Span(*plain.span),
        remedies=tuple(plain.remedies),
        repair=TextRepair(tuple(Replacement(Span(*span), text) for span, text in repair[0])) if repair else None,
        related=(),
        cause=Cause(*plain.cause) if plain.cause else None,
        debug=tuple(plain.debug),
    )
