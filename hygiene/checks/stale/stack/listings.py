"""What manifests and locks list, today and earlier, of the package that a citation names."""

from functools import cached_property

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence, speaks_for
from hygiene.checks.stale.stack.numbers import floors
from hygiene.languages.technologies import technology_names
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.model import Listing
from hygiene.manifests.projects import ecosystem_of, holds_manifest
from hygiene.repo.paths import folders_above, home_of
from hygiene.repo.tree import Tree


class CitedPackage:
    """The package whose version a citation gives."""

    def __init__(self, evidence: Evidence, citation: Citation) -> None:
        self._evidence = evidence
        self._citation = citation
        self.name = technology_names().package_name(citation.reference.target.lower().replace(" ", "-"))

    @cached_property
    def today(self) -> list[Listing]:
        """The ranges in the manifests around the citing file. One left to a parent or a platform gives no number."""
        declared = self._evidence.survey.manifests.declared(self.name, self._citation.path)
        return [listing for listing in dict.fromkeys(declared) if floors(listing)]

    @cached_property
    def files(self) -> list[str]:
        """The manifests that list it today, or that have lost a line with its name."""
        dropped = self._evidence.dropped_lines
        former = [path for path in dropped if self.name in dropped[path] and speaks_for(self._citation, path)]
        return list(dict.fromkeys([*(listing.source for listing in self.today), *former]))

    def is_only_in_a_part(self) -> bool:
        """Return whether it is a runtime that only some inner folder fixes, below a project that leaves it open."""
        above = folders_above(self._citation.path)
        if self.name not in technology_names().runtimes:
            return False
        if any(home_of(listing.source) in above for listing in self.today):
            return False
        return any(holds_manifest(self._evidence.today, folder) for folder in above)

    def listed_in(self, tree: Tree) -> list[Listing]:
        """Return the ranges that its files give in an earlier tree."""
        return [listing for path in self.files for listing in self._listed_in_file(tree, path) if floors(listing)]

    def locked_in(self, tree: Tree) -> list[Listing]:
        """Return the versions that a tree's locks give it."""
        survey = self._evidence.survey
        manifests = survey.manifests if tree is survey.tree else Manifests(tree)
        copies = manifests.copies(self.name, self._citation.path)
        return [listing for copy in copies for listing in copy if listing.locked and floors(listing)]

    def _listed_in_file(self, tree: Tree, path: str) -> list[Listing]:
        ecosystem, manifest = ecosystem_of(path), self._evidence.manifest(tree, path)
        if not ecosystem:
            return []
        in_catalogs = [entry for catalog in manifest.catalogs.values() for entry in catalog]
        key = ecosystem.normalise(self.name)
        return [
            Listing(path, dependency.name, dependency.spec, ecosystem.dialect)
            for dependency in (*manifest.dependencies, *in_catalogs)
            if ecosystem.normalise(dependency.name) == key
        ]
