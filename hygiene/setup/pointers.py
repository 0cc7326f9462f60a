"""The short block that points agents to the records. Each agent should read it once, and no generator erase it."""

import posixpath
from collections.abc import Iterator

from hygiene.documents.markdown import parse
from hygiene.errors import HygieneError
from hygiene.repo.agents import AGENTS, GENERATORS, SHARED_INSTRUCTIONS, Pointer, RuleGenerator
from hygiene.repo.discovery import generator_of, listed_entries
from hygiene.repo.tree import Tree
from hygiene.rules.model import InstructionFile
from hygiene.rules.reader import read_instructions
from hygiene.setup.files import appended, text_of
from hygiene.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.survey.load import imported_paths
from hygiene.survey.model import Survey
from hygiene.sweep.conflicts import refuse_conflict

BEGIN, END = "<!-- hygiene: begin -->", "<!-- hygiene: end -->"
BLOCK = f"""\
{BEGIN}

## Recorded decisions

- Before proposing a dependency, a tool or a design, look for an earlier decision with the `decisions_check` tool
  or `hygiene search WORDS`. These show what is in force today; the files behind them may have expired.
- When the user settles or rejects an option, record it with `decisions_record` or `hygiene add`. Word the reason as
  a circumstance that can change, and say what would reopen it.
- If a recorded reason no longer seems true, tell the user. Renewing a rule or a record is their choice.

{END}
"""


def install(setup: Setup) -> None:
    if generators := _generators_at_root(setup.survey.tree):
        _point_through_generators(setup, generators)
    else:
        _point_directly(setup)


def examine(survey: Survey) -> Iterator[Diagnosis]:
    texts = {file.path: text_of(survey.tree, file.path) for file in survey.files}
    holders = [path for path, text in texts.items() if BEGIN in text]
    if not holders:
        yield warning("no instruction file tells agents about the records", "run `hygiene init`")
    for path in holders:
        if END in texts[path].rpartition(BEGIN)[2]:
            yield ok(f"{path} has the block")
        else:
            yield failure(f"the block in {path} has no end", f"add the line {END}")


def _generators_at_root(tree: Tree) -> list[RuleGenerator]:
    found = set(map(generator_of, tree.files))
    return [generator for generator in GENERATORS if ("", generator.name) in found]


def _point_through_generators(setup: Setup, generators: list[RuleGenerator]) -> None:
    for generator in generators:
        if _add_block(setup, generator.pointer):
            setup.notes.append(f"Run {generator.name} to carry {generator.pointer.path} into the agents' files.")


def _point_directly(setup: Setup) -> None:
    draft = setup.draft
    pointers = [_settled(draft, agent.pointer) for agent in setup.agents if agent.pointer]
    if not pointers or draft.exists(SHARED_INSTRUCTIONS):
        pointers.insert(0, Pointer(SHARED_INSTRUCTIONS))
    pointers = [_without_outranking(setup, pointer) for pointer in pointers]
    by_path = {pointer.path: pointer for pointer in pointers}
    importers = {file.path: file for file in setup.survey.files if file.imports}
    # A file that imports another is served by that one, so importers come last.
    for path in sorted(by_path, key=lambda path: path in importers):
        if not any(BEGIN in draft.read_or_empty(loaded) for loaded in _with_imports(draft, path, importers)):
            _add_block(setup, by_path[path])


def _settled(tree: Tree, pointer: Pointer) -> Pointer:
    """A pointer to the first preferred file that is there, else the one given."""
    for path in pointer.prefers:
        # Not `exists`, since .clinerules may be a folder.
        if path in tree.file_set or tree.read_or_empty(path):
            return Pointer(path)
    return pointer


def _without_outranking(setup: Setup, pointer: Pointer) -> Pointer:
    """The pointer, or one to the team's own file if some agent would read a new file instead of that.

    Where the team keeps a folder instead of a file, the block gets a file in it.
    """
    tree = setup.survey.tree
    outranked = _outranked_by(tree, pointer.path)
    if not outranked:
        return pointer
    path = outranked if outranked in tree.file_set else f"{outranked}/hygiene.md"
    note = (
        f"{pointer.path} was not created, as some agents would read it instead of {outranked}; the block is in {path}."
    )
    if note not in setup.notes:
        setup.notes.append(note)
    return Pointer(path)


def _outranked_by(tree: Tree, new: str) -> str | None:
    """The file or folder that an agent reads today, and would pass over if a new file were created."""
    if tree.exists(new):
        return None
    for ranking in _rankings(tree):
        read_today = next(filter(tree.exists, ranking), None)
        ahead = ranking[: ranking.index(read_today)] if read_today else []
        if any(new == place or new.startswith(f"{place}/") for place in ahead):
            return read_today
    return None


def _rankings(tree: Tree) -> Iterator[list[str]]:
    """Each list of which some agent loads only the first that is there. A colleague may use any agent."""
    for agent in AGENTS:
        lists = (listed_in for listed_in in agent.listed_in if listed_in.by_name)
        fallbacks = [name for listed_in in lists for name in listed_entries(tree, listed_in)]
        for ranking in agent.first_of:
            yield [*ranking, *fallbacks]


def _with_imports(tree: Tree, path: str, importers: dict[str, InstructionFile]) -> list[str]:
    """The real path of a file, and of all that an agent loads through it."""
    loaded = [tree.resolve(path) or path]
    for importer in loaded:  # the list grows on the way
        if importer not in importers:
            continue
        for target in importers[importer].imports:
            candidates = imported_paths(tree, importer, target)
            real = tree.resolve(candidates[0]) if candidates else None
            if real and real not in loaded:
                loaded.append(real)
    return loaded


def _add_block(setup: Setup, pointer: Pointer) -> bool:
    """Put the block into a file that lacks it, and return whether that was done. A refusal becomes a note."""
    draft, path = setup.draft, pointer.path
    try:
        text = text_of(draft, path)
        if BEGIN in text or _is_link_as_text(draft, path, text):
            return False
        refuse_conflict(draft, path)
        if not text and pointer.front_matter:
            text = f"---\n{pointer.front_matter}\n---\n"
        draft.write(path, _with_block(path, text))
    except HygieneError as error:
        setup.notes.append(f"{path} did not get the instruction block: {error}.")
        return False
    return True


def _is_link_as_text(tree: Tree, path: str, text: str) -> bool:
    """Whether a file only names another, which is how git checks a link out where there are no symbolic links."""
    return "\n" not in text and text.endswith(".md") and tree.exists(posixpath.join(posixpath.dirname(path), text))


def _with_block(path: str, text: str) -> str:
    """The text with the block at its end, or at the start of its body if the end would swallow it."""
    if read_instructions(path, text).generated:
        raise HygieneError("a tool generates it, so put the block into that tool's source")
    merged = appended(text, BLOCK)
    if not _swallows_block(path, merged):
        return merged
    lines = text.split("\n")
    lines.insert(parse(text).body_line - 1, BLOCK)
    return "\n".join(lines)


def _swallows_block(path: str, merged: str) -> bool:
    """Whether the block at the end of a text falls under a lease, or inside a code fence that was left open."""
    first_line = merged.count("\n") - BLOCK.count("\n") + 1
    is_leased = any(rule.lease_spans and rule.reach >= first_line for rule in read_instructions(path, merged).rules)
    shows_heading = any(block.level and block.line > first_line for block in parse(merged).blocks)
    return is_leased or not shows_heading
