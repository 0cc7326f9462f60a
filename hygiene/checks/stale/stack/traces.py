"""Whether a name that has left the manifests is still in use: run by a workflow, imported, or the name of a folder."""

import re
from collections.abc import Collection

from hygiene.repo import git
from hygiene.repo.grep import lines_with
from hygiene.repo.tree import Tree

# Prose, locks, and the settings of editors and agents keep names long after their use.
_NO_EVIDENCE = """
    *.md *.mdc *.mdx *.rst *.txt *.html *.svg *.lock *-lock.* *go.sum *ignore *rules *.jsonl *.snap *.log *.min.js *.map
    .vscode/* .idea/* .claude/* .cursor/* docs/*
"""
# A comment, a docstring, or a test that the name is gone.
_NO_USE = re.compile(r'\s*(?:#(?!include|\[)|//|/?\*|<!--|\{/\*|"""|assert .* not in )')
_LONGEST_LINE = 400


def still_in_use(tree: Tree, names: Collection[str]) -> set[str]:
    """Return those of some names that code or configuration holds outside a comment, or that a folder bears."""
    if not names:
        return set()
    folders = {folder.lower() for path in tree.files for folder in path.split("/")[:-1] if not folder.startswith(".")}
    try:
        lines = lines_with(tree, names, _NO_EVIDENCE.split(), "-i")
    except git.GitError:  # what cannot be searched may hold any of them
        return set(names)
    text = "\n".join(line for line in lines if len(line) <= _LONGEST_LINE and not _NO_USE.match(line))
    return {name for name in names if name.lower() in folders or _whole_word(name).search(text)}


def _whole_word(name: str) -> re.Pattern[str]:
    """Return a pattern for a name, but not for its config file, which stays in lists of files long after."""
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-]|\.(?:jsonc?|ya?ml|toml)\b)", re.IGNORECASE)
