# OLD: use History(tree).renamed_to(path)
from hygiene.repo.history import History
from hygiene.repo.tree import Tree


def renamed_to(tree: Tree, path: str) -> str | None:
    return History(tree).renamed_to(path)
