"""Finds a repository's instruction files and records, and reads them into a Survey."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from hygiene import clock
from hygiene.config import Config
from hygiene.documents.span import Problem
from hygiene.records.locate import candidates, place
from hygiene.records.model import Record
from hygiene.repo import discovery
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.rules.model import Ignore, InstructionFile
from hygiene.survey.config_files import load_config, notes_on_config
from hygiene.survey.copies import Copy, drop_copies
from hygiene.survey.model import ClosedResolver, Survey
from hygiene.survey.parse_cache import ParseCache
from hygiene.survey.parsing import FileParser
from hygiene.survey.record_files import RecordLoader

MAX_IMPORT_HOPS = 4


def load(
    tree: Tree,
    today: date | None = None,
    *,
    config: Config | None = None,
    closed: ClosedResolver | None = None,
    named: Sequence[str] = (),
    among: list[str] | None = None,
    cache: bool = True,
    update_cache: bool = True,
    parallel: bool = False,
) -> Survey:
    """Survey a tree, under its own config unless one is given.

    It reads what discovery finds, `among` some paths if they are given, and the `named` files wherever they lie.
    `parallel` allows worker processes. They import the main module anew on some systems, and are unsafe beside
    threads on others, so it is for our own commands and not for a library's caller.
    """
    config = config or load_config(tree, cache)
    paths = tree.files if among is None else among
    parse_cache = ParseCache(tree.root, enabled=cache, read_only=not update_cache)
    loader = _Loader(tree, config, FileParser(tree, parse_cache, parallel=parallel))
    loader.read(paths, named)

    records = loader.records.records()
    files, copies = drop_copies([loader.files[path] for path in sorted(loader.files)], records)
    notes = [
        *loader.notes,
        *loader.records.notes(),
        *_notes_on_submodules(tree, config),
        *_notes_on_copies(copies, records),
        *notes_on_config(config, tree, paths),
    ]
    return Survey(
        tree,
        config,
        today or clock.today(),
        closed=closed,
        cache=parse_cache.storage,
        files=files,
        records=records,
        copies=copies,
        problems=loader.problems | loader.records.problems | _problems_by_path((*records, *files)),
        ignores=loader.records.ignores | loader.ignores,
        skipped=loader.skipped,
        withheld=frozenset(loader.records.withheld),
        loading_notes=tuple(dict.fromkeys(notes)),
    )


def survey(
    start: str | os.PathLike[str] = ".",
    today: date | None = None,
    *,
    cache: bool = True,
    closed: ClosedResolver | None = None,
) -> Survey:
    """Survey the repository around a path, as it is on disk."""
    return load(WorkingTree.around(start), today, cache=cache, closed=closed)


def resurvey(before: Survey, tree: Tree) -> Survey:
    """Survey another state of the same repository, such as a draft, under the same config and on the same day."""
    cache = before.cache is not None
    return load(tree, before.today, config=before.config, closed=before.closed, cache=cache, update_cache=False)


def imported_paths(tree: Tree, importer: str, target: str) -> list[str]:
    """The files that `@target` in an instruction file can mean, the likelier first. Links are not followed.

    Claude Code and Gemini count from the importing file, and Cursor from the root.
    """
    folders = (posixpath.dirname(importer), "")
    paths = dict.fromkeys(posixpath.normpath(posixpath.join(folder, target)) for folder in folders)
    return [path for path in paths if path in tree.file_set]


def _problems_by_path(sources: Iterable[Record | InstructionFile]) -> dict[str, tuple[Problem, ...]]:
    """Each file's problems, once each: the entries of a log share those of their file."""
    problems: dict[str, dict[Problem, None]] = {}
    for source in sources:
        if source.problems:
            problems.setdefault(source.path, {}).update(dict.fromkeys(source.problems))
    return {path: tuple(found) for path, found in problems.items()}


def _notes_on_submodules(tree: Tree, config: Config) -> Iterator[str]:
    if not tree.exists(".gitmodules"):
        return
    from hygiene.repo.checkout import submodules

    for folder in submodules(tree):
        if place(f"{folder}/", config.record_folders) == "records":
            yield f"{folder} is a submodule, so its records were not read; check them in their own repository"


def _notes_on_copies(copies: Sequence[Copy], records: Sequence[Record]) -> Iterator[str]:
    swept = {record.id for record in records if record.swept_from}
    for copy in copies:
        if copy.rule.key in swept:
            yield f"{copy.path} still holds rule {copy.rule.key}, which has ended; regenerate with {copy.generator}"


