"""Tests a condition against a repository's files. Nothing is ever executed."""

from hygiene.leases.model import Answer, Condition
from hygiene.repo.globs import compile_glob
from hygiene.repo.tree import Tree


def answer(condition: Condition, tree: Tree, path: str) -> Answer:
    """`path` is the file that states the condition."""
    if condition.kind == "closed":
        return Answer(None, "only `hygiene github sync` asks GitHub")
    if condition.kind == "dependency":
        return Answer(None, f"no manifest lists {condition.subject}")
    pattern = compile_glob("/" + condition.subject)
    found = next((file for file in tree.files if pattern.match(file) and tree.exists(file)), None)
    evidence = f"{found} exists" if found else f"nothing matches {condition.subject}"
    return Answer((found is not None) == (condition.kind == "exists"), evidence)
