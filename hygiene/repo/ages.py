"""The day on which each of some statements was written. It is cached, as history would take long to read each time."""

import json

from hygiene.repo import git
from hygiene.repo.cache import Cache, digest
from hygiene.repo.history import History

_SLOT = "ages of statements"
_FORMAT = "1"


def days_written(history: History, cache: Cache | None, statements: list[tuple[str, str]]) -> list[str]:
    """Return, for each file and words in it, the day since which it has held them; "" if history cannot tell."""
    if not statements or not history.complete or not history.tip:
        return [""] * len(statements)
    known = _cached_days(history, cache) if cache else {}
    keys = [digest(path, words) for path, words in statements]
    days = {}
    for key, (path, words) in zip(keys, statements, strict=True):
        origin = None if key in known else history.past.origin(path, words)
        days[key] = origin.day if origin else known.get(key, "")
    found = {key: day for key, day in days.items() if day}
    if cache and found.keys() - known.keys():
        cache.put(_SLOT, _FORMAT, json.dumps([history.tip, found]).encode())
    return [days[key] for key in keys]


def _cached_days(history: History, cache: Cache) -> dict[str, str]:
    """Return the days that were found at an earlier commit, unless history has been rewritten since."""
    commit, days = json.loads(cache.get(_SLOT, _FORMAT) or '["", {}]')
    if commit and commit != history.tip and git.merge_base(history.tree.root, commit, history.tree.revision) != commit:
        return {}
    return dict(days)
