"""A package manager that the text relies on, after the project has changed to another."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.nearness import speaks_for
from hygiene.checks.stale.wording import Wording

# Each family's managers, with the files that show their use.
_FAMILIES = (
    {
        "npm": ("package-lock.json", "npm-shrinkwrap.json"),
        "pnpm": ("pnpm-lock.yaml", "pnpm-workspace.yaml"),
        "yarn": ("yarn.lock",),
        "bun": ("bun.lock", "bun.lockb"),
    },
    {"poetry": ("poetry.lock",), "pipenv": ("Pipfile.lock", "Pipfile"), "pdm": ("pdm.lock",), "uv": ("uv.lock",)},
    {
        "maven": ("pom.xml",),
        "gradle": ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
    },
)
_FAMILY_OF = {manager: family for family in _FAMILIES for manager in family}


def check_managers(evidence: Evidence, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each use of a package manager whose files have given way to another's."""
    managers = {citation.reference.target for citation in citations}
    file_names = {name for manager in managers for names in _FAMILY_OF[manager].values() for name in names}
    present = [path for path in _named(evidence.today.files, file_names) if evidence.today.exists(path)]
    if not present:
        return
    former = sorted(_named(evidence.former_files, file_names))
    for citation in citations:
        if finding := _check(evidence, citation, present, former):
            yield finding


def files_of(manager: str) -> tuple[str, ...]:
    """Return the names of the files that show a manager's use."""
    return _FAMILY_OF[manager][manager]


def _check(evidence: Evidence, citation: Citation, present: list[str], former: list[str]) -> Finding | None:
    manager = citation.reference.target
    family = _FAMILY_OF[manager]
    near = [path for path in present if speaks_for(citation, path)]
    gone = [path for path in _named(former, family[manager]) if speaks_for(citation, path)]
    if not gone or _named(near, family[manager]) or _is_declared(evidence, citation):
        return None
    folders = {posixpath.dirname(path) for path in gone}
    in_their_place = [path for path in near if posixpath.dirname(path) in folders]
    successors = [other for other, names in family.items() if _named(in_their_place, names)]
    if (
        not successors
        or not _relies_on_it(citation, evidence.wording(citation))
        or _installs_our_package(evidence, citation)
    ):
        return None
    proof = evidence.prove_gone(citation, gone)
    if not proof:
        return None
    path, successor = next(filter(proof.ending.before.exists, gone)), " or ".join(successors)
    message = f"this relies on {manager}, but the project uses {successor}; {path} was removed {proof.ending.when}"
    finding = citation.finding(message, f"say how it is done with {successor}")
    return finding._replace(cause=Cause(f"package manager {manager}", path))


def _is_declared(evidence: Evidence, citation: Citation) -> bool:
    """Return whether a manifest still names the manager, as `packageManager` does. npm comes with Node in any case."""
    manager = citation.reference.target
    return manager != "npm" and bool(evidence.survey.manifests.declared(manager, citation.path))


def _relies_on_it(citation: Citation, wording: Wording) -> bool:
    """Return whether the reader is to use the manager. A passage that also names another may offer a choice."""
    manager = citation.reference.target
    if wording.is_history() or wording.is_example() or wording.in_sentence("transition"):
        return False
    if wording.in_sentence("not_in_use") or wording.above("banned"):
        return False
    others = _FAMILY_OF[manager].keys() - {manager}
    if not others.isdisjoint(re.findall(r"\w+", wording.passage.lower())):
        return wording.opens_clause("chosen") and wording.in_sentence("insisted")
    if not wording.expects_it():
        return False
    is_command = bool(citation.reference.detail)
    # In prose npm is also the registry, and Bun a runtime.
    if is_command or manager not in ("npm", "bun"):
        return True
    return wording.just_before("relied_on") or wording.in_sentence("package_manager")


def _installs_our_package(evidence: Evidence, citation: Citation) -> bool:
    """Return whether a command is for the project's users, who have a package manager of their own choice."""
    verb, *packages = citation.reference.detail.split() or [""]
    own_names = (evidence.manifest(evidence.today, path).name for path in evidence.manifest_paths)
    return verb in ("add", "install", "i") and not set(packages).isdisjoint(own_names)


def _named(paths: Iterable[str], names: Iterable[str]) -> list[str]:
    endings = tuple(f"/{name}" for name in names)
    return [path for path in paths if f"/{path}".endswith(endings)]
