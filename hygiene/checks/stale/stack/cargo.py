"""An example or a program that Cargo is told to run, and whose source file is gone."""

import re

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence


def check_cargo_target(evidence: Evidence, citation: Citation) -> Finding | None:
    """Return a finding if the file from which Cargo took a target's name has left, and no manifest names it."""
    name = citation.reference.target
    source = re.compile(rf"(?:^|/)(?:examples|src/bin)/{re.escape(name)}(?:/main)?\.rs$")
    if any(source.search(path) and evidence.today.exists(path) for path in evidence.today.files if name in path):
        return None
    if any(name in evidence.names(evidence.today, path) for path in evidence.manifest_paths):
        return None
    wording = evidence.wording(citation)
    if not wording.expects_it():
        return None
    gone = sorted(path for path in evidence.former_files if source.search(path))
    proof = evidence.prove_gone(citation, gone) if gone else None
    if not proof:
        return None
    path = next(filter(proof.ending.before.exists, gone))
    message = f"this runs {name} with Cargo, but {path} was removed {proof.ending.when}"
    finding = citation.finding(message, "name the target that took its place, or drop the command")
    return finding._replace(cause=Cause(path, path))
