"""Spares the hook most of its work on the commonest commit: one that only edits or adds source files and pages."""

import posixpath
import re
from dataclasses import replace
from typing import NamedTuple

from hygiene.leases.model import Lease
from hygiene.references.model import PATH_KINDS, STACK_KINDS, Reference
from hygiene.repo import git
from hygiene.survey.model import Survey

# Any other file may be a manifest, a lock or a config, which can make a statement false without sharing a word with it.
_SOURCE = r"""(?x)(?!.*(?:config|gradle|^setup\.py$|^Package\.swift$)).+\.(?:
      [cm]?[jt]sx?|vue|svelte|astro|py|pyi|go|rs|rb|java|kt|scala|swift|dart|cs|php|c|cc|cpp|h|hpp|ex|lua|sql
    | s?css|html|mdx?|rst|svg|png|jpe?g|snap)"""
_WORD = re.compile(r"\w+")


class _Edits(NamedTuple):
    """What a change has touched."""

    names: set[str]  # of the changed files, and of the folders that have gained one
    words: set[str]  # on the removed and the added lines

    def bear_on(self, reference: Reference) -> bool:
        if reference.kind in STACK_KINDS:  # it is manifests that make these false
            return False
        if any(name in reference.target for name in self.names):
            return True
        if reference.kind in PATH_KINDS:
            return False
        return not self.words.isdisjoint(_WORD.findall(f"{reference.target} {reference.detail}"))


def touched_part(survey: Survey) -> Survey:
    """Return the part of a survey of the index in which the staged change can have caused a finding.

    That is the whole, unless the change is only to sources. Then it is the references to what they hold, and the
    leases with a condition.
    """
    edits = _edits_of_sources(survey)
    if not edits:
        return survey
    files = []
    for file in survey.files:
        references = tuple(filter(edits.bear_on, file.references))
        rules = tuple(rule for rule in file.rules if _has_condition(rule.leases))
        if references or rules:
            files.append(file._replace(references=references, rules=rules))
    records = tuple(record for record in survey.records if _has_condition(record.leases))
    return replace(survey.narrowed(()), files=tuple(files), records=records)


def _has_condition(leases: tuple[Lease, ...]) -> bool:
    return any(lease.conditions for lease in leases)


def _edits_of_sources(survey: Survey) -> _Edits | None:
    """Return what the staged change touches; None if it deletes a file, or changes one that is no plain source."""
    root = survey.tree.root
    listing = git.ask(root, "diff-index", "--cached", "--name-status", "-z", "HEAD", "--")
    if listing is None:
        return None
    ours = {*(file.path for file in survey.files), *(record.path for record in survey.records), *survey.problems}
    fields = git.split_rows(listing)
    names = set()
    for status, path in zip(fields[::2], fields[1::2], strict=True):
        name = posixpath.basename(path)
        if status not in ("A", "M") or path in ours or survey.tree.is_link(path) or not re.fullmatch(_SOURCE, name):
            return None
        names.update(path.split("/") if status == "A" else [name])
    patch = git.ask(root, "diff-index", "--cached", "-U0", "HEAD", "--")
    if patch is None:
        return None
    changed_lines = [line for line in patch.split("\n") if line.startswith(("+", "-"))]
    return _Edits(names, set(_WORD.findall("\n".join(changed_lines))))
