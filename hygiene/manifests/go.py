"""go.mod, which is its own lock, and go.work."""

import posixpath
import re
from collections.abc import Iterator

from hygiene.manifests.locks import require_format
from hygiene.manifests.model import Dependency, Ecosystem, Manifest

_WORKSPACE = "go.work"


def normalise(name: str) -> str:
    """Return a module's path without its major version, so that a condition outlasts an upgrade."""
    return re.sub(r"[/.]v\d+$", "", name.lower())


def project_folder(path: str) -> str | None:
    folder, name = posixpath.split(path)
    return folder if name == _WORKSPACE else None


def read_manifest(name: str, text: str) -> Manifest:
    require_format(text, r"^[ \t]*(?:module|require|go|use)\b", f"a {name}")
    required = []
    members = []
    replacements: dict[tuple[str, ...], list[str]] = {}  # by a module's path and, if it is given, its version
    for (verb, *words), comment in _directives(text):
        if verb == "require" and len(words) == 2:
            required.append(Dependency(words[0], words[1], direct=not comment.strip().startswith("indirect")))
        elif verb == "go" and words:
            required.append(Dependency("go", words[0], is_tool=True))
        elif verb == "use":
            members += words
        elif verb == "replace" and "=>" in words[1:-1]:
            arrow = words.index("=>")
            replacements[tuple(words[:arrow])] = words[arrow + 1 :]
    if name == _WORKSPACE:
        # A replacement that names a version holds for that version alone.
        replaced = (
            Dependency(module, "".join(version), environment="".join(version)) for module, *version in replacements
        )
        overrides = [_replaced(dependency, replacements) for dependency in replaced]
        return Manifest([], tuple(members), overrides=overrides)
    return Manifest([_replaced(dependency, replacements) for dependency in required])


def _replaced(dependency: Dependency, replacements: dict[tuple[str, ...], list[str]]) -> Dependency:
    replacement = replacements.get((dependency.name, dependency.spec)) or replacements.get((dependency.name,))
    if not replacement:
        return dependency
    is_same_module = normalise(replacement[0]) == normalise(dependency.name)
    return dependency._replace(spec=replacement[-1], stand_in="" if is_same_module else replacement[0])


def _directives(text: str) -> Iterator[tuple[list[str], str]]:
    """Yield each line's words and its comment. A line in a block such as `require (...)` gets the block's verb."""
    block_verb: list[str] = []
    for line in text.split("\n"):
        code, _, comment = line.partition("//")
        words = code.replace('"', "").replace("(", " ( ").split()
        if not words:
            continue
        if words[-1] == "(":
            block_verb = words[:-1][:1]
        elif words[-1] == ")":
            block_verb = []
        else:
            yield block_verb + words, comment


ECOSYSTEM = Ecosystem(
    "go", "exact", normalise, "go.mod", read_manifest, endings=(_WORKSPACE,), project_folder=project_folder
)
