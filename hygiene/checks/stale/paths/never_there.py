"""A missing path that history does not know. Only a link, an import and a wrong extension are faults then."""

import posixpath
import re
from functools import cache

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.missing import MissingPaths
from hygiene.checks.stale.statements import Statements
from hygiene.documents.markdown import lines_of_markdown_samples
from hygiene.repo.discovery import kind_of

_PLACEHOLDER = r"(?i)\b(?:x{2,}|n{3,}|yyyy|foo|bar|your|my|path/to)\b|(?:^|/)(?:name|file|filename)\.|\.local\."
_OTHER_EXTENSION = {"yml": "yaml", "yaml": "yml"}


class NeverThere:
    def __init__(self, statements: Statements, missing: MissingPaths) -> None:
        self._statements = statements
        self._missing = missing
        self._sample_lines = cache(lambda path: lines_of_markdown_samples(statements.lines(path)))

    def finding(self, citation: Citation) -> Finding | None:
        respelt = self._with_other_extension(citation.places()[-1])
        if not respelt and not citation.is_explicit:
            return None
        if not self._should_exist(citation):
            return None
        if not respelt:
            return self._dead_link_finding(citation)
        if posixpath.basename(respelt) in self._statements.wording(citation).passage:
            return None
        message = f"{citation.reference.target} does not exist, but {respelt} does"
        return citation.finding(message, f"point it at {respelt}")

    def _with_other_extension(self, path: str) -> str | None:
        """Return a.yaml for a.yml, or the reverse, if that file is there."""
        stem, _, extension = path.rpartition(".")
        if extension not in _OTHER_EXTENSION:
            return None
        respelt = f"{stem}.{_OTHER_EXTENSION[extension]}"
        return respelt if self._missing.existing.has(respelt) else None

    def _should_exist(self, citation: Citation) -> bool:
        """Return whether a path is meant to be there, unlike one that is elsewhere, ignored by git, or an example."""
        target = citation.reference.target
        if self._missing.listed.ending_in(citation.suffix()) or re.search(_PLACEHOLDER, target):
            return False
        if citation.reference.kind == "import" and kind_of(citation.path) == "command":
            return False  # it takes in those files that a project happens to have
        if any(self._missing.gitignore.covers(citation.with_its_slash(place)) for place in citation.places()):
            return False
        if citation.reference.span.line in self._sample_lines(citation.path):
            return False
        wording = self._statements.wording(citation)
        if wording.in_sentence("fetched") or wording.in_passage("may_be_absent"):
            return False
        return wording.expects_it() and not wording.is_example()

    def _dead_link_finding(self, citation: Citation) -> Finding:
        verb = "imports" if citation.reference.kind == "import" else "links to"
        message = f"this {verb} {citation.reference.target}, which does not exist"
        finding = citation.finding(message, "correct the path, or drop it")
        if self._missing.existing.has_only_instructions:
            return finding._replace(level="notice", message=f"{message} here, among instruction files alone")
        return finding
