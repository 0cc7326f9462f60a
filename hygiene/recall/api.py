"""Recall for one request, from a log or from messages in memory."""

import os
import sys
from collections.abc import Iterable, Sequence
from datetime import date

from hygiene.errors import HygieneError, suggestion
from hygiene.recall.archive import Archive
from hygiene.recall.attention import measured_rows, with_attention
from hygiene.recall.expired import redactor_for
from hygiene.recall.index import cache_of, load_archive
from hygiene.recall.model import STRATEGIES, CutBlock, Recollection, Rename, Strategy
from hygiene.recall.ranking import Ranking
from hygiene.recall.redaction import Redactor
from hygiene.recall.renames import renames_in_git
from hygiene.recall.selection import ChosenBlocks, GraphChoice, choose_all, choose_recent
from hygiene.repo.cache import Cache
from hygiene.repo.tree import WorkingTree
from hygiene.survey.load import survey
from hygiene.transcripts.model import warning_of
from hygiene.transcripts.read import from_messages

_PROJECT_SIGNS = (".hygiene.yaml", ".decisions", "AGENTS.md", "CLAUDE.md")


def recall_blocks(
    log: str | os.PathLike[str] | Iterable[object],
    request: str,
    budget: int,
    *,
    strategy: Strategy = "graph",
    root: str | os.PathLike[str] = ".",
    today: date | None = None,
    attention: str | None = None,
) -> Recollection:
    """Return the blocks of a conversation that a request needs, within `budget` tokens of four characters.

    `log` is a log's path, or the whole history as a list of messages. What has expired in the repository around
    `root` is left out. `attention` names a local model to weigh new blocks with. Raises HygieneError.
    """
    if strategy not in STRATEGIES:
        raise HygieneError(f"no strategy {strategy}; {suggestion(strategy, STRATEGIES)}")
    if budget < 0:
        raise HygieneError(f"the budget is a number of tokens, and cannot be {budget}")
    archive = open_archive(log, attention)
    redactor, renames = surroundings(archive, root, today, log if isinstance(log, str | os.PathLike) else "")
    return select(archive, request, budget, strategy, redactor, renames)


def open_archive(
    log: str | os.PathLike[str] | Iterable[object], attention: str | None = None, *, cache: bool = True
) -> Archive:
    """Return the archive of a log or of messages, weighed by the model `attention` if one is named."""
    if isinstance(log, str | os.PathLike):
        archive, store = load_archive(log, cache=cache), cache_of(log)
    else:
        archive = Archive()
        archive.extend(from_messages(log))
        store = Cache(f"messages {[entry.text for entry in archive.entries[:2]]}")
    if attention:
        rows = measured_rows(archive.entries, attention, store if cache else None)
        archive.entries = with_attention(archive.entries, rows)
    return archive


def surroundings(
    archive: Archive,
    root: str | os.PathLike[str],
    today: date | None = None,
    log: str | os.PathLike[str] = "",
    *,
    cache: bool = True,
) -> tuple[Redactor, list[Rename]]:
    """Return what has expired and what was renamed, around `root` and in the project that the log is about."""
    here = WorkingTree.around(root).root
    folder = _folder_of_log(archive, log, here)
    roots = dict.fromkeys((here, WorkingTree.around(folder).root))
    return redactor_for([survey(each, today, cache=cache) for each in roots]), renames_in_git(folder)


def _folder_of_log(archive: Archive, log: str | os.PathLike[str], here: str) -> str:
    """Return the first that is in a project: where the log was written, here, or where the log lies."""
    if os.path.isabs(archive.cwd) and _is_in_project(archive.cwd):
        return archive.cwd
    if not log or _is_in_project(here):
        return here
    beside = os.path.dirname(os.path.abspath(log))
    return WorkingTree.around(beside).root if _is_in_project(beside) else here


def _is_in_project(folder: str) -> bool:
    """Whether a folder has agents' files or is in git. Any other, such as a home, could take minutes to search."""
    marked = any(os.path.lexists(os.path.join(folder, sign)) for sign in _PROJECT_SIGNS)
    return marked or (os.path.isdir(folder) and WorkingTree.around(folder).in_git)


def select(
    archive: Archive, request: str, budget: int, strategy: Strategy, redactor: Redactor, renames: Sequence[Rename] = ()
) -> Recollection:
    """Choose blocks from an archive by one strategy. `full` ignores the budget."""
    selection = ChosenBlocks(archive.entries, sys.maxsize if strategy == "full" else budget, redactor)
    cut: tuple[CutBlock, ...] = ()
    if strategy == "graph":
        choice = GraphChoice(Ranking(archive, request, renames), selection)
        choice.choose()
        cut = choice.cut()
    elif strategy == "recent":
        choose_recent(selection)
    else:
        choose_all(selection)
    return Recollection(selection.blocks(), cut, tuple(sorted(redactor.found)), warning_of(archive.flaws))