class _Loader:
    """Gathers what a Survey is made of. Everything is kept by the file's real path."""

    def __init__(self, tree: Tree, config: Config, parser: FileParser) -> None:
        self.tree = tree
        self.config = config
        self.parser = parser
        self.files: dict[str, InstructionFile] = {}
        self.records = RecordLoader(tree, config, parser)
        self.problems: dict[str, tuple[Problem, ...]] = {}  # of the files that could not be read at all
        self.ignores: dict[str, tuple[Ignore, ...]] = {}
        self.skipped: dict[str, str] = {}
        self.notes: list[str] = []

    def read(self, paths: list[str], named: Sequence[str]) -> None:
        """Read records first: a file that is one is not also an instruction file, unless its name says so.

        A log that agents are made to load is both.
        """
        instructions = self._admit(discovery.instruction_paths(self.tree, paths, self.config))
        instructions_by_name = set(filter(discovery.is_instruction_file, instructions))
        possible_records = self._admit(candidates(paths, self.config.record_folders))
        self.records.read(self._outside_skills([path for path in possible_records if path not in instructions_by_name]))
        self.skipped |= self.records.skipped()
        for path in named:
            real = self._follow(path)
            if not real:
                continue
            self.skipped.pop(real, None)
            is_known = bool(self.records.records_in(real)) or real in instructions
            if not is_known and not discovery.is_instruction_file(path):
                self.records.read([real], named=True)
            if not self.records.records_in(real) and real not in self.records.withheld:
                instructions.append(real)
        self._read_instructions(instructions)

    def _outside_skills(self, paths: list[str]) -> list[str]:
        """The paths, less a skill's pages: those on decisions are guides and examples. The config outranks this."""
        named_folders = tuple(f"{folder.removeprefix('./').strip('/')}/" for folder in self.config.record_folders)
        outside = []
        for path in paths:
            if path.startswith(named_folders) or not discovery.is_part_of_skill(self.tree, path):
                outside.append(path)
            elif place(path, ()) == "records":
                self.skipped[path] = "part of a skill"
        return outside

    def _admit(self, paths: Iterable[str]) -> list[str]:
        """The real files behind the paths, each once, without those to skip."""
        admitted = []
        for path in paths:
            real = None if discovery.is_skipped(path, self.config) else self._follow(path)
            if real and (real == path or not discovery.is_skipped(real, self.config)):
                admitted.append(real)
            elif self.tree.exists(path):
                self.skipped[path] = "dependency, worktree, fixture or excluded"
        return list(dict.fromkeys(admitted))

    def _follow(self, path: str) -> str | None:
        """The real file behind a path, if there is one. A link that leads to none is reported."""
        real = self.tree.resolve(path)
        if real is None:
            self.skipped[path] = "link out of the repository"
            self.notes.append(f"{path} leads out of the repository, and was not read")
            return None
        if self.tree.exists(real):
            return real
        if self.tree.is_link(path):
            cause = "a link to itself" if self.tree.is_link(real) else f"a link to {real}, which does not exist"
            self.problems[path] = (Problem(1, cause),)
        return None

    def _read_instructions(self, paths: list[str]) -> None:
        """Read instruction files, and those that they import."""
        for _ in range(1 + MAX_IMPORT_HOPS):
            unread = [path for path in dict.fromkeys(paths) if self._is_unread(path)]
            imported: list[str] = []
            for path, parsed in self.parser.instructions(unread).items():
                if isinstance(parsed, Problem):
                    self.problems[path] = (parsed,)
                    continue
                self.files[path] = parsed
                self.ignores[path] = parsed.ignores
                self.skipped.pop(path, None)
                if self.records.is_log(path):
                    self.records.leave_leases_to_rules(parsed)
                imported += self._prose_imports(parsed)
            paths = self._admit(imported)

    def _is_unread(self, path: str) -> bool:
        is_one_record = bool(self.records.records_in(path)) and not self.records.is_log(path)
        return path not in self.files and not is_one_record

    def _prose_imports(self, file: InstructionFile) -> Iterator[str]:
        for target in file.imports:
            paths = imported_paths(self.tree, file.path, target)
            if paths and discovery.is_prose(paths[0]):
                yield paths[0]
