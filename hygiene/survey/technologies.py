"""What the repository's own manifests show about the object of an order."""

import re

from hygiene.languages.technologies import technology_names
from hygiene.rules.model import Absolute
from hygiene.survey.dependencies import DirectDependencies


def in_context(absolute: Absolute, dependencies: DirectDependencies, path: str) -> Absolute:
    """The order in the light of the repository's own dependencies."""
    if absolute.kind == "convention":
        absolute = _with_technology(absolute, dependencies, path)
    if absolute.bans_technology and absolute.names_purpose:
        absolute = _unless_in_use(absolute, dependencies, path)
    return absolute


def _with_technology(absolute: Absolute, dependencies: DirectDependencies, path: str) -> Absolute:
    """The order as a perishable one, if one of its unknown names is a direct dependency for the file at this path."""
    for name in absolute.names:
        if not dependencies.include(name, path) or name in technology_names().everyday_packages:
            continue
        written = re.search(rf"(`?)({re.escape(name)})", absolute.sentence, re.IGNORECASE)
        backtick, spelling = written.groups() if written else ("", name)
        # "Never use retries" is about retrying, whatever package has that name.
        if backtick or not _is_plain_plural(spelling):
            return absolute.resting_on(spelling, "a manifest lists it")
    return absolute


def _unless_in_use(absolute: Absolute, dependencies: DirectDependencies, path: str) -> Absolute:
    """The ban as no bare one if the project depends on its object: "Never use Redux for forms" beside Redux."""
    package = technology_names().package_name(absolute.technology.lower().replace(" ", "-"))
    return absolute._replace(is_bare_ban=False) if dependencies.include(package, path) else absolute


def _is_plain_plural(word: str) -> bool:
    return word.isalpha() and word.islower() and word.endswith("s")
