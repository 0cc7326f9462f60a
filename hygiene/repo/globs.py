"""Path patterns in the manner of .gitignore, without negation. pathspec would double the start-up time."""

import re
from collections.abc import Iterable
from functools import cache


def matches(patterns: Iterable[str], path: str) -> bool:
    return any(compile_glob(pattern).match(path) for pattern in patterns)


@cache
def compile_glob(pattern: str) -> re.Pattern[str]:
    """`*` and `?` stay within a name and `**` crosses folders. A pattern that matches a folder matches all in it.

    One with no `/` but at its end matches at any depth; any other counts from the root.
    """
    names = pattern.strip("/").split("/")
    if "/" not in pattern.rstrip("/"):
        names.insert(0, "**")
    runs: list[list[str]] = [[]]
    for name in names:
        if name == "**":
            runs.append([])
        else:
            runs[-1].append(_name(name) + r"(?:/|\Z)")
    head, *rest = ("".join(run) for run in runs)
    # Atomic groups keep a pattern with many stars from backtracking for ever.
    return re.compile(head + "".join(f"(?>(?:[^/]+/)*?{run})" for run in rest))


def _name(name: str) -> str:
    head, *rest = (re.escape(part).replace(r"\?", "[^/]") for part in name.split("*"))
    if not rest:
        return head
    return head + "".join(f"(?>[^/]*?{part})" for part in rest[:-1]) + f"[^/]*{rest[-1]}"
