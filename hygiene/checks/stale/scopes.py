"""A rule's own globs that matched files once, and match none now, so that agents no longer load the rule there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.paths.removed import RemovedPath, RemovedPaths
from hygiene.checks.stale.statements import Statements
from hygiene.repo.globs import matching
from hygiene.repo.paths import home_of

_CHOICE = re.compile(r"\{([^{}]*)\}")
_MAX_CHOICES = 64
_MAX_FILES = 20  # that are followed through history for one glob


def check_scopes(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    by_file = defaultdict(list)
    for citation in citations:
        by_file[citation.path].append(citation)
    for globs in by_file.values():
        dead = [glob for glob in globs if not _matches_today(statements, glob)]
        # Beside a glob that matches, one such as `**/*.jsx` only waits for such a file to come.
        telling = dead if dead == globs else [glob for glob in dead if _fixed_part(glob.reference.target)]
        yield from filter(None, (_finding(statements, glob, is_whole_scope=dead == globs) for glob in telling))


def _matches_today(statements: Statements, citation: Citation) -> bool:
    return any(_matched(citation, statements.files_of(statements.today)))


def _matched(citation: Citation, files: Iterable[str]) -> Iterator[str]:
    """Yield the files that a glob matches, counted from the root or from the folder that its rule speaks for."""
    home = home_of(citation.path)
    for glob in _choices(citation.reference.target.removeprefix("./")):
        for spelling in [glob, f"{home}/{glob}"] if home else [glob]:
            yield from matching(spelling, files)


def _choices(glob: str) -> list[str]:
    """Return the plain globs that one with braces stands for."""
    globs = [glob]
    while len(globs) < _MAX_CHOICES and (choice := _CHOICE.search(globs[0])):
        written = globs.pop(0)
        globs += [written.replace(choice[0], option.strip(), 1) for option in choice[1].split(",")]
    return globs


def _fixed_part(glob: str) -> str:
    """Return the folder that a glob starts with, or the whole of one that has no wildcard."""
    fixed = re.split(r"[*?{]", glob.removeprefix("./"))[0]
    return (fixed if glob.endswith(fixed) and fixed else fixed.rpartition("/")[0]).strip("/")


def _finding(statements: Statements, citation: Citation, is_whole_scope: bool) -> Finding | None:
    glob = citation.reference.target
    former = sorted(set(_matched(citation, statements.former_files)))
    if not former:
        statements.unproved.add(citation)
        return None
    history = statements.survey.history
    # The files that went last tell when the glob died.
    last_change = next(iter(history.log.touching(former[:1000])), None)
    watched = [*(set(last_change.deleted()).intersection(former) if last_change else ()), *former][:_MAX_FILES]
    proof = statements.prove_gone(citation, watched)
    if not proof:
        return None
    effect = "agents never load this rule" if is_whole_scope else "it matches nothing"
    message = f"{glob} lost its last file {proof.ending.when}, so {effect}"
    folder = _fixed_part(glob)
    removed = _removal_of(statements, folder)
    if not removed or not removed.moved_to:
        finding = citation.finding(message, "point it at the files that the rule is about, or drop it")
        return finding._replace(cause=Cause(glob, watched[0]))
    new_glob = glob.replace(folder, removed.moved_to, 1)
    finding = citation.finding(f"{message}; {folder} is now {removed.moved_to}", f"write {new_glob}")
    repair = statements.replacing(citation, glob, new_glob) if removed.is_certain else None
    return finding._replace(repair=repair, cause=Cause(glob, removed.moved_to))


def _removal_of(statements: Statements, path: str) -> RemovedPath | None:
    """Return what became of a folder or a file, if it is gone."""
    if not path or statements.today.exists(path):
        return None
    removed = RemovedPaths(statements, {path.rpartition("/")[2]})
    return removed.trace({path})[path] if removed.index.files_at(path) else None
