"""Which version of a package one project gets, from its ranges, its workspace's overrides and its locks."""

from hygiene.manifests.model import Listing, Lock
from hygiene.manifests.projects import Project, Request
from hygiene.manifests.versions import rules_out
from hygiene.repo.paths import folders_above

# What is known of one copy of a package. All its listings hold at once, as a range and a pin do.
Copy = tuple[Listing, ...]


def installed_copies(name: str, project: Project, root: Project) -> list[Copy]:
    """Return each copy of a direct dependency that a project may get. `root` is its workspace's, or itself."""
    requests = requests_of(name, project, root)
    if not any(request.dependency.direct for request in requests):
        return []
    if faults := project.unreadable_manifests(name) + root.unreadable_manifests(name):
        return [(fault,) for fault in faults]
    if all(request.dependency.is_tool for request in requests):
        return _by_environment(requests, project)
    overrides = _overrides_for(name, project, root)
    requests = _overridden(requests, overrides)
    for path, wanted in requests:
        if wanted.stand_in:
            return [(Listing(path, name, fault=f"puts {wanted.stand_in} in the place of {name}"),)]
    holder = project if project.lock_paths else root
    locked = _locked(requests, project, holder)
    if overrides:  # of several for different versions, only one was applied
        locked = [listing for listing in locked if not listing.fault] or locked
    locked += holder.unreadable_locks(name)
    return [(listing,) for listing in locked] or _by_environment(requests, project)


def requests_of(name: str, project: Project, root: Project) -> list[Request]:
    """Return what a project asks for of a package, with each reference to a catalog followed."""
    requests = []
    for request in project.requests(name):
        catalog = request.dependency.catalog
        entry = root.in_catalog(catalog, name) if catalog else None
        requests.append(entry or request)
    return requests


def _overrides_for(name: str, project: Project, root: Project) -> list[Request]:
    """Return the overrides that reach a project's own copy of a package."""
    overrides = root.overrides(name) or project.overrides(name)
    return [entry for entry in overrides if not entry.dependency.under or project.is_called(entry.dependency.under)]


def _overridden(requests: list[Request], overrides: list[Request]) -> list[Request]:
    """Return the requests that are left in force. An override for some environments leaves the others as they were."""
    if any(not override.dependency.environment for override in overrides):
        return overrides
    if not overrides:
        return requests
    elsewhere = [Request(path, wanted._replace(environment=wanted.environment or path)) for path, wanted in requests]
    return elsewhere + overrides


def _by_environment(requests: list[Request], project: Project) -> list[Copy]:
    """Return the ranges that hold in each environment: its own, and those that always hold."""
    ranges: dict[str, list[Listing]] = {}
    for request in requests:
        ranges.setdefault(request.dependency.environment, []).append(project.listing(request))
    always = ranges.get("", [])
    return [tuple(own + always if environment else own) for environment, own in ranges.items()]


def _locked(requests: list[Request], project: Project, holder: Project) -> list[Listing]:
    """Return the locked versions for each request, or a fault where a lock has none that the request allows."""
    listings = []
    for source, lock in holder.locks.items():
        for request in requests:
            wanted = project.listing(request)
            versions = _candidates(wanted, lock, project, holder)
            allowed = [version for version in versions if not rules_out(wanted, version)]
            if versions and not allowed:
                fault = f"has {wanted.name} {versions[0]}, but {wanted}, so they are out of step"
                listings.append(Listing(source, wanted.name, fault=fault))
            listings += [wanted._replace(source=source, version=version, locked=True) for version in allowed]
    return listings


def _candidates(wanted: Listing, lock: Lock, project: Project, holder: Project) -> list[str]:
    """Return the version that a lock gives a project if it says which, and else all its versions of the package."""
    key = project.ecosystem.normalise(wanted.name)
    for folder in folders_above(f"{project.path_from(holder)}/"):
        if version := lock.placed.get((key, folder)) or lock.resolved.get((key, wanted.version)):
            return [version]
    for manifest in project.manifests.values():
        if chosen := lock.chosen.get((key, project.ecosystem.normalise(manifest.name))):
            return chosen
    return lock.copies.get(key, [])
