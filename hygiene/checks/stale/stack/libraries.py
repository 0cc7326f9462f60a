"""A library, a tool or one of the project's own packages and programs that the text relies on, and that has left."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence, is_about_a_migration, speaks_for
from hygiene.checks.stale.stack.traces import still_in_use
from hygiene.checks.stale.statements import Proof
from hygiene.checks.stale.wording import Wording
from hygiene.languages.technologies import technology_names
from hygiene.repo.tree import Tree

_MAX_SUCCESSORS = 3


class _Departure(NamedTuple):
    citation: Citation
    proof: Proof
    path: str  # of the manifest that listed it last
    package: str  # as that manifest spelt it


def check_libraries(evidence: Evidence, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each name that a manifest listed when it was written, and of which no trace is left."""
    dropped = {path: _keys_in(lines) for path, lines in evidence.dropped_lines.items()}
    all_dropped = set().union(*dropped.values())
    suspects = {name for name in {citation.reference.target for citation in citations} if _key(name) in all_dropped}
    if not suspects:
        return
    listed = [name for path in evidence.manifest_paths for name in evidence.names(evidence.today, path)]
    all_listed = " ".join(map(_squashed, set(listed)))
    suspects = {name for name in suspects if _key(name) not in all_listed and not _is_everyday(name)}

    departures: list[_Departure] = []
    for citation in citations:
        name = citation.reference.target
        if name in suspects and not is_about_a_migration(citation) and _relies_on_it(evidence.wording(citation)):
            files = [path for path, keys in dropped.items() if _key(name) in keys and speaks_for(citation, path)]
            departures += _departure(evidence, citation, files)
    in_use = still_in_use(evidence.today, {departure.citation.reference.target for departure in departures})
    for departure in departures:
        if departure.citation.reference.target not in in_use:
            yield _finding(evidence, departure)


def _departure(evidence: Evidence, citation: Citation, files: list[str]) -> Iterator[_Departure]:
    """Yield the proof, if there is one, that one of some manifests listed a cited name."""

    def listing_it(tree: Tree) -> list[tuple[str, str]]:
        names = ((path, name) for path in files for name in evidence.names(tree, path))
        return [(path, name) for path, name in names if _is_called(name, citation)]

    # A manifest that cannot be read, as in the middle of a merge, may list anything.
    if not files or any(evidence.is_unreadable(path) for path in files):
        return
    if proof := evidence.prove(citation, files, lambda tree: bool(listing_it(tree))):
        yield _Departure(citation, proof, *listing_it(proof.ending.before)[0])


def _finding(evidence: Evidence, departure: _Departure) -> Finding:
    citation, (_, ending), path, package = departure
    before, after = (set(evidence.names(tree, path)) for tree in (ending.before, ending.after))
    arrived = sorted((after - before).intersection(evidence.names(evidence.today, path)))
    message = f"this names {citation.reference.target}, but {path} lost {package} {ending.when}"
    if 0 < len(arrived) <= _MAX_SUCCESSORS:
        message += f", and gained {', '.join(arrived)}"
    finding = citation.finding(message, "name what took its place, or drop the mention")
    return finding._replace(cause=Cause(f"package {package}", path, package))


def _is_called(package: str, citation: Citation) -> bool:
    """Return whether a cited name means a package: Biome means `@biomejs/biome`, but `cli` does not mean `@x/cli`."""
    name = citation.reference.target
    key = _key(name)
    if key == _key(package) or _key(technology_names().package_name(name.lower())) == _key(package):
        return True
    if technology_names().is_listed(name.lower()):
        # `@types/x`, `eslint-plugin-x` and `x-loader` serve a tool, and can leave without it.
        return not package.startswith("@types/") and key in map(_key, re.split(r"[/:]", package))
    if package.startswith("@"):
        return citation.reference.detail != "code" and key == _key(posixpath.dirname(package))
    without_major = re.sub(r"/v\d+$", "", package)
    return bool(re.search(rf"[/:.]{re.escape(name)}$", without_major, re.IGNORECASE))


def _is_everyday(name: str) -> bool:
    names = technology_names()
    return any(name.lower() in words for words in (names.everyday_packages, names.plain_words, names.constructs))


def _relies_on_it(wording: Wording) -> bool:
    if wording.in_sentence("transition") or wording.above("transition") or wording.shortly_before("shunned"):
        return False
    if wording.in_sentence("forbidden") and not wording.just_before("relied_on"):
        return False
    return wording.expects_it() and not wording.is_example()


def _keys_in(text: str) -> set[str]:
    """Return the key of each name in a manifest's lines, and of each part by which prose may call it."""
    keys: set[str] = set()
    for name in set(re.findall(r"[\w@./:-]+", text)):
        parts = re.split(r"[/:]", re.sub(r"/v\d+$", "", name))
        keys.update(map(_key, (name, *parts, "/".join(parts[-2:]), name.rpartition(".")[2])))
    return keys


@lru_cache(maxsize=2**15)
def _key(name: str) -> str:
    """Return the form that all spellings of a name share: Day.js and dayjs, Tailwind and tailwindcss."""
    squashed = _squashed(name)
    return re.sub(r"(?<=...)(?:js|css|orm)$", "", squashed)


def _squashed(text: str) -> str:
    return re.sub(r"[-_./@]", "", text.lower())
