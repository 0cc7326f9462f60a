"""How prose spells the name of a package: Day.js for dayjs, Biome for @biomejs/biome, Hilt for hilt-android."""

import posixpath
import re
from functools import lru_cache

from hygiene.languages.technologies import technology_names

_GO_MAJOR = re.compile(r"/v\d+$")


def means(name: str, package: str, *, is_code: bool = False) -> bool:
    """Return whether a cited name means a package. Biome means `@biomejs/biome`, but `cli` does not mean `@x/cli`."""
    key = name_key(name)
    if name_key(package) in (key, name_key(technology_names().package_name(name.lower().replace(" ", "-")))):
        return True
    if ":" in package and not is_code and key == name_key(_artifact_family(package)):
        return True
    if technology_names().is_listed(name.lower()):
        # `@types/x`, `eslint-plugin-x` and `x-loader` serve a tool, and can leave without it.
        return not package.startswith("@types/") and key in map(name_key, re.split(r"[/:]", package))
    if package.startswith("@"):
        return not is_code and key == name_key(posixpath.dirname(package))
    return bool(re.search(rf"[/:.]{re.escape(name)}$", _GO_MAJOR.sub("", package), re.IGNORECASE))


def is_everyday(name: str) -> bool:
    """Return whether a name is so common a word that it seldom means the package of that name."""
    names = technology_names()
    return any(name.lower() in words for words in (names.everyday_packages, names.plain_words, names.constructs))


def keys_in(text: str) -> set[str]:
    """Return the key of each name in a manifest's lines, and of each part by which prose may call it."""
    return {key for package in set(re.findall(r"[@A-Za-z][\w@./:-]+", text)) for key in _keys_of(package)}


@lru_cache(maxsize=2**15)
def _keys_of(package: str) -> frozenset[str]:
    parts = re.split(r"[/:]", _GO_MAJOR.sub("", package))
    families = [part.partition("-")[0] for part in parts[1:]]
    return frozenset(map(name_key, (package, *parts, *families, "/".join(parts[-2:]), package.rpartition(".")[2])))


@lru_cache(maxsize=2**15)
def name_key(name: str) -> str:
    """Return the form that all spellings of a name share: Day.js and dayjs, Tailwind and tailwindcss."""
    return re.sub(r"(?<=...)(?:js|css|orm)$", "", squashed(name))


def squashed(text: str) -> str:
    return re.sub(r"[-_./@ ]", "", text.lower())


def _artifact_family(coordinates: str) -> str:
    return coordinates.rpartition(":")[2].partition("-")[0]
