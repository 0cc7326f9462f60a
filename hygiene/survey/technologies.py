"""What the repository's own manifests show about the object of an order."""

import re

from hygiene.languages.technologies import technology_names
from hygiene.manifests.lookup import Manifests
from hygiene.rules.model import Absolute


def with_technology(absolute: Absolute, manifests: Manifests, path: str) -> Absolute:
    """The order as a perishable one, if one of its unknown names is a direct dependency for the file at this path."""
    for name in absolute.names:
        written = re.search(rf"(`?)({re.escape(name)})", absolute.sentence, re.IGNORECASE)
        backtick, spelling = written.groups() if written else ("", name)
        # "Never use retries" is about retrying, whatever package has that name.
        if not backtick and _is_plain_plural(spelling):
            continue
        if name not in technology_names().everyday_packages and manifests.is_direct(name, path):
            return absolute.resting_on(spelling, "a manifest lists it")
    return absolute


def unless_in_use(absolute: Absolute, manifests: Manifests, path: str) -> Absolute:
    """The ban as no bare one if the project depends on its object: "Never use Redux for forms" beside Redux."""
    package = technology_names().package_name(absolute.technology.lower().replace(" ", "-"))
    return absolute._replace(is_bare_ban=False) if manifests.is_direct(package, path) else absolute


def _is_plain_plural(word: str) -> bool:
    return word.isalpha() and word.islower() and word.endswith("s")
