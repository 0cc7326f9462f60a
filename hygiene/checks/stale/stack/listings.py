"""What manifests and locks list, today and earlier, of the package that a citation names."""

import re
from functools import cached_property

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.nearness import speaks_for
from hygiene.checks.stale.stack.numbers import floors
from hygiene.checks.stale.stack.spellings import is_everyday, means
from hygiene.languages.technologies import technology_names
from hygiene.manifests.lookup import Manifests
from hygiene.manifests.model import Listing
from hygiene.manifests.projects import ecosystem_of, holds_manifest
from hygiene.repo.paths import folders_above, home_of
from hygiene.repo.tree import Tree

# The first part of a name such as "Framer Motion".
_CAPITALISED_WORD = re.compile(r"\b[A-Z]\w+ $")
_LONGEST_WORD = 30


class CitedPackage:
    """The package whose version a citation gives."""

    def __init__(self, evidence: Evidence, citation: Citation) -> None:
        self._evidence = evidence
        self._citation = citation
        self.name = technology_names().package_name(citation.reference.target.lower().replace(" ", "-"))

    @cached_property
    def stated(self) -> str:
        """The version that the text gives, with + after it if later ones will do."""
        number = self._citation.reference.detail
        is_minimum = self._evidence.wording(self._citation).shortly_before("minimum")
        return f"{number.rstrip('+')}+" if is_minimum else number

    @cached_property
    def packages(self) -> list[str]:
        """What the manifests call it: its own name, or else the names that prose shortens to it."""
        is_whole_name = self.written == self._citation.reference.target
        if is_whole_name and self._evidence.survey.manifests.declared(self.name, self._citation.path):
            return [self.name]
        return self._packages_called(self.written)

    @cached_property
    def written(self) -> str:
        """Its name in the text, with the word before it if the two name a package together."""
        name, span = self._citation.reference.target, self._citation.reference.span
        before = self._evidence.lines(self._citation.path)[span.line - 1][: span.column - 1]
        first_word = _CAPITALISED_WORD.search(before[-_LONGEST_WORD:])
        return first_word[0] + name if first_word and self._packages_called(first_word[0] + name) else name

    def _packages_called(self, name: str) -> list[str]:
        """Return the packages that a name means, in the manifests that have changed a line with it."""
        if is_everyday(name) or self.name in technology_names().runtimes:
            return []
        paths = self._evidence.earlier.that_lost(name)
        listed = {package for path in paths for package in self._evidence.names(self._evidence.today, path)}
        return sorted(package for package in listed if means(name, package))

    @cached_property
    def today(self) -> list[Listing]:
        """The ranges in the manifests around the citing file. One left to a parent or a platform gives no number."""
        manifests, path = self._evidence.survey.manifests, self._citation.path
        declared = [listing for package in self.packages for listing in manifests.declared(package, path)]
        return [listing for listing in dict.fromkeys(declared) if floors(listing)]

    @cached_property
    def files(self) -> list[str]:
        """The manifests that list it today, or that have lost a line with its name."""
        changed = (path for package in self.packages for path in self._evidence.earlier.that_lost(package))
        former = [path for path in changed if speaks_for(self._citation, path)]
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
        copies = [copy for package in self.packages for copy in manifests.copies(package, self._citation.path)]
        return [listing for copy in copies for listing in copy if listing.locked and floors(listing)]

    def _listed_in_file(self, tree: Tree, path: str) -> list[Listing]:
        ecosystem, manifest = ecosystem_of(path), self._evidence.manifest(tree, path)
        if not ecosystem:
            return []
        in_catalogs = [entry for catalog in manifest.catalogs.values() for entry in catalog]
        keys = set(map(ecosystem.normalise, self.packages))
        return [
            Listing(path, dependency.name, dependency.spec, ecosystem.dialect)
            for dependency in (*manifest.dependencies, *in_catalogs)
            if ecosystem.normalise(dependency.name) in keys
        ]
