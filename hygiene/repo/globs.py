"""The globs of the config and of leases: as in .gitignore, but `!` and brackets are plain letters, as in `app/[id]`.

`*` and `?` stay within a name and `**` crosses folders. A glob that matches a folder matches all in it.
One with no `/` before its end matches at any depth; any other counts from the root.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache


def matches(globs: Iterable[str], path: str, *, from_root: bool = False) -> bool:
    """Return whether any of the globs matches a path. With `from_root`, even a bare name counts from the root."""
    return any(_compile(glob, from_root).match(path) for glob in globs)


def matching(glob: str, paths: Iterable[str], *, from_root: bool = False, any_case: bool = False) -> Iterator[str]:
    """Yield the paths that a glob matches."""
    return filter(_compile(glob, from_root, any_case).match, paths)


def matches_in_codeowners(glob: str, path: str) -> bool:
    """Return whether a glob matches as in CODEOWNERS: `docs/` is only a folder, and `docs/*` only its files."""
    pattern = _compile(glob)
    if glob.endswith("/"):
        return bool(pattern.match(posixpath.dirname(path)))
    if glob.endswith("/*") and "**" not in glob:
        return bool(pattern.fullmatch(path))
    return bool(pattern.match(path))


@cache
def _compile(glob: str, from_root: bool = False, any_case: bool = False) -> re.Pattern[str]:
    """Return a pattern that matches the start of each path that the glob covers."""
    names = glob.strip("/").split("/")
    if not from_root and "/" not in glob.rstrip("/"):
        names.insert(0, "**")
    stretches = [""]  # the patterns for what stands between one `**` and the next
    for name in names:
        if name == "**":
            stretches.append("")
        else:
            stretches[-1] += _name_pattern(name) + r"(?:/|\Z)"
    first, *later = stretches
    # Atomic groups keep a glob with many stars from backtracking for ever.
    pattern = first + "".join(f"(?>(?:[^/]+/)*?{stretch})" for stretch in later)
    return re.compile(pattern, re.IGNORECASE if any_case else re.NOFLAG)


def _name_pattern(name: str) -> str:
    first, *after_stars = (re.escape(part).replace(r"\?", "[^/]") for part in name.split("*"))
    if not after_stars:
        return first
    *middle, last = after_stars
    return first + "".join(f"(?>[^/]*?{part})" for part in middle) + f"[^/]*{last}"
