"""A setting that the text quotes, such as `"strict": true`, and to which its file gives another value."""

import posixpath
import re

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree

_NAMED_FILE = re.compile(
    r"(?<![\w./-])[\w./-]*\.(?:jsonc?|toml|ya?ml|cfg|ini|properties|kts|gradle|\w*rc|editorconfig)\b"
)
# Where a setting is looked for if the text names no file.
_USUAL_FILES = ("package.json", "tsconfig.json", "pyproject.toml", "Cargo.toml", "gradle.properties", ".prettierrc")
_MAX_FILES = 20


def check_setting(evidence: Evidence, citation: Citation) -> Finding | None:
    """Return a finding if a file had the quoted value when it was quoted, and has another today."""
    key, quoted = citation.reference.target.rpartition(".")[2], _plain(citation.reference.detail)
    paths = _files_meant(evidence, citation)

    def values_in(tree: Tree, path: str) -> list[str]:
        return _values(evidence.text(tree, path), key)

    def holding_it(tree: Tree) -> list[str]:
        return [path for path in paths if quoted in map(_plain, values_in(tree, path))]

    if holding_it(evidence.today) or not any(values_in(evidence.today, path) for path in paths):
        return None
    wording = evidence.wording(citation)
    if not wording.expects_it() or wording.is_example() or wording.in_sentence("if"):
        return None
    proof = evidence.prove(citation, paths, lambda tree: bool(holding_it(tree)))
    if not proof:
        return None
    path = holding_it(proof.ending.before)[0]
    values = values_in(evidence.today, path)
    # A key that stands in several places, as in each job of a workflow, is not one setting.
    if len(values) != 1 or len(values_in(proof.ending.before, path)) != 1:
        return None
    words = evidence.words(citation)
    message = f"this quotes `{words}`, but {path} sets {key} to {values[0]}; it changed {proof.ending.when}"
    finding = citation.finding(message, f"correct it, or leave the value to {path}")
    return finding._replace(cause=Cause(f"{key} {quoted}", path, key))


def _files_meant(evidence: Evidence, citation: Citation) -> list[str]:
    """Return the files that a citation's passage names, or else the usual ones, from its own folder upwards."""
    reference = citation.reference
    passage = " ".join(evidence.lines(citation.path)[reference.first_line - 1 : reference.last_line])
    names = _NAMED_FILE.findall(passage)
    places = (posixpath.join(folder, name) for name in names or _USUAL_FILES for folder in folders_above(citation.path))
    paths = [path for path in map(posixpath.normpath, places) if path in evidence.today.file_set]
    if names and not paths:
        endings = tuple(f"/{name}" for name in names)
        paths = [path for path in evidence.today.files if path.endswith(endings)]
    return list(dict.fromkeys(paths))[:_MAX_FILES]


def _values(text: str, key: str) -> list[str]:
    """Return each value, as written, that a key is given on a line of JSON, TOML, YAML or their kin."""
    if key not in text:
        return []
    value = r""""[^"\n]*"|'[^'\n]*'|\[[^\]\n]*\]|[^\s,#{}\[][^\n,#}]*"""
    pattern = rf"""(?m)(?:^|[{{,])[ \t]*+["']?{re.escape(key)}["']?[ \t]*[:=][ \t]*({value})"""
    return [found.strip() for found in re.findall(pattern, text)]


def _plain(value: str) -> str:
    """Return a value without its quotes and spaces, in lower case."""
    return re.sub(r"""["'\s]""", "", value).rstrip(",").lower()
