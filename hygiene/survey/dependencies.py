"""Whether a name is a direct dependency. Manifests are slow to parse, so answers are kept until one changes."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from hygiene.errors import Unreadable
from hygiene.repo.cache import Cache, digest
from hygiene.repo.tree import Tree
from hygiene.survey.parse_cache import code_digest

if TYPE_CHECKING:
    from hygiene.manifests.lookup import Manifests

_SLOT = "direct dependencies"


class DirectDependencies:
    def __init__(self, tree: Tree, cache: Cache | None, manifests: Callable[[], "Manifests"]) -> None:
        self._tree = tree
        self._cache = cache
        self._manifests = manifests
        self._sources: list[str] = []  # the files that the answers rest on
        self._has_news = False

    def include(self, name: str, path: str) -> bool:
        """Return whether a manifest above or below a file asks for a package."""
        question = f"{name}\0{path}"
        if question not in self._answers:
            self._answers[question] = self._manifests().is_direct(name, path)
            self._has_news = True
        return self._answers[question]

    def save(self) -> None:
        if self._cache and self._has_news:
            sources = sorted({*self._sources, *self._manifests().sources()})
            self._cache.put(_SLOT, self._key, json.dumps([sources, self._digest_of(sources), self._answers]).encode())

    @cached_property
    def _answers(self) -> dict[str, bool]:
        payload = self._cache.get(_SLOT, self._key) if self._cache else None
        if not payload:
            return {}
        sources, their_digest, answers = json.loads(payload)
        if self._digest_of(sources) != their_digest:
            return {}
        self._sources = sources
        return dict(answers)

    @cached_property
    def _key(self) -> str:
        """A new file may be a manifest."""
        return digest(code_digest(), "\0".join(sorted(self._tree.files)))

    def _digest_of(self, paths: list[str]) -> str:
        return digest(*map(self._content, paths))

    def _content(self, path: str) -> bytes:
        try:
            return self._tree.read_bytes(path)
        except Unreadable:
            return b""
