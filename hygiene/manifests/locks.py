"""What the readers of lock files share. Most scan the text, since a parser takes seconds over megabytes of hashes."""

import re
from collections.abc import Iterable

from hygiene.errors import Unreadable

_TOML_FIELD = re.compile(r"""\n(name|version) *= *["']([^"'\n]*)["']""")


def require_format(text: str, sign: str, description: str) -> None:
    """Raise Unreadable unless a file that is only scanned holds a sign of its format."""
    if not re.search(sign, text, re.MULTILINE):
        raise Unreadable(f"not {description}")


def toml_packages(text: str, header: str = "[[package]]") -> list[tuple[str, str]]:
    """Return the name and version of each package, as uv, Poetry, PDM, pip and Cargo write them."""
    require_format(text, r"^(?:\[\[packages?\]\]|\[metadata\]|(?:lock-)?version ?=)", "a lock file")
    packages = []
    for entry in text.split(header)[1:]:
        fields = dict(_TOML_FIELD.findall(entry.partition("\n[")[0]))
        if "name" in fields and "version" in fields:
            packages.append((fields["name"], fields["version"]))
    return packages


def versions_by_name(packages: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Group pairs of a name and a version by name, without repeats."""
    versions: dict[str, list[str]] = {}
    for name, version in dict.fromkeys(packages):
        versions.setdefault(name, []).append(version)
    return versions
