"""Finds the instruction files that are alike but not the same, without reading any history."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from hygiene.errors import Unreadable
from hygiene.repo.discovery import generator_of
from hygiene.repo.tree import Tree
from hygiene.rules.model import InstructionFile
from hygiene.survey.load import imported_paths
from hygiene.survey.model import Survey

_MIN_SHARED = 0.5  # of the shorter file's lines. With less, a file has been written anew on purpose
_MAX_HOLDERS = 12  # a line that stands in more files is boilerplate


def similar_pairs(survey: Survey) -> Iterator[tuple[str, str]]:
    """Yield the pairs of hand-written files that share most of their lines, where neither imports the other."""
    tree = survey.tree
    generated = {copy.path for copy in survey.whole.copies}
    files = [file for file in survey.whole.files if _may_be_a_copy(file) and file.path not in generated]
    lines = {file.path: _lines(tree, file.path) for file in files}
    imports = {
        frozenset((file.path, tree.resolve(path)))
        for file in files
        for target in file.imports
        for path in imported_paths(tree, file.path, target)
    }
    for (one, other), shared in sorted(_shared_lines(lines).items()):
        is_alike = shared >= _MIN_SHARED * min(len(lines[one]), len(lines[other]))
        if is_alike and lines[one] != lines[other] and frozenset((one, other)) not in imports:
            yield one, other


def _may_be_a_copy(file: InstructionFile) -> bool:
    is_meant_to_differ = any(ignore.check == "copy-diverged" for ignore in file.ignores)
    return not (is_meant_to_differ or file.generated or generator_of(file.path))


def _lines(tree: Tree, path: str) -> set[str]:
    try:
        return set(map(str.strip, tree.read(path).split("\n"))) - {""}
    except Unreadable:
        return set()


def _shared_lines(lines: dict[str, set[str]]) -> Counter[tuple[str, str]]:
    holders = defaultdict(list)
    for path in sorted(lines):
        for line in lines[path]:
            holders[line].append(path)
    shared: Counter[tuple[str, str]] = Counter()
    for paths in holders.values():
        if 1 < len(paths) <= _MAX_HOLDERS:
            shared.update(combinations(paths, 2))
    return shared
