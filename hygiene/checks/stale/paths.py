"""Links, imports and paths that are gone. A missing path alone proves little; a deletion in history proves much."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.fate import Fates
from hygiene.checks.stale.wording import Wordings
from hygiene.repo.gitignore import Gitignore
from hygiene.repo.presence import Presence
from hygiene.repo.tails import Tails
from hygiene.survey.model import Survey
from hygiene.terminal import counted

_PLACEHOLDER = r"(?i)\b(?:x{2,}|n{3,}|yyyy|foo|bar|your|my|path/to)\b|(?:^|/)(?:name|file|filename)\.|\.local\."
# Every project has, or could have, one of these somewhere, so that one was deleted says nothing of another.
_COMMONPLACE = """
    __init__ __main__ agents api app base build cargo changelog claude client common components config conftest
    constants context default docker-compose env error errors gemini handler helper helpers hooks index layout lib
    loading main manifest middleware mod model models package package-lock page pyproject readme requirements route
    router routes schema schemas server service services settings setup skill store style styles test tests tsconfig
    types util utils values views
"""
# A folder that held only these is a place to put things, and git keeps no empty one.
_KEEPERS = ("/.gitkeep", "/.keep", "/.gitignore", "/README.md")
_OTHER_SPELLING = {"yml": "yaml", "yaml": "yml"}


def check_paths(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    presence = Presence(survey.tree)
    missing = [
        citation
        for citation in citations
        if (survey.tree.in_git or citation.is_explicit)
        and (places := citation.places())
        and not any(map(presence.has, places))
    ]
    if missing:
        yield from _Judge(survey, missing, presence, wordings).findings()


class _Judge:
    def __init__(self, survey: Survey, missing: list[Citation], presence: Presence, wordings: Wordings) -> None:
        self.survey = survey
        self.tree = survey.tree
        self.wordings = wordings
        self.presence = presence
        self.ignored = Gitignore(self.tree)
        self.names = {citation.tail().rpartition("/")[2] for citation in missing}
        self.tails = Tails(self.tree.files if self.tree.in_git else (), self.names)
        self.missing = [citation for citation in missing if not self.is_there(citation)]

    @cached_property
    def fates(self) -> Fates:
        return Fates(self.survey, self.names, self.presence.deleted)

    def findings(self) -> Iterator[Finding]:
        removed = {citation: self.removed_path(citation) for citation in self.missing}
        gone = {citation: path for citation, path in removed.items() if path and self.is_relied_on(citation, path)}
        fates = self.fates.of(set(gone.values())) if gone else {}
        for citation, path in gone.items():
            fate = fates[path]
            remedy = (
                f"point it at {fate.moved_to}" if fate.moved_to else "name what took its place, or drop the mention"
            )
            yield citation.finding(fate.told(path + "/" * citation.reference.target.endswith("/")), remedy)
        unexplained = [citation for citation, path in removed.items() if not path]
        yield from filter(None, map(self.never_there, unexplained))
        unchecked = {citation.tail() for citation in unexplained if not citation.is_explicit}
        if unchecked and (why := self.fates.removals.blind_spot):
            advice = "; fetch it all (fetch-depth: 0)" if why == "shallow clone" else ""
            self.survey.note(f"{why}: cannot tell if history deleted {counted(len(unchecked), 'cited path')}{advice}")

    def is_there(self, citation: Citation) -> bool:
        """In a sparse checkout, in a submodule, or as the tail of a longer path."""
        places, tail = citation.places(), citation.tail()
        if self.tails.knows(tail):
            longer = () if citation.is_explicit else self.tails.ending_in(tail)
            if any(self.presence.any_of(self.tails.files_at(place)) for place in chain(places, longer)):
                return True
        return any(map(self.presence.is_beyond, places))

    def removed_path(self, citation: Citation) -> str | None:
        tail, reference = citation.tail(), citation.reference
        if not self.tree.in_git or not self.fates.removed.knows(tail):
            return None
        removed = self.fates.removed
        if exact := next(filter(removed.files_at, citation.places()), None):
            return exact
        if citation.is_explicit or reference.target.startswith(("./", "../", "/")):
            return None
        candidates = removed.ending_in(tail)
        distinct = "/" in tail or (reference.kind != "argument" and _is_distinct(tail))
        return candidates[0] if candidates and distinct else None

    def is_relied_on(self, citation: Citation, path: str) -> bool:
        if self.ignored.covers(path) or self.ignored.covers(path + "/"):
            return False
        wording = self.wordings.of(citation)
        if citation.is_explicit:
            return not (wording.is_history() or wording.is_optional())
        if all(file[len(path) :] in _KEEPERS for file in self.fates.removed.files_at(path)):
            return False
        guessed = "/" not in path or not f"/{path}".endswith(f"/{citation.tail()}") or path not in citation.places()
        return wording.expects_it() and not (guessed and wording.is_example())

    def never_there(self, citation: Citation) -> Finding | None:
        target, places = citation.reference.target, citation.places()
        stem, _, extension = places[-1].rpartition(".")
        twin = f"{stem}.{_OTHER_SPELLING[extension]}" if extension in _OTHER_SPELLING else ""
        twin = twin if twin and self.presence.has(twin) else ""
        if not (twin or citation.is_explicit) or self.tails.ending_in(citation.tail()):
            return None
        if re.search(_PLACEHOLDER, target) or any(self.ignored.covers(place) for place in places):
            return None
        wording = self.wordings.of(citation)
        if not wording.expects_it() or wording.is_example() or (twin and posixpath.basename(twin) in wording.passage):
            return None
        if twin:
            return citation.finding(f"{target} does not exist, but {twin} does", f"point it at {twin}")
        verb = "imports" if citation.reference.kind == "import" else "links to"
        finding = citation.finding(f"this {verb} {target}, which does not exist", "correct the path, or drop it")
        if self.presence.is_extract:
            return finding._replace(level="notice", message=f"{finding.message} here, among instruction files alone")
        return finding


def _is_distinct(name: str) -> bool:
    return "." in name[1:] and name.lstrip(".").partition(".")[0].lower() not in _COMMONPLACE.split()
