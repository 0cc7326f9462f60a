"""The short block that tells agents about the records. Each agent should read it once, and no generator erase it."""

import posixpath
from collections.abc import Iterator

from hygiene.agents.setup.files import appended, text_of
from hygiene.agents.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.documents.markdown import parse
from hygiene.errors import HygieneError
from hygiene.repo.discovery import generator_of
from hygiene.rules.model import InstructionFile
from hygiene.rules.reader import read_instructions
from hygiene.survey.model import Survey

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
_SHARED = "AGENTS.md"
# The files that each agent loads, best first. The last is the one to create if there is none.
_LOADED = {
    "claude": ("CLAUDE.md", ".claude/CLAUDE.md", _SHARED, ".claude/rules/hygiene.md"),
    "codex": ("AGENTS.override.md", _SHARED),
    "cursor": (_SHARED, ".cursorrules", ".cursor/rules/hygiene.mdc"),
    "copilot": (_SHARED, ".github/copilot-instructions.md"),
    "gemini": ("GEMINI.md",),
    "windsurf": (".windsurfrules", ".windsurf/rules/hygiene.md"),
    "devin": (".devin/rules/hygiene.md",),
    "cline": (".clinerules", ".clinerules/hygiene.md"),
    "roo": (".roorules", ".roo/rules/hygiene.md"),
    "kiro": (".kiro/steering/hygiene.md",),
    "junie": (".junie/AGENTS.md", ".junie/guidelines.md"),
    "amazonq": (".amazonq/rules/hygiene.md",),
    "continue": (".continuerules", ".continue/rules/hygiene.md"),
}
_SOURCES = {
    "ruler": ".ruler/hygiene.md",
    "rulesync": ".rulesync/rules/hygiene.md",
    "apm": ".apm/instructions/hygiene.instructions.md",
}
# Without these, the agent or the generator would not load a new file in every conversation.
_FRONT_MATTER = {
    ".cursor/rules/hygiene.mdc": "description: Recorded decisions\nalwaysApply: true",
    ".windsurf/rules/hygiene.md": "trigger: always_on",
    ".devin/rules/hygiene.md": "trigger: always_on",
    _SOURCES["rulesync"]: 'root: false\ntargets: ["*"]\ndescription: Recorded decisions',
    _SOURCES["apm"]: 'description: Recorded decisions\napplyTo: "**"',
}


def install(setup: Setup) -> None:
    generators = {found[1] for path in setup.survey.tree.files if (found := generator_of(path)) and not found[0]}
    for generator in sorted(generators):
        if _put(setup, _SOURCES[generator]):
            setup.notes.append(f"Run {generator} to carry {_SOURCES[generator]} into the agents' files.")
    if generators:
        return
    files = {file.path: file for file in setup.survey.files}
    wanted = [_SHARED] if setup.draft.exists(_SHARED) or not _LOADED.keys() & setup.agents else []
    wanted += [_file_for(setup, _LOADED[name]) for name in setup.agents if name in _LOADED]
    # A file that imports another is served by that one, so importers come last.
    for path in sorted(dict.fromkeys(wanted), key=lambda path: bool(path in files and files[path].imports)):
        if not any(BEGIN in _text(setup, loaded) for loaded in _with_imports(setup, path, files)):
            _put(setup, path)


def examine(survey: Survey) -> Iterator[Diagnosis]:
    texts = {file.path: text_of(survey.tree, file.path) for file in survey.files}
    holders = [path for path, text in texts.items() if BEGIN in text]
    if not holders:
        yield warning("no instruction file tells agents about the records", "run `hygiene init`")
    for path in holders:
        closed = END in texts[path].rpartition(BEGIN)[2]
        yield (
            ok(f"{path} has the block") if closed else failure(f"the block in {path} has no end", f"add the line {END}")
        )


def _file_for(setup: Setup, choices: tuple[str, ...]) -> str:
    """.clinerules may be a file or a folder."""
    present = (path for path in choices if path in setup.draft.file_set or _text(setup, path))
    return next(present, choices[-1])


def _text(setup: Setup, path: str) -> str:
    try:
        return text_of(setup.draft, path)
    except HygieneError:
        return ""


def _with_imports(setup: Setup, path: str, files: dict[str, InstructionFile]) -> list[str]:
    loaded = [setup.draft.resolve(path) or path]
    for importer in loaded:
        targets = files[importer].imports if importer in files else ()
        reals = (setup.draft.resolve(posixpath.join(posixpath.dirname(importer), target)) for target in targets)
        loaded += [real for real in dict.fromkeys(reals) if real and real not in loaded]
    return loaded


def _put(setup: Setup, path: str) -> bool:
    """Whether the block was added."""
    draft = setup.draft
    try:
        text = text_of(draft, path)
        # Where git has no symbolic links, it writes the target's name into a plain file.
        is_link = (
            "\n" not in text and text.endswith(".md") and draft.exists(posixpath.join(posixpath.dirname(path), text))
        )
        if BEGIN in text or is_link:
            return False
        if not text and path in _FRONT_MATTER:
            text = f"---\n{_FRONT_MATTER[path]}\n---\n"
        draft.write(path, _with_block(path, text))
    except HygieneError as error:
        setup.notes.append(f"{path} did not get the instruction block: {error}.")
        return False
    return True


def _with_block(path: str, text: str) -> str:
    """At the end, unless a lease or an open code fence would swallow it there."""
    before = read_instructions(path, text)
    if before.generated:
        raise HygieneError("a tool generates it, so put the block into that tool's source")
    merged = appended(text, BLOCK)
    start = merged.count("\n") - BLOCK.count("\n") + 1
    leased = any(rule.lease_spans and rule.reach >= start for rule in read_instructions(path, merged).rules)
    if not leased and any(block.line > start and block.level for block in parse(merged).blocks):
        return merged
    lines, body = text.split("\n"), parse(text).body_line - 1
    return "\n".join([*lines[:body], BLOCK, *lines[body:]])
