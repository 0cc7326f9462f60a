"""Whether a name that has left the manifests is still in use: run by a workflow, imported, or the name of a folder."""

import re
from collections.abc import Collection

from hygiene.repo import git
from hygiene.repo.tree import Tree, WorkingTree

# Prose, locks, and the settings of editors and agents keep names long after their use.
_NO_EVIDENCE = (
    "*.md",
    "*.mdc",
    "*.mdx",
    "*.rst",
    "*.txt",
    "*.html",
    "*.svg",
    "*.lock",
    "*-lock.*",
    "*go.sum",
    "*ignore",
    "*rules",
    "*.jsonl",
    "*.snap",
    "*.log",
    "*.min.js",
    "*.map",
    ".vscode/*",
    ".idea/*",
    ".claude/*",
    ".cursor/*",
    "docs/*",
)
_COMMENT = re.compile(r"\s*(?:#(?!include|\[)|//|/?\*|<!--|\{/\*)")
_LONGEST_LINE = 400


def still_in_use(tree: Tree, names: Collection[str]) -> set[str]:
    """Return those of some names that code or configuration holds outside a comment, or that a folder bears."""
    if not names:
        return set()
    folders = {folder.lower() for path in tree.files for folder in path.split("/")[:-1] if not folder.startswith(".")}
    lines = _lines_with(tree, names)
    text = "\n".join(line for line in lines if len(line) <= _LONGEST_LINE and not _COMMENT.match(line))
    return {name for name in names if name.lower() in folders or _whole_word(name).search(text)}


def _whole_word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])", re.IGNORECASE)


def _lines_with(tree: Tree, names: Collection[str]) -> list[str]:
    """Return the lines of code and configuration that hold any of some names, from one search."""
    if isinstance(tree, WorkingTree):
        state = ["--untracked"]
    else:
        state = ["--cached"] if tree.revision == "HEAD" else [tree.revision]
    patterns = [argument for name in sorted(names) for argument in ("-e", name)]
    excluded = [f":(exclude){pattern}" for pattern in _NO_EVIDENCE]
    return (git.ask(tree.root, "grep", "-hIiF", "--no-color", *patterns, *state, "--", *excluded) or "").split("\n")
