"""go.mod, which is its own lock."""

import re
from collections.abc import Iterator

from hygiene.manifests.data import require
from hygiene.manifests.model import Dependency, Ecosystem, Manifest


def normalise(name: str) -> str:
    """A module changes its path with each major version, and a condition must outlast that."""
    return re.sub(r"[/.]v\d+$", "", name.lower())


def read_manifest(name: str, text: str) -> Manifest:
    require(r"^[ \t]*(?:module|require|go)\b", text, "a go.mod")
    found, replacements = [], {}
    for (verb, *words), comment in _directives(text):
        if verb == "require" and len(words) == 2:
            found.append(Dependency(words[0], words[1], not comment.strip().startswith("indirect")))
        elif verb == "go" and words:
            found.append(Dependency("go", words[0]))
        elif verb == "replace" and "=>" in words[1:-1]:
            replacements[tuple(words[: words.index("=>")])] = words[-1]
    return Manifest(
        [
            wanted._replace(spec=replacements.get(wanted[:2]) or replacements.get(wanted[:1]) or wanted.spec)
            for wanted in found
        ]
    )


def _directives(text: str) -> Iterator[tuple[list[str], str]]:
    block: list[str] = []
    for line in text.split("\n"):
        code, _, comment = line.partition("//")
        words = code.replace('"', "").replace("(", " ( ").split()
        if words[-1:] in (["("], [")"]):
            block = words[:-1][:1] if words[-1] == "(" else []
        elif words:
            yield block + words, comment


ECOSYSTEM = Ecosystem("exact", normalise, read_manifest)
